package state

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"golang.org/x/mod/semver"

	"example.com/settle/model"
)

// move takes resources from the default provider at an index to another version.
type move struct {
	from    int
	version string
}

// successor is the provider that a move leads to.
type successor struct {
	urn, id string
	text    string
}

// moveProvider points one resource at the default provider of a newer version.
func (d *pulumiDraft) moveProvider(i int, oldVersion, newVersion string) string {
	provider, _ := model.SplitProvider(stringAt(d.entry(i), "provider"))
	from, ok := d.live[provider]
	if !ok || !model.IsURN(stringAt(d.entries[from], "urn")) {
		return "The state lacks the resource's provider."
	}
	oldVersion, newVersion = strings.TrimPrefix(oldVersion, "v"), strings.TrimPrefix(newVersion, "v")
	switch held := versionOf(d.entries[from]); {
	case !semver.IsValid("v"+newVersion) || strings.Count(newVersion, ".") < 2:
		return "The newer provider's version is not known."
	case held == newVersion:
		return ""
	case held != oldVersion:
		return otherValue
	}
	next, refusal := d.successorOf(move{from, newVersion})
	if refusal != "" {
		return refusal
	}
	d.moves[move{from, newVersion}] = next
	d.edited[i], _ = set(d.entry(i), named("provider"), quoted(model.ProviderReference(next.urn, next.id))) // it was read from there
	return ""
}

func versionOf(provider string) string {
	return strings.TrimPrefix(stringAt(provider, "inputs", "version"), "v")
}

// defaultName is the name that the engine gives the default provider of a version. The plugin's
// download address, if it has one, follows it.
func defaultName(version string) string {
	if version == "" {
		return "default"
	}
	return "default_" + strings.NewReplacer(".", "_", "+", "_").Replace(strings.Replace(version, "-", "_", 1))
}

// successorOf finds the newer provider in the state or among the earlier moves, or else makes it
// from the old one.
func (d *pulumiDraft) successorOf(m move) (successor, string) {
	if next, ok := d.moves[m]; ok {
		return next, ""
	}
	old := d.entries[m.from]
	oldURN := resource.URN(stringAt(old, "urn"))
	suffix, isDefault := strings.CutPrefix(oldURN.Name(), defaultName(versionOf(old)))
	if !isDefault && oldURN.Name() != "default" {
		return successor{}, "Its provider is declared in the program, where the version is to be changed."
	}
	if !isDefault {
		suffix = ""
	}
	urn := string(oldURN.Rename(defaultName(m.version) + suffix))

	if existing := d.providerText(urn); existing != "" {
		if setting := differingSetting(old, existing); setting != "" {
			return successor{}, fmt.Sprintf("The newer provider in the state has another %q, so it may not reach this resource.", setting)
		}
		return successor{urn, stringAt(existing, "id"), existing}, ""
	}
	if lookUp(old, named("inputs", "__internal", "parameterization")) != "" {
		return successor{}, "The provider is parameterized, and only an update can record its newer parameters."
	}
	// Paths into an entry that has been read as an object cannot fail.
	text, _ := set(old, named("urn"), quoted(urn))
	text, _ = set(text, named("inputs", "version"), quoted(m.version))
	if stringAt(text, "outputs", "version") != "" {
		text, _ = set(text, named("outputs", "version"), quoted(m.version))
	}
	text = without(text, named("inputs", "__internal", "pluginChecksums"))
	return successor{urn, stringAt(old, "id"), text}, ""
}

func (d *pulumiDraft) providerText(urn string) string {
	if i, ok := d.live[urn]; ok {
		return d.entries[i]
	}
	for _, next := range d.moves {
		if next.urn == urn {
			return next.text
		}
	}
	return ""
}

// differingSetting names a setting, such as the region, that two providers give different values.
// Versions add and drop settings, so one that only one of them has is no difference.
func differingSetting(a, b string) string {
	other := valueAt(b, named("inputs"))
	for _, setting := range valueAt(a, named("inputs")).Fields() {
		theirs := other.Field(setting.Name)
		comparable := setting.Name != "version" && !strings.HasPrefix(setting.Name, "__") && !theirs.Unset()
		if comparable && !isEnvelope(setting.Value) && !holds(theirs, setting.Value) {
			return setting.Name
		}
	}
	return ""
}

// arrange returns the edited entries. Each newer provider stands no later than the one that it
// succeeds, and so before the resources that moved. An old provider that nothing names any more goes.
func (d *pulumiDraft) arrange(pending []string) []string {
	successors := map[int][]successor{}
	for _, m := range slices.SortedFunc(maps.Keys(d.moves), func(a, b move) int { return cmp.Compare(a.version, b.version) }) {
		successors[m.from] = append(successors[m.from], d.moves[m])
	}
	placed := map[int]bool{}
	made := map[string]bool{}
	entries := make([]string, 0, len(d.entries)+len(d.moves))
	for i := range d.entries {
		for _, next := range successors[i] {
			at, exists := d.live[next.urn]
			if exists && at > i && !placed[at] || !exists && !made[next.urn] {
				entries = append(entries, next.text)
				made[next.urn] = true
				if exists {
					placed[at] = true
				}
			}
		}
		if !placed[i] && (successors[i] == nil || d.isNamed(i, pending)) {
			entries = append(entries, d.entry(i))
		}
	}
	return entries
}

// isNamed reports whether any other entry or pending operation names the provider at an index.
func (d *pulumiDraft) isNamed(provider int, pending []string) bool {
	urn := strings.Trim(lookUp(d.entries[provider], named("urn")), `"`)
	names := func(text string) bool { return strings.Contains(text, urn+`::`) || strings.Contains(text, urn+`"`) }
	for i := range d.entries {
		if i != provider && names(d.entry(i)) {
			return true
		}
	}
	return slices.ContainsFunc(pending, names)
}
