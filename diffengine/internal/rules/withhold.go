package rules

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// prepare returns v as it may be shown and saved: with the traits that the catalog knows, and with
// every string withheld that is a secret by its place or by its shape.
func (s *subject) prepare(p *place, v model.Value) model.Value {
	return s.withhold(p, v, p.secret)
}

// sides prepares the values of a top-level change. The resource may itself be an entry, as a parameter or a variable is.
func (s *subject) sides(p *place, change diff.Change) (live, planned model.Value) {
	change = s.remarked(change)
	live, hide := markedLike(change.Live, change.Planned), p.secret
	if !hide && model.HoldsEntryValue(change.Name) {
		before, after := s.context()
		hide = slices.ContainsFunc(slices.Concat(before.EntryNames(change.Name), after.EntryNames(change.Name)), func(name string) bool {
			return secret.Under(name, live.Text()) || secret.Under(name, change.Planned.Text())
		})
	}
	return s.withhold(p, live, hide), s.withhold(p, change.Planned, hide)
}

// markedLike withholds the live text wherever the engine marks the planned value as secret. An import
// reads without the program's marks, and what it reads there is that secret or an earlier one.
func markedLike(live, planned model.Value) model.Value {
	switch {
	case !planned.Contains(model.Secret):
		return live
	case planned.Kind() == model.Secret:
		return withheldWhere(live, func(text string) bool { return text != "" })
	}
	index := -1
	return live.Transform(func(f model.Field) model.Field {
		twin := planned.Field(f.Name)
		if index++; live.Kind() == model.List {
			twin = planned.At(model.Path{}.Index(index))
		}
		return model.Field{Name: f.Name, Value: markedLike(f.Value, twin)}
	})
}

func (s *subject) withhold(p *place, v model.Value, hide bool) model.Value {
	switch v.Kind() {
	case model.String, model.Cut:
		if !s.isSecret(p, v.Text(), hide) {
			return v
		}
		if v.Kind() == model.Cut {
			return model.SecretValue("")
		}
		return model.SecretValue(v.Text())
	case model.Number:
		if hide && p.declaredSecret() || len(p.names) > 0 && secret.Number(p.names[len(p.names)-1].Name, v.Text()) {
			s.secrets = append(s.secrets, v.Text())
			return model.SecretValue(v.Text())
		}
		return v
	case model.List:
		option := "" // in a command's arguments, the one before
		return v.Transform(func(f model.Field) model.Field {
			isArgument := strings.HasPrefix(option, "-") && !strings.ContainsAny(option, "= ") &&
				!strings.HasPrefix(f.Value.Text(), "-") && secret.Under(option, f.Value.Text())
			option = f.Value.Text()
			return model.Field{Value: s.withhold(p, f.Value, hide || isArgument)}
		}).With(p.syntax(v))
	case model.Object:
		return s.withholdMembers(p, v, hide)
	default:
		return v
	}
}

// isSecret judges a string, and notes it so that its copies are withheld too.
func (s *subject) isSecret(p *place, text string, hide bool) bool {
	if text == "" {
		return false
	}
	found := hide && (p.declaredSecret() || !secret.Handle(text)) || p.namesSecret(text) || secret.In(text) || p.holdsRuledSecret(text)
	if found {
		s.secrets = append(s.secrets, text)
	}
	return found
}

// namesSecret reports whether text is a secret under the name of p, which does not say so of every value.
func (p *place) namesSecret(text string) bool {
	if len(p.names) == 0 {
		return false
	}
	name := p.names[len(p.names)-1].Name
	return (p.data || p.isFreeForm() && secret.Key(name)) && secret.Under(name, text) || secret.Credential(name, text)
}

// isFreeForm reports whether p lies in a chart's values or a manifest, whose names look like properties but are a user's.
func (p *place) isFreeForm() bool {
	if p.key != "" || len(p.names) < 2 {
		return false
	}
	top := p.names[0].Name
	return top == "values" || top == "manifest" || top == "spec"
}

// noteRuledSecrets notes what the team's rules call secret among all of a resource's values. One that
// does not differ is in no finding, but may be in the code beside an edit, or have copies.
func (s *subject) noteRuledSecrets() {
	if len(s.root.rules.Secret()) == 0 {
		return
	}
	isSecret := func(path model.Path) bool { return s.root.at(path).ruledSecret() }
	live, planned := s.context()
	s.ruled.Add(live, isSecret)
	s.ruled.Add(planned, isSecret)
}

// remarked withholds a change's values at the places where the program puts a secret, or the state has
// one. With --show-secrets, Pulumi's text prints them like any other. The other forms lack only the mark
// of encrypted config that the program reads as plain, as with require in place of requireSecret.
func (s *subject) remarked(change diff.Change) diff.Change {
	if !s.pulumi() {
		return change
	}
	marks := []model.Value{s.programMarks()}
	if s.input.Form != diff.Text {
		if !showsSecretOf(marks[0].Field(change.Name), change.Planned) {
			return change
		}
	} else if state := s.in.State; state != nil {
		marks = append(marks, state.Inputs, state.Outputs)
	}
	for _, marked := range marks {
		change.Live = s.withheldAsMember(marked, model.Field{Name: change.Name, Value: change.Live})
		change.Planned = s.withheldAsMember(marked, model.Field{Name: change.Name, Value: change.Planned})
	}
	return change
}

// programMarks is like program, but is asked before there are findings, on which that answer depends.
func (s *subject) programMarks() model.Value {
	if s.marks == nil {
		s.marks = new(model.Value)
		if s.Configured != nil {
			*s.marks, _ = s.Configured(s.out)
		}
	}
	return *s.marks
}

// showsSecretOf reports whether planned has plain text where declared has a secret.
func showsSecretOf(declared, planned model.Value) bool {
	return declared.Contains(model.Secret) && len(markedLike(planned, declared).Texts(model.String)) < len(planned.Texts(model.String))
}

// withheldAsMember withholds the strings of member that lie where holder has a secret, and notes them. The text
// of a list shows only some elements, so each is held against all that holder has.
func (s *subject) withheldAsMember(holder model.Value, member model.Field) model.Value {
	v := member.Value
	for _, marked := range holder.Fields() {
		switch {
		case !marked.Value.Contains(model.Secret) || naming.Fold(member.Name) != naming.Fold(marked.Name) || declaresOpenly(holder, v):
		case marked.Value.Kind() == model.Secret:
			s.secrets = append(s.secrets, slices.Concat(v.Texts(model.String), v.Texts(model.Cut))...)
			v = withheldWhere(v, func(text string) bool { return text != "" })
		default:
			v = v.Transform(func(f model.Field) model.Field {
				return model.Field{Name: f.Name, Value: s.withheldAsMember(marked.Value, f)}
			})
		}
	}
	return v
}

func declaresOpenly(declared, element model.Value) bool {
	return declared.Kind() == model.List && slices.ContainsFunc(declared.Fields(), func(f model.Field) bool { return f.Value.Known() && f.Value.Equal(element) })
}

// withVariables returns the ruled secrets, and the variables that they are put together from.
func withVariables(texts model.RuledTexts, variables model.Value) []string {
	ruled := secret.NewRuled(texts.Secret, texts.Open)
	parts := slices.DeleteFunc(variables.Texts(model.String), func(text string) bool { return !ruled.HasPart(text) })
	return slices.Concat(ruled.Texts(), parts)
}

// ruledByType returns what model.Run has as Ruled.
func ruledByType(tool model.Tool, knowledge Knowledge) func(string) func(model.Path) bool {
	if len(knowledge.Team.Secret()) == 0 {
		return nil
	}
	return func(resourceType string) func(model.Path) bool {
		if len(newRoot(tool, resourceType, knowledge).rules.Secret()) == 0 {
			return nil
		}
		return RuledSecrets(tool, resourceType, knowledge)
	}
}

// RuledSecrets returns a test of whether the team's rules call a property secret.
func RuledSecrets(tool model.Tool, resourceType string, knowledge Knowledge) func(model.Path) bool {
	root := newRoot(tool, resourceType, knowledge)
	return func(path model.Path) bool { return root.at(path).ruledSecret() }
}

// withParts returns the secrets, and the passwords and tokens inside those that are documents, URLs or commands.
func withParts(secrets []string) []string {
	texts := slices.Compact(slices.Sorted(slices.Values(secrets)))
	for _, text := range texts {
		for _, span := range secret.Find(text) {
			// A password that is a plain word, such as postgres, has copies by chance.
			if part := text[span.Start:span.End]; strings.ContainsAny(part, "0123456789") && len(part) >= len("hunter22") {
				texts = append(texts, part)
			}
		}
	}
	return texts
}

func (s *subject) withholdMembers(p *place, v model.Value, hide bool) model.Value {
	isMap, whole := p.holdsMap(v), v
	// A block called credentials holds more than secrets, unless it is declared secret as a whole.
	hideAll := hide && (isMap || p.declaredSecret())
	v = v.Transform(func(f model.Field) model.Field {
		member := p.child(f.Name, isMap)
		hide := hideAll || member.secret
		if f.Name == "data" || f.Name == "stringData" {
			if whole.Field("kind").Text() == "Secret" || p.quirks.SecretData {
				return model.Field{Name: f.Name, Value: s.withhold(member, f.Value.With(model.Map), true)}
			}
		} else if model.HoldsEntryValue(f.Name) {
			hide = hide || whole.Field("type").Text() == "SecureString" || slices.ContainsFunc(whole.EntryNames(f.Name), func(name string) bool {
				return secret.Name(name) || secret.Under(name, f.Value.Text())
			})
		}
		return model.Field{Name: f.Name, Value: s.withhold(member, f.Value, hide)}
	})
	switch {
	case isMap:
		return v.With(model.Map)
	case s.pulumi() && (p.attr.Block || p.attr.Shape == catalog.ShapeObject):
		return v.With(model.Block)
	default:
		return v
	}
}

func (p *place) declaredSecret() bool {
	return p.attr.Sensitive || p.ruledSecret() || p.key == "" && p.parent != nil && p.parent.declaredSecret()
}

func (p *place) ruledSecret() bool {
	if slices.ContainsFunc(p.taught, func(r team.Rule) bool { return r.Secret }) {
		return true
	}
	if len(p.rules) == 0 || len(p.names) == 0 {
		return false
	}
	source := p.quirks.Mirrors[p.top().name].Source
	return source != "" && len(p.rules.ForPath(append(model.Path{}.Name(source), p.names[1:]...)).Secret()) > 0
}

// holdsRuledSecret reports whether text is a JSON document with a member that a rule calls secret.
func (p *place) holdsRuledSecret(text string) bool {
	if len(p.rules) == 0 || len(p.rules.Secret()) == 0 {
		return false
	}
	var found model.RuledTexts
	found.Add(model.StringValue(text), func(path model.Path) bool { return p.at(path).ruledSecret() })
	return len(found.Secret) > 0
}

// syntax returns how HCL writes the list at p, if the input has not said.
func (p *place) syntax(list model.Value) model.Trait {
	switch {
	case p.tool != model.Terraform, list.Has(model.Block|model.Attribute) && !p.attr.Block:
		return 0
	case p.attr.Block:
		return model.Block
	case p.attr.Shape != catalog.ShapeUnknown:
		return model.Attribute
	default:
		return 0
	}
}
