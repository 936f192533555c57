package hcl

import (
	"cmp"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// metaArguments are the engine's own, and no property. A provisioner among them would run commands.
var metaArguments = []string{"count", "for_each", "provider", "depends_on", "lifecycle", "provisioner", "connection", "dynamic"}

// bodyTerm is a block's arguments and nested blocks, as an object.
type bodyTerm struct {
	*scope
	// parts is the top-level block with its overrides. For a nested block it is the one that holds it.
	parts  declaration
	nested *hclsyntax.Block
	// of is set for a resource.
	of *member
}

func (s *scope) declared(d declaration) *bodyTerm { return &bodyTerm{scope: s, parts: d} }

func (m *member) inputs() *bodyTerm {
	for _, c := range m.declaration {
		c.module = m.in.module
	}
	return &bodyTerm{scope: m.scope, parts: m.declaration, of: m}
}

// setter returns the block in which a member is written, or would be.
func (b *bodyTerm) setter(name string) (*code, *hclsyntax.Block) {
	c := b.parts.setting(name)
	return c, cmp.Or(b.nested, c.block)
}

func (b *bodyTerm) Node() *syntax.Node { return b.parts[0].body(cmp.Or(b.nested, b.parts[0].block)) }

func (b *bodyTerm) Hop() model.Hop { return model.Hop{Position: b.Node().Position()} }

func (b *bodyTerm) Conditions() []syntax.Condition { return b.conditions(b.parts[0]) }

func (b *bodyTerm) At(path model.Path) model.Value {
	if len(path) == 0 {
		return b.whole().value
	}
	return b.property(path[0].Name).value.At(path[1:])
}

// shown is a value for the reconciler, with the doubt of its unknown parts.
type shown struct {
	value  model.Value
	doubt  uint64
	failed bool
}

func (s *shown) add(part shown) model.Value {
	s.doubt, s.failed = s.doubt+part.doubt, s.failed || part.failed
	return part.value
}

func (b *bodyTerm) names() []string {
	if b.nested != nil {
		return namesIn(b.nested.Body)
	}
	names := b.parts.names()
	if b.of != nil {
		names = slices.DeleteFunc(append(names, tagging.All), func(name string) bool { return slices.Contains(metaArguments, name) })
	}
	return names
}

func (b *bodyTerm) whole() (all shown) {
	var fields []model.Field
	for _, name := range b.names() {
		fields = append(fields, model.Field{Name: name, Value: all.add(b.property(name))})
	}
	all.value = model.ObjectValue(fields...).With(model.Block)
	if c := b.parts[0]; c.json && sets(c.block.Body, "dynamic") {
		all.value = all.value.With(model.Partial)
	}
	return all
}

func (b *bodyTerm) property(name string) shown {
	c, block := b.setter(name)
	switch attribute := block.Body.Attributes[name]; {
	case attribute != nil:
		return b.show(site{c, attribute.Expr})
	case sets(block.Body, name):
		return b.group(name).whole()
	case name == tagging.All && b.of != nil:
		return b.of.inheritedTags()
	default:
		return shown{}
	}
}

// show evaluates an argument. Of a value that is unknown as a whole it shows what the text does.
func (s *scope) show(at site) shown {
	r := s.eval(at)
	result := shown{asArgumentValue(toModel(r.Value)), r.doubt, r.failed}
	if r.IsKnown() || r.failed || at.json {
		return result
	}
	switch e := bare(at.expr).(type) {
	case *hclsyntax.TemplateExpr:
		if document := at.node(e).Document; document != nil {
			result.value, result.doubt = document.Given(), 1
			for _, part := range s.operands(at.in(e)) {
				result.doubt += part.doubt
			}
		}
	case *hclsyntax.FunctionCallExpr:
		args := s.operands(at.in(e))
		if e.Name == "jsonencode" && len(args) == 1 && (isMapping(args[0].Value) || isSequence(args[0].Value)) {
			result.value, result.doubt = toModel(args[0].Value), args[0].doubt
		}
		if e.Name == "merge" && !e.ExpandFinal {
			var fields []model.Field
			result.doubt = 0
			for _, arg := range args {
				if result.doubt += arg.doubt; !arg.IsKnown() {
					for i := range fields {
						fields[i].Value, result.doubt = model.UnknownValue(), mix(result.doubt, fields[i].Value.String())
					}
				}
				fields = append(fields, toModel(arg.Value).Fields()...)
			}
			result.value = model.ObjectValue(fields...).With(model.Partial)
		}
	}
	return result
}

func (b *bodyTerm) Back(goal reconcile.Goal) (found leads, _ error) {
	if len(goal.Path) == 0 || goal.Path[0].Kind == model.IndexStep {
		return nil, nil
	}
	name, inside := goal.Path[0].Name, goal.At(goal.Path[1:])
	c, block := b.setter(name)
	drops := goal.Op == reconcile.Remove && len(goal.Path) == 1
	if drops && (c != b.parts[0] || b.of != nil && b.call == nil) { // in the root module, the argument itself goes first
		found = leads{{Term: textOnly{c.body(block)}, Goal: goal}}
	}
	if name == tagging.Own && b.of != nil {
		common, err := b.of.commonTagBack(inside)
		if err != nil {
			return nil, err
		}
		found = append(found, common...)
	}
	switch attribute := block.Body.Attributes[name]; {
	case attribute != nil:
		return append(found, b.term(site{c, attribute.Expr}).lead(inside)), nil
	case sets(block.Body, name) && drops:
		return append(found, origin.Lead{Term: b.group(name), Goal: goal.At(model.Path{}.Index(0))}), nil
	case sets(block.Body, name):
		return leads{{Term: b.group(name), Goal: inside}}, nil
	case name == tagging.All && b.of != nil:
		return b.of.inheritedTagsBack(inside)
	case name == tagging.Own && !drops:
		return found, nil
	default:
		return nil, nil
	}
}

// textOnly is a node that takes a goal as it stands, and leads nowhere.
type textOnly struct{ node *syntax.Node }

func (textOnly) At(model.Path) model.Value          { return model.Value{} }
func (t textOnly) Node() *syntax.Node               { return t.node }
func (textOnly) Hop() model.Hop                     { return model.Hop{} }
func (textOnly) Back(reconcile.Goal) (leads, error) { return nil, nil }

// groupTerm is all the nested blocks of one type, as a list.
type groupTerm struct {
	*scope
	c       *code
	node    func() *syntax.Node
	blocks  []*hclsyntax.Block
	members []nestedBlock
}

// nestedBlock is one element of a group: a block, or a turn of a dynamic one.
type nestedBlock struct {
	*bodyTerm
	written int   // the index of its block in the group
	loop    *loop // of a dynamic block
}

func (b *bodyTerm) group(name string) *groupTerm {
	c, holder := b.setter(name)
	g := &groupTerm{scope: b.scope, c: c, node: func() *syntax.Node { return c.body(holder).Child(name) }}
	for _, block := range holder.Body.Blocks {
		if blockName(block) != name {
			continue
		}
		if template, content := dynamic(c, block); content == nil {
			g.members = append(g.members, nestedBlock{g.content(b.scope, block), len(g.blocks), nil})
		} else {
			l := b.loop(block, template)
			for _, turn := range l.turns {
				g.members = append(g.members, nestedBlock{g.content(turn, content), len(g.blocks), l})
			}
		}
		g.blocks = append(g.blocks, block)
	}
	return g
}

func (g *groupTerm) content(s *scope, block *hclsyntax.Block) *bodyTerm {
	return &bodyTerm{scope: s, parts: declaration{g.c}, nested: block}
}

// dynamic returns the iterator and the content of a dynamic block. Any other has no content.
func dynamic(c *code, block *hclsyntax.Block) (binding, *hclsyntax.Block) {
	each := block.Body.Attributes["for_each"]
	if block.Type != "dynamic" || each == nil {
		return binding{}, nil
	}
	template := binding{pair: blockName(block), collection: site{c, each.Expr}}
	if iterator := block.Body.Attributes["iterator"]; iterator != nil {
		template.pair = cmp.Or(hcl.ExprAsKeyword(iterator.Expr), template.pair)
	}
	return template, firstBlock(block.Body, "content")
}

func (g *groupTerm) whole() (all shown) {
	items := make([]model.Value, len(g.members))
	for i, m := range g.members {
		if items[i] = all.add(m.whole()); m.loop != nil && !m.loop.isKnown() {
			all.doubt = mix(all.doubt+m.bound.value.doubt, items[i].String())
			items[i] = model.UnknownValue()
		}
	}
	all.value = model.ListValue(items...).With(model.Block)
	return all
}

func (g *groupTerm) At(path model.Path) model.Value { return g.whole().value.At(path) }
func (g *groupTerm) Node() *syntax.Node             { return nil }
func (g *groupTerm) Hop() model.Hop                 { return model.Hop{Position: g.node().Position()} }

func (g *groupTerm) Back(goal reconcile.Goal) (found leads, _ error) {
	if len(goal.Path) == 0 || goal.Path[0].Kind != model.IndexStep || goal.Path[0].Index < 0 {
		return nil, nil
	}
	index, adds := goal.Path[0].Index, goal.Op == reconcile.Insert && len(goal.Path) == 1
	next := nestedBlock{written: len(g.blocks)}
	if index < len(g.members) {
		next = g.members[index]
	}
	written := origin.Lead{Term: textOnly{g.node()}, Goal: goal.At(model.Path{}.Index(next.written))}
	switch {
	case adds:
	case index >= len(g.members):
		return nil, nil
	case next.loop != nil && !next.loop.isKnown():
		return nil, next.loop.collection.why
	case goal.Enters():
		return leads{{Term: next.bodyTerm, Goal: goal.At(goal.Path[1:])}}, nil
	case next.loop != nil:
		return next.removal(site{}, nil), nil
	default:
		return leads{written}, nil
	}
	for i, block := range g.blocks {
		if template, content := dynamic(g.c, block); content != nil {
			var before *scope
			if next.loop != nil && next.written == i {
				before = next.scope
			}
			found = append(found, g.addition(template, before, func(open *scope, element *invention) {
				element.fill(g.content(open, content), nil, goal.Value)
			})...)
		}
	}
	return append(found, written), nil
}
