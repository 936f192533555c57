package equal

import (
	"strings"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// samePolicy compares IAM-style policies, in which no order matters and one string stands for a list of one.
func samePolicy(a, b string, _ Context) bool {
	return sameDocuments(a, b, func(policy model.Value) (model.Value, bool) {
		return policy.Transform(func(f model.Field) model.Field {
			if f.Name == "Statement" {
				f.Value = asSet(f.Value, normaliseStatement)
			}
			return f
		}), !policy.Field("Statement").Unset()
	})
}

func normaliseStatement(statement model.Value) model.Value {
	return statement.Transform(func(f model.Field) model.Field {
		switch f.Name {
		case "Sid":
			if f.Value.Empty() {
				f.Value = model.Value{}
			}
		case "Action", "NotAction":
			f.Value = asSet(f.Value, lowerCase)
		case "Resource", "NotResource":
			f.Value = asSet(f.Value, unchanged)
		case "Principal", "NotPrincipal":
			// "*" and {"AWS": "*"} differ for anonymous callers of some services, so they stay apart.
			f.Value = membersAsSets(f.Value, accountOfRoot)
		case "Condition":
			f.Value = f.Value.Transform(func(operator model.Field) model.Field {
				return model.Field{Name: operator.Name, Value: membersAsSets(operator.Value, asString)}
			})
		}
		return f
	})
}

func membersAsSets(v model.Value, change func(model.Value) model.Value) model.Value {
	return v.Transform(func(f model.Field) model.Field { return model.Field{Name: f.Name, Value: asSet(f.Value, change)} })
}

func lowerCase(v model.Value) model.Value {
	if v.Kind() != model.String {
		return v
	}
	return model.StringValue(strings.ToLower(v.Text()))
}

func asString(v model.Value) model.Value {
	if !v.Kind().Scalar() {
		return v
	}
	return model.StringValue(v.Text())
}

var rootARN = lazy.Regexp(`^arn:[\w-]+:iam::(\d{12}):root$`)

// accountOfRoot undoes IAM's habit of spelling an account id as the ARN of its root.
func accountOfRoot(v model.Value) model.Value {
	if match := rootARN().FindStringSubmatch(v.Text()); match != nil {
		return model.StringValue(match[1])
	}
	return v
}
