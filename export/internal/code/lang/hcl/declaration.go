package hcl

import (
	"cmp"
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/edit"
)

func unreadable(cause error) error {
	return edit.Refuse("settle cannot read a file of the program (%v).", cause)
}

// declaration returns a block with its overrides. On an error it still returns what it found.
func (m *module) declaration(id blockID) (declaration, error) {
	parts := m.blocks[id]
	switch {
	case m.faultyOverride || len(parts) == 0 && m.fault != nil:
		return parts, unreadable(m.fault)
	case len(parts) == 0 && m.dir == ".":
		return nil, edit.Refuse("The program does not declare %q in its root module.", id.String())
	case len(parts) == 0:
		return nil, edit.Refuse("The program does not declare %q in %s.", id.String(), m.dir)
	case len(parts) > 1 && !IsOverride(parts[1].file.Path):
		return parts, edit.Refuse("%s is declared twice, in %s and %s.", id, parts[0].file.Path, parts[1].file.Path)
	}
	return parts, nil
}

// declaration is a top-level block followed by the blocks that override it.
type declaration []*code

// attribute returns the argument that counts, if there is one.
func (d declaration) attribute(name string) site {
	if c := d.setting(name); c.block.Body.Attributes[name] != nil {
		return site{c, c.block.Body.Attributes[name].Expr}
	}
	return site{}
}

// text returns an argument that is a constant, or "".
func (d declaration) text(name string) string {
	value, _ := constant(d.attribute(name).expr)
	return value.Text()
}

// setting returns the part whose argument or blocks of that name count, or else the first part.
func (d declaration) setting(name string) *code {
	return d.last(func(body *hclsyntax.Body) bool { return sets(body, name) })
}

func (d declaration) last(matches func(*hclsyntax.Body) bool) *code {
	for _, c := range slices.Backward(d[1:]) {
		if matches(c.block.Body) {
			return c
		}
	}
	return d[0]
}

// names returns the names of the arguments and nested blocks, sorted.
func (d declaration) names() []string {
	var names []string
	for _, c := range d {
		names = append(names, namesIn(c.block.Body)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func namesIn(body *hclsyntax.Body) []string {
	names := slices.Collect(maps.Keys(body.Attributes))
	for _, block := range body.Blocks {
		names = append(names, blockName(block))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// repetition returns the block's for_each or count, and which of the two it is.
func (d declaration) repetition() (site, string) {
	if each := d.attribute("for_each"); each.code != nil {
		return each, "each"
	}
	return d.attribute("count"), "count"
}

func sets(body *hclsyntax.Body, name string) bool {
	return body.Attributes[name] != nil || slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool { return blockName(b) == name })
}

// blockName returns the type of the blocks that a nested block, static or dynamic, makes.
func blockName(block *hclsyntax.Block) string {
	if block.Type == "dynamic" {
		return cmp.Or(append(slices.Clip(block.Labels), block.Type)...)
	}
	return block.Type
}

func firstBlock(body *hclsyntax.Body, kind string) *hclsyntax.Block {
	if i := slices.IndexFunc(body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == kind }); i >= 0 {
		return body.Blocks[i]
	}
	return nil
}
