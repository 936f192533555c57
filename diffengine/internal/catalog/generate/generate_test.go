package main

import (
	"path/filepath"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

func release(version, readBack string, attributes map[string]catalog.Attribute) *catalog.Provider {
	return &catalog.Provider{
		Stamp: catalog.Stamp{Name: "acme", Version: version, ReadBack: readBack},
		Types: map[string]*catalog.Facts{"acme_box": {Type: "acme_box", Attributes: attributes, Gaps: []string{"defaults: refused"}}},
	}
}

func previous() *catalog.Provider {
	return release("1.0.0", "acme 1.0.0", map[string]catalog.Attribute{
		"force": {Default: model.BoolValue(false), NeverRead: "never-set"},
	})
}

func TestCarryOver(t *testing.T) {
	for _, test := range []struct {
		version, scanned     string
		readBack             string
		hasDefault, isUnread bool
	}{
		{"1.0.0", "", "acme 1.0.0", true, true},
		{"2.0.0", "", "acme 1.0.0", false, true},
		{"2.0.0", "acme 2.0.0", "acme 2.0.0", false, false},
	} {
		fresh := release(test.version, test.scanned, map[string]catalog.Attribute{"force": {}})
		carryOver(fresh, previous())
		force := fresh.Types["acme_box"].Attributes["force"]
		if fresh.ReadBack != test.readBack || force.Default.Unset() == test.hasDefault || (force.NeverRead != "") != test.isUnread {
			t.Errorf("%+v: got %+v, stamped %q", test, force, fresh.ReadBack)
		}
	}
}

func TestCompare(t *testing.T) {
	oldDir, newDir := t.TempDir(), t.TempDir()
	fresh := release("2.0.0", "", map[string]catalog.Attribute{"force": {Default: model.BoolValue(true), ForceNew: true}})
	for dir, p := range map[string]*catalog.Provider{oldDir: previous(), newDir: fresh} {
		if err := p.Write(filepath.Join(dir, "acme.zip")); err != nil {
			t.Fatal(err)
		}
	}
	for list, want := range map[bool]string{
		true:  "changed default: acme_box force false to true lost never read: acme_box force never-set added replaces: acme_box force",
		false: "provider fact same changed lost added acme default 0 1 0 0 acme never read 0 0 1 0 acme replaces 0 0 0 1 acme type 1 0 0 0 acme type with gaps 1 0 0 0",
	} {
		var out strings.Builder
		if err := compareFolders(&out, oldDir, newDir, list); err != nil || strings.Join(strings.Fields(out.String()), " ") != want {
			t.Errorf("got %v and\n%s", err, out.String())
		}
	}
}
