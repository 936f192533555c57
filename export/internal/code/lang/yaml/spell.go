package yaml

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/model"
)

// style is how a file lays out block collections.
type style struct {
	unit int // the width of one level of indentation
	// flushLists says that dashes stand under their key, not indented from it.
	flushLists bool
	// program says that it is a Pulumi program, in which dollar signs are escaped.
	program bool
	// expressions has those of the map whose copy is being written.
	expressions map[copied]*syntax.Node
}

var defaultStyle = style{unit: 2, program: true}

// Block writes a value in block style, as the text of a Pulumi program.
func Block(v model.Value) string { return defaultStyle.value(v, 0) }

// findStyle goes by the first nested mapping and the first nested list.
func findStyle(root *yaml.Node) style {
	found, sawList := style{}, false
	walk(root, func(node *yaml.Node) {
		for i := 0; node.Kind == yaml.MappingNode && i+1 < len(node.Content); i += 2 {
			key, value := node.Content[i], node.Content[i+1]
			switch nested := value.Style&yaml.FlowStyle == 0 && value.Line > key.Line; {
			case nested && value.Kind == yaml.MappingNode && found.unit == 0:
				found.unit = value.Column - key.Column
			case nested && value.Kind == yaml.SequenceNode && !sawList:
				found.flushLists, sawList = value.Column == key.Column, true
			}
		}
	})
	found.unit = max(found.unit, defaultStyle.unit)
	return found
}

func walk(node *yaml.Node, visit func(*yaml.Node)) {
	visit(node)
	for _, child := range node.Content {
		walk(child, visit)
	}
}

func spaces(count int) string { return strings.Repeat(" ", count) }

// isBare reports whether a string reads back as itself without quotes, in YAML 1.1 too.
func isBare(text string, flow bool) bool {
	allowed := "_-./ :@+=*$()"
	if !flow {
		allowed += `,[]{}"'`
	}
	for i, r := range text {
		if !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '/' && r != '_' && (i == 0 || !strings.ContainsRune(allowed, r)) {
			return false
		}
	}
	if text == "" || strings.Contains(text+" ", ": ") || strings.HasSuffix(text, " ") || flow && strings.Contains(text, ":") {
		return false
	}
	sexagesimal := strings.Contains(text, ":") && strings.Trim(text, "0123456789:._") == ""
	oldBool := slices.Contains([]string{"y", "n", "yes", "no", "on", "off"}, strings.ToLower(text))
	return !sexagesimal && !oldBool && (&yaml.Node{Kind: yaml.ScalarNode, Value: text}).ShortTag() == "!!str"
}

func isPrintable(text, also string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) && !strings.ContainsRune(also, r) })
}

// spellString writes a string on one line. Go's escapes are all YAML's too.
func (s style) spellString(text string, flow bool, like yaml.Style) string {
	text = s.escape(text)
	switch {
	case like&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle) == 0 && isBare(text, flow):
		return text
	case isPrintable(text, "") && like&yaml.DoubleQuotedStyle == 0 && (like&yaml.SingleQuotedStyle != 0 || strings.Contains(text, `"`)):
		return "'" + strings.ReplaceAll(text, "'", "''") + "'"
	default:
		return strconv.Quote(text)
	}
}

// inline writes a value on one line. Flow says that it goes between brackets.
func (s style) inline(v model.Value, flow bool, like yaml.Style) string {
	var members []string
	for _, field := range v.Fields() {
		text, kept := s.expression(field, true)
		if !kept {
			text = s.inline(field.Value, true, 0)
		}
		if v.Kind() == model.Object {
			text = s.spellString(field.Name, true, 0) + ": " + text
		}
		members = append(members, text)
	}
	switch v.Kind() {
	case model.List:
		return "[" + strings.Join(members, ", ") + "]"
	case model.Object:
		return "{" + strings.Join(members, ", ") + "}"
	case model.String:
		return s.spellString(v.Text(), flow, like)
	case model.Bool, model.Number:
		return v.Text()
	default:
		return "null"
	}
}

// literalBlock writes a string as a block scalar, if one can carry it without depending on the
// lines that follow.
func (s style) literalBlock(text string, indent int) (header, lines string, ok bool) {
	content, ended := strings.CutSuffix(s.escape(text), "\n")
	if content == "" || isSpace(content[0]) || isSpace(content[len(content)-1]) || !isPrintable(content, "\n\t") {
		return "", "", false
	}
	if header = "|-"; ended {
		header = "|"
	}
	var out strings.Builder
	for line := range strings.SplitSeq(content, "\n") {
		out.WriteString("\n")
		if line != "" {
			out.WriteString(spaces(indent) + line)
		}
	}
	return header, out.String(), true
}

// entry writes a key and its value in block style, for a key at the given column.
func (s style) entry(field model.Field, indent int) string {
	key, v := s.spellString(field.Name, false, 0)+":", field.Value
	switch text, kept := s.expression(field, false); {
	case kept:
		return key + " " + text
	case len(v.Fields()) == 0:
		return key + " " + s.value(v, indent+s.unit)
	case v.Kind() == model.Object || !s.flushLists:
		indent += s.unit
	}
	return key + "\n" + spaces(indent) + s.value(v, indent)
}

func (s style) item(v model.Value, indent int) string { return "- " + s.value(v, indent+len("- ")) }

// value writes in block style, from the given column on.
func (s style) value(v model.Value, indent int) string {
	if strings.Contains(v.Text(), "\n") {
		if header, lines, ok := s.literalBlock(v.Text(), indent); ok {
			return header + lines
		}
	}
	if len(v.Fields()) == 0 {
		return s.inline(v, false, 0)
	}
	var members []string
	for _, field := range v.Fields() {
		if v.Kind() == model.Object {
			members = append(members, s.entry(field, indent))
		} else {
			members = append(members, s.item(field.Value, indent))
		}
	}
	return strings.Join(members, "\n"+spaces(indent))
}

// tidy leaves the placeholders out of the objects in a value.
func tidy(v model.Value) model.Value {
	return syntax.WithoutPlaceholders(v).TransformValues(tidy)
}

// callsFunction reports whether Pulumi would take a key in the value for a built-in function.
func callsFunction(v model.Value) bool {
	return slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return isFunction(f.Name) || callsFunction(f.Value) })
}
