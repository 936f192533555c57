package catalog

import (
	"strings"

	"example.com/settle/internal/base/naming"
)

// overTwin adds to the facts of a schema what a Terraform provider that is made from the same schemas
// knows of the service itself. Either may be nil.
func overTwin(schema, twin *Facts, token string) *Facts {
	if twin == nil {
		return schema
	}
	f := schema
	if f == nil {
		f = &Facts{Type: token, Native: true, Source: twin.Source, Attributes: map[string]Attribute{}}
	}
	for key, from := range twin.Attributes {
		names := strings.Split(key, ".")
		for i, name := range names {
			names[i] = naming.Camel(name)
		}
		key = strings.Join(names, ".")
		a, ok := f.Attributes[key]
		if !ok && schema != nil {
			continue
		} else if !ok {
			a = Attribute{Shape: from.Shape, Single: from.Shape == ShapeObject, ReadOnly: from.ReadOnly, ForceNew: from.ForceNew}
		}
		a.ReadBack, a.NeverRead, a.Call = from.ReadBack, from.NeverRead, from.Call
		f.Attributes[key] = a
	}
	f.Import = Import{Example: twin.Import.Example}
	return f
}
