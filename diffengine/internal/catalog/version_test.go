package catalog

import (
	"testing"

	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

func TestFit(t *testing.T) {
	plain := &Facts{Version: "5.2.0", Earlier: "4.74.0"}
	probed := &Facts{Version: "7.0.0", ReadBackSource: "aws 6.46.0"}
	wrapped, unrelated := &Facts{Version: "6.46.0", wrapper: "aws"}, &Facts{Version: "3.9.0", wrapper: "random"}
	taught := &Facts{Version: "1.1.0", learnedRelease: "1.1.0", wrapper: "acme"}
	for _, test := range []struct {
		facts   *Facts
		version string
		want    Fit
	}{
		{plain, "5.1.0", FitCovers}, {plain, "v5.10.0", FitOlder}, {plain, "4.1.0", FitCovers}, {plain, "3.0.0", FitOtherMajor},
		{plain, "", FitUnknown}, {nil, "1.0.0", FitUnknown}, {probed, "7.0.0", FitOtherMajor},
		{&Facts{learnedRelease: "unknown"}, "1.0.0", FitOtherSource}, {&Facts{learnedRelease: "unknown"}, "", FitUnknown},
		{wrapped, "7.1.0", FitUnknown}, {wrapped, "6.1.0", FitOtherMajor}, {unrelated, "4.18.0", FitUnknown},
		{taught, "1.1.0", FitUnknown}, {taught, "1.0.0", FitOtherSource}, {taught, "2.0.0", FitOtherSource}, {taught, "", FitUnknown},
	} {
		if got := test.facts.Fit(test.version); got != test.want {
			t.Errorf("%+v and %q: got %d, want %d", test.facts, test.version, got, test.want)
		}
	}
}

func TestFixAfter(t *testing.T) {
	f := &Facts{Fixes: []Fix{{Attribute: "disk", Version: "1.2.0"}, {Attribute: "disk", Version: "1.10.0"}}}
	for _, test := range []struct {
		key, version string
		want         bool
	}{{"disk", "", true}, {"disk.size", "1.9.0", true}, {"disk", "1.10.0", false}, {"disks", "", false}} {
		if fix, ok := f.FixAfter(test.key, test.version); ok != test.want || ok && fix.Version != "1.10.0" {
			t.Errorf("%s in %q: got %v, %v", test.key, test.version, fix, ok)
		}
	}
}

func TestImportID(t *testing.T) {
	values := map[string]string{"name": "web", "zone": ""}
	id, form, ok := Import{Forms: []string{"{zone}/{name}", "x/{name}"}}.ID(func(key string) (string, bool) { v, ok := values[key]; return v, ok })
	if id != "x/web" || form != "x/{name}" || !ok {
		t.Errorf("got %q from %q, %v", id, form, ok)
	}
}

func TestBuiltInCallsAndIDs(t *testing.T) {
	c := open(t, Options{})
	for _, test := range []struct {
		typ, key string
		want     Call
	}{
		{"aws_s3_bucket", "force_destroy", CallSilent},
		{"aws_db_instance", "apply_immediately", CallActs},
		{"aws_db_instance", "password", CallSends},
		{"google_cloud_run_v2_service", "deletion_protection", CallRestates},
		{"postgresql_role", "skip_drop_role", CallRestates},
		{"vault_generic_endpoint", "disable_delete", CallActs},
	} {
		if a := c.Lookup(model.Terraform, test.typ).Attributes[test.key]; a.Call != test.want || a.NeverRead == "" {
			t.Errorf("%s.%s is %+v, want %s", test.typ, test.key, a, test.want)
		}
	}
	for _, typ := range []string{"aws_s3_bucket_lifecycle_configuration", "aws_s3_bucket_versioning"} {
		if i := c.Lookup(model.Terraform, typ).Import; i.Shown() != "{bucket}" || !i.Overwrites || i.ParentType != "aws_s3_bucket" {
			t.Errorf("%s is imported as %+v", typ, i)
		}
	}
}

func TestEveryActingTypeIsKnown(t *testing.T) {
	c := open(t, Options{})
	for typ := range quirks.Acting.Rows {
		if f := c.Lookup(model.Terraform, typ); f == nil || f.Update != UpdateActs {
			t.Errorf("%s has the facts %+v", typ, f)
		}
	}
}

func TestLearnedFactsLieBetweenTheBuiltInAndTheProbed(t *testing.T) {
	cache := Cache{t.TempDir()}
	save := func(stamp Stamp, a Attribute) {
		f := &Facts{Attributes: map[string]Attribute{"force_destroy": a}}
		if stamp.Learned {
			f.ReadBackSource = stamp.String()
		}
		if err := cache.Save(&Provider{stamp, map[string]*Facts{"aws_s3_bucket": f}}); err != nil {
			t.Fatal(err)
		}
	}
	save(Stamp{Name: "aws", Version: "9.1.0", SHA256: "ab"}, Attribute{Shape: ShapeBool, Default: model.BoolValue(true)})
	save(Stamp{Name: "aws", Version: "9.0.0", Learned: true}, Attribute{Shape: ShapeBool, ReadBack: true})
	f := New(cache).Lookup(model.Terraform, "aws_s3_bucket")
	if a := f.Attributes["force_destroy"]; !a.ReadBack || a.Call != CallUnknown || a.Default.Text() != "true" || f.ReadBackSource != "aws 9.0.0" {
		t.Errorf("got %+v from %s and %s", a, f.Source, f.ReadBackSource)
	}
}
