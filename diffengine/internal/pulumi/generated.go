package pulumi

import (
	"strconv"
	"strings"
	"sync"

	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// generatedCode is the program that `pulumi import` prints, in any of its languages. The generator
// puts each property on a line of its own and indents evenly, so lines are enough to find the plain
// values. They are only context: whatever else a property holds is cut.
type generatedCode struct {
	resources func() map[string]model.Value
}

func newGeneratedCode(texts []string) generatedCode {
	return generatedCode{sync.OnceValue(func() map[string]model.Value { return parseGenerated(strings.Join(texts, "\n")) })}
}

// inputs returns the properties of the resource with a name, as far as they can be told.
func (g generatedCode) inputs(name string) model.Value { return g.resources()[name] }

func parseGenerated(text string) map[string]model.Value {
	resources := map[string]model.Value{}
	var name, yamlName string
	var fields []model.Field
	level, isYAML := -1, false // level is the indentation of the properties
	for line := range strings.Lines(text + "\n.") {
		content := strings.TrimSpace(line)
		indent := len(line) - len(trimIndent(line))
		if content == "" {
			continue
		}
		if name != "" && level < 0 && content != "{" {
			level = indent
		}
		if name != "" && indent < level {
			if _, repeated := resources[name]; repeated {
				fields = nil // two types share the name
			}
			resources[name], name, fields = model.ObjectValue(fields...).With(model.Partial), "", nil
		}
		switch {
		case name != "":
			if field, ok := generatedField(content, isYAML); ok && indent == level {
				fields = append(fields, field)
			}
		case content == "resources:":
			isYAML = true
		case isYAML && content == "properties:":
			name, level = yamlName, -1
		case isYAML && indent == 2:
			yamlName = strings.TrimSuffix(content, ":")
		case isYAML && indent == 4 && strings.HasPrefix(content, "name: "):
			yamlName = strings.Trim(content[len("name: "):], `"'`)
		case !isYAML:
			name, level = declaredName(content), -1
		}
	}
	return resources
}

// declaredName returns the name in a line that opens a constructor's properties, or "".
func declaredName(line string) string {
	_, arguments, found := strings.Cut(line, "(")
	quoted, err := strconv.QuotedPrefix(strings.TrimPrefix(arguments, "ctx, "))
	if !found || err != nil || !strings.Contains(line, "= ") || strings.HasSuffix(line, ";") {
		return ""
	}
	name, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
	return name
}

// generatedField reads `cidrBlock: "x",`, `cidr_block="x",`, `CidrBlock: pulumi.String("x"),`,
// `CidrBlock = "x",` or `.cidrBlock("x")`.
func generatedField(line string, isYAML bool) (field model.Field, ok bool) {
	line = strings.TrimPrefix(line, ".")
	end := strings.IndexAny(line, ":=( ")
	if end <= 0 || !isPropertyName(line[:end]) || line[:end] == "opts" || line[:end] == "build" {
		return model.Field{}, false
	}
	text := strings.TrimLeft(line[end:], ":=( ")
	if !isYAML {
		if wrapper, inner, wrapped := strings.Cut(text, "("); wrapped && strings.HasPrefix(wrapper, "pulumi.") && !strings.Contains(wrapper, "Secret") {
			text = inner
		}
		text = strings.TrimRight(text, ",)")
	}
	return model.Field{Name: naming.Camel(strings.ToLower(line[:1]) + line[1:end]), Value: generatedValue(text, isYAML)}, true
}

func generatedValue(text string, isYAML bool) model.Value {
	unquoted, err := strconv.Unquote(text)
	switch {
	case err == nil && text[0] == '"' && !strings.Contains(text, "${"):
		return model.StringValue(unquoted)
	case strings.EqualFold(text, "true") || strings.EqualFold(text, "false"):
		return model.BoolValue(strings.EqualFold(text, "true"))
	case isNumber(text):
		return model.NumberValue(text)
	case isYAML && isPropertyName(text) && !strings.Contains(text, "${") && text != "null":
		return model.StringValue(text)
	default:
		return model.CutValue("")
	}
}
