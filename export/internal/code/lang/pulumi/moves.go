package pulumi

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// with returns the project with the files edited, or why one of them would not compile.
func (p *program) with(files []draft.File) (*edited, error) {
	after := &edited{project: p.project, changed: map[string]*source.File{}}
	for _, file := range files {
		content, err := p.finish(file.Before.Path, file.After.Bytes)
		if err != nil {
			return nil, err
		}
		after.changed[file.Before.Path] = source.NewFile(file.Before.Path, content)
		if _, err := after.Unit(file.Before.Path); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Before.Path, err)
		}
	}
	return after, nil
}

// Moves implements origin.Program.
func (p *program) Moves(files []draft.File) ([]origin.Move, error) {
	after, err := p.with(files)
	if err != nil {
		return nil, err
	}
	shared := p.reachesBeyond(files)
	moves := append(p.compare(p.stack, "", after, files), p.movesNextDoor(files)...)
	for _, file := range files {
		if use := p.otherUse(file.Before.Path); use != "" {
			moves = append(moves, origin.Move{Address: use, Unsure: true, Holds: true})
		}
	}
	if shared && len(p.namedStacks()) > maxNamed {
		return append(moves, origin.Move{Address: fmt.Sprintf("one of the more than %d stacks that the code names", maxNamed), Unsure: true}), nil
	}
	for _, stack := range p.otherStacks() {
		if file, err := p.Read(p.stacks[stack]); shared || err == nil && after.changed[file.Path] != nil {
			moves = append(moves, p.compare(stack, "the stack "+p.shown(stack), after, files)...)
		}
	}
	return moves, nil
}

// otherUse names what a file has to do with beside the runs that settle evaluates, or returns "".
func (p *program) otherUse(name string) string {
	if script := p.inSeveralBackends(); script != "" {
		return "the stack of the same name in another backend, which " + script + " deploys"
	}
	sharing, replacing := "", ""
	if name == p.stacks[p.stack] {
		sharing, replacing = p.configFiles()
	}
	if replacing != "" {
		return "the preview, but not what " + replacing + " deploys with another file"
	}
	if user := cmp.Or(sharing, p.User(name, func(file, command string) bool { return p.follows(file, command, name) })); user != "" {
		return "a use of the file in " + user
	}
	return ""
}

// reachesBeyond reports whether more is edited than the stack's own file.
func (p *program) reachesBeyond(files []draft.File) bool {
	return slices.ContainsFunc(files, func(file draft.File) bool { return file.Before.Path != p.stacks[p.stack] })
}

// comparison is the runs of one stack before and after an edit.
type comparison struct {
	*program
	before      *run
	after       *eval.Result
	environment string
	moves       []origin.Move
	// edited holds the outputs that repeat an input that has moved or is now ignored.
	edited map[eval.Output]outputRole
}

func (p *program) compare(stack, environment string, files eval.Files, drafts []draft.File) []origin.Move {
	c := &comparison{program: p, before: p.baseline(stack), environment: environment, edited: map[eval.Output]outputRole{}}
	if c.before.Err == nil {
		c.after = p.evaluate(files, stack)
	}
	if c.before.Err != nil || c.after.Err != nil {
		return []origin.Move{{Environment: c.environment, Address: "the resources", Unsure: true}}
	}
	c.declarations()
	c.effects()
	c.readers()
	if stack == p.stack && environment == "" && p.reachesBeyond(drafts) {
		c.outsiders()
	}
	if stack == p.stack && environment == "" && p.hasEnvironment(stack) {
		c.behindEnvironment(files)
	}
	c.misses()
	c.outputs()
	c.takenFiles(drafts)
	for _, broken := range c.before.Broken {
		if file, err := p.Read(broken.Name); err == nil && (slices.ContainsFunc(drafts, func(d draft.File) bool { return c.mayRead(file, d) }) || c.namesChange(file)) {
			c.add(origin.Move{Address: "what " + broken.Name + " declares", Unsure: true})
		}
	}
	return c.moves
}

func (c *comparison) add(move origin.Move) {
	move.Environment = c.environment
	c.moves = append(c.moves, move)
}

func (c *comparison) declarations() {
	remaining := map[uint64][]*eval.Declaration{}
	for _, d := range c.after.Declarations {
		remaining[d.Identity] = append(remaining[d.Identity], d)
	}
	for _, was := range c.before.Declarations {
		if len(remaining[was.Identity]) == 0 {
			c.add(origin.Move{Address: c.address(was)})
			continue
		}
		now := remaining[was.Identity][0]
		if remaining[was.Identity] = remaining[was.Identity][1:]; now.Print != was.Print {
			c.declaration(was, now)
		}
	}
	for _, d := range c.after.Declarations {
		if len(remaining[d.Identity]) > 0 {
			c.add(origin.Move{Address: "which resources there are"})
			return
		}
	}
}

func (c *comparison) resource(d *eval.Declaration) *model.Resource {
	if c.environment != "" || d.Many { // which may stand for others as well
		return nil
	}
	return c.resourceOf(d)
}

func (c *comparison) address(d *eval.Declaration) string {
	if resource := c.resource(d); resource != nil {
		return resource.Address
	}
	if name, ok := d.Name.Text(); ok && !d.Name.Secret {
		return fmt.Sprintf("the resource %q", name)
	}
	return "the resource at " + where(d)
}

func (c *comparison) declaration(was, now *eval.Declaration) {
	address, resource := c.address(was), c.resource(was)
	if was.Doubt != now.Doubt || was.Inputs.Print != now.Inputs.Print {
		c.add(origin.Move{Address: address, Unsure: true})
	}
	if c.optionsDiffer(was, now) {
		c.add(origin.Move{Address: "the options of " + origin.Named(address)})
	}
	if resource != nil { // any other may not move at all
		for _, element := range c.listed {
			if path, err := model.ParsePath(element.Text()); err == nil && c.ignores(now, path) && !c.ignores(was, path) {
				c.outputMoves(was, resource, path.Root())
			}
		}
		old, errOld := c.before.Transformation(was, resource.Type)
		if changed, err := c.after.Transformation(now, resource.Type); old != changed || errOld != nil || err != nil {
			c.add(origin.Move{Address: "what a transformation makes of " + origin.Named(address)})
		}
	}
	before, after := c.inputs(was, resource, was.Inputs), c.inputs(now, resource, now.Inputs)
	for _, key := range keysOf(was.Inputs, now.Inputs) {
		old, changed := valueAt(was.Inputs, key), valueAt(now.Inputs, key)
		if c.before.Print(old) == c.after.Print(changed) {
			continue
		}
		c.outputMoves(was, resource, key)
		term, known := *before, map[uint64]bool{}
		term.under = model.Path{}.Name(before.nameOf(key, form.Fields))
		move := origin.Move{Address: address, Property: term.under.Root(), Before: term.At(nil), After: after.At(term.under), Term: &term}
		unknowns(old, func(v *eval.Value) { known[c.before.Print(v)] = true })
		unknowns(changed, func(v *eval.Value) { move.Unsure = move.Unsure || !known[c.after.Print(v)] })
		c.add(move)
	}
}

func keysOf(objects ...*eval.Value) []string {
	keys := map[string]bool{}
	for _, object := range objects {
		for _, entry := range object.Entries {
			keys[entry.Key] = true
		}
	}
	return slices.Sorted(maps.Keys(keys))
}

var absent = &eval.Value{Content: &eval.Content{}}

func valueAt(object *eval.Value, key string) *eval.Value {
	if entry := object.Find(key); entry != nil {
		return entry.Value
	}
	return absent
}

// unknowns visits the parts of a value that its view does not show.
func unknowns(v *eval.Value, visit func(*eval.Value)) {
	switch {
	case v.Secret:
		visit(v)
	case v.Document != nil:
		unknowns(v.Document, visit)
	case v.Pieces != nil && partOfDocument(v.Pieces).Kind() != model.Unknown && v.Source().Way == eval.Joined:
		for _, part := range v.Source().From {
			unknowns(part, visit)
		}
	case !v.Known() || v.Kind == eval.List && v.Print != 0:
		visit(v)
	default:
		if v.Print != 0 {
			visit(&eval.Value{Content: &eval.Content{Kind: eval.Unknown, Print: v.Print}})
		}
		for _, entry := range v.Entries {
			unknowns(entry.Value, visit)
		}
	}
}

// optionsDiffer passes over what Arrange has asked for.
func (c *comparison) optionsDiffer(was, now *eval.Declaration) bool {
	if (was.Options.Print == 0) != (now.Options.Print == 0) && was.Options.Known() {
		return true
	}
	return slices.ContainsFunc(keysOf(was.Options, now.Options), func(key string) bool {
		old, changed := valueAt(was.Options, key), valueAt(now.Options, key)
		switch id, asked := c.imports[was.Identity]; naming.Fold(key) {
		case "ignorechanges", "aliases":
			if len(c.listed) > 0 {
				return !maps.Equal(c.unlisted(c.before.Result, old), c.unlisted(c.after, changed))
			}
		case "import", "importid":
			if asked && c.environment == "" && changed.Scalar.Text() == id {
				return false
			}
		}
		return c.before.Print(old) != c.after.Print(changed) && (!old.Unset() || !changed.Unset())
	})
}

// unlisted returns the fingerprints of the elements of a list option that no edit adds or takes out.
func (c *comparison) unlisted(run *eval.Result, list *eval.Value) map[uint64]bool {
	prints := map[uint64]bool{}
	for _, entry := range list.Entries {
		if !slices.ContainsFunc(c.listed, func(text model.Value) bool { return mentions(entry.Value, text) }) {
			prints[run.Print(entry.Value)] = true
		}
	}
	return prints
}

// effects reports a call that cannot be evaluated and no longer gets what it got.
func (c *comparison) effects() {
	counts := map[uint64]int{}
	for _, effect := range c.before.Effects {
		counts[effect.Print]++
	}
	for _, effect := range c.after.Effects {
		counts[effect.Print]--
	}
	for _, effect := range slices.Concat(c.before.Effects, c.after.Effects) {
		if at := effect.Position(); counts[effect.Print] != 0 {
			what := strings.TrimPrefix(effect.What, "@")
			if at.File != "" {
				what += fmt.Sprintf(" at %s:%d", at.File, at.Line)
			}
			c.add(origin.Move{Address: "what comes of " + what, Unsure: true})
			return
		}
	}
}

var wordsIn = regexp.MustCompile(`\w+`)

// mayRead reports whether a file that does not parse names something that an edit changes.
func (c *comparison) mayRead(broken *source.File, edit draft.File) bool {
	unit, err := c.Unit(edit.Before.Path)
	if err != nil {
		return true
	}
	names := map[string]bool{}
	if unit.IsData {
		names[stemOf(path.Base(unit.File.Path))] = true
		names["Config"] = edit.Before.Path == c.stacks[c.stack] || edit.Before.Path == c.settings.file
	}
	unit.Body.Walk(func(n *form.Node) bool {
		if value := n.Kid(1).Bare(); n.Op == form.Declare && value != nil && n.Kids[0] != nil && len(c.before.atCall[value]) == 0 {
			names[n.Kids[0].Name] = slices.ContainsFunc(edit.Splices, func(s source.Splice) bool { return value.Start <= s.Start && s.End <= value.End })
		}
		return n.Op == form.Sequence
	})
	delete(names, "main")
	return slices.ContainsFunc(wordsIn.FindAllString(string(broken.Bytes), -1), func(word string) bool { return names[word] })
}
