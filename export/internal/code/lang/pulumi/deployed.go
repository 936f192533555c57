package pulumi

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// configOption is how the environment gives a preview --config.
const configOption = "PULUMI_OPTION_CONFIG"

// Overrides implements edit.Overridden.
func (e *editor) Overrides() (found []edit.Override) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	p := e.program
	p.prepare(nil)
	settings, passed := p.scriptSettings(p.stack), p.passedSettings()
	var preview *eval.Result
	done := map[setting]bool{}
	for _, s := range settings {
		keys := p.keysOf(s.word)
		if keys[0] == eval.AnyKey || done[s] {
			continue
		}
		done[s] = true
		// Whoever passes a value speaks for a script that computes its own, and chooses among those of several scripts.
		if own, ok := passed[keys[0]]; ok && (!s.value.Known || slices.ContainsFunc(settings, func(other setting) bool {
			return other.word == s.word && other.value == own
		})) {
			continue
		}
		if preview == nil {
			preview = p.evaluateGiven(passed)
		}
		if os.Getenv(configOption+"_FILE") != "" { // what the previews had is not in the stack's file
			s.value = eval.Given{}
		}
		if _, ok := passed[keys[0]]; !ok && preview.Holds(keys[0], s.value) {
			continue
		}
		given := maps.Clone(passed)
		given[keys[0]] = s.value
		if below, isPath := strings.CutPrefix(keys[0], keys[1]); isPath && below != "" {
			given[keys[1]] = eval.Given{Below: below, Text: s.value.Text, Known: s.value.Known}
		}
		if reached := cmp.Or(p.reachedByKey(keys[0]), p.reached(preview, p.evaluateGiven(given))); reached != "" {
			key := strings.TrimPrefix(keys[0], p.projectName+":")
			found = append(found, edit.Override{
				Script: s.script, Name: "the config key " + key, Known: s.value.Known, Reached: reached,
				Step: fmt.Sprintf("Put the value that is deployed in the stack's config in place of the script, or give it to settle as %s=%s=VALUE.", configOption, key),
			})
		}
	}
	return found
}

// passedSettings returns the config that the environment gives each preview.
func (p *program) passedSettings() map[string]eval.Given {
	passed := map[string]eval.Given{}
	list := csv.NewReader(strings.NewReader(os.Getenv(configOption)))
	list.LazyQuotes = true
	pairs, _ := list.Read() // the engine refuses what cannot be read
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		passed[p.keysOf(key)[0]] = eval.Given{Text: value, Known: true}
	}
	return passed
}

// evaluateGiven runs the stack under review with these values, and none from a script.
func (p *program) evaluateGiven(given map[string]eval.Given) *eval.Result {
	return p.evaluateWith(p.project, eval.Stack{Name: p.stack, Given: given}, !p.hasEnvironment(p.stack))
}

// reachedByKey names the provider that reads a key itself, unless that is a credential.
func (p *program) reachedByKey(key string) string {
	namespace, name, _ := strings.Cut(key, ":")
	if namespace == p.projectName || isCredential(name) || p.session == nil || !slices.ContainsFunc(p.addresses(), func(address string) bool {
		urn, _ := model.ParseURN(address)
		return strings.HasPrefix(urn.Type, namespace+":") && urn.Type != model.StackType
	}) {
		return ""
	}
	return "the provider " + namespace
}

func isCredential(name string) bool {
	return secret.Key(name) || strings.EqualFold(name, "accessKey")
}

// addresses returns those of the diff, changed or not.
func (p *program) addresses() []string {
	addresses := slices.Clone(p.session.Run.Addresses)
	for _, resource := range p.session.Resources {
		addresses = append(addresses, resource.Address)
	}
	return addresses
}

// reached names something that the engine is given otherwise in the second run, or returns "".
func (p *program) reached(before, after *eval.Result) string {
	if before.Err != nil || after.Err != nil || len(before.Broken) > 0 ||
		slices.ContainsFunc(before.Effects, func(effect eval.Effect) bool { return effect.What == eval.UnknownImport }) {
		return "code that settle cannot evaluate"
	}
	twins := map[uint64]*eval.Declaration{}
	for _, d := range after.Declarations {
		twins[d.Identity] = d
	}
	for _, was := range movedBetween(before, after) {
		now, at := twins[was.Identity], "the resource at "+where(was)
		if now == nil || was.Doubt != now.Doubt || was.Inputs.Print != now.Inputs.Print || before.Print(was.Options) != after.Print(now.Options) {
			return at
		}
		for _, key := range keysOf(was.Inputs, now.Inputs) {
			if before.Print(valueAt(was.Inputs, key)) != after.Print(valueAt(now.Inputs, key)) && !p.ignores(now, model.Path{}.Name(naming.Camel(key))) {
				return key + " of " + at
			}
		}
	}
	if len(after.Declarations) != len(before.Declarations) {
		return "which resources there are"
	}
	c := &comparison{program: p, before: &run{Result: before}, after: after}
	if c.effects(); len(c.moves) == 0 {
		c.readers()
	}
	if len(c.moves) > 0 {
		return c.moves[0].Address
	}
	return ""
}
