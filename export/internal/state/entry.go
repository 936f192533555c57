package state

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tailscale/hujson"

	"example.com/settle/model"
)

// set returns an entry with the compact JSON value at path, laid out like its neighbours. It makes the
// objects that are missing on the way. It reports false if a list element is missing, or if
// something else stands where an object must be.
func set(entry string, path model.Path, value string) (string, bool) {
	root, err := hujson.Parse([]byte(entry))
	if err != nil {
		return "", false
	}
	at, container := &root, &root
	for len(path) > 0 && at.Value.Kind() != 'n' {
		next := child(at, path[0])
		if object, isObject := at.Value.(*hujson.Object); next == nil && isObject && path[0].Kind != model.IndexStep {
			next = insert(object, path[0].Name)
		}
		if next == nil {
			return "", false
		}
		container, at, path = at, next, path[1:]
	}
	for _, step := range slices.Backward(path) {
		if step.Kind == model.IndexStep {
			return "", false
		}
		value = "{" + quoted(step.Name) + ":" + value + "}"
	}
	made, err := hujson.Parse(layOut(value, container))
	if err != nil {
		return "", false
	}
	at.Value = made.Value
	return root.String(), true
}

// child returns the member that a step leads to, or nil. Of two with one name the last counts.
func child(v *hujson.Value, step model.Step) *hujson.Value {
	switch container := v.Value.(type) {
	case *hujson.Array:
		if step.Kind == model.IndexStep && step.Index >= 0 && step.Index < len(container.Elements) {
			return &container.Elements[step.Index]
		}
	case *hujson.Object:
		for i, member := range slices.Backward(container.Members) {
			if step.Kind != model.IndexStep && nameOf(member) == step.Name {
				return &container.Members[i].Value
			}
		}
	}
	return nil
}

func nameOf(member hujson.ObjectMember) string {
	name, _ := member.Name.Value.(hujson.Literal) // a name is always one
	return name.String()
}

// insert adds a null field where the engines, which sort by name, would write it.
func insert(object *hujson.Object, name string) *hujson.Value {
	member := hujson.ObjectMember{Name: hujson.Value{Value: hujson.Literal(quoted(name))}, Value: hujson.Value{Value: hujson.Literal("null")}}
	if len(object.Members) > 0 {
		member.Name.BeforeExtra, member.Value.BeforeExtra = object.Members[0].Name.BeforeExtra, object.Members[0].Value.BeforeExtra
	}
	i := slices.IndexFunc(object.Members, func(m hujson.ObjectMember) bool { return nameOf(m) > name })
	if i < 0 {
		i = len(object.Members)
	}
	object.Members = slices.Insert(object.Members, i, member)
	return &object.Members[i].Value
}

// layOut indents a value as a member of container.
func layOut(value string, container *hujson.Value) []byte {
	var lead, trail []byte
	switch c := container.Value.(type) {
	case *hujson.Object:
		lead, trail = c.Members[0].Name.BeforeExtra, c.AfterExtra
	case *hujson.Array:
		lead, trail = c.Elements[0].BeforeExtra, c.AfterExtra
	}
	var out bytes.Buffer
	if !bytes.Contains(lead, []byte("\n")) || json.Indent(&out, []byte(value), "", string(bytes.TrimPrefix(lead, trail))) != nil {
		return []byte(value)
	}
	return bytes.ReplaceAll(out.Bytes(), []byte("\n"), lead)
}

// without returns an entry without the field at path.
func without(entry string, path model.Path) string {
	root, err := hujson.Parse([]byte(entry))
	if err != nil {
		return entry
	}
	at := &root
	for _, step := range path[:len(path)-1] {
		if at = child(at, step); at == nil {
			return entry
		}
	}
	object, isObject := at.Value.(*hujson.Object)
	if !isObject || child(at, path[len(path)-1]) == nil {
		return entry
	}
	object.Members = slices.DeleteFunc(object.Members, func(m hujson.ObjectMember) bool { return nameOf(m) == path[len(path)-1].Name })
	if last := len(object.Members) - 1; last < 0 {
		object.AfterExtra = nil
	} else {
		object.Members[last].Value.AfterExtra = nil // or a comma would follow it
	}
	return root.String()
}
