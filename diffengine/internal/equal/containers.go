package equal

import (
	"slices"

	"example.com/settle/model"
)

// sameContainers compares ECS container definitions, which come back reordered and filled in.
// The order of a command's arguments still counts.
func sameContainers(a, b string, c Context) bool {
	return sameDocuments(a, b, func(list model.Value) (model.Value, bool) {
		isOther := func(f model.Field) bool { return f.Value.Field("name").Unset() || f.Value.Field("image").Unset() }
		return asSet(list, normaliseContainer),
			list.Kind() == model.List && (c.Name == "container_definitions" || !slices.ContainsFunc(list.Fields(), isOther))
	})
}

func normaliseContainer(container model.Value) model.Value {
	return container.Transform(func(f model.Field) model.Field {
		switch {
		case f.Value.Empty() && f.Value.Kind() != model.String, isDefault(f, "cpu", "0"), isDefault(f, "essential", "true"):
			f.Value = model.Value{}
		case f.Name == "portMappings":
			f.Value = asSet(f.Value, normalisePort)
		case slices.Contains([]string{"environment", "secrets", "mountPoints", "volumesFrom", "ulimits", "dependsOn"}, f.Name):
			f.Value = asSet(f.Value, unchanged)
		}
		return f
	})
}

func normalisePort(port model.Value) model.Value {
	return port.Transform(func(f model.Field) model.Field {
		if f.Value.Unset() || isDefault(f, "protocol", "tcp") {
			f.Value = model.Value{}
		}
		return f
	})
}

func isDefault(f model.Field, name, value string) bool {
	return f.Name == name && f.Value.Text() == value
}
