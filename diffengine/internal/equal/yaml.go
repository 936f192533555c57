package equal

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

func sameYAML(a, b string, _ Context) bool {
	if !strings.Contains(a, ":") || !strings.Contains(a+b, "\n") || directive(a) != directive(b) {
		return false
	}
	x, okA := yamlMappings(a)
	y, okB := yamlMappings(b)
	return okA && okB && x.Equal(y)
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
func yamlMappings(text string) (model.Value, bool) {
	const largest = 1 << 20
	if len(text) > largest {
		return model.Value{}, false
	}
	var documents []model.Value
	reader, filled := yamlReader{left: largest}, false
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var document yaml.Node
		if err := decoder.Decode(&document); err != nil {
			return model.ListValue(documents...), errors.Is(err, io.EOF) && filled
		}
		for _, root := range document.Content {
			if root.Kind != yaml.MappingNode && root.ShortTag() != "!!null" {
				return model.Value{}, false
			}
			documents, filled = append(documents, reader.value(root, 0)), filled || len(root.Content) > 0
		}
	}
}

var oldBoolean = lazy.Regexp(`^(?i:y|n|yes|no|on|off)$`)

// yamlReader turns nodes into values with their tags. The library's own decoding drops those, and
// takes quadratic time over a mapping's keys.
type yamlReader struct {
	left int // how many more nodes aliases may stand for
}

// value gives an unknown, which equals nothing, for a repeated key or too many aliases.
func (r *yamlReader) value(node *yaml.Node, depth int) model.Value {
	if r.left--; r.left < 0 || depth > 200 {
		return model.UnknownValue()
	}
	tag := model.StringValue(node.ShortTag())
	switch node.Kind {
	case yaml.AliasNode:
		return r.value(node.Alias, depth+1)
	case yaml.SequenceNode:
		items := []model.Value{tag}
		for _, item := range node.Content {
			items = append(items, r.value(item, depth+1))
		}
		return model.ListValue(items...)
	case yaml.MappingNode:
		fields := []model.Field{{Value: tag}}
		for pair := range slices.Chunk(node.Content, 2) {
			if pair[0].Kind != yaml.ScalarNode {
				return model.UnknownValue()
			}
			fields = append(fields, model.Field{Name: pair[0].ShortTag() + " " + pair[0].Value, Value: r.value(pair[1], depth+1)})
		}
		if mapping := model.ObjectValue(fields...); len(mapping.Fields()) == 1+len(node.Content)/2 {
			return mapping
		}
		return model.UnknownValue()
	default:
		// Readers differ: 1.10 may be a version, and a bare yes is true in YAML 1.1.
		if node.Style == 0 && (node.ShortTag() == "!!float" || oldBoolean().MatchString(node.Value)) {
			return model.StringValue("bare " + node.Value)
		}
		var scalar any
		if node.Decode(&scalar) != nil {
			return model.UnknownValue()
		}
		return model.StringValue(fmt.Sprint(tag.Text(), " ", scalar))
	}
}
