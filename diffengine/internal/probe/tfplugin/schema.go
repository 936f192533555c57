package tfplugin

import (
	"fmt"

	tfjson "github.com/hashicorp/terraform-json"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"google.golang.org/protobuf/encoding/protowire"
)

// Schema describes a resource type or the provider's own settings.
type Schema struct {
	Block *tfjson.SchemaBlock
	// Deprecations has the messages that the schema gives, by dotted path.
	Deprecations map[string]string
}

// schemaReader decodes one Schema message, and keeps the first error.
type schemaReader struct {
	protocol     protocol
	deprecations map[string]string
	err          error
}

func decodeSchema(p protocol, m message) (Schema, error) {
	r := schemaReader{protocol: p, deprecations: map[string]string{}}
	block := r.block(m.child(2), "")
	return Schema{block, r.deprecations}, r.err
}

func (r *schemaReader) block(m message, prefix string) *tfjson.SchemaBlock {
	block := &tfjson.SchemaBlock{
		Attributes:   r.attributes(m.children(2), prefix),
		NestedBlocks: map[string]*tfjson.SchemaBlockType{},
		Deprecated:   m.flag(6),
	}
	for _, nested := range m.children(3) {
		name, body := nested.text(1), nested.child(2)
		r.noteDeprecation(body, 7, prefix+name)
		block.NestedBlocks[name] = &tfjson.SchemaBlockType{
			Block: r.block(body, prefix+name+"."), NestingMode: nestingMode(nested.number(3)),
			MinItems: nested.number(4), MaxItems: nested.number(5),
		}
	}
	return block
}

func (r *schemaReader) attributes(messages []message, prefix string) map[string]*tfjson.SchemaAttribute {
	attributes := make(map[string]*tfjson.SchemaAttribute, len(messages))
	for _, m := range messages {
		name := m.text(1)
		a := &tfjson.SchemaAttribute{
			Required: m.flag(4), Optional: m.flag(5), Computed: m.flag(6), Sensitive: m.flag(7),
			Deprecated: m.flag(9), WriteOnly: m.flag(r.protocol.writeOnlyField),
		}
		r.noteDeprecation(m, r.protocol.deprecationField, prefix+name)
		var err error
		if nested := m.child(10); nested != nil {
			a.AttributeNestedType = &tfjson.SchemaNestedAttributeType{
				Attributes: r.attributes(nested.children(1), prefix+name+"."), NestingMode: nestingMode(nested.number(3)),
			}
		} else if a.AttributeType, err = ctyjson.UnmarshalType(m.child(2)); err != nil && r.err == nil {
			r.err = fmt.Errorf("the type of %s%s: %w", prefix, name, err)
		}
		attributes[name] = a
	}
	return attributes
}

func (r *schemaReader) noteDeprecation(m message, field protowire.Number, path string) {
	if text := m.text(field); text != "" {
		r.deprecations[path] = text
	}
}

func nestingMode(number uint64) tfjson.SchemaNestingMode {
	switch number {
	case 2:
		return tfjson.SchemaNestingModeList
	case 3:
		return tfjson.SchemaNestingModeSet
	case 4:
		return tfjson.SchemaNestingModeMap
	case 5:
		return tfjson.SchemaNestingModeGroup
	default:
		return tfjson.SchemaNestingModeSingle
	}
}
