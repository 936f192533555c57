package explain

import (
	"cmp"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// shape names an attribute's type as the user's tool shows it.
func (s *subject) shape(a catalog.Attribute) string {
	switch {
	case s.tool == model.Pulumi && a.Single:
		return "object"
	case s.tool == model.Terraform && a.Block && a.Single:
		return "block"
	case s.tool == model.Terraform && a.Block:
		return "blocks"
	case a.Shape == catalog.ShapeNumber && a.Integer:
		return "integer"
	default:
		return cmp.Or(a.Shape.String(), "any")
	}
}

// trait is one fact of an attribute, as a mark for a table and as a sentence.
type trait struct {
	holds          bool
	mark, sentence string
}

func traits(a catalog.Attribute) []trait {
	value := shown(a.Default, a.Sensitive)
	hasDefault := !a.Default.Unset()
	return []trait{
		{a.Required, "required", "The program must set it."},
		{a.ReadOnly, "read-only", "The provider computes it, and refuses it in a program."},
		{hasDefault, "default " + value, "If the program leaves it out, the provider plans " + value + "."},
		{a.OptionalComputed && !hasDefault, "kept if left out", "If the program leaves it out, the provider keeps the live value."},
		{a.ForceNew, "replaces", "A change replaces the resource, in some cases or in all."},
		{a.Sensitive, "secret", "It holds a secret."},
		{a.WriteOnly, "write-only", "It is write-only: it is sent, and never kept in the state."},
		{a.ReadBack, "", "The provider reads it back, so an import shows the live value."},
		{a.NeverRead != "" && !a.WriteOnly, "never read back", neverRead(a)},
		call(a),
		{a.InputOnly, "input only", "It is an input but no output, so an import may leave it empty."},
		{a.Deprecated != "", "deprecated", "Deprecated: " + strings.Join(strings.Fields(a.Deprecated), " ")},
	}
}

func marks(a catalog.Attribute) []string {
	var marks []string
	for _, t := range traits(a) {
		if t.holds && t.mark != "" {
			marks = append(marks, t.mark)
		}
	}
	return marks
}

func (s *subject) sentences(key string) []string {
	a := s.facts.Attributes[key]
	lines := []string{"Type: " + s.shape(a) + "."}
	if a.Shape == catalog.ShapeSet && !a.Single {
		lines[0] += " The order does not matter."
	}
	for _, t := range traits(a) {
		if t.holds {
			lines = append(lines, t.sentence)
		}
	}
	if top, _, nested := strings.Cut(key, "."); nested && s.facts.Attributes[top].NeverRead != "" {
		lines = append(lines, "The provider never reads back "+s.spell(top)+", which holds it.")
	}
	return lines
}

func neverRead(a catalog.Attribute) string {
	text := "The provider never reads it back."
	switch {
	case a.Prefilled:
		text += " An import fills in a value of the provider's own."
	case a.NeverRead == catalog.Echoed:
		text += " Reading only copies it from the state."
	}
	if operations := a.Uses.String(); operations != "" {
		text += " It is used at " + operations + "."
	}
	return text
}

// call words what is sent when the attribute alone changes.
func call(a catalog.Attribute) trait {
	request := "a write"
	if a.CallDetail != "" {
		request += " (" + a.CallDetail + ")"
	}
	switch a.Call {
	case catalog.CallSilent:
		return trait{true, "sends nothing", "Changing it alone sends no write."}
	case catalog.CallRestates:
		return trait{true, "resends the rest", "Changing it alone sends " + request + " of the other values."}
	case catalog.CallSends:
		return trait{true, "sent", "Changing it alone sends " + request + " that may depend on it."}
	case catalog.CallActs:
		if strings.HasPrefix(a.CallDetail, "it ") { // learned from source
			return trait{true, "acts", "Changing it makes the provider act: " + a.CallDetail + "."}
		}
		return trait{true, "acts", "Changing it sends a write that " + a.CallDetail + ". This rests on the service's reference."}
	case catalog.CallFails:
		return trait{true, "cannot be updated", "Changing it fails the apply."}
	default:
		return trait{a.CallDetail != "", "may write", "Changing it alone may send a write: " + a.CallDetail + "."}
	}
}

var updates = map[catalog.Update]string{
	catalog.UpdateFails:   "The provider cannot update it in place.",
	catalog.UpdateGuarded: "The provider writes only if particular properties changed.",
	catalog.UpdateWrites:  "The provider writes it again, even if only a setting of its own changed.",
	catalog.UpdateActs:    "Any update redeploys it, makes a new revision, or writes values of the provider's own.",
}

func (s *subject) updating() []string {
	text, known := updates[s.facts.Update]
	if !known {
		return nil
	}
	if len(s.facts.Resends) == 0 {
		return []string{text}
	}
	return []string{text, "That write may carry what is not read back in full: " + s.spellAll(s.facts.Resends) + "."}
}

func (s *subject) importing() []string {
	i := s.facts.Import
	if i.Unsupported {
		return []string{"The provider has no importer for it."}
	}
	var lines []string
	for _, form := range i.Forms {
		lines = append(lines, "id: "+form)
	}
	if i.Example != "" {
		lines = append(lines, "From the docs: "+i.Example)
	}
	if i.Parent != "" {
		lines = append(lines, "It is part of the "+cmp.Or(i.ParentType, "resource")+" that "+s.spell(i.Parent)+" names.")
	}
	if i.Overwrites {
		lines = append(lines, "Creating it overwrites the live setting.")
	}
	return lines
}

// fixes words the changelog's fixes of the wanted attributes.
func (s *subject) fixes(wanted func(key string) bool) []string {
	var lines []string
	for _, fix := range s.facts.Fixes {
		what := "a lasting diff in "
		if fix.Import {
			what = "the import of "
		}
		if wanted(fix.Attribute) {
			lines = append(lines, fix.Version+": "+what+s.spell(fix.Attribute))
		}
	}
	return lines
}

func shown(v model.Value, isSecret bool) string {
	if isSecret && v.Kind() == model.String && !v.Empty() {
		return model.SecretValue("").String()
	}
	return secret.Scrub(v.String())
}

func ruleLines(rules team.Rules) []string {
	lines := make([]string, len(rules))
	for i, r := range rules {
		hidden := r.Secret || secret.Name(r.Path)
		var says []string
		for _, t := range []trait{
			{holds: r.Class != 0, mark: "class " + r.Class.String()},
			{holds: r.Effect != 0, mark: "effect " + r.Effect.String()},
			{holds: !r.Default.Unset(), mark: "default " + shown(r.Default, hidden)},
			{holds: r.Unordered, mark: "order does not matter"},
			{holds: r.Secret, mark: "secret"},
			{holds: r.Decision != "", mark: "decision " + string(r.Decision)},
			{holds: r.Value.Kind() != model.Absent, mark: "value " + shown(r.Value, hidden)},
			{holds: r.Decision != "" && r.UpTo != 0, mark: "for effects up to " + r.UpTo.String()},
		} {
			if t.holds {
				says = append(says, t.mark)
			}
		}
		lines[i] = strings.TrimSpace(r.Where + ": " + r.Path + ": " + strings.Join(says, ", ") + ". " + secret.Scrub(r.Reason))
	}
	return lines
}
