package catalog

import (
	"encoding/json"
	"fmt"
	"slices"

	"example.com/settle/model"
)

// record is Facts as an archive stores them.
type record struct {
	Attributes   map[string]attributeRecord `json:"attributes"`
	Conflicts    [][2]string                `json:"conflicts,omitempty"`
	ExactlyOneOf [][]string                 `json:"exactly_one_of,omitempty"`
	AtLeastOneOf [][]string                 `json:"at_least_one_of,omitempty"`
	RequiredWith map[string][]string        `json:"required_with,omitempty"`
	Gaps         []string                   `json:"gaps,omitempty"`
	Code         string                     `json:"code,omitempty"`
	Update       Update                     `json:"update,omitempty"`
	Resends      []string                   `json:"resends,omitempty"`
	Import       Import                     `json:"import,omitzero"`
	Fixes        []Fix                      `json:"fixes,omitempty"`
}

type attributeRecord struct {
	Shape            string          `json:"shape,omitempty"`
	Default          json.RawMessage `json:"default,omitempty"`
	Required         bool            `json:"required,omitempty"`
	OptionalComputed bool            `json:"optional_computed,omitempty"`
	ReadOnly         bool            `json:"read_only,omitempty"`
	ForceNew         bool            `json:"force_new,omitempty"`
	Sensitive        bool            `json:"sensitive,omitempty"`
	WriteOnly        bool            `json:"write_only,omitempty"`
	Deprecated       string          `json:"deprecated,omitempty"`
	Block            bool            `json:"block,omitempty"`
	Single           bool            `json:"single,omitempty"`
	ReadBack         bool            `json:"read_back,omitempty"`
	NeverRead        string          `json:"never_read,omitempty"`
	Prefilled        bool            `json:"prefilled,omitempty"`
	Uses             Operations      `json:"uses,omitempty"`
	Call             Call            `json:"call,omitempty"`
	CallDetail       string          `json:"call_detail,omitempty"`
	Integer          bool            `json:"integer,omitempty"`
	Fraction         bool            `json:"fraction,omitempty"`
}

func encodeFacts(f *Facts) ([]byte, error) {
	r := record{
		Attributes: make(map[string]attributeRecord, len(f.Attributes)),
		Conflicts:  f.Conflicts, ExactlyOneOf: f.ExactlyOneOf, AtLeastOneOf: f.AtLeastOneOf,
		RequiredWith: f.RequiredWith, Gaps: f.Gaps,
		Code: f.ReadBackSource, Update: f.Update, Resends: f.Resends, Import: f.Import, Fixes: f.Fixes,
	}
	for key, a := range f.Attributes {
		value, _ := a.Default.JSON() // empty if there is no default
		r.Attributes[key] = attributeRecord{
			Shape: a.Shape.String(), Default: json.RawMessage(value),
			Required: a.Required, OptionalComputed: a.OptionalComputed, ReadOnly: a.ReadOnly,
			ForceNew: a.ForceNew, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, Deprecated: a.Deprecated,
			Block: a.Block, Single: a.Single, ReadBack: a.ReadBack, NeverRead: a.NeverRead,
			Prefilled: a.Prefilled, Uses: a.Uses, Call: a.Call, CallDetail: a.CallDetail, Integer: a.Integer, Fraction: a.Fraction,
		}
	}
	return json.Marshal(r)
}

func decodeFacts(typ string, data []byte) (*Facts, error) {
	var r record
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("facts of %s: %w", typ, err)
	}
	f := &Facts{
		Type: typ, Attributes: make(map[string]Attribute, len(r.Attributes)),
		Conflicts: r.Conflicts, ExactlyOneOf: r.ExactlyOneOf, AtLeastOneOf: r.AtLeastOneOf,
		RequiredWith: r.RequiredWith, Gaps: r.Gaps,
		ReadBackSource: r.Code, Update: r.Update, Resends: r.Resends, Import: r.Import, Fixes: r.Fixes,
	}
	for key, a := range r.Attributes {
		f.Attributes[key] = Attribute{
			Shape: Shape(max(0, slices.Index(shapeNames[:], a.Shape))), Default: valueOf(a.Default),
			Required: a.Required, OptionalComputed: a.OptionalComputed, ReadOnly: a.ReadOnly,
			ForceNew: a.ForceNew, Sensitive: a.Sensitive, WriteOnly: a.WriteOnly, Deprecated: a.Deprecated,
			Block: a.Block, Single: a.Single, ReadBack: a.ReadBack, NeverRead: a.NeverRead,
			Prefilled: a.Prefilled, Uses: a.Uses, Call: a.Call, CallDetail: a.CallDetail, Integer: a.Integer, Fraction: a.Fraction,
		}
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
