package pulumi

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

const ignoreChanges = "ignoreChanges"

// noLonger is the value of an Ignore that takes its path out of ignoreChanges.
var noLonger = model.BoolValue(false)

// optionGoal returns what an Ignore, Import or Move asks of a resource's options.
func optionGoal(e *edit.Edit) (reconcile.Goal, error) {
	appendTo := func(list, element string) reconcile.Goal {
		return reconcile.Goal{Op: reconcile.Insert, Path: append(model.Path{}.Name(list), reconcile.End), Value: model.StringValue(element)}
	}
	switch e.Op {
	case edit.Import:
		return reconcile.Goal{Path: model.Path{}.Name("import"), Value: e.Value}, nil
	case edit.Move:
		if !model.IsURN(e.Old.Text()) {
			return reconcile.Goal{}, edit.Refuse("The diff does not show the URN that the resource had.")
		}
		return appendTo("aliases", e.Old.Text()), nil
	default:
		text, exact := edit.PulumiPath(e.Path)
		if !exact {
			return reconcile.Goal{}, edit.Refuse("ignoreChanges has no way to name exactly %s.", e.Path)
		}
		return appendTo(ignoreChanges, text), nil
	}
}

// optionsFor returns the options that the edits ask for.
func optionsFor(edits []edit.Edit) model.Value {
	var goals []reconcile.Goal
	for _, e := range edits {
		if goal, err := optionGoal(&e); e.Op >= edit.Ignore && e.Op <= edit.Move && err == nil {
			goals = append(goals, goal)
		}
	}
	return reconcile.Apply(model.Value{}, goals...)
}

// Arrange implements origin.Program.
func (p *program) Arrange(e *edit.Edit) (arrangement origin.Arrangement, err error) {
	found, err := p.find(e.Resource)
	if found.Declaration != nil {
		arrangement.Place = found.Calls[0].Position()
	}
	if err != nil {
		return arrangement, err
	}
	goal, err := optionGoal(e)
	d, option := found.Declaration, found.Option("aliases")
	switch {
	case err != nil:
	case d.Calls[0].Unit.Generated:
		err = edit.Refuse("The declaration is in %s, which is build output or another file that settle does not edit.", arrangement.Place.File)
	case e.Op == edit.Ignore && e.Value.Equal(noLonger):
		arrangement.Changes = p.stopIgnoring(d, e)
	case e.Op == edit.Import:
		arrangement.Changes, err = p.importBy(d, e, goal)
	case e.Op == edit.Ignore && p.ignores(d, e.Path):
	case e.Op == edit.Move && option != nil && slices.ContainsFunc(option.Entries, func(alias *eval.Entry) bool { return mentions(alias.Value, e.Old) }):
	default:
		var change draft.Change
		var shared bool
		change, shared, err = p.addOption(d, goal)
		p.list(goal.Value)
		if arrangement.Changes = []draft.Change{change}; e.Op == edit.Ignore {
			stacks := slices.DeleteFunc(p.otherStacks(), func(stack string) bool { return len(p.baseline(stack).atCall[d.Calls[0].Node]) == 0 })
			stacks = p.allShown(stacks)
			if arrangement.Caveat = reach(shared, stacks); len(stacks) > 0 {
				arrangement.Elsewhere = "the stack " + strings.Join(stacks, ", the stack ")
			}
		} else if shared {
			err = edit.Refuse("The declaration makes several resources, and only one of them was at that URN.")
		}
	}
	return arrangement, err
}

func (p *program) list(element model.Value) {
	if !slices.ContainsFunc(p.listed, element.Equal) {
		p.listed = append(p.listed, element)
	}
}

func mentions(v *eval.Value, text model.Value) bool {
	return v.Scalar.Equal(text) || slices.ContainsFunc(v.Entries, func(entry *eval.Entry) bool { return mentions(entry.Value, text) })
}

// reach says what else gets an option that is added to a declaration.
func reach(shared bool, stacks []string) string {
	var caveats []string
	if shared {
		caveats = append(caveats, "The declaration makes several resources, so this holds for all of them.")
	}
	if len(stacks) > 0 {
		caveats = append(caveats, fmt.Sprintf("It also holds in the other stacks that run the declaration: %s.", strings.Join(stacks, ", ")))
	}
	return strings.Join(caveats, " ")
}

// optionsOf returns the call at which options are best added, and the options that it is given.
// Where a subclass hands its options on, that is the call of the subclass.
func optionsOf(d *eval.Declaration) (call eval.Site, options *eval.Value) {
	call, options = d.Calls[0], d.Options
	for _, outer := range d.Calls[1:] {
		v := options
		for v != nil && (v.Way != eval.Read || v.From[0].Node != outer.Node) {
			if v.Way == eval.Fallback && len(v.Entries) == 0 {
				v = v.From[0]
			} else {
				v = v.Before()
			}
		}
		if v == nil || call.Node.Kids[0].Op != form.Super {
			break
		}
		call, options = outer, v
	}
	return call, options
}

// writtenIn reports whether the code of a value's last step lies in a call.
func writtenIn(call eval.Site, v *eval.Value) bool {
	return v != nil && v.Unit == call.Unit && v.Node.Written() && call.Node.Start <= v.Node.Start && v.Node.End <= call.Node.End
}

// nodeOf returns the text of a value's last step: with holder, that of its members.
func (p *program) nodeOf(d *eval.Declaration, v *eval.Value, holder bool) *syntax.Node {
	if v.Node.Syntax != nil {
		return v.Node.Syntax
	}
	printer := p.printerOf(v.Unit, v.Node, holder)
	printer.declaration = d
	return printer.node
}

// firstPut returns a member as it was first put into a list or object.
func firstPut(entry *eval.Entry) *eval.Entry {
	for entry.Before != nil {
		entry = entry.Before
	}
	return entry
}

// addOption returns the change that meets a goal on a resource's options, without losing any that it
// has. It reports whether other resources get the option too.
func (p *program) addOption(d *eval.Declaration, goal reconcile.Goal) (change draft.Change, shared bool, err error) {
	call, options := optionsOf(d)
	change = draft.Change{Goal: goal, Arrives: goal.Path}
	shared = d.Many || len(p.own().atCall[call.Node]) > 1
	if call != d.Calls[0] {
		shared = d.Many || len(slices.DeleteFunc(slices.Clone(p.own().Declarations), func(other *eval.Declaration) bool {
			return other.Calls[0] != d.Calls[0] || !slices.Contains(other.Calls, call)
		})) > 1
	}
	made, old := options.Source(), d.Option(goal.Path.Root())
	if list := listIn(call, old); list != nil && goal.Op == reconcile.Insert {
		change.Node, change.Goal = p.nodeOf(d, list, true), goal.At(goal.Path[1:])
		return change, shared, nil
	}
	switch last := call.Node.Members[len(call.Node.Members)-1]; {
	case p.language.VariadicOptions && last.Kind == form.Spread:
		change.Kind, change.Node = draft.Override, p.nodeOf(d, &eval.Value{Node: last.Value, Unit: call.Unit}, false)
	case p.language.VariadicOptions:
		change.Node = p.nodeOf(d, d.Arguments, true)
	case writtenIn(call, made) && made.Kind == eval.Object && made.Print == 0 && old == nil && (made.Node.Op == form.Object || made.IsArguments):
		change.Node = p.nodeOf(d, made, true)
	case writtenIn(call, made) && made.Unset() && made.Node.Op == form.Literal:
		change.Kind, change.Node = draft.Rewrite, p.nodeOf(d, made, false)
	case made.Way == eval.Read && writtenIn(call, made.From[0].Source()) && made.From[0].Print == 0:
		change.Node, change.Goal = p.nodeOf(d, made.From[0].Source(), true), goal.Under(model.Step{Kind: model.KeyStep, Name: made.Key})
	case options.Way == eval.Read && options.Entry != nil && options.Entry.Via == nil && options.Entry.Value.Node.Written() && call.Unit.Speller != nil:
		change.Kind, change.Node = draft.Override, p.nodeOf(d, options.Entry.Value, false)
	default:
		err = edit.Refuse("The resource's options come from an expression, an alias or unpacked arguments, to which settle cannot add.")
	}
	return change, shared, err
}

// listIn returns the last list in a call's text that gives elements to an option, or nil.
func listIn(call eval.Site, option *eval.Value) *eval.Value {
	if option == nil {
		return nil
	}
	lists := []*eval.Value{option.Source()}
	for _, entry := range option.Entries {
		lists = append(lists, firstPut(entry).In)
	}
	for _, list := range slices.Backward(lists) {
		if writtenIn(call, list) && list.Node.Op == form.List {
			return list
		}
	}
	return nil
}

// importBy tries the places that can give a resource its import id, and returns the change to the
// first at which nothing else moves.
func (p *program) importBy(d *eval.Declaration, e *edit.Edit, goal reconcile.Goal) ([]draft.Change, error) {
	old := d.Option("import")
	if old != nil && old.Scalar.Equal(e.Value) {
		return nil, nil
	}
	p.imports[d.Identity] = e.Value.Text()
	var changes []draft.Change
	refusal := edit.Refuse("settle cannot tell where the resource's import id is given.")
	if old != nil {
		first := term{program: p, declaration: d, value: old}
		changes = placesFor(first.lead(goal.At(nil)), 0)
	} else if change, _, err := p.addOption(d, goal); err != nil {
		return nil, err
	} else {
		changes = append(changes, change)
	}
	if len(changes) > 0 {
		nearest := changes[len(changes)-1]
		nearest.Base = func(model.Path) model.Value { return model.Value{} }
		for _, nearest.When = range (term{program: p, declaration: d, value: d.Arguments}).Conditions() {
			if nearest.Kind != draft.Override {
				changes = append(changes, nearest)
			}
		}
	}
	for i, change := range changes {
		change.For, change.Arrives = e, goal.Path
		files, faults := draft.Compose([]draft.Change{change})
		moves, err := p.Moves(files)
		if len(faults) == 0 && err == nil && len(moves) == 0 && p.gives(files, d, e.Value) {
			return []draft.Change{change}, nil
		}
		if i == 0 && len(moves) > 0 {
			refusal = edit.Refuse("The declaration is shared: an import there would also change %s.", strings.TrimSuffix(origin.Named(moves[0].Address)+" in "+moves[0].Environment, " in "))
		}
	}
	return nil, refusal
}

// placesFor returns the changes to what is written out behind a lead, the farthest first.
func placesFor(lead origin.Lead, depth int) (changes []draft.Change) {
	leads, _ := lead.Term.Back(lead.Goal) // what cannot be followed has no place
	for _, next := range leads {
		if depth < form.MaxNesting {
			changes = append(changes, placesFor(next, depth+1)...)
		}
	}
	change := draft.Change{Node: lead.Term.Node(), Goal: lead.Goal, Base: lead.Term.At}
	switch {
	case change.Node == nil || change.Node.Printer == nil:
	case change.Node.Kind == syntax.Literal:
		change.Kind = draft.Rewrite
		changes = append(changes, change)
	case change.Node.Kind == syntax.Object && len(lead.Goal.Path) > 0 && change.Node.Child(lead.Goal.Path[0].Name) == nil:
		changes = append(changes, change)
	}
	return changes
}

// gives reports whether the edited program imports a resource by the id.
func (p *program) gives(files []draft.File, d *eval.Declaration, id model.Value) bool {
	after, err := p.with(files)
	return err == nil && slices.ContainsFunc(p.evaluate(after, p.stack).Declarations, func(now *eval.Declaration) bool {
		option := now.Option("import")
		return now.Identity == d.Identity && option != nil && option.Scalar.Equal(id)
	})
}

// ignored returns the paths in a resource's ignoreChanges, given the one looked for.
func (p *program) ignored(d *eval.Declaration, sought model.Path, visit func(model.Path, *eval.Entry)) {
	exact, _ := edit.PulumiPath(sought)
	respelled := ""
	if speller := d.Calls[0].Unit.Speller; p.language.RespellsIgnored {
		respelled, _ = speller.Name(form.InArguments, sought.Root())
	}
	for _, entry := range cmp.Or(d.Option(ignoreChanges), absent).Entries {
		text, ok := entry.Value.Text()
		switch path, err := model.ParsePath(text); {
		case !ok || text == "":
		case text == exact:
			visit(sought, entry)
		case text == respelled:
			visit(sought[:1], entry)
		case err == nil:
			visit(path, entry)
		}
	}
}

func (p *program) ignores(d *eval.Declaration, path model.Path) (covered bool) {
	p.ignored(d, path, func(ignored model.Path, _ *eval.Entry) { covered = covered || path.HasPrefix(ignored) })
	return covered
}

// ignoredBelow returns the elements of ignoreChanges that name an edit's path or what lies below it,
// as far as they are written at a declaration that is this resource's alone.
func (p *program) ignoredBelow(e *edit.Edit) (elements []*eval.Entry) {
	found, err := p.find(e.Resource)
	if err != nil {
		return nil
	}
	call, _ := optionsOf(found.Declaration)
	p.ignored(found.Declaration, e.Path, func(ignored model.Path, entry *eval.Entry) {
		if entry = firstPut(entry); ignored.HasPrefix(e.Path) && writtenIn(call, entry.In) && entry.In.Node.Op == form.List && len(p.own().atCall[call.Node]) <= 1 {
			elements = append(elements, entry)
		}
	})
	return elements
}

// stopIgnoring drops those elements, or the option if they are all that it has.
func (p *program) stopIgnoring(d *eval.Declaration, e *edit.Edit) (changes []draft.Change) {
	elements, option := p.ignoredBelow(e), d.Option(ignoreChanges)
	for _, element := range elements {
		p.list(element.Value.Scalar)
	}
	drop := func(from *eval.Value, step model.Step) {
		changes = append(changes, draft.Change{Node: p.nodeOf(d, from, true), Goal: reconcile.Goal{Op: reconcile.Remove, Path: model.Path{step}}})
	}
	if holder := firstPut(option.Entry).In; len(elements) == len(option.Entries) && writtenIn(d.Calls[0], holder) && option.Print == 0 {
		drop(holder, model.Step{Kind: model.KeyStep, Name: option.Key})
		return changes
	}
	if p.language.VariadicOptions && len(elements) == len(option.Entries) && option.Print == 0 {
		for _, argument := range d.Arguments.Entries {
			if own := argument.Value.Find(option.Key); own != nil && argument.Via == nil && own.Value.Source().Node == elements[0].In.Node {
				drop(d.Arguments, model.Step{Kind: model.KeyStep, Name: strconv.Itoa(argument.Member)})
				return changes
			}
		}
	}
	for _, element := range elements {
		drop(element.In, model.Step{Kind: model.IndexStep, Index: element.Member})
	}
	return changes
}

// optionsCaveat says how ignoreChanges may undo an edit that has been made.
func (p *program) optionsCaveat(d *eval.Declaration, e *edit.Edit) string {
	option := d.Option(ignoreChanges)
	switch {
	case e.Op != edit.Set && e.Op != edit.Remove:
		return ""
	case p.ignores(d, e.Path) && (e.Op == edit.Set || len(p.ignoredBelow(e)) == 0):
		return "ignoreChanges covers " + e.Path.String() + ", so Pulumi keeps the value in the state."
	case e.Op == edit.Remove && (option == nil && !d.Options.Unset() && (!d.Options.Known() || d.Options.Print != 0) || option != nil && !option.Known()):
		return "Some options come from an expression. If they ignore " + e.Path.String() + ", take it out there too."
	default:
		return ""
	}
}
