package state

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/settle/model"
)

// The functions here take valid JSON text and return valid JSON text.

// member is a field of an object or an element of a list, with its place in the container's text.
type member struct {
	name  string
	start int // of the name, or of an element's value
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
			members = append(members, member{key.Str, key.Index, value})
		} else {
			members = append(members, member{"", value.Index, value})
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

// set returns text with the compact JSON value at path, laid out like its neighbours. It makes the
// objects that are missing on the way. It reports false if a list element is missing, or if
// something else stands where an object must be.
func set(text string, path model.Path, value string) (string, bool) {
	step := path[0]
	if isUnset(text) {
		text = "{}"
	}
	members := membersOf(text)
	i := position(text, members, step)
	if i < 0 && (step.Kind == model.IndexStep || !isObject(text)) {
		return "", false
	}
	var old string
	if i >= 0 {
		old = members[i].value.Raw
	}
	if len(path) > 1 {
		var ok bool
		if value, ok = set(old, path[1:], value); !ok {
			return "", false
		}
	}
	lead := leadOf(text, members)
	if len(path) == 1 || len(old) <= len("null") { // else it has the layout of what it replaces
		value = layOut(value, lead, strings.TrimPrefix(lead, trailOf(text, members)))
	}
	if i >= 0 {
		return text[:members[i].value.Index] + value + text[members[i].end():], true
	}
	return insert(text, members, step.Name, value), true
}

// leadOf returns the white space before a container's members, and trailOf that after them.
func leadOf(text string, members []member) string {
	if len(members) == 0 {
		return ""
	}
	return text[1:members[0].start]
}

func trailOf(text string, members []member) string {
	if len(members) == 0 {
		return ""
	}
	return text[members[len(members)-1].end() : len(text)-1]
}

func layOut(value, lead, indent string) string {
	var out bytes.Buffer
	if !strings.Contains(lead, "\n") || json.Indent(&out, []byte(value), "", indent) != nil {
		return value
	}
	return strings.ReplaceAll(out.String(), "\n", lead)
}

// insert adds a field where the engines, which sort by name, would write it.
func insert(text string, members []member, name, value string) string {
	lead, colon := leadOf(text, members), ":"
	if lead != "" {
		colon = ": "
	}
	field := quoted(name) + colon + value
	if len(members) == 0 {
		return "{" + field + "}"
	}
	if i := slices.IndexFunc(members, func(m member) bool { return m.name > name }); i >= 0 {
		return text[:members[i].start] + field + "," + lead + text[members[i].start:]
	}
	end := members[len(members)-1].end()
	return text[:end] + "," + lead + field + text[end:]
}

// without returns text without the field at path.
func without(text string, path model.Path) string {
	members := membersOf(text)
	i := position(text, members, path[0])
	switch {
	case i < 0:
		return text
	case len(path) > 1:
		return text[:members[i].value.Index] + without(members[i].value.Raw, path[1:]) + text[members[i].end():]
	case len(members) == 1:
		return "{}"
	case i == 0:
		return text[:members[0].start] + text[members[1].start:]
	default:
		return text[:members[i-1].end()] + text[members[i].end():]
	}
}

// withElements returns a list with other elements in the same layout.
func withElements(list string, elements []string) string {
	if len(elements) == 0 {
		return "[]"
	}
	members := membersOf(list)
	lead := leadOf(list, members)
	return "[" + lead + strings.Join(elements, ","+lead) + trailOf(list, members) + "]"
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
