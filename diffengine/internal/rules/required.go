package rules

import (
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// readLack takes in an error that a required property is missing, and reports whether it is one that says which.
func (v *validation) readLack(problem diff.Problem, message string) bool {
	m := lacking().FindStringSubmatch(message)
	if m == nil {
		return false
	}
	path := v.spell(dottedPaths(strings.Join(m[1:], ""))[0])
	// An argument's bare name may be that of a nested block's member.
	nested := problem.Code != "" && !strings.HasPrefix(problem.Code, "resource ") || v.root.facts != nil && v.root.at(path).key == ""
	if m[1] != "" && nested {
		return false
	}
	v.lacked = append(v.lacked, refusal{path, message})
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
		case d.secret || d.role == sourceRole:
			result.evidence = model.EvidenceGuess
		default:
			result.class, result.evidence = model.RealChange, model.EvidenceInput
			result.reason = "The provider requires this and the program leaves it out. Set it to the live value."
		}
		result.reason += " " + providerSays + r.message
		v.add(result, []model.Property{v.property(d)})
	}
}
