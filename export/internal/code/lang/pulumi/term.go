package pulumi

import (
	"cmp"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// inputs is the term of a resource's inputs, or of one of them, in Pulumi's spelling. The terms
// behind it have the program's.
type inputs struct {
	*program
	viewer
	declaration *eval.Declaration
	resource    *model.Resource // nil if the diff does not name it
	given       *eval.Value
	shown       model.Value
	under       model.Path
}

func (p *program) inputs(d *eval.Declaration, resource *model.Resource, given *eval.Value) *inputs {
	in := &inputs{program: p, declaration: d, resource: resource, given: given}
	in.viewer = viewer{speller: d.Calls[0].Unit.Speller, guide: p.guideOf(resource), missingIsNull: p.language.MissingIsNull}
	if in.shown = in.value(given, 0); in.shown.Unset() {
		in.shown = model.ObjectValue().With(model.Block)
	}
	return in
}

func (in *inputs) At(path model.Path) model.Value { return in.shown.At(slices.Concat(in.under, path)) }

func (in *inputs) Node() *syntax.Node { return nil }

func (in *inputs) Hop() model.Hop { return model.Hop{Position: in.declaration.Calls[0].Position()} }

func (in *inputs) Back(goal reconcile.Goal) ([]origin.Lead, error) {
	goal = goal.Under(in.under...)
	if in.resource != nil && in.renames(in.resource, goal.Path) {
		return nil, edit.Refuse("The SDK has a name of its own for %s, as a property cannot be named like its class.", goal.Path.Root())
	}
	path, links := in.respell(in.given, goal)
	if goal.Op == reconcile.Remove && len(links) > 0 && isTransformed(links[len(links)-1].entry) {
		return nil, edit.Refuse("The value comes from a transformation, which would set it again.")
	}
	if in.language.TakesKeywords && in.speller != nil && len(links) > 0 && links[0].entry == nil { // it is a keyword, even in a data file
		if name, err := in.speller.Name(form.InArguments, path[0].Name); err == nil {
			path[0].Name = name
		}
	}
	first := term{program: in.program, declaration: in.declaration, value: in.given, links: links}
	return []origin.Lead{first.lead(goal.At(path))}, nil
}

// isTransformed reports whether a transformation sets any part of a member, which may be nil.
func isTransformed(member *eval.Entry) (is bool) {
	if member != nil {
		unknowns(member.Value, func(v *eval.Value) { is = is || v.Why == eval.ByTransformation })
	}
	return is
}

// term is a step by which a value came about, on the way of one goal.
type term struct {
	*program
	declaration *eval.Declaration
	value       *eval.Value
	// links has the members that the goal's path leads through.
	links []link
	spot
	kept   bool // an expression here is not to be overwritten
	sealed bool // nor is a literal
	isData bool // it may be an element of a list or a value in a map
	quiet  bool // it has no line in the trail
	// inferred is set if it is held by a variable that takes its type from it.
	inferred bool
	// narrow is set if it would take the place of a default whose type no plain value has.
	narrow bool
}

func (t term) lead(goal reconcile.Goal) origin.Lead {
	// Where a member cannot go, only a property that goes straight to the SDK can be null instead.
	t.sealed = goal.Op == reconcile.Remove && len(goal.Path) == 0 && (t.remote || t.isData || t.value.Node != nil && t.value.Node.Syntax != nil)
	t.sealed = t.sealed || goal.Op == reconcile.Remove && t.splitsType(goal) // as would one more branch
	return origin.Lead{Term: t, Goal: goal}
}

// next returns the term of a value that this one is made from.
func (t term) next(v *eval.Value) term {
	n := term{program: t.program, declaration: t.declaration, value: v, links: t.links, narrow: t.narrow}
	n.isData, n.inferred = t.isData, !isTyped(t.value) && (t.inferred || t.value.Node != nil && t.value.Node.Op == form.Name)
	n.remote, n.inDocument, n.declared = true, t.inDocument, cmp.Or(t.value.Declared, t.declared)
	switch code := t.value.Node; {
	case !code.Written() || t.value.Way == eval.Read && code.Op == form.Call && v.Node == code:
		n.spot, n.kept = t.spot, t.kept
		n.declared = cmp.Or(t.value.Declared, t.declared)
	case v.Node == nil && v.Way == eval.Fallback && v.From[1].Node.Written() && code.Op == form.If:
		n.parent, n.remote = code, t.remote
	case v.Unit == t.value.Unit && v.Node.Written() && code.Start <= v.Node.Start && v.Node.End <= code.End:
		n.parent, n.remote = code, t.remote || code.Op != form.Wrap && code.Op != form.If && t.value.Way != eval.Fallback
		if code.Op == form.Wrap {
			n.holder, n.kept = t.holder, t.kept
		}
	}
	return n
}

func (t term) At(path model.Path) model.Value {
	v := t.value
	for len(path) > 0 && v.Kind == eval.Object && v.Find(path[0].Name) != nil {
		v, path = v.Find(path[0].Name).Value, path[1:]
	}
	return ofTable(&t.views, v, func() model.Value { return viewer{encodes: true}.value(v, 0) }).At(path)
}

// ofTable returns what compute says of a value, and remembers that if it is a list or an object.
func ofTable[T any](known *source.Memo[*eval.Content, T], v *eval.Value, compute func() T) T {
	if len(v.Entries) == 0 {
		return compute()
	}
	result, _ := known.Get(v.Content, func() (T, error) { return compute(), nil })
	return result
}

func (t term) Node() *syntax.Node {
	v, code := t.value, t.value.Node
	switch {
	case t.sealed || !code.Written() || code.Fixed || t.takesNoPlainValue() || v.Unit.Generated || v.IsStackName && v.Way == eval.Made:
		return nil
	case (code.Op != form.Literal || v.Unset()) && v.InWalker(t.declaration), v.InSetter():
		return nil
	case v.Way == eval.Made && (v.IsArguments || v.IsInstance() || len(t.links) > 0 && (code.Op == form.List || code.Op == form.Object)):
		return nil // its members are changed through a term of their own
	case code.Syntax != nil && (!t.kept || code.Op == form.Literal && !v.Unset()):
		return code.Syntax
	case t.kept && (code.Op != form.Literal || v.Unset()) || code.Op == form.Wrap && !isTagged(code) || code.Op >= form.Block || code.Op == form.Import:
		return nil
	case code.Op == form.If && slices.ContainsFunc(code.Kids, func(kid *form.Node) bool { return kid != nil && kid.Op >= form.Block }):
		return nil
	case t.remote && v.Source().Node != nil && v.Source().Node.Fixed: // only the SDK takes an enum's value for its member
		return nil
	case t.remote && code.Op != form.Literal && t.isWrapped():
		return nil
	}
	printer := t.printerOf(v.Unit, code, false)
	printer.spot, printer.declaration, printer.isRecord = t.spot, t.declaration, t.isRecord()
	printer.spreads = v.Kind == eval.Object && v.Shape != form.Fields && !v.IsInstance() && !v.IsOutput()
	if printer.spreads && code.Op == form.Object {
		printer.passed = passedSpreads(v)
	} else if printer.spreads && mayBePassedIn(v) {
		printer.passed = passed{whole: v}
	}
	return printer.node
}

// isTagged reports whether code, which may be nil, is a template with a tag before it. Only the whole is an expression.
func isTagged(code *form.Node) bool {
	return code.Written() && code.Op == form.Wrap && code.Style == form.Output && code.Kids[0].End == code.End
}

var wrapperType = regexp.MustCompile(`\b(Output|Promise|Awaitable)[<\[]`)

// isWrapped reports whether the program may rely on the value being an output, a promise or the like,
// for which a plain value cannot stand.
func (t term) isWrapped() bool {
	return !strings.Contains(t.declared, "Input") && (t.value.IsOutput() || wrapperType.MatchString(t.declared))
}

// isRecord reports whether the value is one of the program's own, from which it reads a member.
func (t term) isRecord() bool { return len(t.links) > 0 && t.links[0].read }

// IsDerived implements origin.Derived. No literal can stand for an object that has a class of the program's.
func (t term) IsDerived() bool {
	return t.isRecord() && t.value.Shape == form.Fields || holdsInstance(t.value, 0)
}

func holdsInstance(v *eval.Value, depth int) bool {
	return v.IsInstance() || depth > form.MaxNesting ||
		slices.ContainsFunc(v.Entries, func(entry *eval.Entry) bool { return holdsInstance(entry.Value, depth+1) })
}

// Setting implements origin.Settable.
func (t term) Setting() (model.Position, bool) {
	for v := range partsOf(t.value) {
		if v.Unit != nil && v.Unit.IsData && v.Node != nil {
			return eval.Site{Node: v.Node, Unit: v.Unit}.Position(), true
		}
	}
	return model.Position{}, false
}

// LoopedSetting implements origin.Settable.
func (t term) LoopedSetting() (model.Position, bool) {
	collections := ofTable(&t.loops, t.value, func() (all []*eval.Value) {
		for v := range partsOf(t.value) {
			all = append(all, v.Over...)
		}
		return all
	})
	for _, collection := range collections {
		if from := collection.Source(); from.Unit != nil && from.Unit.IsData || from.Way != eval.Made || len(from.Over)+len(from.Spreads) > 0 {
			if at, ok := (term{value: collection}).Setting(); ok {
				return at, true
			}
		}
	}
	if key := unsetKeyBehind(collections); key != nil {
		section := key.From[0].Source()
		return cmp.Or(eval.Site{Node: section.Node, Unit: section.Unit}.Position(), model.Position{File: "Pulumi." + cmp.Or(t.stack, "STACK") + ".yaml", Line: 1}), true
	}
	return model.Position{}, false
}

// unsetKeyBehind returns the reading of a config key that is not set, and that would give one of the collections if it were. Or it returns nil.
func unsetKeyBehind(collections []*eval.Value) *eval.Value {
	seen := map[*eval.Value]bool{}
	for queue := slices.Clone(collections); len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		if v == nil || seen[v] {
			continue
		}
		switch seen[v] = true; {
		case v.Way == eval.Read && v.Entry == nil && v.Node == nil && strings.Contains(v.Key, ":"):
			return v
		case v.Way == eval.Read && v.Entry == nil, v.Way == eval.Fallback:
			queue = append(queue, v.From...)
		case v.Before() != nil:
			queue = append(queue, v.Before())
		default:
			queue = append(queue, slices.Concat(v.Over, v.Spreads, v.Lacked)...)
		}
	}
	return nil
}

// partsOf yields a value and what it is made of, the nearest first. What only picks a branch or a row is no part of it.
func partsOf(whole *eval.Value) iter.Seq[*eval.Value] {
	return func(yield func(*eval.Value) bool) {
		seen := map[*eval.Value]bool{}
		for queue := []*eval.Value{whole}; len(queue) > 0; queue = queue[1:] {
			v := queue[0]
			if v == nil || seen[v] {
				continue
			}
			switch seen[v] = true; {
			case !yield(v):
				return
			case v.Way == eval.Chosen || v.Way == eval.Passed:
				queue = append(queue, v.From[0])
			case v.Way == eval.Fallback:
				queue = append(queue, v.From[1])
			case v.Way == eval.Read:
				if v.Entry != nil {
					queue = append(queue, v.Entry.Value)
				}
			default:
				queue = append(queue, v.From...)
				for _, entry := range v.Entries {
					queue = append(queue, entry.Value)
				}
			}
		}
	}
}

func (t term) Hop() model.Hop {
	v := t.value
	switch {
	case t.quiet:
		return model.Hop{}
	case v.Node.Written() && v.Node.Op == form.Wrap && v.Node.Name != "": // a reference in YAML
		return model.Hop{Text: v.Node.Name, Position: eval.Site{Node: v.Node, Unit: v.Unit}.Position()}
	case v.Node.Written() && (v.Node.Op != form.Call || v.Way != eval.Made || !v.Known()):
		return model.Hop{Text: outline(v.Node), Position: eval.Site{Node: v.Node, Unit: v.Unit}.Position()}
	case v.Way != eval.Read || v.Node != nil || !strings.Contains(v.Key, ":") && v.Entry != nil || strings.Trim(v.Key, "0123456789") == "":
		return model.Hop{}
	}
	hop, at := model.Hop{Text: v.Key, Note: "not set"}, v.From[0].Source()
	if v.Entry != nil {
		hop.Note, at = "", v.Entry.Value
	}
	hop.Position = eval.Site{Node: at.Node, Unit: at.Unit}.Position()
	return hop
}

// outline spells a reference without any literal in it, which may be a secret.
func outline(n *form.Node) string {
	if n = n.Bare(); n.Op == form.Name {
		return strings.Trim(n.Name, "<>")
	}
	if n.Op != form.Field && n.Op != form.Index && n.Op != form.Call {
		return ""
	}
	switch start := outline(n.Kids[0]); {
	case start == "":
		return ""
	case n.Op == form.Field:
		return start + "." + n.Name
	case n.Op == form.Index:
		return start + "[" + cmp.Or(outline(n.Kids[1]), "...") + "]"
	default:
		return start + "(...)"
	}
}

// theStack is the subject of a condition on the name of the stack, where no variable holds that.
const theStack = "<stack>"

// Conditions offers the stack's name, and the local strings that are part of the resource's.
func (t term) Conditions() (conditions []syntax.Condition) {
	if t.value.Unit == nil || t.mustStayLiteral() {
		return nil
	}
	if _, chooses := t.value.Unit.Speller.(form.Chooser); !chooses {
		return nil
	}
	const enough, widestRow = 3, 100
	stack, name := theStack, letters(t.declaration.Name.Scalar.Text())
	offer := func(subject string, v *eval.Value) {
		if key, ok := v.Text(); ok && letters(key) != "" && strings.Contains(name, letters(key)) && len(conditions) < enough && !v.Secret {
			conditions = append(conditions, syntax.Condition{Subject: subject, Key: v.Scalar})
		}
	}
	for _, v := range t.value.Visible() {
		switch {
		case !form.IsIdentifier(v.Name):
		case v.IsStackName && stack == theStack:
			if !t.mayLackStack(v.Value) {
				stack = v.Name
			}
		case v.Local && len(v.Entries) <= widestRow:
			offer(v.Name, v.Value)
			for _, entry := range v.Entries {
				if form.IsIdentifier(entry.Key) && (!t.language.TakesKeywords || v.IsInstance()) {
					offer(v.Name+"."+entry.Key, entry.Value)
				} else if form.IsIdentifier(entry.Key) {
					offer(v.Name+`["`+entry.Key+`"]`, entry.Value)
				}
			}
		}
	}
	if t.stack != "" && len(t.otherStacks()) > 0 {
		conditions = slices.Insert(conditions, 0, syntax.Condition{Subject: stack, Key: model.StringValue(t.stack)})
	}
	return conditions
}

// letters returns what stays of a text when a program makes a name of it.
func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

// members is the term of the text between a pair of brackets.
type members struct {
	term
	node *syntax.Node
}

func (m members) Node() *syntax.Node { return m.node }

// IsDerived is false, as the other members stay as they are written.
func (m members) IsDerived() bool { return false }

func (m members) Hop() model.Hop { return model.Hop{} }

func (m members) Back(reconcile.Goal) ([]origin.Lead, error) { return nil, nil }
