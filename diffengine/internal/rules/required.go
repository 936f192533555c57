package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/message"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// readLack takes in an error that a required property is missing, and reports whether it is one that says which.
func (v *validation) readLack(problem diff.Problem, text string) bool {
	dotted, bare := message.Lacking(text)
	if dotted == "" {
		return false
	}
	name, value := message.Assignment(problem.Code)
	isNull := value.Kind() == model.Null
	paths := []model.Path{v.spell(dotted)}
	// A bare name may be that of a nested block's member, as the line that opens the block shows.
	if bare && len(paths[0]) == 1 {
		switch {
		case name == dotted:
			paths, _ = v.nested(paths[0], value)
		case problem.Code != "" && !strings.HasPrefix(problem.Code, "resource ") || v.root.facts != nil && v.root.at(paths[0]).key == "":
			key := v.root.onlyNested(dotted)
			if key == "" {
				return false
			}
			paths[0] = v.spell(withIndexes(v.root.facts, key))
		}
	}
	for _, path := range paths {
		v.lacked = append(v.lacked, refusal{path: path, message: text, imported: fromImport(problem) || isNull})
	}
	return true
}

// reportLacks adds a finding for each required property that the program leaves out.
func (v *validation) reportLacks() {
	for _, r := range v.lacked {
		if v.reported(r.path) {
			continue
		}
		d := v.member(r.path)
		d.planned, d.origin = model.Value{}, model.OriginProvider
		result := verdict{model.EphemeralSetting, model.EffectBlocks, model.CauseInvalid, model.EvidenceProvider,
			"The provider requires this, but an import cannot write it into the program. Set it by hand, and suppress it if it then differs."}
		switch {
		case d.attr.NeverRead != "":
		case d.secret || d.role == quirks.Source:
			result.evidence = model.EvidenceGuess
		case v.inHollowBlock(r):
			v.reportHollow(r)
			continue
		case r.imported && (d.live.Unset() || unshown(d.live)):
			result.evidence = model.EvidenceGuess
		default:
			result.class, result.evidence = model.RealChange, model.EvidenceInput
			result.reason = "The provider requires this and the program leaves it out. Set it to the live value."
		}
		properties := []model.Property{v.property(d)}
		for _, path := range r.alternatives {
			other := v.member(path)
			other.planned, other.origin = model.Value{}, model.OriginProvider
			properties = append(properties, v.property(other))
			result.reason = "The provider requires one of these, and the program sets none. An import cannot write what it does not read, so set one by hand."
		}
		result.reason += says(r.message)
		v.add(result, properties...)
	}
}

// inHollowBlock reports whether the missing property belongs to a block that says nothing.
func (v *validation) inHollowBlock(r refusal) bool {
	if len(r.path) == 1 || len(r.alternatives) > 0 {
		return false
	}
	block := v.configured.At(r.path[:len(r.path)-1])
	if block.Kind() != model.Object {
		return r.imported && v.configured.Kind() != model.Object
	}
	return !slices.ContainsFunc(block.Fields(), func(f model.Field) bool { return !isPlaceholder(f.Value) })
}

func (v *validation) reportHollow(r refusal) {
	block := r.path[:len(r.path)-1]
	if last := len(block) - 1; block[last].Kind == model.IndexStep && len(v.configured.At(block[:last]).Fields()) == 1 {
		block = block[:last]
	}
	result := verdict{model.ProviderDefault, model.EffectBlocks, model.CauseInvalid, model.EvidenceInput,
		"The import wrote this block with nothing in it, and validation refuses that. Leaving it out means the same." + says(r.message)}
	if v.configured.Kind() != model.Object {
		result.evidence = model.EvidenceGuess
	}
	v.add(result, v.property(v.member(block)))
}

// demanded reports whether validation may fail without the property: it is required, is one of a
// group of which one must be set, or goes together with such a one.
func (p *place) demanded() bool {
	groups := slices.Concat(p.facts.ExactlyOneOf, p.facts.AtLeastOneOf)
	return p.attr.Required || slices.ContainsFunc(slices.Concat(groups...), func(member string) bool {
		return member == p.key || slices.Contains(p.facts.RequiredWith[member], p.key) || slices.Contains(p.facts.RequiredWith[p.key], member)
	})
}
