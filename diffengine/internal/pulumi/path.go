package pulumi

import (
	"slices"
	"strconv"
	"strings"

	"example.com/settle/model"
)

// parsePath reads a property path as providers spell them. They are laxer about quoting than the
// engine, so what cannot be read as a path is one name.
func parsePath(text string) model.Path {
	var path model.Path
	for rest := text; rest != ""; {
		step, after, ok := cutStep(strings.TrimPrefix(rest, "."))
		if !ok || len(path) == 0 && step.Kind == model.IndexStep {
			return model.Path{{Name: text}}
		}
		if len(path) == 0 {
			step.Kind = model.NameStep
		}
		path, rest = append(path, step), after
	}
	return path
}

func cutStep(text string) (step model.Step, rest string, ok bool) {
	if inner, quoted := strings.CutPrefix(text, `["`); quoted {
		key, rest, closed := strings.Cut(inner, `"]`)
		return model.Step{Kind: model.KeyStep, Name: strings.ReplaceAll(key, `\"`, `"`)}, rest, closed
	}
	if inner, indexed := strings.CutPrefix(text, "["); indexed {
		digits, rest, closed := strings.Cut(inner, "]")
		index, err := strconv.Atoi(digits)
		return model.Step{Kind: model.IndexStep, Index: index}, rest, closed && err == nil && index >= 0
	}
	end := strings.IndexAny(text, ".[")
	if end < 0 {
		end = len(text)
	}
	return model.Step{Name: text[:end]}, text[end:], end > 0
}

// rootOf returns the top-level property of a path.
func rootOf(text string) string {
	if !strings.ContainsAny(text, ".[") {
		return text
	}
	return parsePath(text).Root()
}

func throughBookkeeping(path model.Path) bool {
	return slices.ContainsFunc(path, func(step model.Step) bool { return isBookkeeping(step.Name) })
}

// fitPath makes a path agree with the two values of its top-level property. It joins the parts of
// a map key that has unquoted dots, and stops where neither value has members to go into.
func fitPath(path model.Path, live, planned model.Value) model.Path {
	for i := 1; i < len(path); i++ {
		if !live.Kind().Nested() && !planned.Kind().Nested() {
			if live.Unset() && planned.Unset() {
				return path
			}
			return path[:i]
		}
		if path[i].Kind == model.NameStep && !hasField(live, planned, path[i].Name) {
			path = joinKey(path, i, live, planned)
		}
		live, planned = live.At(path[i:i+1]), planned.At(path[i:i+1])
	}
	return path
}

func joinKey(path model.Path, from int, live, planned model.Value) model.Path {
	const mostDots = 16
	key := path[from].Name
	for i := from + 1; i < min(len(path), from+mostDots) && path[i].Kind == model.NameStep; i++ {
		if key += "." + path[i].Name; hasField(live, planned, key) {
			return slices.Replace(path, from, i+1, model.Step{Kind: model.KeyStep, Name: key})
		}
	}
	return path
}

func hasField(a, b model.Value, name string) bool {
	return a.Field(name).Kind() != model.Absent || b.Field(name).Kind() != model.Absent
}
