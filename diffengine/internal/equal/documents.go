package equal

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/model"
)

// sameDocuments reports whether a and b are JSON documents that are equal once normalised.
// normalise reports false for a document that is not of its kind.
func sameDocuments(a, b string, normalise func(model.Value) (model.Value, bool)) bool {
	read := func(text string) (model.Value, bool) {
		if text = strings.TrimSpace(text); !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") {
			return model.Value{}, false
		}
		document, err := model.ParseValue(text)
		if err != nil {
			return model.Value{}, false
		}
		return normalise(document)
	}
	x, ok := read(a)
	if !ok {
		return false
	}
	y, ok := read(b)
	return ok && x.Equal(y)
}

func sameJSON(a, b string, _ Context) bool {
	return sameDocuments(a, b, func(v model.Value) (model.Value, bool) { return v, true })
}

// asSet returns v's elements, or v alone, sorted and without repeats, after passing each through change.
func asSet(v model.Value, change func(model.Value) model.Value) model.Value {
	elements := v.Fields()
	if v.Kind() != model.List {
		elements = []model.Field{{Value: v}}
	}
	keyed := make([]model.Field, len(elements))
	for i, element := range elements {
		value := change(element.Value)
		keyed[i] = model.Field{Name: value.String(), Value: value}
	}
	return model.ObjectValue(keyed...)
}

func unchanged(v model.Value) model.Value { return v }

func sameYAML(a, b string, _ Context) bool {
	if !strings.Contains(a, ":") || !strings.Contains(a+b, "\n") || directive(a) != directive(b) {
		return false
	}
	x, okA := yamlMappings(a)
	y, okB := yamlMappings(b)
	return okA && okB && reflect.DeepEqual(x, y)
}

// directive returns a first line such as #cloud-config or #!/bin/sh, which YAML takes for a comment.
func directive(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "# ") {
		return strings.TrimSpace(line)
	}
	return ""
}

// yamlMappings reads a stream of mappings. Any text is a YAML scalar, so nothing else counts.
func yamlMappings(text string) ([]map[string]any, bool) {
	const largest = 1 << 20 // checking a mapping's keys for repeats takes quadratic time
	if len(text) > largest {
		return nil, false
	}
	var documents []map[string]any
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document map[string]any
		if err := decoder.Decode(&document); err != nil {
			return documents, errors.Is(err, io.EOF) && slices.ContainsFunc(documents, func(d map[string]any) bool { return len(d) > 0 })
		}
		documents = append(documents, document)
	}
}
