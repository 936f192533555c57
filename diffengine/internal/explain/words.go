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
		{a.NeverRead != "" && !a.WriteOnly, "never read back", neverRead(a.NeverRead)},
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

// neverRead words the evidence in Attribute.NeverRead.
func neverRead(evidence string) string {
	text := "The provider never reads it back."
	for word := range strings.SplitSeq(evidence, ",") {
		operations, isUse := strings.CutPrefix(word, "used:")
		switch {
		case word == "importer-sets":
			text += " The import fills in a value of its own."
		case word == "virtual-default":
			text += " Reading fills in the default."
		case word == "echo":
			text += " Reading only copies it from the state."
		case isUse && operations != "none":
			text += " It is used at " + strings.ReplaceAll(operations, "+", ", ") + "."
		}
	}
	return text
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
			{holds: r.Class != "", mark: "class " + string(r.Class)},
			{holds: r.Effect != "", mark: "effect " + string(r.Effect)},
			{holds: !r.Default.Unset(), mark: "default " + shown(r.Default, hidden)},
			{holds: r.Unordered, mark: "order does not matter"},
			{holds: r.Secret, mark: "secret"},
			{holds: r.Decision != "", mark: "decision " + string(r.Decision)},
			{holds: r.Value.Kind() != model.Absent, mark: "value " + shown(r.Value, hidden)},
			{holds: r.Decision != "" && r.UpTo != "", mark: "for effects up to " + string(r.UpTo)},
		} {
			if t.holds {
				says = append(says, t.mark)
			}
		}
		lines[i] = strings.TrimSpace(r.Where + ": " + r.Path + ": " + strings.Join(says, ", ") + ". " + secret.Scrub(r.Reason))
	}
	return lines
}
