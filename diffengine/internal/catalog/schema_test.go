package catalog

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"example.com/settle/model"
)

func withSchemas(t *testing.T) *Catalog {
	t.Helper()
	return open(t, Options{SchemaFiles: []string{"testdata/terraform.json", "testdata/native.json", "testdata/bridged.json"}})
}

func checkAttributes(t *testing.T, facts *Facts, source string, want map[string]Attribute) {
	t.Helper()
	if facts == nil || facts.Source != source {
		t.Fatalf("got %+v, want facts from %s", facts, source)
	}
	for key, a := range want {
		if got, ok := facts.Attributes[key]; !ok || !reflect.DeepEqual(got, a) {
			t.Errorf("%s is\n%+v, want\n%+v", key, got, a)
		}
	}
}

func TestTerraformSchema(t *testing.T) {
	c := withSchemas(t)
	checkAttributes(t, c.Lookup(model.Terraform, "acme_server"), "acme, from terraform.json", map[string]Attribute{
		"name":         {Shape: ShapeString, Required: true},
		"address":      {Shape: ShapeString, ReadOnly: true},
		"key_wo":       {Shape: ShapeString, Sensitive: true, WriteOnly: true, NeverRead: "write-only"},
		"ingress":      {Shape: ShapeSet, OptionalComputed: true, Block: true},
		"leases":       {Shape: ShapeList, ReadOnly: true},
		"leases.until": {Shape: ShapeString, ReadOnly: true},
		"disk":         {Shape: ShapeList, Block: true, Single: true, Deprecated: NoMessage},
	})
	checkAttributes(t, c.Lookup(model.Pulumi, "acme:index/zone:Zone"), "acme, from terraform.json", map[string]Attribute{
		"pairs":        {Shape: ShapeList},
		"rules":        {Shape: ShapeList},
		"rules.action": {Shape: ShapeString, Required: true},
	})
}

func TestSchemaKeepsWhatItCannotTell(t *testing.T) {
	facts := withSchemas(t).Lookup(model.Terraform, "aws_secretsmanager_secret")
	checkAttributes(t, facts, "aws 6.46.0, with terraform.json", map[string]Attribute{
		"name":                    {Shape: ShapeString, OptionalComputed: true, ForceNew: true, ReadBack: true},
		"recovery_window_in_days": {Shape: ShapeNumber, Default: model.NumberValue("30"), NeverRead: NeverSet, Uses: AtDelete | UsesKnown, Call: CallSilent},
		"added_later":             {Shape: ShapeBool},
		// It has become computed, so the provider may well read it now.
		"force_overwrite_replica_secret": {Shape: ShapeBool, OptionalComputed: true, Default: model.BoolValue(false)},
	})
	if len(facts.Conflicts) > 0 {
		t.Errorf("a conflict outlives its member: %v", facts.Conflicts)
	}
}

func TestNativePackageSchema(t *testing.T) {
	facts := withSchemas(t).Lookup(model.Pulumi, "cloud-native:storage/v1:Account")
	checkAttributes(t, facts, "cloud-native 3.1.0, from native.json", map[string]Attribute{
		"accountName":       {Shape: ShapeString, Required: true, ForceNew: true, InputOnly: true},
		"kind":              {Shape: ShapeString, Default: model.StringValue("Account")},
		"tier":              {Shape: ShapeString, Default: model.StringValue("Hot"), Deprecated: "Use sku."},
		"key":               {Shape: ShapeString, Sensitive: true},
		"sku":               {ForceNew: true},
		"tags":              {Shape: ShapeMap},
		"etag":              {Shape: ShapeString, ReadOnly: true},
		"rules":             {Shape: ShapeList},
		"fallback":          {Shape: ShapeObject, Single: true},
		"rules.not.enabled": {Shape: ShapeBool, Default: model.BoolValue(true)},
	})
	if key, _ := facts.Resolve(model.Pulumi, model.Path{}.Name("rules").Index(2).Name("name")); !facts.Native || key != "rules.name" {
		t.Errorf("native is %v, and rules[2].name resolves to %q", facts.Native, key)
	}
}

func TestBridgedPackageSchema(t *testing.T) {
	c := withSchemas(t)
	checkAttributes(t, c.Lookup(model.Pulumi, "aws:ec2:SecurityGroup"), "aws 6.46.0, with aws 7.2.0, from bridged.json", map[string]Attribute{
		"description": {Shape: ShapeString, Default: model.StringValue("Managed by Pulumi"), ForceNew: true, ReadBack: true},
	})
	if got := c.Lookup(model.Terraform, "aws_security_group").Attributes["description"].Default.Text(); got != "Managed by Terraform" {
		t.Errorf("Terraform's default has become %q", got)
	}
	widget := c.Lookup(model.Pulumi, "aws:newservice/widget:Widget")
	if key, _ := widget.Resolve(model.Pulumi, model.Path{}.Name("adminPassword")); widget.Native || !widget.Attributes[key].Sensitive {
		t.Errorf("got %+v", widget)
	}
}

func TestUnusableTypeInSchemaIsReported(t *testing.T) {
	c := withSchemas(t)
	if f := c.Lookup(model.Terraform, "acme_broken"); f == nil || !f.Attributes["name"].Sensitive || !f.Attributes["pin"].Sensitive || len(c.Problems()) != 1 || !strings.Contains(c.Problems()[0], "acme_broken") {
		t.Errorf("the problems are %q", c.Problems())
	}
}

func writeFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "schema.json")
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestSchemaFromPowerShell(t *testing.T) {
	data, err := os.ReadFile("testdata/terraform.json")
	if err == nil {
		data, err = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(data)
	}
	if err != nil {
		t.Fatal(err)
	}
	if open(t, Options{SchemaFiles: []string{writeFile(t, data)}}).Lookup(model.Terraform, "acme_server") == nil {
		t.Error("the UTF-16 schema was not read")
	}
}

func TestBadSchemaFiles(t *testing.T) {
	for path, want := range map[string]string{
		filepath.Join(t.TempDir(), "missing"): "cannot read the schema",
		t.TempDir():                           "cannot read the schema",
		writeFile(t, nil):                     "is not a whole JSON schema",
		writeFile(t, []byte("\x00\x01")):      "is not a whole JSON schema",
		writeFile(t, []byte(`{"provider_schemas": {"a": {"res`)): "is not a whole JSON schema",
		writeFile(t, []byte(`{"format_version": "1.0"}`)):        "has the schema of no resource type",
		writeFile(t, []byte(`{"version": 4, "resources": []}`)):  "has the schema of no resource type",
	} {
		if _, err := Open(Options{SchemaFiles: []string{path}}); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %s and %q", err, path, want)
		}
	}
}

func FuzzSchemaFile(f *testing.F) {
	for _, name := range []string{"terraform", "native", "bridged"} {
		data, err := os.ReadFile("testdata/" + name + ".json")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := Open(Options{SchemaFiles: []string{writeFile(t, data)}})
		if err != nil {
			return
		}
		for typ := range c.schemas[0].terraform {
			if c.Lookup(model.Terraform, typ) == nil && len(c.Problems()) == 0 {
				t.Errorf("%q was dropped without a word", typ)
			}
		}
		for typ := range c.schemas[0].pulumi.resources {
			c.Lookup(model.Pulumi, typ)
		}
	})
}

func TestSecondSchemaInAFileIsRefused(t *testing.T) {
	const schema = `{"provider_schemas": {"a": {"resource_schemas": {"a_b": {}}}}}` + "\n"
	open(t, Options{SchemaFiles: []string{writeFile(t, []byte(schema))}})
	for _, rest := range []string{schema, "Done.", "{"} {
		if _, err := Open(Options{SchemaFiles: []string{writeFile(t, []byte(schema+rest))}}); err == nil || !strings.Contains(err.Error(), "repeat --schema") {
			t.Errorf("after %q: got %v", rest, err)
		}
	}
}
