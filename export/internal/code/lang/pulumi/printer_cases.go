package pulumi

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// This file prints the edits that give some readers of an expression a value of their own.

// refuseMany limits the resources that one place may name. Each of them evaluates all of it, and people have to read it.
func (s *spelling) refuseMany(cases []syntax.Case) error {
	const most = 100
	if len(cases) <= most {
		return nil
	}
	return edit.Refuse("A condition at %s:%d would have to name %d resources. Give them their values in a table.", s.Path, s.Line(s.code.Start), len(cases))
}

// choose spells the values of the cases under their conditions, and otherwise the given text.
func (s *spelling) choose(at form.Slot, cases []syntax.Case, otherwise string) (string, error) {
	chooser, ok := s.unit.Speller.(form.Chooser)
	if !ok {
		return "", edit.Refuse("The language of %s has no conditional expression.", s.Path)
	}
	if err := s.refuseMany(cases); err != nil {
		return "", err
	}
	at.Inline = true
	type branch struct {
		subject, then string
		keys          []string
	}
	var branches []branch
	for _, c := range cases {
		then, err := s.render(at, c.Written)
		if err != nil {
			return "", err
		}
		// Tests of one subject exclude each other, so among them the order is free.
		i := len(branches) - 1
		for i >= 0 && branches[i].subject == c.When.Subject && branches[i].then != then {
			i--
		}
		if i < 0 || branches[i].subject != c.When.Subject {
			i, branches = len(branches), append(branches, branch{subject: c.When.Subject, then: then})
		}
		branches[i].keys = append(branches[i].keys, c.When.Key.Text())
	}
	if b, value := branches[0], cases[0].Value; len(branches) == 1 && otherwise == kept && value.Kind() == model.Bool && isTest(s.code) {
		return chooser.Decide(at, strings.TrimPrefix(b.subject, theStack), b.keys, value.True(), kept), nil
	}
	for _, b := range slices.Backward(branches) {
		otherwise = chooser.Choose(at, strings.TrimPrefix(b.subject, theStack), b.keys, b.then, otherwise)
	}
	return otherwise, nil
}

// spreadFor spells a key that is there only in some cases, for a map whose declared type takes no undefined value.
func (s *spelling) spreadFor(at form.Slot, add syntax.Addition) ([]string, error) {
	cases := slices.Clone(add.Cases)
	for i, c := range cases {
		cases[i].Value = model.ObjectValue(model.Field{Name: add.Name, Value: c.Value}).With(model.Map)
	}
	text, err := s.choose(at, cases, "{}")
	return []string{s.language.Spread + "(" + text + ")"}, err
}

// isTest reports whether code is a name, a comparison or a negation, which can follow "and" or "or" as it is.
func isTest(code *form.Node) bool {
	return code.Op == form.Name || code.Op == form.Field ||
		code.Op == form.Operator && slices.Contains([]string{"==", "!=", "<", "<=", ">", ">=", "!", "in"}, code.Name)
}

// kept stands for the code that stays, in the text that is spelled around it.
const kept = "\x00"

// Except implements syntax.Narrower.
func (p *printer) Except(_ *syntax.Node, cases []syntax.Case) ([]source.Splice, error) {
	s := p.begin()
	if isTagged(s.parent) {
		return nil, s.refuseTagged()
	}
	text, err := s.choose(s.slot(cases[0].Written), cases, kept)
	if err != nil {
		return nil, err
	}
	if s.parent != nil || s.isOperand() {
		text = "(" + text + ")"
	}
	before, after, _ := strings.Cut(text, kept)
	return s.around(before, after)
}

// isOperand reports whether the code around binds tighter than a condition. A trail does not show that of a receiver.
func (p *printer) isOperand() (found bool) {
	p.unit.Body.Walk(func(n *form.Node) bool {
		if n.Written() && (n.Start > p.code.Start || n.End < p.code.End) {
			return false
		}
		binds := n.Written() && slices.Contains([]form.Op{form.Operator, form.Field, form.Index, form.Call, form.Opaque}, n.Op) && n.Style != form.InPlace
		found = found || binds && (n.Start == p.code.Start) != (n.End == p.code.End) // no brackets hold it
		return !found
	})
	return found
}

// Override implements syntax.Narrower. It also adds to options that come from an expression.
func (p *printer) Override(_ *syntax.Node, cases []syntax.Case) ([]source.Splice, error) {
	s := p.begin()
	at := s.slot(cases[0].Written)
	if at.Like, at.Around = nil, nil; at.Role == form.InOptions {
		text, err := form.Render(s.unit, at, unmarked(cases[0].Value))
		if err != nil {
			return nil, err
		}
		return s.around(s.unit.Merge(at, text))
	}
	if !s.spreads || s.language.Spread == "" || slices.ContainsFunc(cases, func(c syntax.Case) bool { return len(c.Omits) > 0 }) {
		return nil, edit.Refuse("settle cannot override one member of the value at %s:%d.", s.Path, s.Line(s.code.Start))
	}
	outside, err := s.unit.Container(at, form.Entries, model.ObjectValue())
	if isConditional := func(c syntax.Case) bool { return c.When.Subject != "" }; slices.ContainsFunc(cases, isConditional) {
		err = cmp.Or(err, s.refuseMany(cases))
	}
	var added, keys []string
	for _, c := range cases {
		for _, field := range c.Value.Fields() {
			keys = append(keys, field.Name)
		}
		if c.When.Subject != "" && err == nil {
			var text string
			text, err = s.choose(at, []syntax.Case{c}, outside.OnOneLine(nil))
			added = append(added, s.language.Spread+"("+text+")")
			continue
		}
		for _, field := range c.Value.Fields() {
			text, problem := form.RenderEntry(s.unit, at.Enter(outside.Shape, model.Step{Kind: model.KeyStep, Name: field.Name}), field.Value)
			added, err = append(added, text), cmp.Or(err, problem)
		}
	}
	next, own := len(s.code.Members), 0
	if spread, ok := s.passed.yields(keys...); ok {
		next, own = spread, len(added)
	}
	switch {
	case err != nil:
		return nil, err
	case s.code.Op == form.Object:
		brackets := s.brackets(s.code)
		return s.done(brackets.Rearrange(nil, map[int][]string{next - 1: s.placeAll(added, brackets.Indent())}), nil)
	case s.code.Op == form.Operator || s.code.Op == form.If:
		added = slices.Insert(added, own, s.language.Spread+"("+kept+")")
	default:
		added = slices.Insert(added, own, s.language.Spread+kept)
	}
	before, after, _ := strings.Cut(outside.OnOneLine(added), kept)
	return s.around(before, after)
}

// unmarked returns an object without its traits.
func unmarked(object model.Value) model.Value {
	return model.ObjectValue(slices.Clone(object.Fields())...)
}
