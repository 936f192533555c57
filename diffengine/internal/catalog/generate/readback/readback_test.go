package readback

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
)

func TestScan(t *testing.T) {
	binary := filepath.Join(t.TempDir(), "provider")
	build := exec.Command("go", "build", "-ldflags=-s -w", "-o", binary, "./testdata/provider")
	build.Env = append(os.Environ(), "GOOS=linux", "GOARCH=amd64")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	want := map[string]map[string]catalog.Attribute{
		"acme_box": {
			"name":          {ReadBack: true},
			"size":          {ReadBack: true},
			"tags":          {ReadBack: true},
			"password":      {NeverRead: "never-set,used:create+update"},
			"force_destroy": {NeverRead: "never-set,importer-sets,used:delete"},
			"unused":        {NeverRead: "never-set,used:none"},
			"echoed":        {},
			"parent":        {Required: true},
			"block.inner":   {},
		},
		"acme_box_table": {"name": {}, "force_destroy": {}},
		"acme_framework": {"name": {}},
	}
	types := map[string]*catalog.Facts{}
	for typ, attributes := range want {
		types[typ] = &catalog.Facts{Attributes: map[string]catalog.Attribute{}}
		for key, a := range attributes {
			types[typ].Attributes[key] = catalog.Attribute{Required: a.Required}
		}
	}
	if err := Scan(binary, types); err != nil {
		t.Fatal(err)
	}
	for typ, attributes := range want {
		for key, a := range attributes {
			if got := types[typ].Attributes[key]; got.ReadBack != a.ReadBack || got.NeverRead != a.NeverRead {
				t.Errorf("%s %s: got %v, %q; want %v, %q", typ, key, got.ReadBack, got.NeverRead, a.ReadBack, a.NeverRead)
			}
		}
	}
}

func TestScanRefusesOtherFiles(t *testing.T) {
	if err := Scan("readback.go", nil); err == nil {
		t.Error("a text file was scanned")
	}
}
