package hcl

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/mod/semver"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// adoptions is the root module's import and moved blocks, and the places where more go.
type adoptions struct {
	// imports has the instances of import blocks by their target, and moves the moved blocks by their origin.
	imports, moves map[string]*member
	// arrivals has the targets of the moved blocks, and removals the addresses of the removed blocks.
	arrivals, removals map[string]bool
	// engine is the minor version that the plan, or else the root module, shows the engine to have, or "".
	engine   string
	lastFile map[string]*parsedFile // with a block of each kind
	ends     map[*parsedFile]*syntax.Node
}

func adoptionsOf(root *instance) *adoptions {
	a := &adoptions{imports: map[string]*member{}, moves: map[string]*member{}, lastFile: map[string]*parsedFile{}}
	for _, id := range root.module.ids {
		index, argument := a.imports, "to"
		if id.kind == "moved" {
			index, argument = a.moves, "from"
		} else if id.kind != "import" {
			continue
		}
		if x, err := root.expand(id); err == nil {
			for _, m := range x.members {
				index[m.scope.addressAt(m.declaration.attribute(argument))] = m
			}
		}
	}
	a.arrivals, a.removals = map[string]bool{}, map[string]bool{}
	for _, m := range a.moves {
		a.arrivals[m.scope.addressAt(m.declaration.attribute("to"))] = true
	}
	for _, d := range root.module.each("removed") {
		if at := d.attribute("from"); at.code != nil {
			a.removals[root.scope.addressAt(at)] = true
		}
	}
	versions := []string{root.run.Version}
	for _, file := range root.module.files {
		versions = append(versions, captures(pinsVersion(), string(file.file.Bytes))...)
		for _, c := range file.blocks {
			if takesBlocks(file) {
				a.lastFile[c.id.kind] = file
			}
		}
	}
	a.engine = semver.MajorMinor("v" + cmp.Or(versions...))
	return a
}

func (p *program) adoptionsIn(w *world) *adoptions {
	if p.adoptions == nil {
		p.adoptions = adoptionsOf(w.root)
	}
	return p.adoptions
}

func takesBlocks(f *parsedFile) bool { return !f.top.json && !IsOverride(f.file.Path) }

// addressAt spells the address that an argument names, with its keys evaluated, as spellAddress does.
func (s *scope) addressAt(at site) string {
	keyed := func(key model.Value) string { return "[" + inline(key) + "]" }
	var text string
	var steps []hcl.Traverser
	switch e := at.expr.(type) {
	case *hclsyntax.ScopeTraversalExpr:
		steps = e.Traversal
	case *hclsyntax.RelativeTraversalExpr:
		text, steps = s.addressAt(at.in(e.Source)), e.Traversal
	case *hclsyntax.IndexExpr:
		return s.addressAt(at.in(e.Collection)) + keyed(toModel(s.eval(at.in(e.Key)).Value))
	default: // a string of JSON
		value, _ := constant(at.expr)
		return value.Text()
	}
	for _, step := range steps {
		if _, indexed := step.(hcl.TraverseIndex); indexed {
			text += keyed(toModel(keyOf(step)))
		} else {
			text += "." + toModel(keyOf(step)).Text()
		}
	}
	return strings.TrimPrefix(text, ".")
}

// adopt works out an Import or a Move.
func (p *program) adopt(e *edit.Edit) (origin.Arrangement, error) {
	m, place, err := p.find(e.Resource.Address)
	result := origin.Arrangement{Place: place}
	to, ok := writableAddress(e.Resource.Address)
	switch {
	case err != nil:
		return result, err
	case !ok || m.repeats() && to.Key.Unset():
		return result, edit.Refuse("The diff does not give the resource's whole address.")
	}
	w := m.in.world
	p.adoptionsIn(w)
	if e.Op == edit.Move {
		return p.move(m, e, to, place)
	}
	if existing := p.adoptions.imports[spellAddress(to)]; existing != nil {
		return mendID(existing, e)
	}
	if !e.Old.Unset() {
		return result, edit.Refuse("settle finds no import block for the resource in the root module.")
	}
	file, err := p.adoptions.fileFor(w.root.module, "import", to, place)
	if err != nil {
		return result, err
	}
	switch condition, err := p.onlyHere(w, file); {
	case err != nil:
		return result, err
	case p.adoptions.isOlderThan(importBlocks):
		return result, edit.Refuse("Import blocks need Terraform 1.5. Import it with the command line.")
	case condition != "" && p.adoptions.isOlderThan(importLoops):
		return result, edit.Refuse("An import block would hold in other environments too, and before version 1.7 it takes no for_each. Import it with the command line.")
	}
	return p.appendTo(w, file, e), nil
}

func (p *program) move(m *member, e *edit.Edit, to model.Address, place model.Position) (origin.Arrangement, error) {
	w, result := m.in.world, origin.Arrangement{Place: place}
	from, ok := writableAddress(e.Old.Text())
	if !ok || from.Type != to.Type {
		return result, edit.Refuse("The diff does not give the resource's old address.")
	}
	if existing := p.adoptions.moves[spellAddress(from)]; existing != nil {
		if result.Place = existing.declaration[0].place(); existing.scope.addressAt(existing.declaration.attribute("to")) != spellAddress(to) {
			return result, edit.Refuse("A moved block already moves the old address somewhere else.")
		}
		return result, nil
	}
	if err := p.checkMove(m, from, to); err != nil {
		return result, err
	}
	file, err := p.adoptions.fileFor(w.root.module, "moved", to, place)
	if err != nil {
		return result, err
	}
	isGivenUp := func(key model.Value) bool { // an index, which only the order of a list ties to an object
		return key.Kind() == model.Number && !slices.ContainsFunc(keysIn(to), key.Equal)
	}
	for _, other := range p.sharers(file.file.Path) {
		if other.declares(from) {
			return result, edit.Refuse("The old address is still in use in %s, where a moved block would fail the plan.", other.name)
		}
		if old := keysIn(from); !slices.EqualFunc(old, keysIn(to), model.Value.Equal) && (!other.declares(to) || slices.ContainsFunc(old, isGivenUp)) {
			return result, edit.Refuse("A moved block would hold in %s too, where the old address may be another object's. "+
				"Move it with `state mv`, or check that it is the same there.", other.name)
		}
	}
	if w.declares(from) {
		return result, edit.Refuse("The program still declares the old address: it has changed since the diff was made.")
	}
	return p.appendTo(w, file, e), nil
}

// checkMove refuses a move that the program's own blocks or the resource's provider speak against.
func (p *program) checkMove(m *member, from, to model.Address) error {
	if p.adoptions.arrivals[spellAddress(to)] {
		return edit.Refuse("A moved block already leads to this address, and the engine takes only one. Chain the two by hand.")
	}
	if p.adoptions.removals[spellAddress(from.Block())] {
		return edit.Refuse("A removed block says that the old address is meant to go.")
	}
	for _, scope := range scopes {
		if own, shown := m.ownScope(scope), m.in.shownScope(from.String(), scope); own != "" && shown != "" && !alike(own, shown) {
			return edit.Refuse("The old object is in the %s %s, and this resource's provider has %s.", scope, shown, own)
		}
	}
	return nil
}

// keysIn returns the keys and indexes of an address, which may mean another object in each environment.
func keysIn(address model.Address) (keys []model.Value) {
	for _, call := range address.Modules {
		keys = append(keys, call.Key)
	}
	return slices.DeleteFunc(append(keys, address.Key), model.Value.Unset)
}

// declares reports whether the program is known to make an instance.
func (w *world) declares(address model.Address) bool {
	find := func(in *instance, id blockID, key model.Value) *member {
		x, err := in.expand(id)
		if err != nil || !x.repetition.IsKnown() {
			return nil
		}
		if m := x.byKey[key.Text()]; m != nil && m.key.Kind() == key.Kind() {
			return m
		}
		return nil
	}
	in := w.root
	for _, call := range address.Modules {
		m := find(in, blockID{kind: "module", first: call.Name}, call.Key)
		if m == nil {
			return false
		}
		child, err := m.module()
		if err != nil {
			return false
		}
		in = child
	}
	return find(in, resourceID(address), address.Key) != nil
}

// fileFor returns the file of the root module that gets a new block: the one with the others of its
// kind, or else the one that declares the resource or its module.
func (a *adoptions) fileFor(root *module, kind string, to model.Address, place model.Position) (*parsedFile, error) {
	if file := a.lastFile[kind]; file != nil {
		return file, nil
	}
	if len(to.Modules) > 0 {
		place = root.blocks[blockID{kind: "module", first: to.Modules[0].Name}][0].place()
	}
	candidates := slices.DeleteFunc(slices.Clone(root.files), func(f *parsedFile) bool { return !takesBlocks(f) })
	if len(candidates) == 0 {
		return nil, edit.Refuse("The root module is all JSON, and settle adds blocks only to .tf files.")
	}
	return candidates[max(0, slices.IndexFunc(candidates, func(f *parsedFile) bool { return f.file.Path == place.File }))], nil
}

// sharers returns the other environments that are seen to load a file. One that cannot be evaluated stops an edit when that is checked.
func (p *program) sharers(file string) []*world {
	return slices.DeleteFunc(p.users(map[string]*parsedFile{file: nil}), func(other *world) bool {
		return other.root == nil || other.root.uses(file) == 0
	})
}

// onlyHere returns the condition that keeps an import from the other environments of a file, which
// would all take the one object for their own. It is empty if there are none.
func (p *program) onlyHere(w *world, file *parsedFile) (string, error) {
	others := p.sharers(file.file.Path)
	var tests []string
	for _, mark := range w.marks {
		before := len(others)
		others = slices.DeleteFunc(others, func(other *world) bool {
			value := model.StringValue(other.workspace)
			if name, isVariable := strings.CutPrefix(mark.Subject, "var."); isVariable {
				value = toModel(other.root.variable(name).Value)
			}
			return other.root.module.dir == w.root.module.dir && value.Known() && !value.Equal(mark.Key)
		})
		if len(others) < before {
			tests = append(tests, mark.Subject+" == "+inline(mark.Key))
		}
	}
	if len(others) > 0 {
		return "", edit.Refuse("An import block in %s would import the same object in %s too. Import it with the command line, "+
			"or limit the block with for_each.", file.file.Path, others[0].name)
	}
	return strings.Join(tests, " && "), nil
}

// The versions of the engines that brought import blocks, and for_each in them.
const importBlocks, importLoops = "v1.5", "v1.7"

// pinsVersion matches a constraint that allows one minor version, and captures that.
var pinsVersion = lazy.Regexp(`(?m)^\s*required_version\s*=\s*"\s*(?:~>|=)?\s*(\d+\.\d+)\.`)

// isOlderThan reports whether the engine is known to be from before a version.
func (a *adoptions) isOlderThan(version string) bool {
	return a.engine != "" && semver.Compare(a.engine, version) < 0
}

// appendTo asks for a block at the end of a file. All blocks for one file are printed together.
func (p *program) appendTo(w *world, file *parsedFile, e *edit.Edit) origin.Arrangement {
	end := p.adoptions.ends[file]
	if end == nil {
		condition, _ := p.onlyHere(w, file) // an import has been refused if it fails
		size := len(file.file.Bytes)
		end = &syntax.Node{Kind: syntax.Object, File: file.file, Start: size, End: size, Printer: fileEnd{condition, p.adoptions.isOlderThan(importLoops)}}
		put(&p.adoptions.ends, file, end)
	}
	goal := reconcile.Goal{Path: model.Path{}.Key(e.Resource.Address), Value: model.StringValue(e.Value.Text() + e.Old.Text())}
	return origin.Arrangement{Changes: []draft.Change{{Node: end, Goal: goal, For: e}}, Place: file.file.Position(max(end.End-1, 0))}
}

// mendID changes the id of an import where it is written out.
func mendID(block *member, e *edit.Edit) (origin.Arrangement, error) {
	result := origin.Arrangement{Place: block.declaration[0].place()}
	at := block.declaration.attribute("id")
	if at.code == nil {
		return result, edit.Refuse("The import block has an identity and no id.")
	}
	id := block.scope.term(at)
	switch now := id.At(nil); {
	case now.Equal(e.Value):
		return result, nil
	case e.Old.Unset():
		return result, edit.Refuse("The program imports the resource already, by another id: it has changed since the diff was made.")
	case now.Known() && now.Text() != e.Old.Text():
		return result, edit.Refuse("The import block has another id than the diff shows: it has changed since the diff was made.")
	}
	goal := reconcile.Goal{Value: e.Value, Old: e.Old}
	node := literalBehind(id, goal, 0)
	if node == nil && !block.repeats() {
		node = id.Node()
	}
	if node == nil {
		return result, edit.Refuse("The id is computed for several imports, and settle cannot change it for one.")
	}
	result.Place, result.Changes = node.Position(), []draft.Change{{Kind: draft.Rewrite, Node: node, Goal: goal}}
	return result, nil
}

// literalBehind returns the farthest string on a term's trail that is all of the old value, or nil.
func literalBehind(t origin.Term, goal reconcile.Goal, depth int) *syntax.Node {
	const deepest = 50
	found, _ := t.Back(goal) // with an error there is no literal behind it
	for _, lead := range found {
		if !lead.Aside && depth < deepest && lead.Goal.Value.Equal(goal.Value) {
			if node := literalBehind(lead.Term, lead.Goal, depth+1); node != nil {
				return node
			}
		}
	}
	if node := t.Node(); node != nil && len(goal.Path) == 0 && node.Kind == syntax.Literal && node.Value.Equal(goal.Old) {
		return node
	}
	return nil
}
