package catalog

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/settle/model"
)

// record is Facts as an archive stores them.
type record struct {
	Attributes map[string]attributeRecord `json:"attributes"`
	*Facts
}

type attributeRecord struct {
	Shape   string          `json:"shape,omitempty"`
	Default json.RawMessage `json:"default,omitempty"`
	Attribute
}

func encodeFacts(f *Facts) ([]byte, error) {
	r := record{make(map[string]attributeRecord, len(f.Attributes)), f}
	for key, a := range f.Attributes {
		value, _ := a.Default.JSON() // empty if there is no default
		r.Attributes[key] = attributeRecord{a.Shape.String(), json.RawMessage(value), a}
	}
	return json.Marshal(r)
}

func decodeFacts(typ string, data []byte) (*Facts, error) {
	f := &Facts{Type: typ}
	r := record{Facts: f}
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("facts of %s: %w", typ, err)
	}
	f.Attributes = make(map[string]Attribute, len(r.Attributes))
	for key, stored := range r.Attributes {
		a := stored.Attribute
		a.Shape, a.Default = Shape(max(0, slices.Index(shapeNames[:], stored.Shape))), valueOf(stored.Default)
		f.Attributes[key] = a
	}
	return f, nil
}

// valueOf converts a member of a decoded document. A member that was left out is absent.
func valueOf(member json.RawMessage) model.Value {
	if len(member) == 0 {
		return model.Value{}
	}
	value, _ := model.ParseValue(string(member)) // the document's decoder has checked it
	return value
}
