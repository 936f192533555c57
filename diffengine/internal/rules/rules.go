// Package rules gives every differing property its class, its effect and a reason.
//
// A change is first split into the smallest differences that can be decided alone. Each is offered
// to the rules in order, and the first that fits wins. What nothing explains is a real change, and
// an effect is none only where a rule claims so and the guard in harmless.go lets that stand.
package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/spread"
	"example.com/settle/model"
)

// Knowledge is what the rules know beyond the input.
type Knowledge struct {
	Catalog *catalog.Catalog
	Team    team.Rules
	// Locked holds the providers that the program has locked, by their short names.
	Locked map[string]Locked
	// Configured returns what the program gives a resource. It may be nil.
	Configured func(*model.Resource) (model.Value, bool)
	// Covered says of resource blocks whether a run names all the instances that the program gives them. It may be nil.
	Covered func(run model.Run, blocks []string) map[string]bool
	// Last lets Classify take the resources out of the diff as it goes, and leave their outlines.
	Last bool
}

// Locked is a provider's entry in a lock file.
type Locked struct{ Address, Version string }

// verdict is what a rule makes of a difference.
type verdict struct {
	class    model.Class
	effect   model.Effect
	cause    model.Cause
	evidence model.Evidence
	reason   string
}

// rule is one way to explain a difference. Its name and line stand in docs/rules.md.
type rule struct {
	name, line string
	check      func(*subject, *difference) (verdict, bool)
}

// order lists the rules as they apply. Conflicting pairs span properties and are found before these.
var order = []rule{
	{"Mirror", "`tags_all` or `effective_labels` differs although its source does not", mirrored},
	{"Shadowed", "The import leaves it empty, and another property shows that the cloud has it already", shadowed},
	{"Also a default tag", "A key comes or goes in `tags`, and `tags_all` has it on both sides. If its value changes there, it is real", alsoADefault},
	{"Unknown value", "It is not known until apply, and the provider does not merely compute it", unknownValue},
	{"Both empty", "Null against `\"\"`, `[]` or an empty map; never an empty block or a map's key", bothEmpty},
	{"Read as an alternative", "The provider takes exactly one of several properties, and the import read another than the program sets", readAsAlternative},
	{"Never read", "The provider's facts say so, or the input and the name suggest it", neverRead},
	{"Filled-in default", "Unset against the provider's default", filledInDefault},
	{"Zero against unset", "`false` or `0` against null, where the default is nothing else", zeroAgainstUnset},
	{"Kept when omitted", "A live value shows as removed only because of a replacement", keptWhenOmitted},
	{"Filled by the server", "The program omits what the server supplies, such as `uid` or `etag`", filledByServer},
	{"Alias", "The cloud reads one value back as others, as Vault does `kv-v2`", aliased},
	{"Equal values", "One value in two spellings, or a set in another order", equalValues},
	{"Switched-off block", "A block that only says `enabled = false`, against none", switchedOffBlock},
	{"Likely set", "Another order in a list that is named like a set", likelySet},
}

func explain(s *subject, d *difference) verdict {
	for _, r := range order {
		if v, ok := r.check(s, d); ok {
			return v
		}
	}
	return realChange(s, d)
}

// Classify turns a diff into a session that holds no secret.
func Classify(d *diff.Diff, knowledge Knowledge) *model.Session {
	session := &model.Session{
		Tool: d.Tool, Engine: d.Engine, Project: d.Project, Stack: d.Stack, Lineage: d.Lineage,
		StateOnly: d.Form == diff.State,
	}
	session.Warnings = inputWarnings(d)
	outlines, owners := d.Outlines(), replacedOwners(d)
	workers := spread.Shares(d.Resources, func(share []*diff.Resource) *worker {
		w := &worker{input: d, owners: owners, Knowledge: knowledge, types: map[string]*place{}, reasons: map[wording]string{}, joined: map[[3]string]string{}}
		w.classify(share)
		return w
	})

	session.Warnings = append(session.Warnings, mistypedSecrets(d.Tool, knowledge, workers)...)
	for _, problem := range knowledge.Catalog.Problems() { // facts that were passed over might have shown a change
		session.Warnings = append(session.Warnings, model.Warning{Effect: model.EffectUpdate, Message: problem})
	}
	secrets := slices.Clone(d.Secrets)
	var ruled model.RuledTexts
	for _, w := range workers {
		session.Resources = append(session.Resources, w.resources...)
		session.Warnings = append(session.Warnings, w.warnings...)
		secrets = append(secrets, w.secrets...)
		ruled.Secret, ruled.Open = append(ruled.Secret, w.ruled.Secret...), append(ruled.Open, w.ruled.Open...)
	}
	if d.OnlyCounted && !session.Verdict().Reaches(model.EffectUpdate) {
		session.Warnings = append(session.Warnings, model.Warning{
			Effect: model.EffectNone, Message: model.OnlyCounted, Command: "pulumi preview --json --show-sames > preview.json",
		})
	}
	secrets = append(withoutRegions(secrets, d, knowledge), withVariables(ruled, d.Variables)...)
	g := newGuard(d, knowledge, secrets)
	if holders := g.session(session); len(holders) > 0 { // an earlier release may have given them stand-ins
		g = newGuard(d, knowledge, append(secrets, holders...))
	}
	session.Run = runOf(d, outlines, knowledge, g)
	session.Warnings = append(leftOut(d, knowledge, session.Run), session.Warnings...)
	return session
}

// worker classifies a share of the resources. It remembers what it has learnt of each type.
type worker struct {
	Knowledge
	input  *diff.Diff
	types  map[string]*place
	owners map[string]*diff.Resource // see replacedOwners
	// scratch is reused for each resource's differences, and reasons for their wording.
	scratch []difference
	reasons map[wording]string
	joined  map[[3]string]string // see join

	resources []*model.Resource
	warnings  []model.Warning
	secrets   []string // plain text that was found and withheld
	ruled     model.RuledTexts
}

// join puts up to three parts of a reason together, once for all the findings that have them.
func (w *worker) join(parts ...string) string {
	var key [3]string
	copy(key[:len(parts)], parts)
	text, ok := w.joined[key]
	if !ok {
		text = strings.Join(parts, "")
		w.joined[key] = text
	}
	return text
}

func (w *worker) classify(resources []*diff.Resource) {
	for i, resource := range resources {
		s := w.subject(resource)
		s.classify()
		w.resources = append(w.resources, s.out)
		if w.Last {
			resources[i] = nil
		}
	}
}
