package catalog

import (
	"encoding/json"
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"
	"github.com/zclconf/go-cty/cty"
)

// FromSchema returns what a Terraform resource type's schema says of it.
func FromSchema(typ string, block *tfjson.SchemaBlock) *Facts {
	level := blockNodes(block)
	for i := range level {
		if level[i].WriteOnly {
			level[i].NeverRead = WriteOnly
		}
	}
	return &Facts{Type: typ, Attributes: Flatten(level)}
}

// fromSchemaJSON reads one of the resource_schemas of `providers schema -json`. With an error, it
// returns all that could be read, so that one odd attribute does not unmask a secret one.
func fromSchemaJSON(typ string, data []byte) (*Facts, error) {
	var schema tfjson.Schema
	err := json.Unmarshal(data, &schema)
	if err != nil {
		schema = tfjson.Schema{}
		_ = json.Unmarshal(withUsableTypes(data, 0), &schema) // it goes on past a member of the wrong kind
		err = fmt.Errorf("schema of %s: %w", typ, err)
	}
	return FromSchema(typ, schema.Block), err
}

// withUsableTypes replaces each attribute's type that cannot be decoded with the type of any value.
func withUsableTypes(data json.RawMessage, depth int) json.RawMessage {
	const maxDepth = 64
	var members map[string]json.RawMessage
	if depth > maxDepth || json.Unmarshal(data, &members) != nil {
		return data
	}
	for name, member := range members {
		var t cty.Type
		if name == "type" && member[0] != '{' && json.Unmarshal(member, &t) != nil {
			members[name] = json.RawMessage(`"dynamic"`)
		} else {
			members[name] = withUsableTypes(member, depth+1)
		}
	}
	mended, _ := json.Marshal(members) // they were just decoded
	return mended
}

func blockNodes(block *tfjson.SchemaBlock) []Node {
	if block == nil {
		return nil
	}
	nodes := attributeNodes(block.Attributes, takesAttributesAsBlocks(block))
	for name, nested := range block.NestedBlocks {
		if nested == nil || nested.Block == nil {
			continue
		}
		shape := nestingShape(nested.NestingMode)
		nodes = append(nodes, Node{name, Attribute{
			Shape: shape, Block: true, Single: shape == ShapeObject || nested.MaxItems == 1,
			Required: nested.MinItems > 0, Deprecated: deprecation(nested.Block.Deprecated),
		}, func() []Node { return blockNodes(nested.Block) }})
	}
	return nodes
}

func attributeNodes(attributes map[string]*tfjson.SchemaAttribute, asBlocks bool) []Node {
	var nodes []Node
	for name, a := range attributes {
		if a == nil {
			continue
		}
		n := typeNode(name, a.AttributeType, asBlocks && (a.Optional || a.Required))
		if nested := a.AttributeNestedType; nested != nil {
			n.Shape = nestingShape(nested.NestingMode)
			n.Single = n.Shape == ShapeObject
			n.Children = func() []Node { return attributeNodes(nested.Attributes, false) }
		}
		n.Required, n.OptionalComputed, n.ReadOnly = a.Required, a.Optional && a.Computed, a.Computed && !a.Optional
		n.Sensitive, n.WriteOnly, n.Deprecated = a.Sensitive, a.WriteOnly, deprecation(a.Deprecated)
		nodes = append(nodes, n)
	}
	return nodes
}

// typeNode describes a value of a plain type.
func typeNode(name string, t cty.Type, asBlocks bool) Node {
	n := Node{Name: name, Attribute: Attribute{Shape: typeShape(t), Single: t.IsObjectType()}}
	if t.IsCollectionType() {
		t = t.ElementType()
	}
	if !t.IsObjectType() {
		return n
	}
	n.Block = asBlocks && (n.Shape == ShapeList || n.Shape == ShapeSet)
	n.Children = func() []Node {
		var children []Node
		for name, member := range t.AttributeTypes() {
			children = append(children, typeNode(name, member, n.Block))
		}
		return children
	}
	return n
}

// takesAttributesAsBlocks reports whether HCL accepts block syntax for the block's lists and sets of
// objects. The engines allow it only in schemas that the older plugin SDK could have made.
func takesAttributesAsBlocks(block *tfjson.SchemaBlock) bool {
	for _, a := range block.Attributes {
		if a == nil {
			continue
		}
		t := a.AttributeType
		if a.AttributeNestedType != nil || t.IsObjectType() || t.IsTupleType() || t.IsMapType() && t.ElementType().IsObjectType() {
			return false
		}
	}
	return true
}

func typeShape(t cty.Type) Shape {
	switch {
	case t == cty.Bool:
		return ShapeBool
	case t == cty.Number:
		return ShapeNumber
	case t == cty.String:
		return ShapeString
	case t.IsListType() || t.IsTupleType():
		return ShapeList
	case t.IsSetType():
		return ShapeSet
	case t.IsMapType():
		return ShapeMap
	case t.IsObjectType():
		return ShapeObject
	default:
		return ShapeUnknown
	}
}

func nestingShape(mode tfjson.SchemaNestingMode) Shape {
	switch mode {
	case tfjson.SchemaNestingModeList:
		return ShapeList
	case tfjson.SchemaNestingModeSet:
		return ShapeSet
	case tfjson.SchemaNestingModeMap:
		return ShapeMap
	default:
		return ShapeObject
	}
}

func deprecation(deprecated bool) string {
	if deprecated {
		return NoMessage
	}
	return ""
}
