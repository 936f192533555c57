package program

import "example.com/settle/model"

// configured returns the call's arguments in Pulumi's spelling, if they can all be seen.
func (s *step) configured(resource *model.Resource) (model.Value, bool) {
	arguments := s.context.Call.Arguments
	if arguments == nil || arguments.isNull() {
		return model.ObjectValue(), true
	}
	// Respelling loses the case of acronyms, so the names in the diff are the better guide.
	known := map[string]string{}
	for _, finding := range resource.Findings {
		for _, property := range finding.Properties {
			if s.renames(property.Path.Root()) {
				return model.Value{}, false
			}
			for _, step := range property.Path {
				if name, err := s.unit.Name(step.Name); err == nil && step.Kind == model.NameStep {
					known[name] = step.Name
				}
			}
		}
	}
	value := valueOf(s.slot(Arguments), arguments, known)
	return value, value.Kind() == model.Object
}

func valueOf(at Slot, n *Node, known map[string]string) model.Value {
	switch n = n.sole(); {
	case n.Form == Literal:
		return n.Value
	case n.Form == Opaque || n.lastSpread() >= 0:
		return model.UnknownValue()
	case n.Form == Items:
		items := make([]model.Value, len(n.Members))
		for i, member := range n.Members {
			items[i] = valueOf(at.enter(n.Shape, indexStep(i)), member.Value, known)
		}
		return model.ListValue(items...)
	default:
		return objectOf(at, n, known)
	}
}

func objectOf(at Slot, n *Node, known map[string]string) model.Value {
	var keys, fields []model.Field
	for _, member := range n.Members {
		keys = append(keys, model.Field{Name: member.Key, Value: model.NullValue()})
	}
	shape := n.Shape
	if shape.Form == Either {
		shape.Form = formIn(at, n, model.ObjectValue(keys...))
	}
	for _, member := range n.Members {
		if member.Kind != Plain {
			continue
		}
		name, ok := known[member.Key]
		switch {
		case shape.Form == Entries || shape.Form == Either && !ok:
			name = member.Key
		case !ok:
			name = camel(member.Key)
		}
		fields = append(fields, model.Field{Name: name, Value: valueOf(at.enter(shape, nameStep(name)), member.Value, known)})
	}
	if shape.Form == Entries {
		return model.ObjectValue(fields...).With(model.Map)
	}
	return model.ObjectValue(fields...)
}
