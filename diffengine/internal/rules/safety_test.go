package rules

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// TestAChangeOfWhatIsReadBackIsNeverHarmless changes, removes and adds every attribute that a built-in
// provider is known to read from the cloud, in both tools. For the three large clouds it does so once
// more under a type that the catalog lacks, where the rules have only the name to go by.
func TestAChangeOfWhatIsReadBackIsNeverHarmless(t *testing.T) {
	swept := 0
	files, _ := filepath.Glob("../catalog/data/*.zip")
	for _, file := range files {
		provider := strings.TrimSuffix(filepath.Base(file), ".zip")
		archive := builtIn(t, provider)
		prefixes := []string{provider}
		if slices.Contains([]string{"aws", "azurerm", "google"}, provider) {
			prefixes = append(prefixes, "acme")
		}
		for _, tool := range []model.Tool{model.Terraform, model.Pulumi} {
			for _, prefix := range prefixes {
				d := &diff.Diff{Tool: tool, Form: diff.JSON}
				for _, typ := range slices.Sorted(maps.Keys(archive.Types)) {
					d.Resources = append(d.Resources, cloudChanges(tool, prefix, archive.Types[typ])...)
				}
				swept += len(d.Resources)
				wantNoneHarmless(t, Classify(d, knowledge(t, "")))
			}
		}
	}
	if t.Logf("%d changes", swept); swept < 300_000 {
		t.Fatal("the sweep has missed providers")
	}
}

func wantNoneHarmless(t *testing.T, session *model.Session) {
	t.Helper()
	for r, f := range session.Findings() {
		if p := f.Properties[0]; f.Effect == model.EffectNone {
			t.Errorf("%s %s from %s to %s: %s", r.Type, p.Path, p.Live, p.Planned, f.Reason)
		}
	}
}

// cloudChanges returns a resource for each change that a program could make to what the cloud holds.
func cloudChanges(tool model.Tool, prefix string, facts *catalog.Facts) (resources []*diff.Resource) {
	_, name, _ := strings.Cut(facts.Type, "_")
	typ, spell, unset := prefix+"_"+name, func(key string) string { return key }, model.NullValue()
	if tool == model.Pulumi {
		camel := catalog.PulumiPath(nil, name).Root()
		typ, unset = prefix+":index/"+camel+":"+strings.ToUpper(camel[:1])+camel[1:], model.Value{}
		spell = func(key string) string { return catalog.PulumiPath(facts, key).Root() }
	}
	for _, key := range slices.Sorted(maps.Keys(facts.Attributes)) {
		a := facts.Attributes[key]
		if !a.ReadBack || a.ReadOnly {
			continue
		}
		one, other := samples(a)
		changes := []diff.Change{
			written(diff.Change{Live: one, Planned: other}),
			written(diff.Change{Live: other, Planned: one}),
			written(diff.Change{Live: unset, Planned: one}),
		}
		if !one.Equal(a.Default) {
			changes = append(changes, omitted(diff.Change{Live: one, Planned: unset}))
		}
		if a.Default.Equal(model.BoolValue(true)) { // Pulumi's preview may not show the default
			changes = append(changes, omitted(diff.Change{Live: other, Planned: a.Default}))
			if tool == model.Pulumi {
				changes = append(changes, omitted(diff.Change{Live: other}))
			}
		}
		for _, c := range changes {
			c.Name = spell(key)
			resources = append(resources, updated(typ, c))
		}
	}
	return resources
}

// samples returns two values of an attribute's shape, of which the first is not empty.
func samples(a catalog.Attribute) (one, other model.Value) {
	switch {
	case a.Block:
		return value(`[{"size": 7}]`), value(`[{"size": 9}]`)
	case a.Shape == catalog.ShapeBool:
		return value(`true`), value(`false`)
	case a.Shape == catalog.ShapeNumber:
		return value(`7`), value(`9`)
	case a.Shape == catalog.ShapeList, a.Shape == catalog.ShapeSet:
		return value(`["oak", "elm"]`), value(`["oak"]`)
	case a.Shape == catalog.ShapeMap:
		return value(`{"wood": "oak"}`), value(`{"wood": "elm"}`)
	default:
		return value(`"oak"`), value(`"elm"`)
	}
}

func TestAnOmittedMemberIsNoProofOfEqualLists(t *testing.T) {
	const live = `[{"deviceName": "b", "volumeSize": 8}, {"deviceName": "c", "volumeSize": 9}]`
	instance := func(planned string) *diff.Resource {
		return updated("aws:ec2/instance:Instance", written(change("ebsBlockDevices", live, planned)))
	}
	check(t, knowledge(t, ""), []example{
		{"only the omission can be the change", instance(`[{"deviceName": "b"}, {"deviceName": "c"}]`), "ebsBlockDevices real update"},
		{"the order explains it", instance(`[{"deviceName": "c"}, {"deviceName": "b"}]`), "ebsBlockDevices provider none"},
	})
}

func TestABlockIsNoFlagWhateverItsName(t *testing.T) {
	reservation := updated("google_compute_reservation", written(change("delete_after_duration", `[]`, `[{"seconds": "3600"}]`)))
	check(t, knowledge(t, ""), []example{{"a setting of the cloud's", reservation, "delete_after_duration ephemeral update"}})
}

func TestOnlyABlockMayShowBecauseOfAReplacement(t *testing.T) {
	r := updated("aws_cognito_user_pool",
		omitted(change("email_configuration", `[{"email_sending_account": "DEVELOPER"}]`, `[]`)),
		omitted(change("tags", `{"Backup": "nightly"}`, `null`)),
		forcing(change("username_attributes", `["email"]`, `["phone_number"]`)))
	var doubted []string
	for _, f := range classify(knowledge(t, ""), r).Findings() {
		if strings.Contains(f.Reason, "may show only") {
			doubted = append(doubted, f.Title())
		}
	}
	if !slices.Equal(doubted, []string{"email_configuration"}) {
		t.Errorf("doubt is cast on %v", doubted)
	}
}

func TestASidecarsRestartPolicyIsNoServerDefault(t *testing.T) {
	pod := func(live, planned string) *diff.Resource {
		return updated("kubernetes:core/v1:Pod", written(change("spec", live, planned)))
	}
	check(t, knowledge(t, ""), []example{
		{"a pod's", pod(`{"restartPolicy": "Always", "hostname": "a"}`, `{"hostname": "a"}`), "spec.restartPolicy provider none"},
		{"an init container's", pod(`{"initContainers": [{"name": "a", "restartPolicy": "Always"}]}`, `{"initContainers": [{"name": "a"}]}`),
			"spec.initContainers[0].restartPolicy real update"},
		{"among several", pod(`{"initContainers": [{"name": "a", "restartPolicy": "Always"}, {"name": "b"}]}`, `{"initContainers": [{"name": "a"}, {"name": "b"}]}`),
			"spec.initContainers real update"},
	})
}

func builtIn(t *testing.T, provider string) *catalog.Provider {
	data, err := os.ReadFile("../catalog/data/" + provider + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	archive, err := catalog.ReadArchive(data)
	if err != nil {
		t.Fatal(err)
	}
	return archive
}
