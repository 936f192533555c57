package pulumi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// spot is what a trail has shown of the code around a place.
type spot struct {
	parent     *form.Node // the expression that it is a part of
	holder     *form.Node // the list, object or call that it is a member of
	shorthand  string     // the key that it also stands for
	remote     bool       // as in form.Slot
	declared   string
	inDocument bool // it is encoded as JSON
}

// nodeKey names a piece of code. A call is both an expression and the holder of its arguments.
type nodeKey struct {
	code      *form.Node
	arguments bool
}

// printer spells the changes to one piece of code.
type printer struct {
	*program
	unit        *form.Unit
	code        *form.Node
	node        *syntax.Node
	declaration *eval.Declaration // one to which a value here flows
	spot
	ways     map[string]way // to the members that are to be added
	isMap    bool           // its keys are data
	isRecord bool           // the program reads its members, so it is no class of the SDK's
	spreads  bool           // its value may be spread into a map
	passed   passed
}

// way is what a trail has shown of one member. Of one object, some members may go into a document and others not.
type way struct {
	link
	inDocument bool
}

func (p *program) printerOf(unit *form.Unit, code *form.Node, holder bool) *printer {
	key := nodeKey{code, holder && code.Op == form.Call}
	if p.nodes[key] != nil {
		return p.nodes[key]
	}
	n := &syntax.Node{File: unit.File, Start: code.Start, End: code.End}
	made := &printer{program: p, unit: unit, code: code, node: n, ways: map[string]way{}}
	p.nodes[key], n.Printer = made, made
	switch {
	case code.Op == form.Literal:
		if n.Kind, n.Value, n.Document = syntax.Literal, code.Value, documentIn(unit.File, code); n.Value.Unset() {
			n.Value = model.NullValue()
		}
		return made
	case code.Op == form.List:
		n.Kind = syntax.List
	case code.Op == form.Object || key.arguments:
		n.Kind = syntax.Object
	default:
		n.Document = documentIn(unit.File, code)
		return made
	}
	for i, m := range code.Members {
		member := syntax.Member{Name: m.Key, Start: m.Start, End: m.End, Unnamed: m.Kind != form.Plain || m.Computed != nil, Node: &syntax.Node{}}
		if key.arguments && m.Key == "" {
			member.Name = strconv.Itoa(i)
		}
		if bare := m.Value.Bare(); bare != nil && !member.Unnamed {
			member.Node = p.printerOf(unit, bare, false).node
		}
		n.Members = append(n.Members, member)
	}
	return made
}

// documentIn returns the JSON that a string spells out without escapes, or nil.
func documentIn(file *source.File, code *form.Node) *syntax.Node {
	pieces := []*form.Node{code}
	if code.Op == form.Template {
		pieces = code.Kids
	}
	if len(pieces) == 0 || !strings.ContainsAny(pieces[0].Value.Text(), "{[") {
		return nil
	}
	text, at := json.Text{File: file}, code.Start
	for i, piece := range pieces {
		if piece.Op != form.Literal || code.Op == form.Template && piece.Written() {
			at = max(at, piece.End)
			continue
		}
		written := strings.ReplaceAll(piece.Value.Text(), "\n", file.Newline())
		found := strings.Index(file.Text(at, code.End), written)
		if found < 0 || written == "" {
			return nil
		}
		if i == 0 {
			text.Start = at + found
		} else {
			text.Holes = append(text.Holes, json.Span{Start: text.End, End: at + found})
		}
		at += found + len(written)
		text.End = at
	}
	return text.Document()
}

// spelling is one call of a printer.
type spelling struct {
	*printer
	page
	contexts []*form.Context
	encoded  bool // what is being spelled goes into a document
}

func (p *printer) begin() *spelling {
	s := &spelling{printer: p, encoded: p.inDocument, page: page{File: p.unit.File, level: p.language.Indent, comment: p.language.Comment}}
	if level, ok := s.levelIn(p.code); ok {
		s.level = level
	} else if indent := p.unit.File.Indent(); p.unit.File.IndentAt(p.code.Start) != "" && len(indent) <= 4 {
		s.level = indent
	}
	return s
}

// slot returns the slot of the printer's code.
func (s *spelling) slot(w syntax.Written) form.Slot {
	at := form.Slot{
		Context: &form.Context{Quotes: s.quotesAround(s.unit)}, Path: w.Path, Like: s.code,
		Remote: s.remote, Declared: s.declared, InMap: s.encoded, Inline: true,
	}
	if s.holder != nil {
		at.In = s.holder.Shape
	}
	if w.For != nil {
		if at.Type = form.ParseType(w.For.Resource.Type); w.For.Op != edit.Set && w.For.Op != edit.Remove {
			at.Role, at.Remote = form.InOptions, false
		}
	}
	if s.parent != nil && s.parent.Op == form.Wrap {
		at.Around = s.parent
	}
	if d := s.declaration; d != nil {
		s.describe(at.Context, d)
	}
	s.contexts = append(s.contexts, at.Context)
	return at
}

// describe tells how the code names the resource's class, and which quotes it takes there.
func (s *spelling) describe(c *form.Context, d *eval.Declaration) {
	for _, external := range d.Classes {
		if pkg, _ := eval.Class(s.language, external); c.External == "" || c.Type.In(pkg) {
			c.External = external
		}
	}
	if call := d.Calls[0]; call.Unit == s.unit {
		if callee := call.Node.Kids[0]; callee.Written() && callee.Op != form.Super {
			c.Class = s.Text(callee.Start, callee.End)
		}
		if name := d.Name.Before(); name != nil && name.Node != nil && name.Node.Quote != '`' {
			c.Quotes = cmp.Or(name.Node.Quote, c.Quotes)
		}
	}
}

// quotesAround returns the quotation mark of a file's first string.
func (p *project) quotesAround(unit *form.Unit) byte {
	quote, _ := p.quotes.Get(unit, func() (first byte, _ error) {
		unit.Body.Walk(func(n *form.Node) bool {
			if first == 0 && n.Quote != '`' {
				first = n.Quote
			}
			return first == 0
		})
		return first, nil
	})
	return cmp.Or(quote, '"')
}

// done adds the imports that the new code needs.
func (s *spelling) done(splices []source.Splice, err error) ([]source.Splice, error) {
	var needs []string
	for _, context := range s.contexts {
		needs = append(needs, context.Needs...)
	}
	slices.Sort(needs)
	for _, need := range slices.Compact(needs) {
		splices = append(splices, s.unit.Import([]string{need})...)
	}
	return splices, err
}

// render spells a value in a slot.
func (s *spelling) render(at form.Slot, w syntax.Written) (string, error) {
	if at.Remote && s.forbids(w.Old, w.Value) {
		return "", edit.Refuse("A type in the program allows the value here and not the live one, and settle cannot rule out that it applies.")
	}
	if at.InMap && s.encoded {
		w.Value = asData(w.Value)
	} else if s.isRecord && w.Value.Kind() == model.Object {
		w.Value = w.Value.With(model.Map)
	}
	return form.Render(s.unit, at, w.Value)
}

// asData marks each object in a value as a map.
func asData(v model.Value) model.Value {
	if v = v.TransformValues(asData); v.Kind() == model.Object {
		return v.With(model.Map)
	}
	return v
}

// around returns the splices that put text before and after the code.
func (s *spelling) around(before, after string) ([]source.Splice, error) {
	var err error
	if s.shorthand != "" {
		before, err = s.unit.Entry(s.slot(syntax.Written{}), s.shorthand, before)
	}
	indent := s.IndentAt(s.code.Start)
	return s.done([]source.Splice{source.Insert(s.code.Start, s.place(before, indent)), source.Insert(s.code.End, s.place(after, indent))}, err)
}

func (p *printer) Replace(_ *syntax.Node, w syntax.Written) ([]source.Splice, error) {
	s := p.begin()
	if w.Value.Unset() && !s.inDocument {
		return nil, edit.Refuse("The value would have to be taken out of %s, where settle cannot tell whether it may be missing.", s.Path)
	}
	if splice, ok := s.inTemplate(w); ok {
		return []source.Splice{splice}, nil
	}
	if isTagged(s.parent) && s.code.Op != form.Literal {
		return nil, s.refuseTagged()
	}
	at := s.slot(w)
	at.Inline, at.Trailing = at.Role == form.InOptions, true
	if s.holder != nil {
		at.Inline, at.Trailing = at.Inline || !s.tall(s.holder) && !s.tall(s.code), s.brackets(s.holder).Trailing()
	}
	text, err := s.render(at, w)
	if err == nil && s.shorthand != "" {
		text, err = s.unit.Entry(at, s.shorthand, text)
	}
	start := s.code.Start
	if strings.HasPrefix(text, "\n") {
		if start = s.blanksBefore(start); s.StartsLine(s.code.Start) {
			start, text = s.code.Start, text[1:]
		}
	}
	return s.done([]source.Splice{{Start: start, End: s.code.End, Text: s.place(text, s.IndentAt(s.code.Start))}}, err)
}

// refuseTagged is the reason why other code cannot take the place of a template that has a tag.
func (s *spelling) refuseTagged() error {
	return edit.Refuse("The template at %s makes an output, and the program may rely on that.", s.node.Position())
}

// inTemplate changes a template's own text and keeps its holes, if all that differs lies in one piece and needs no escape.
func (s *spelling) inTemplate(w syntax.Written) (source.Splice, bool) {
	if s.code.Op != form.Template || w.Old.Kind() != model.String || w.Value.Kind() != model.String {
		return source.Splice{}, false
	}
	old, code := w.Old.Text(), s.Text(s.code.Start, s.code.End)
	from, suffix := reconcile.SharedEnds(old, w.Value.Text())
	to, come := len(old)-suffix, w.Value.Text()[from:len(w.Value.Text())-suffix]
	if strings.ContainsFunc(come, func(r rune) bool { return r < ' ' || r > '~' || strings.ContainsRune("\"'`\\{}$", r) }) {
		return source.Splice{}, false
	}
	written := func(text string) string { return strings.ReplaceAll(text, "\n", s.Newline()) }
	for _, piece := range s.code.Kids {
		text := piece.Value.Text()
		start := strings.Index(old, text)
		end := start + len(text)
		within := (start < from || start == 0) && (to < end || end == len(old)) // not up against a hole
		if !piece.Written() && text != "" && within && strings.Count(old, text) == 1 && strings.Count(code, written(text)) == 1 {
			at := s.code.Start + strings.Index(code, written(text))
			return source.Splice{Start: at + len(written(old[start:from])), End: at + len(written(old[start:to])), Text: come}, true
		}
	}
	return source.Splice{}, false
}

func (p *printer) Rearrange(_ *syntax.Node, change syntax.Change) ([]source.Splice, error) {
	s, members := p.begin(), p.code.Members
	brackets, added := s.brackets(s.code), map[int][]string{}
	indent := brackets.Indent()
	slices.SortStableFunc(change.Add, func(a, b syntax.Addition) int { return cmp.Compare(s.rank(a), s.rank(b)) })
	next := len(members)
	for _, add := range change.Add {
		texts, err := s.addition(add, &next)
		if err != nil {
			return nil, err
		}
		if texts = s.placeAll(texts, indent); add.Moved != nil {
			texts = []string{s.Text(add.Moved.Start, add.Moved.End)}
		}
		after := add.Before - 1
		if s.code.Op == form.Call && s.rank(add) == 0 && after >= 0 && members[after].Key == "opts" { // options stay last
			after--
		}
		if spread, ok := s.passed.yields(add.Name); ok {
			after = min(after, spread-1)
		}
		added[after] = append(added[after], texts...)
	}
	return s.done(brackets.Rearrange(change.Drop, added), nil)
}

// rank puts what is added to a call in its order: by position, and options last.
func (s *spelling) rank(add syntax.Addition) int {
	if s.code.Op != form.Call {
		return 0
	}
	if position, err := strconv.Atoi(add.Name); err == nil {
		return position + 1
	}
	if add.For != nil && add.For.Op != edit.Set && s.code == s.declaration.Calls[0].Node {
		return len(s.code.Members) + 4
	}
	return 0
}

// addition spells a new member. Among arguments, next is the position of the one that comes next.
func (s *spelling) addition(add syntax.Addition, next *int) (texts []string, err error) {
	otherwise := add.Value
	if len(add.Cases) > 0 {
		add.Written = add.Cases[0].Written
	}
	own, isLed := s.ways[add.Name]
	s.encoded = own.inDocument || !isLed && s.inDocument
	at := s.slot(add.Written)
	at.In, at.Like, at.Around = s.code.Shape, nil, nil
	at.Inline, at.Trailing = !s.tall(s.code) || at.Role == form.InOptions, s.brackets(s.code).Trailing()
	if isLed && at.Role == form.InArguments {
		at.Remote, at.Declared = own.read || s.encoded, own.declared
	} else {
		at.Declared = ""
	}
	if s.isMap || s.code.Op == form.List {
		at.Like = s.code.Example()
	}
	if like := at.Like.Bare(); like != nil && like.Kind != 0 && at.Role == form.InArguments {
		at.Inline, at.Trailing = !s.tall(like), s.brackets(like).Trailing()
	}
	if at.In.Kind == form.Either {
		if at.In.Kind = form.Fields; s.isMap || at.Remote {
			at.In.Kind = form.Entries
		}
	}
	at.InMap = at.InMap || s.isMap
	position, notPositional := strconv.Atoi(add.Name)
	positional := s.code.Op == form.Call && notPositional == nil
	variadic := s.code.Op == form.Call && at.Role == form.InOptions && s.language.VariadicOptions
	if positional {
		at.In = form.Shape{}
		for ; *next < position && err == nil; *next++ {
			blank, empty := at, ""
			blank.Role, blank.Path = form.InArguments, nil
			empty, err = form.Render(s.unit, blank, model.ObjectValue())
			texts = append(texts, empty)
		}
		*next++
	} else if variadic {
		var options form.Container
		whole := at
		whole.Path = nil
		options, err = s.unit.Container(whole, form.Fields, model.ObjectValue())
		at.In = options.Shape
	}
	if len(add.Cases) > 0 && otherwise.Unset() && s.code.Op == form.Object && s.unit.Infers && elementType(s.declared) != "" {
		return s.spreadFor(at, add)
	}
	text, problem := s.render(at, add.Written)
	if len(add.Cases) > 0 && problem == nil {
		if otherwise.Unset() {
			otherwise = model.NullValue()
		}
		if text, problem = form.Render(s.unit, at, otherwise); problem == nil {
			text, problem = s.choose(at, add.Cases, text)
		}
	}
	if err = cmp.Or(err, problem); err != nil || positional || s.code.Op == form.List {
		return append(texts, text), err
	}
	key := add.Name
	if !add.IsKey || at.In.Kind == form.Fields && !at.Remote && at.Role == form.InArguments {
		if key, err = s.unit.Name(at.Role, key); err != nil {
			return nil, err
		}
	}
	text, err = s.unit.Entry(at, key, text)
	return []string{text}, err
}
