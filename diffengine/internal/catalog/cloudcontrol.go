package catalog

import "strings"

// awsNative is Pulumi's package over Cloud Control. It wraps no Terraform provider, but awscc is made
// from the same schemas.
const awsNative = "aws-native"

func (t token) cloudControlType() typeName {
	return typeName{"awscc_" + t.module + "_" + SnakeCase(t.name), true}
}

// overCloudControl adds what awscc knows of the service itself to the facts of a schema. Either may be nil.
func overCloudControl(schema, awscc *Facts, token string) *Facts {
	if awscc == nil {
		return schema
	}
	f := schema
	if f == nil {
		f = &Facts{Type: token, Native: true, Source: awscc.Source, Attributes: map[string]Attribute{}}
	}
	for key, from := range awscc.Attributes {
		names := strings.Split(key, ".")
		for i, name := range names {
			names[i] = CamelCase(name)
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
	f.Import = Import{Example: awscc.Import.Example}
	return f
}
