package diff

import "example.com/settle/model"

// ShownJSON returns what a printout shows of a value, as if that were all of it. Words stand for what
// is secret or unknown, and cutMark follows a text that is cut off.
func ShownJSON(v model.Value, cutMark string) string {
	text, _ := shown(v, cutMark).JSON() // all of it is known
	return text
}

func shown(v model.Value, cutMark string) model.Value {
	switch v.Kind() {
	case model.Object:
		fields := make([]model.Field, len(v.Fields()))
		for i, field := range v.Fields() {
			fields[i] = model.Field{Name: field.Name, Value: shown(field.Value, cutMark)}
		}
		return model.ObjectValue(fields...)
	case model.List:
		items := make([]model.Value, len(v.Fields()))
		for i, item := range v.Fields() {
			items[i] = shown(item.Value, cutMark)
		}
		return model.ListValue(items...)
	case model.Cut:
		return model.StringValue(v.Text() + cutMark)
	case model.Unknown, model.Secret:
		return model.StringValue(v.String())
	default:
		return v
	}
}
