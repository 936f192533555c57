package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

const source = `package main

import (
	"example.com/common"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

var all = map[string]*schema.Resource{"acme_box": {Create: read, Read: read, Schema: map[string]*schema.Schema{
	"zone": common.Zone(), "pin": {Type: schema.TypeString, Optional: true},
}}}

func read(d *schema.ResourceData, _ any) error { return d.Set("zone", d.Id()) }
`

func TestRemake(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "acme@2.0.0")
	g := generator{dataDir: t.TempDir(), probedDir: t.TempDir(), log: io.Discard}
	probed := catalog.Provider{Stamp: catalog.Stamp{Name: "acme", Version: "1.9.0"}, Types: map[string]*catalog.Facts{
		"acme_box": {Attributes: map[string]catalog.Attribute{"zone": {Shape: catalog.ShapeString, Default: model.StringValue("eu"), NeverRead: catalog.NeverSet}}},
		"acme_old": {Attributes: map[string]catalog.Attribute{"name": {Shape: catalog.ShapeString}}},
	}}
	if err := probed.Write(filepath.Join(g.probedDir, "acme.zip")); err != nil {
		t.Fatal(err)
	}
	if err := os.CopyFS(dir, fstest.MapFS{"go.mod": {Data: []byte("module example.com/terraform-provider-acme")}, "main.go": {Data: []byte(source)}}); err != nil {
		t.Fatal(err)
	}
	var written [2][]byte
	for i := range written {
		if err := g.remake(t.Context(), []string{dir}); err != nil {
			t.Fatal(err)
		}
		written[i], _ = os.ReadFile(filepath.Join(g.dataDir, "acme.zip"))
	}
	p, err := catalog.ReadArchive(written[0])
	if err != nil || !bytes.Equal(written[0], written[1]) {
		t.Fatalf("two runs differ, or %v", err)
	}
	zone := p.Types["acme_box"].Attributes["zone"]
	if p.Version != "2.0.0" || p.Earlier != "1.9.0" || p.Types["acme_old"] == nil || !zone.ReadBack || zone.NeverRead != "" || zone.Default.Text() != "eu" {
		t.Errorf("got %+v with %+v", p.Stamp, zone)
	}
}

func TestDocumentedForms(t *testing.T) {
	text := catalog.Attribute{Shape: catalog.ShapeString}
	for _, test := range []struct{ docs, example, want string }{
		{"Using `pulumi import`, import rules using `box_name:box_rule_name`. Like so:", "b:r", "{box}:{name}"},
		{"Using `pulumi import`, import rules using the box name and policy ARN separated by `/`. Like so:", "b/arn:x/y", "{box}/{policy_arn}"},
		{"Using `pulumi import`, import rules using the `box` or using the `box` and `name` separated by `,`. Like so:", "b", "{box}"},
		{"#### Required\n// * `policyArn` (String)\n#### Optional\nUsing `pulumi import`, import rules using the policy. Like so:", "arn:x", "{policy_arn}"},
		{"Using `pulumi import`, import rules using the `id`. Like so:", "r-123", ""},
		{"Using `pulumi import`, import rules using the `box` and `name`. Like so:", "b_r", ""},
	} {
		f := &catalog.Facts{Type: "aws_box_rule", Attributes: map[string]catalog.Attribute{"id": text, "box": text, "name": text, "policy_arn": text}}
		sdk := fstest.MapFS{"boxRule.go": {Data: []byte("// ## Import\n" + test.docs + "\n// $ pulumi import aws:index/boxRule:BoxRule x " + test.example + "\ntype X")}}
		err := addImportIDs(sdk, map[string]*catalog.Facts{f.Type: f})
		if err != nil || f.Import.Example != test.example || !slices.Equal(f.Import.Forms, slices.DeleteFunc([]string{test.want}, func(s string) bool { return s == "" })) {
			t.Errorf("%s: got %+v, %v; want %q", test.docs, f.Import, err, test.want)
		}
	}
}
