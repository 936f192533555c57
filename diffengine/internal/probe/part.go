package probe

import (
	"slices"
	"strings"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/model"
)

// placeholder is in every string that a probe makes up, so that an echo of one is not taken for a default.
const placeholder = "placeholder"

// part is an attribute or block of a schema, from which a probe builds values.
type part struct {
	name, key string
	// required and optional are both false for a part that a probe never sets.
	required, optional  bool
	computed, writeOnly bool

	typ cty.Type // of a leaf

	nesting  tfjson.SchemaNestingMode // empty for a leaf
	block    bool
	children []*part
}

// rootPart returns the part that stands for a whole resource.
func rootPart(block *tfjson.SchemaBlock) *part {
	root := &part{required: true, block: true, nesting: tfjson.SchemaNestingModeSingle}
	root.addBlock(block)
	for _, child := range root.children {
		// The SDK adds both to every resource. They are the engine's business, not the provider's.
		if child.name == "id" && child.computed || child.name == "timeouts" && child.nested() {
			child.optional = false
		}
	}
	return root
}

func (p *part) addBlock(block *tfjson.SchemaBlock) {
	for name, nested := range block.NestedBlocks {
		required := nested.MinItems > 0 || nested.NestingMode == tfjson.SchemaNestingModeGroup
		child := &part{
			name: name, key: catalog.Join(p.key, name), required: required, optional: !required,
			nesting: nested.NestingMode, block: true,
		}
		child.addBlock(nested.Block)
		p.children = append(p.children, child)
	}
	p.addAttributes(block.Attributes)
}

func (p *part) addAttributes(attributes map[string]*tfjson.SchemaAttribute) {
	for name, a := range attributes {
		child := &part{
			name: name, key: catalog.Join(p.key, name), required: a.Required, optional: a.Optional,
			computed: a.Computed, writeOnly: a.WriteOnly, typ: a.AttributeType,
		}
		if nested := a.AttributeNestedType; nested != nil {
			child.nesting = nested.NestingMode
			child.addAttributes(nested.Attributes)
		}
		p.children = append(p.children, child)
	}
	slices.SortFunc(p.children, func(a, b *part) int { return strings.Compare(a.name, b.name) })
}

func (p *part) nested() bool   { return p.nesting != "" }
func (p *part) settable() bool { return p.required || p.optional }

// within reports whether p is the part with the given key or lies inside it. The root's key is empty.
func (p *part) within(key string) bool { return within(p.key, key) }

func within(inner, outer string) bool {
	rest, ok := strings.CutPrefix(inner, outer)
	return ok && (outer == "" || rest == "" || rest[0] == '.')
}

// leadsTo reports whether p is the part with the given key or holds it.
func (p *part) leadsTo(key string) bool { return within(key, p.key) }

// selection says which optional parts a value sets. Required ones are always set.
type selection func(*part) bool

func nothing(*part) bool { return false }

// filler gives the value of a leaf that is set.
type filler func(*part) model.Value

func samples(p *part) model.Value { return sample(p.typ) }
func unknowns(*part) model.Value  { return model.UnknownValue() }
func nulls(*part) model.Value     { return model.NullValue() }

// object returns one element of a nested part. Each nested part that is set has one element in turn.
func (p *part) object(selected selection, fill filler) model.Value {
	members := make([]model.Field, len(p.children))
	for i, child := range p.children {
		members[i] = model.Field{Name: child.name, Value: child.value(selected, fill)}
	}
	return model.ObjectValue(members...)
}

func (p *part) value(selected selection, fill filler) model.Value {
	set := p.required || p.optional && selected(p)
	switch {
	case !set:
		return p.leftOut()
	case !p.nested():
		return fill(p)
	default:
		return p.holding(p.object(selected, fill))
	}
}

// holding returns the value of a nested part with one element.
func (p *part) holding(element model.Value) model.Value {
	switch p.nesting {
	case tfjson.SchemaNestingModeList, tfjson.SchemaNestingModeSet:
		return model.ListValue(element)
	case tfjson.SchemaNestingModeMap:
		return model.ObjectValue(model.Field{Name: placeholder, Value: element})
	default:
		return element
	}
}

// leftOut returns what an engine sends for a part that the program does not have.
func (p *part) leftOut() model.Value {
	switch {
	case !p.block || p.nesting == tfjson.SchemaNestingModeSingle:
		return model.NullValue()
	case p.nesting == tfjson.SchemaNestingModeMap:
		return model.ObjectValue()
	default:
		return model.ListValue()
	}
}

// elements is the reverse of holding: it returns the objects that a nested part's value holds.
func (p *part) elements(v model.Value) []model.Field {
	if p.nesting == tfjson.SchemaNestingModeSingle || p.nesting == tfjson.SchemaNestingModeGroup {
		return []model.Field{{Value: v}}
	}
	return v.Fields()
}

// doubled returns an element of p in which a list block inside it has its one element twice.
func (p *part) doubled(element model.Value, block *part) model.Value {
	child := p.children[slices.IndexFunc(p.children, func(c *part) bool { return c.leadsTo(block.key) })]
	value := element.Field(child.name)
	inner := child.elements(value)[0].Value
	if child == block {
		return withMember(element, child.name, model.ListValue(inner, inner))
	}
	return withMember(element, child.name, child.holding(child.doubled(inner, block)))
}

// sample returns a known value of a type, where the type says enough to make one.
func sample(t cty.Type) model.Value {
	switch {
	case t == cty.Bool:
		return model.BoolValue(true)
	case t == cty.Number:
		return model.NumberValue("1")
	case t == cty.String:
		return model.StringValue(placeholder)
	case t.IsListType() || t.IsSetType():
		return model.ListValue(sample(t.ElementType()))
	case t.IsMapType():
		return model.ObjectValue(model.Field{Name: placeholder, Value: sample(t.ElementType())})
	case t.IsObjectType():
		var members []model.Field
		for name, member := range t.AttributeTypes() {
			members = append(members, model.Field{Name: name, Value: sample(member)})
		}
		return model.ObjectValue(members...)
	default:
		return model.UnknownValue()
	}
}

// withMember returns an object with one member changed, if it has that member.
func withMember(object model.Value, name string, value model.Value) model.Value {
	return object.Transform(func(member model.Field) model.Field {
		if member.Name == name {
			member.Value = value
		}
		return member
	})
}
