package state

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/settle/model"
)

// The functions here find their way in valid JSON text without parsing all of it, as a tree of a whole
// state would take many times its size. entry.go edits one entry at a time.

// member is a field of an object or an element of a list, with its place in the container's text.
type member struct {
	name  string
	value gjson.Result
}

func (m member) end() int { return m.value.Index + len(m.value.Raw) }

// membersOf returns nothing for a value that is neither an object nor a list.
func membersOf(text string) (members []member) {
	container := gjson.Parse(text)
	if container.Type != gjson.JSON {
		return nil
	}
	isObject := container.IsObject()
	container.ForEach(func(key, value gjson.Result) bool {
		if isObject {
			members = append(members, member{key.Str, value})
		} else {
			members = append(members, member{"", value})
		}
		return true
	})
	return members
}

// fieldsOf returns an object's fields. Of two with one name the last counts, as for the engines.
func fieldsOf(text string) map[string]gjson.Result {
	fields := map[string]gjson.Result{}
	for _, m := range membersOf(text) {
		fields[m.name] = m.value
	}
	return fields
}

func isObject(text string) bool { return strings.HasPrefix(text, "{") }
func isList(text string) bool   { return strings.HasPrefix(text, "[") }
func isUnset(text string) bool  { return text == "" || text == "null" }

// position returns which of a container's members a step leads to, or -1.
func position(text string, members []member, step model.Step) int {
	if step.Kind == model.IndexStep {
		if isList(text) && step.Index >= 0 && step.Index < len(members) {
			return step.Index
		}
		return -1
	}
	for i, m := range slices.Backward(members) {
		if isObject(text) && m.name == step.Name {
			return i
		}
	}
	return -1
}

// lookUp returns the text of the value at path, or "" if there is none.
func lookUp(text string, path model.Path) string {
	for _, step := range path {
		members := membersOf(text)
		i := position(text, members, step)
		if i < 0 {
			return ""
		}
		text = members[i].value.Raw
	}
	return text
}

func named(names ...string) (path model.Path) {
	for _, name := range names {
		path = path.Name(name)
	}
	return path
}

// stringAt returns the content of the string under the names, or "".
func stringAt(text string, names ...string) string {
	return gjson.Parse(lookUp(text, named(names...))).Str
}

func quoted(s string) string {
	text, _ := model.StringValue(s).JSON() // a string is always known
	return text
}

// withElements returns a list with other elements in the same layout.
func withElements(list string, elements []string) string {
	if len(elements) == 0 {
		return "[]"
	}
	lead, trail := "", ""
	if members := membersOf(list); len(members) > 0 {
		lead, trail = list[1:members[0].value.Index], list[members[len(members)-1].end():len(list)-1]
	}
	return "[" + lead + strings.Join(elements, ","+lead) + trail + "]"
}

// replacement puts text in the place of a value.
type replacement struct {
	start, end int
	text       string
}

func replacing(value gjson.Result, offset int, text string) replacement {
	return replacement{offset + value.Index, offset + value.Index + len(value.Raw), text}
}

// replace makes replacements that do not overlap, in one pass.
func replace(text string, replacements []replacement) string {
	slices.SortFunc(replacements, func(a, b replacement) int { return a.start - b.start })
	var out strings.Builder
	out.Grow(len(text))
	done := 0
	for _, r := range replacements {
		out.WriteString(text[done:r.start])
		out.WriteString(r.text)
		done = r.end
	}
	out.WriteString(text[done:])
	return out.String()
}
