package catalog

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/settle/model"
)

func save(t *testing.T, cache Cache, version string, facts *Facts) string {
	t.Helper()
	prefix := TypePrefix(facts.Type)
	p := &Provider{Stamp: Stamp{Name: prefix, Version: version, SHA256: "hash" + version}, Types: map[string]*Facts{facts.Type: facts}}
	if err := cache.Save(p); err != nil {
		t.Fatal(err)
	}
	return filepath.Join(cache.root(), prefix, p.SHA256+".zip")
}

func probedSecret(gaps ...string) *Facts {
	return &Facts{Type: "aws_secretsmanager_secret", Gaps: gaps, Attributes: map[string]Attribute{
		"name":                    {Shape: ShapeString},
		"recovery_window_in_days": {Shape: ShapeNumber, Default: model.NumberValue("14")},
	}}
}

func TestProbeWinsAndKeepsReadBack(t *testing.T) {
	cache := Cache{t.TempDir()}
	save(t, cache, "7.0.0", probedSecret())
	facts := New(cache).Lookup(model.Pulumi, "aws:secretsmanager/secret:Secret")
	checkAttributes(t, facts, "aws 7.0.0, probed", map[string]Attribute{
		"name":                    {Shape: ShapeString, ReadBack: true},
		"recovery_window_in_days": {Shape: ShapeNumber, Default: model.NumberValue("14"), NeverRead: NeverSet, Uses: AtDelete | UsesKnown, Call: CallSilent},
	})
	if facts.Version != "7.0.0" || facts.ReadBackSource != "aws 6.46.0" {
		t.Errorf("the version is %q, and reading back is from %q", facts.Version, facts.ReadBackSource)
	}
}

func TestEmbeddedFactsFillTheGapsOfAProbe(t *testing.T) {
	cache := Cache{t.TempDir()}
	save(t, cache, "7.0.0", probedSecret("replacement: the provider crashed"))
	checkAttributes(t, New(cache).Lookup(model.Terraform, "aws_secretsmanager_secret"), "aws 7.0.0, probed, and aws 6.46.0", map[string]Attribute{
		"name": {Shape: ShapeString, ForceNew: true, ReadBack: true},
	})
}

func TestAProgramWithoutAVersionGetsNoDefaultsOfAnEarlierMajor(t *testing.T) {
	for version, want := range map[string]bool{"5.100.0": false, "6.1.0": true, "7.0.0": true} {
		for _, learned := range []bool{false, true} {
			cache := Cache{t.TempDir()}
			stamp := Stamp{Name: "aws", Version: version, SHA256: "ab", Learned: learned}
			if err := cache.Save(&Provider{stamp, map[string]*Facts{"aws_s3_bucket": {Attributes: map[string]Attribute{"bucket": {}}}}}); err != nil {
				t.Fatal(err)
			}
			if f := New(cache).Lookup(model.Terraform, "aws_s3_bucket"); f.DefaultsHoldFor("") != want || !f.DefaultsHoldFor(version) {
				t.Errorf("%s: the defaults hold for no version: %v", f.Source, !want)
			}
		}
	}
}

func TestLatestProbeOfATypeWins(t *testing.T) {
	cache, attributes := Cache{t.TempDir()}, map[string]Attribute{"name": {}}
	save(t, cache, "2.0.0", &Facts{Type: "acme_server", Attributes: attributes})
	earlier := save(t, cache, "2.0.0", &Facts{Type: "acme_zone", Attributes: attributes})
	if err := os.Chtimes(earlier, time.Time{}, time.Now().Add(-time.Hour)); err != nil {
		t.Fatal(err)
	}
	save(t, cache, "1.0.0", &Facts{Type: "acme_server", Attributes: attributes})
	for typ, want := range map[string]string{"acme_server": "1.0.0", "acme_zone": "2.0.0"} {
		if got := New(cache).Lookup(model.Terraform, typ).Version; got != want {
			t.Errorf("%s is known from %s, want %s", typ, got, want)
		}
	}
}

func TestDamagedProbeIsReportedOnceAndPassedOver(t *testing.T) {
	cache := Cache{t.TempDir()}
	path := save(t, cache, "7.0.0", probedSecret())
	if err := os.Truncate(path, 100); err != nil {
		t.Fatal(err)
	}
	c := New(cache)
	c.Lookup(model.Terraform, "aws_subnet")
	checkAttributes(t, c.Lookup(model.Terraform, "aws_secretsmanager_secret"), "aws 6.46.0", nil)
	if problems := c.Problems(); len(problems) != 1 || !strings.Contains(problems[0], path) {
		t.Errorf("the problems are %q", problems)
	}
}

func TestCacheRefusesATypeThatIsAPath(t *testing.T) {
	p := &Provider{Stamp: Stamp{SHA256: "hash"}, Types: map[string]*Facts{"../up_x": {}}}
	if err := (Cache{t.TempDir()}).Save(p); err == nil {
		t.Error("it was saved")
	}
}
