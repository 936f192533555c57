package rules

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/message"
	"example.com/settle/model"
)

// These come before words that are not settle's: those about a property, and any other error that the engine prints.
const (
	providerSays = "The provider says: "
	engineSays   = "The engine says: "
)

// validation is what a resource's errors and its program show to be wrong with it.
type validation struct {
	*subject
	// configured is what the program sets, if that is known. shown has the values that the errors quote.
	configured model.Value
	shown      map[string]model.Value
	relations  []relation
	refused    []refusal
	lacked     []refusal // required properties that the program leaves out
}

// refusal is an error about one property's value.
type refusal struct {
	path    model.Path
	message string
	// imported is set where an import wrote the value, and someBlock where the path's index is a guess.
	imported, someBlock bool
	// alternatives are the properties that would do in the place of one that is lacking.
	alternatives []model.Path
}

// readProblems turns the resource's validation errors into findings, and passes on the rest.
func (s *subject) readProblems() {
	if len(s.in.Problems) == 0 {
		return
	}
	v := &validation{subject: s, shown: map[string]model.Value{}}
	v.configured, _ = s.program()
	for _, problem := range s.in.Problems {
		text := messageOf(problem)
		switch blocks := problem.Error || message.FailsNextRun(text); {
		case blocks && engineRefusal(text) == "" && v.read(problem, text):
		case blocks && !message.IsSummary(text):
			s.warnOf(model.EffectBlocks, blockingMessage(text), "")
		case strings.Contains(text, "deprecated"):
			s.remark(providerSays, text)
		}
	}
	if len(v.relations)+len(v.refused) > 0 && v.configured.Kind() == model.Object {
		v.relations = append(v.relations, v.brokenRelations()...)
	}
	v.reportConflicts()
	v.reportRefusals()
	v.reportLacks()
}

// read takes in one error, and reports whether it names properties.
func (v *validation) read(problem diff.Problem, text string) bool {
	quotedName, quotedValue := message.Assignment(problem.Code)
	about := ""
	if quotedName != "" && v.root.child(quotedName, false).isTopLevel(v.configured) {
		about = quotedName
	}
	relations := message.Relations(text, about)
	for _, r := range relations {
		for _, member := range r.Members {
			if member == quotedName || strings.HasSuffix(member, "."+quotedName) {
				v.shown[v.spell(member).String()] = quotedValue
			}
		}
		v.readRelation(r, text)
	}
	if len(relations) > 0 {
		return true
	}
	if message.RefusesNoValue(text) {
		return v.readLack(problem, text)
	}
	value := quotedValue
	if value.Kind() == model.Absent {
		value = message.RefusedValue(problem.Summary, problem.Detail)
	}
	var paths []model.Path
	someBlock := false
	if path := v.pathOf(problem, quotedName, value); len(path) > 0 {
		paths, someBlock = v.nested(path, value)
	} else {
		if value.Kind() == model.Unknown { // the quoted line only opens a list or an object
			value = message.RefusedValue(problem.Summary, problem.Detail)
		}
		paths = slices.DeleteFunc(v.mentioned(problem.Summary, value), func(path model.Path) bool {
			return quotedName != "" && !slices.ContainsFunc(path, func(step model.Step) bool { return step.Name == quotedName })
		})
	}
	for _, path := range paths {
		v.shown[path.String()] = value
		v.refused = append(v.refused, refusal{path: path, message: text, imported: fromImport(problem), someBlock: someBlock})
	}
	return len(paths) > 0
}

// fromImport reports whether a problem is with code that an import is writing: pulumi import only
// warns, and Terraform cannot quote a file that it has not saved yet.
func fromImport(p diff.Problem) bool { return !p.Error || p.Source.File != "" && p.Code == "" }

// pathOf finds the property that an error refuses: by the message, by the line that it quotes, or
// by its place in generated code.
func (v *validation) pathOf(problem diff.Problem, quotedName string, value model.Value) model.Path {
	if path, err := model.ParsePath(message.Examined(problem.Summary)); err == nil && len(path) > 0 && isIdentifier(path.Root()) {
		return path
	}
	if dotted := message.Refused(problem.Summary, problem.Detail); dotted != "" {
		return v.spell(dotted)
	}
	if quotedName != "" && v.root.child(quotedName, false).isTopLevel(v.configured) && (value.Empty() || value.Zero() || message.Unsettable(problem.Summary)) {
		return v.spell(quotedName)
	}
	if v.configured.Kind() != model.Object && !v.pulumi() && fromImport(problem) {
		return v.generatedAt(problem)
	}
	return nil
}

// isTopLevel reports whether a name quoted from the program can be taken for a top-level property.
func (p *place) isTopLevel(configured model.Value) bool {
	if configured.Kind() == model.Object {
		return configured.Field(p.names.Root()).Kind() != model.Absent
	}
	return p.key != "" || p.facts == nil
}

// mentions reports whether a message has the last two words of a name.
func mentions(text, name string) bool {
	words := strings.Split(name, "_")
	return strings.Contains(strings.ToLower(text), strings.Join(words[max(0, len(words)-2):], " "))
}

// generatedAt finds the property on the line of generated code that an error points at. That code
// is sorted by name, so the other errors' lines bound it.
func (v *validation) generatedAt(problem diff.Problem) model.Path {
	if v.root.facts == nil {
		return nil
	}
	names := slices.DeleteFunc(slices.Collect(maps.Keys(v.root.facts.Attributes)), func(key string) bool {
		return strings.Contains(key, ".") || !strings.Contains(key, "_") || !mentions(problem.Summary, key) || v.root.facts.Attributes[key].ReadOnly
	})
	for _, other := range v.in.Problems {
		known := message.Refused(other.Summary, other.Detail)
		if relations := message.Relations(messageOf(other), ""); len(relations) > 0 {
			known = relations[0].Subject
		}
		if known != "" && !strings.Contains(known, ".") && fromImport(other) {
			names = slices.DeleteFunc(names, func(name string) bool {
				return cmp.Compare(name, known) != cmp.Compare(problem.Source.Line, other.Source.Line)
			})
		}
	}
	if len(names) != 1 {
		return nil
	}
	return v.spell(names[0])
}

// spell returns a Terraform path such as run_as.0.user_name in the tool's own spelling.
func (s *subject) spell(dotted string) model.Path {
	if s.pulumi() {
		return catalog.PulumiPath(s.root.facts, dotted)
	}
	var path model.Path
	for part := range strings.SplitSeq(dotted, ".") {
		if index, err := strconv.Atoi(part); err == nil && len(path) > 0 && index >= 0 {
			path = path.Index(index)
		} else {
			path = path.Name(part)
		}
	}
	return path
}

// member returns what is known of a property that an error names.
func (v *validation) member(path model.Path) *difference {
	live, planned := v.context()
	d := &difference{place: v.root.at(path), path: path, live: live.At(path), origin: model.OriginProgram}
	for _, value := range []model.Value{v.configured.At(path), v.shown[path.String()], planned.At(path), model.CutValue("")} {
		if d.planned.Kind() == model.Absent {
			d.planned = value
		}
	}
	if d.live.Kind() == model.Absent {
		d.live = model.CutValue("")
	}
	d.live, d.planned = v.prepare(d.place, d.live), v.prepare(d.place, d.planned)
	return d
}

// reportRefusals adds a finding for each refused value that is no member of a pair.
func (v *validation) reportRefusals() {
	for _, r := range v.refused {
		if v.reported(r.path) {
			continue
		}
		d := v.member(r.path)
		result := verdict{model.ProviderDefault, model.EffectBlocks, model.CauseInvalid, model.EvidenceInput, ""}
		switch {
		case isPlaceholder(d.planned):
			result.reason = "This value only stands in for unset, and validation refuses it. Leaving the property out means the same."
		case d.computed() || message.Unsettable(r.message):
			result.reason = "The provider computes this value and does not take it from a program. Left out, the live value stays."
		case unshown(d.planned) && (r.imported || v.refusesPlaceholder()) && !message.QuotesValue(r.message):
			result.evidence = model.EvidenceGuess
			result.reason = "The input does not show this value. An import seems to have written it, so it most likely stands in for unset."
		default:
			result.class, result.reason = model.RealChange, "Validation refuses the value that the program gives."
		}
		if v.needs(d) {
			result.class, result.reason = model.RealChange, "Validation refuses this value, and the provider requires the property."
		}
		if r.someBlock {
			result.evidence = model.EvidenceGuess
			result.reason += " The error does not say which block has it; --program tells."
		}
		result.reason += says(r.message)
		property := v.property(d)
		property.Required = property.Required || v.needs(d)
		v.add(result, property)
	}
}

// needs reports whether the catalog or an error says that the provider requires a property.
func (v *validation) needs(d *difference) bool {
	return d.attr.Required || slices.ContainsFunc(v.lacked, func(r refusal) bool { return slices.Equal(r.path, d.path) && len(r.alternatives) == 0 })
}

func (v *validation) isRefused(path model.Path) bool {
	return slices.ContainsFunc(v.refused, func(r refusal) bool { return slices.Equal(r.path, path) })
}

func isPlaceholder(v model.Value) bool { return v.Empty() || v.Zero() || v.Text() == "-1" }

// refusesPlaceholder reports whether an error shows a placeholder for unset, as code that an import wrote has them.
func (v *validation) refusesPlaceholder() bool {
	return slices.ContainsFunc(v.refused, func(r refusal) bool {
		shown := v.shown[r.path.String()]
		return shown.Kind() != model.Absent && isPlaceholder(shown)
	})
}
