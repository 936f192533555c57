package hcl

import (
	"slices"
	"strconv"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// repeats reports whether the block can have more than one instance.
func (d declaration) repeats() bool {
	if count := d.attribute("count"); count != nil {
		return !atMostOne(count.Expr)
	}
	return d.attribute("for_each") != nil
}

// atMostOne knows the counts that switch a resource on and off.
func atMostOne(count hclsyntax.Expression) bool {
	switch e := count.(type) {
	case *hclsyntax.ParenthesesExpr:
		return atMostOne(e.Expression)
	case *hclsyntax.ConditionalExpr:
		return atMostOne(e.TrueResult) && atMostOne(e.FalseResult)
	default:
		value, _ := constant(count)
		return value.Text() == "0" || value.Text() == "1"
	}
}

// covers reports whether the code shows that the block has no instances but those with the keys.
func (c *code) covers(keys map[string]bool) bool {
	if count := c.root.Child("count"); count != nil {
		n, err := strconv.Atoi(count.Value.Text())
		for i := 0; err == nil && i < n; i++ {
			if !keys[strconv.Itoa(i)] {
				return false
			}
		}
		return err == nil
	}
	each := c.root.Child("for_each")
	if each == nil || each.Open || each.Kind != tree.List && each.Kind != tree.Object {
		return false
	}
	return !slices.ContainsFunc(each.Members, func(m tree.Member) bool {
		if each.Kind == tree.Object {
			return !keys[m.Name]
		}
		return m.Node.Kind != tree.Literal || !keys[m.Node.Value.Text()]
	})
}

// choice is an expression that gives some instances values of their own:
// `each.key == "a" ? 1 : rest`, or `lookup({ a = 1 }, each.key, rest)`.
type choice struct {
	own   *tree.Node // an object of the values by key; not in the code for a conditional
	table bool
	rest  *tree.Node
}

// override is a place in the code where instances are about to get values of their own.
type override struct {
	node *tree.Node // the present value, or the body that lacks the argument
	// argument is the name of the missing argument.
	argument string
	// overlay says that the values are maps to merge into the present one.
	overlay bool
}

// instanceEdit works out edits to single instances of one block, leaving the others as they are.
type instanceEdit struct {
	*code
	selector string // count.index or each.key
	unset    string // what an argument is when the block leaves it out

	result  tree.Result
	choices map[*tree.Node]*choice
	places  []override
	values  map[override][]model.Field // by instance key
}

func (c *code) editInstances(key instanceKey, unset string) *instanceEdit {
	e := &instanceEdit{code: c, selector: "each.key", unset: unset, choices: map[*tree.Node]*choice{}, values: map[override][]model.Field{}}
	if key.Kind() == model.Number {
		e.selector = "count.index"
	}
	return e
}

func isNoBlock(node *tree.Node) bool {
	_, isBody := node.Syntax.(body)
	return !isBody && !node.Blocks
}

// edit gives one instance the job's value, or none if the job is a removal.
func (e *instanceEdit) edit(j *job) error {
	at, rest, err := tree.Cursor{Node: e.root}.Follow(j.path, isNoBlock)
	switch {
	case err != nil:
		return err
	case isNoBlock(at.Node):
		return e.editValue(j, at, rest)
	case len(rest) > 0 && j.removes():
		return nil
	case len(rest) == 0:
		return e.editBlocks(j, at)
	}
	whole, err := tree.Nest(at.Path, rest, j.value)
	if err != nil {
		return err
	}
	added := whole.Fields()[0]
	arguments, _, err := e.speller().members([]tree.Addition{{Field: added, Old: j.old}}, "")
	if err != nil {
		return err
	}
	if len(arguments) == 0 {
		return refuseBlocks(j.path)
	}
	e.override(override{node: at.Node, argument: added.Name}, j.key, added.Value)
	return nil
}

// editBlocks passes only if the blocks are as wanted already.
func (e *instanceEdit) editBlocks(j *job, at tree.Cursor) error {
	if !j.removes() {
		if result, err := at.Set(nil, j.old, j.value); err == nil && len(result.Splices) == 0 {
			return nil
		}
	}
	return refuseBlocks(j.path)
}

func refuseBlocks(path model.Path) error {
	return tree.Refuse("All instances share the %s blocks, so changing them would change the other instances too.", path)
}

func (e *instanceEdit) editValue(j *job, at tree.Cursor, path model.Path) error {
	own, shared := e.resolve(at.Node, j.key)
	switch {
	case own != nil:
		return e.editOwn(j, tree.Cursor{Node: own, Path: at.Path}, path)
	case len(path) == 0 && !shared.Given().Equal(j.wanted()):
		e.override(override{node: at.Node}, j.key, j.wanted())
		return nil
	case len(path) == 0 || shared.IsNull() && j.removes():
		return nil
	case shared.IsNull():
		whole, err := tree.Nest(at.Path, path, j.value)
		if err == nil {
			e.override(override{node: at.Node}, j.key, whole)
		}
		return err
	case len(path) == 1 && path[0].Kind != model.IndexStep:
		return e.editKey(j, tree.Cursor{Node: shared, Path: at.Path}, path)
	}
	next, err := tree.Cursor{Node: shared, Path: at.Path}.Step(path[0])
	switch {
	case err != nil || next.Node == nil && j.removes():
		return err
	case next.Node == nil || len(path) == 1 && j.removes():
		return refuseShared(at.Path)
	default:
		return e.editValue(j, next, path[1:])
	}
}

func refuseShared(path model.Path) error {
	return tree.Refuse("All instances share %s, so the edit would change the other instances too.", path)
}

func (e *instanceEdit) editOwn(j *job, own tree.Cursor, path model.Path) error {
	result, err := own.Set(path, j.old, j.wanted())
	if j.removes() && len(path) > 0 {
		result, err = own.Remove(path)
	}
	if err == nil {
		e.result.Splices = append(e.result.Splices, result.Splices...)
		j.note(result.Caveat)
	}
	return err
}

// editKey edits one key of a map that the instances share. A key that the map lacks is merged in,
// since a null in its place would not leave it out for the others.
func (e *instanceEdit) editKey(j *job, at tree.Cursor, path model.Path) error {
	key := path[0].Name
	base, overlay := e.splitOverlay(at.Node)
	var own *tree.Node
	if overlay != nil {
		own, _ = e.resolve(overlay, j.key)
	}
	written := base.Child(key)
	certain := written != nil && e.expressions[written] != nil
	switch {
	case j.removes() && (written != nil || base.Open || base.Kind != tree.Object):
		return refuseShared(at.Path)
	case j.removes() && own == nil:
		return nil
	case own != nil && (own.Child(key) != nil || !certain):
		return e.editOwn(j, tree.Cursor{Node: own, Path: at.Path}, path)
	case certain:
		return e.editValue(j, tree.Cursor{Node: written, Path: at.Path.Key(key)}, nil)
	case base.Kind != tree.Object && base.Kind != tree.Expression:
		return tree.Refuse("The code gives %s another shape than the diff shows.", at.Path)
	}
	place := override{node: at.Node, overlay: true}
	if overlay != nil {
		place = override{node: overlay}
	}
	e.override(place, j.key, model.ObjectValue(model.Field{Name: key, Value: j.value}))
	return nil
}

// splitOverlay takes merge(base, lookup({...}, each.key, {})) apart. Any other map is all base.
func (e *instanceEdit) splitOverlay(node *tree.Node) (base, overlay *tree.Node) {
	call, ok := e.expressions[node].(*hclsyntax.FunctionCallExpr)
	if ok && call.Name == "merge" && len(call.Args) == 2 && !call.ExpandFinal {
		overlay = e.nodeOf(call.Args[1])
		if c := e.choice(overlay); c != nil && c.table && c.rest.Given().Empty() {
			return e.nodeOf(call.Args[0]), overlay
		}
	}
	return node, nil
}

// resolve returns the value that is one instance's alone, or else the one that it shares.
func (e *instanceEdit) resolve(node *tree.Node, key instanceKey) (own, shared *tree.Node) {
	for c := e.choice(node); c != nil; c = e.choice(node) {
		if own := c.own.Child(key.Text()); own != nil {
			return own, nil
		}
		node = c.rest
	}
	return nil, node
}

func (e *instanceEdit) choice(node *tree.Node) *choice {
	c, seen := e.choices[node]
	if !seen {
		c = e.readChoice(e.expressions[node])
		e.choices[node] = c
	}
	return c
}

func (e *instanceEdit) readChoice(expr hclsyntax.Expression) *choice {
	switch x := expr.(type) {
	case *hclsyntax.ConditionalExpr:
		test, ok := x.Condition.(*hclsyntax.BinaryOpExpr)
		if !ok || test.Op != hclsyntax.OpEqual || !e.isSelector(test.LHS) {
			return nil
		}
		if key, ok := constant(test.RHS); ok && (key.Kind() == model.Number) == (e.selector == "count.index") {
			own := &tree.Node{Kind: tree.Object, Members: []tree.Member{{Name: key.Text(), Node: e.nodeOf(x.TrueResult)}}}
			return &choice{own: own, rest: e.nodeOf(x.FalseResult)}
		}
	case *hclsyntax.FunctionCallExpr:
		if x.Name != "lookup" || len(x.Args) != 3 || !e.isSelector(x.Args[1]) {
			return nil
		}
		if _, written := x.Args[0].(*hclsyntax.ObjectConsExpr); written && e.nodeOf(x.Args[0]).Kind == tree.Object {
			return &choice{own: e.nodeOf(x.Args[0]), table: true, rest: e.nodeOf(x.Args[2])}
		}
	}
	return nil
}

func (e *instanceEdit) isSelector(expr hclsyntax.Expression) bool {
	span := e.span(expr)
	return e.file.Text(span.Start, span.End) == e.selector
}

func (e *instanceEdit) override(place override, key instanceKey, value model.Value) {
	if e.values[place] == nil {
		e.places = append(e.places, place)
	}
	e.values[place] = append(e.values[place], model.Field{Name: key.Text(), Value: value})
}

// finish writes the overrides, all of one place at once.
func (e *instanceEdit) finish() (tree.Result, error) {
	for _, place := range e.places {
		splices, err := e.write(place, e.values[place])
		if err != nil {
			return tree.Result{}, err
		}
		e.result.Splices = append(e.result.Splices, splices...)
	}
	return e.result, nil
}

func (e *instanceEdit) write(place override, values []model.Field) ([]source.Splice, error) {
	node := place.node
	if place.argument != "" {
		in := node.Syntax.(body)
		before, after := e.spellChoice(values, in.indent(node))
		return in.change(node, nil, []pair{{place.argument, before + e.unset + after}}, nil), nil
	}
	span, indent := e.span(e.expressions[node]), e.file.IndentAt(node.Start)
	keep := span
	if place.overlay {
		before, after := e.spellChoice(values, indent)
		return e.wrap(span, keep, "merge(", ", "+before+"{}"+after+")"), nil
	}
	switch c := e.choice(node); {
	case c != nil && c.table:
		return c.own.Syntax.Rearrange(c.own, c.own.Append(values...))
	case c != nil && c.own.Members[0].Node.Kind == tree.Literal && e.cannotFail(c.rest):
		first := c.own.Members[0]
		values = append([]model.Field{{Name: first.Name, Value: first.Node.Value}}, values...)
		keep = e.span(e.expressions[c.rest])
	}
	before, after := e.spellChoice(values, indent)
	return e.wrap(span, keep, before, after), nil
}

// cannotFail reports whether an expression is safe to evaluate for an instance that a conditional
// has spared so far, as lookup evaluates its default for all.
func (e *instanceEdit) cannotFail(node *tree.Node) bool {
	_, variable := variableIn(e.expressions[node])
	return variable || node.Given().Known()
}

// wrap replaces span by the part to keep, which ends it, with text before and after.
func (e *instanceEdit) wrap(span, keep tree.Span, before, after string) []source.Splice {
	splices := []source.Splice{{Start: span.Start, End: keep.Start, Text: before}}
	if after == "" {
		return splices
	}
	if e.isHeredoc(&tree.Node{Start: keep.Start}) {
		after = "\n" + e.file.IndentAt(span.Start) + after
	}
	return append(splices, tree.Insert(keep.End, after))
}

// spellChoice returns the text that goes before and after the other instances' value. Only a lone
// scalar gets a conditional, whose two sides must be of one type.
func (e *instanceEdit) spellChoice(values []model.Field, indent string) (before, after string) {
	if only := values[0]; len(values) == 1 && only.Value.Kind() != model.List && only.Value.Kind() != model.Object {
		key := quote(only.Name)
		if e.selector == "count.index" {
			key = only.Name
		}
		return e.selector + " == " + key + " ? " + inline(only.Value) + " : ", ""
	}
	table := model.ObjectValue(slices.Clone(values)...)
	text := inline(table)
	if len(text) > maxInline/2 {
		text = e.speller().value(table, indent)
	}
	return "lookup(" + text + ", " + e.selector + ", ", ")"
}
