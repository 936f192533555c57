package pulumi

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

func (t term) Back(goal reconcile.Goal) ([]origin.Lead, error) {
	v, inside := t.value, len(goal.Path) > 0 && goal.Path[0] == reconcile.Inside
	switch {
	case v.Secret:
		return nil, edit.Refuse("The value is a secret.")
	case v.Overridable:
		return nil, edit.Refuse("The value is a default of BaseSettings, which the environment may override, so an edit here may not reach every run. Change it where it is set.")
	case v.Node.Written() && v.Unit.Generated:
		return nil, edit.Refuse("The value comes from %s, which is build output or another file that settle does not edit.", v.Unit.File.Path)
	case v.IsSettersOwn():
		return nil, edit.Refuse("A setter works out the value, and an edit would take away its limit or rule.")
	case t.isClosedTo(goal) || t.mayBeClosedTo(goal) || t.addsPartialRow(goal) || t.isOutsideType(goal) || t.changesKind(goal) ||
		t.reshapesType(goal) || t.splitsType(goal) || t.isCompared(goal):
		return nil, nil
	case v.Way == eval.Passed:
		before := t.next(v.From[0])
		before.kept = before.kept || before.parent != nil && before.parent.Op == form.Operator
		return []origin.Lead{before.lead(goal)}, nil
	case v.Way == eval.Read:
		return t.read(goal), nil
	case v.Way == eval.Fallback:
		return t.fallback(goal), nil
	case v.Way == eval.Chosen:
		flips, taken := t.flip(goal), t.next(v.From[0]).lead(goal)
		branch := v.From[0].Node.Bare()
		taken.Alike = len(flips) > 0 && branch != nil && branch.Op == form.Literal
		return append(flips, taken), nil
	case v.Way == eval.Encoded && inside:
		content := t.next(v.From[0])
		content.links, content.inDocument = t.links[1:], true
		return []origin.Lead{content.lead(goal.At(goal.Path[1:]))}, nil
	case v.Way == eval.Decoded || v.Way == eval.Converted && inside:
		text := t.next(v.From[0])
		if !inside {
			goal, text.links = goal.Under(reconcile.Inside), append([]link{{}}, t.links...)
		}
		return []origin.Lead{text.lead(goal)}, nil
	case v.Way == eval.Converted && goal.Op == reconcile.Remove && len(goal.Path) == 0:
		return []origin.Lead{t.operand(v.From[0]).lead(goal)}, nil
	case v.Way == eval.Joined && inside:
		return t.inText(goal), nil
	case v.Way == eval.Split:
		return t.rejoin(goal), nil
	case v.File != nil:
		return t.file(goal, inside)
	case !v.Known() && v.Document == nil && (len(t.links) == 0 || t.links[0].entry == nil): // a component keeps what it is given
		return nil, edit.Refuse("settle cannot tell the value: it comes from %s.", v.Reason())
	case v.Kind != eval.Scalar && v.Way == eval.Made && len(goal.Path) > 0:
		return t.member(goal)
	case len(goal.Path) > 0 || goal.Op != reconcile.Set:
		return nil, nil
	default:
		return t.operands(goal), nil
	}
}

// read hands the goal to the list or object that the value is a member of.
func (t term) read(goal reconcile.Goal) []origin.Lead {
	v := t.value
	if goal.Op == reconcile.Remove && len(goal.Path) == 0 && !v.Optional && !t.anyUnit(func(u *form.Unit) bool { return u.Optional[v.Key] }) {
		if v.Entry == nil {
			return nil
		}
		return []origin.Lead{t.next(v.Entry.Value).lead(goal)}
	}
	if t.isProviders(v) {
		return nil
	}
	holder := t.next(v.From[0])
	// The arguments of the resource's own constructor are no detour.
	own := v.From[0].Node == t.declaration.Calls[0].Node && v.From[0].Way == eval.Made
	holder.links = append([]link{{entry: v.Entry, read: !own, declared: v.Declared, unchecked: v.Entry == nil && hidesType(v.From[0])}}, t.links...)
	if holder.parent != nil {
		holder.kept, holder.quiet = true, outline(v.Node) != ""
	}
	step := model.Step{Kind: model.KeyStep, Name: v.Key}
	if v.Entry != nil && v.From[0].Kind == eval.List {
		step = model.Step{Kind: model.IndexStep, Index: max(slices.Index(v.From[0].Entries, v.Entry), 0)}
	}
	return []origin.Lead{holder.lead(goal.Under(step))}
}

// isProviders reports whether a value is read from a key of the config that a provider takes too.
func (p *program) isProviders(v *eval.Value) bool {
	namespace, _, ok := strings.Cut(v.Key, ":")
	if !ok || v.Node != nil || namespace == p.projectName {
		return false
	}
	sdk := regexp.MustCompile(`(?i)pulumi[-_/.]` + strings.ReplaceAll(regexp.QuoteMeta(namespace), "-", "[-_]?") + `\b`)
	return namespace == "pulumi" || slices.ContainsFunc(p.own().Declarations, func(d *eval.Declaration) bool {
		return strings.HasPrefix(d.Token, namespace+":") && !d.Component || slices.ContainsFunc(d.Classes, sdk.MatchString)
	})
}

// fallback offers to supply what is missing, and then to change what stands in for it.
func (t term) fallback(goal reconcile.Goal) []origin.Lead {
	left, right := t.next(t.value.From[0]), t.next(t.value.From[1])
	whole := reconcile.Goal{Value: reconcile.Apply(right.At(nil), goal)}
	left.links, left.kept, left.remote = nil, true, true
	left.narrow = left.narrow || holdsEnum(right.value, 0) || t.takesConstType()
	// A literal would supply the members, but not the class by which the program reads them.
	if right.IsDerived() || !whole.Value.Known() || whole.Value.Unset() || goal.Op == reconcile.Remove && len(goal.Path) == 0 {
		return []origin.Lead{right.lead(goal)}
	}
	if len(goal.Path) == 0 {
		return []origin.Lead{left.lead(whole), right.lead(goal)}
	}
	if len(right.value.Entries) == 0 { // all that is needed is in the goal
		left.links = t.links
		return []origin.Lead{left.lead(goal), right.lead(goal)}
	}
	return []origin.Lead{right.lead(goal), left.lead(whole)}
}

// file follows a goal into a JSON file whose text is the value.
func (t term) file(goal reconcile.Goal, inside bool) ([]origin.Lead, error) {
	name := t.value.File.Path
	if inside && path.Ext(name) == ".json" {
		if unit, err := t.Unit(name); err == nil {
			return []origin.Lead{{Term: origin.Text(unit.Body.Syntax, name), Goal: goal.At(goal.Path[1:])}}, nil
		}
	}
	return nil, edit.Refuse("The value is the content of %s.", name)
}

// member follows a goal into a list or object at the place where that was made.
func (t term) member(goal reconcile.Goal) (leads []origin.Lead, _ error) {
	v, first := t.value, t.links[0]
	here := t.brackets(goal)
	switch entry := first.entry; {
	case v.Kind == eval.Object && v.Print != 0 && (entry == nil && (here == nil || len(goal.Path) > 1) || goal.Op == reconcile.Remove && len(goal.Path) == 1):
		return nil, edit.Refuse("settle cannot tell whether %s comes from %s.", goal.Path[0].Name, v.Reason())
	case entry == nil && v.Kind == eval.Object:
		for _, from := range slices.Backward(v.Spreads) {
			leads = append(leads, t.spread(from, nil).lead(goal))
		}
		if first.isKey { // a key that all lack belongs where they share their keys
			return slices.Concat(leads, t.supply(goal), here), nil
		}
		return slices.Concat(here, leads, t.supply(goal)), nil
	case entry == nil:
		if here == nil && len(v.Spreads) > 0 {
			leads = append(leads, t.spread(v.Spreads[len(v.Spreads)-1], nil).lead(goal.At(model.Path{reconcile.End})))
		}
	case entry.Via != nil:
		if v.Kind == eval.List {
			goal = goal.At(goal.Path[1:]).Under(model.Step{Kind: model.IndexStep, Index: max(slices.Index(entry.Via.Entries, entry.Before), 0)})
		}
		source := t.spread(entry.Via, entry.Before)
		if len(goal.Path) > 1 && source.reshapesType(goal) { // what overrides the member may have that type too
			return nil, nil
		}
		leads = append(leads, source.lead(goal))
	case goal.Enters() || first.read:
		leads = append(leads, t.valueOf(entry).lead(goal.At(goal.Path[1:])))
	}
	if first.entry != nil && v.Kind == eval.Object && len(v.Spreads)+len(v.Lacked) > 0 && (len(goal.Path) > 1 || goal.Op == reconcile.Set) {
		whole := reconcile.Goal{Path: goal.Path[:1], Value: reconcile.Apply(viewer{encodes: true}.value(first.entry.Value, 0), goal.At(goal.Path[1:]))}
		spreads, lacked := v.Above(first.entry)
		for _, from := range slices.Backward(spreads) {
			if later := t.spread(from, nil); whole.Value.Known() {
				later.links, later.narrow = later.links[:1], later.narrow || holdsEnum(first.entry.Value, 0)
				leads = append(leads, later.lead(whole))
			}
		}
		for _, from := range slices.Backward(lacked) {
			if missing := t.spread(from, nil); whole.Value.Known() {
				missing.links, missing.narrow, missing.remote = missing.links[:1], missing.narrow || holdsEnum(first.entry.Value, 0), true
				leads = append(leads, missing.lead(whole))
			}
		}
	}
	return append(leads, here...), nil
}

// spread returns the term of a list or object whose members this one took over.
func (t term) spread(from *eval.Value, entry *eval.Entry) term {
	source := t.next(from)
	source.links, source.kept, source.inferred = slices.Clone(t.links), true, false
	source.links[0].entry = entry
	return source
}

// supply offers to give a key by way of an optional map that this one spreads, and that is missing.
func (t term) supply(goal reconcile.Goal) (leads []origin.Lead) {
	for _, from := range slices.Backward(t.value.Lacked) {
		missing := t.spread(from, nil)
		missing.remote = true
		leads = append(leads, missing.lead(goal))
	}
	return leads
}

// valueOf returns the term of a member's value.
func (t term) valueOf(entry *eval.Entry) term {
	inner := term{program: t.program, declaration: t.declaration, value: entry.Value, links: t.links[1:], narrow: t.narrow}
	inner.isData, inner.inferred = !t.links[0].isProperty, t.inferred
	inner.inDocument, inner.remote = t.inDocument, t.links[0].read || t.inDocument
	if t.links[0].read && len(inner.links) == 0 {
		inner.declared = t.links[0].declared
	}
	if holder := entry.In; holder != nil && holder.Node.Written() && entry.Member >= 0 && entry.Member < len(holder.Node.Members) {
		m := holder.Node.Members[entry.Member]
		if inner.holder = holder.Node; holder.Node.Op == form.Object && m.Value != nil && m.Value.Span == m.Span && m.Key != "" {
			inner.shorthand = m.Key
		}
	}
	return inner
}

// brackets returns the lead to the text of the list, object or call, if a member may come or go there.
func (t term) brackets(goal reconcile.Goal) []origin.Lead {
	v, code, first := t.value, t.value.Node, t.links[0]
	isCall := code != nil && code.Op == form.Call
	switch {
	case !code.Written() || code.Fixed || t.takesNoPlainValue() || code.Op != form.List && code.Op != form.Object && !isCall:
		return nil
	case code.Syntax == nil && code.Inside == form.Span{}, isCall && !v.IsArguments:
		return nil
	case isCall && v.Kind == eval.Object && code.Kind != form.Fields:
		return nil
	case first.entry != nil && first.entry.Via == nil && first.entry.In != nil && first.entry.In.Node == code && code.Members[first.entry.Member].Computed != nil:
		return nil
	case v.Kind == eval.Object && !code.LastWins && code.Op != form.Object && (v.Print != 0 || first.entry != nil && first.entry.Via != nil):
		return nil // a keyword may not be given twice
	case v.Kind == eval.Object && isCall && first.entry == nil && spreadsCallers(v, 0):
		return nil // and a caller may come to give it
	case v.Kind == eval.Object && !isCall && first.entry != nil && first.entry.Via != nil && isPassedIn(first.entry.Via):
		return nil // a key here would make the function deaf to its callers
	case v.InWalker(t.declaration), isCall && first.entry == nil && t.hasSignature(code):
		return nil
	case v.Kind == eval.List && (len(goal.Path) > 1 && first.entry != nil || first.read && first.entry != nil):
		return nil
	case code.Op == form.List && t.remote && t.forbids(t.At(nil), reconcile.Apply(t.At(nil), goal)):
		return nil
	}
	if v.Kind == eval.List {
		step := model.Step{Kind: model.IndexStep, Index: len(code.Members)}
		if first.entry != nil && code.Syntax == nil {
			step.Index = first.entry.Member
		}
		switch position, _ := strconv.Atoi(goal.Path[0].Name); {
		case isCall && goal.Path[0].Kind == model.KeyStep && position == len(code.Members):
			step = goal.Path[0]
		case isCall && goal.Path[0].Kind == model.KeyStep, first.entry != nil && first.entry.Via != nil && goal.Op != reconcile.Insert:
			return nil
		case code.Syntax != nil:
			step = goal.Path[0]
		}
		goal = goal.At(goal.Path[1:]).Under(step)
	}
	node := code.Syntax
	if node == nil {
		printer := t.printerOf(v.Unit, code, true)
		printer.spot, printer.declaration = t.spot, t.declaration
		printer.remote, printer.isMap = first.read || t.inDocument, first.isKey
		printer.ways[goal.Path[0].Name] = way{first, t.inDocument}
		printer.spreads = code.Op == form.Object && code.LastWins
		printer.passed = passedSpreads(v)
		if node = printer.node; isCall && goal.Path[0].Kind == model.IndexStep {
			return nil
		}
		becomesKey := first.isKey && !first.read // as with **tags, where a null would be passed on
		node.Sparse = (first.isProperty || first.read && v.Shape != form.Entries || isCall && !becomesKey) && !t.inDocument
	}
	return []origin.Lead{{Term: members{t, node}, Goal: goal}}
}

// isPassedIn reports whether a value is an argument of a call in the program's text, or a part of one.
func isPassedIn(v *eval.Value) bool {
	for ; !v.IsArguments; v = v.From[0] {
		if v.Way != eval.Passed && v.Way != eval.Chosen && v.Way != eval.Read {
			return false
		}
	}
	return v.Source().Node.Written()
}
