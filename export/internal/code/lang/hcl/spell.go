package hcl

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// maxInline is the length up to which a list of scalars stays on one line.
const maxInline = 80

// speller writes values as the formatter would. A text's first line is not indented.
type speller struct {
	unit string // one level of indentation
	// inLifecycle says that what is written is for an Ignore edit, and so no value of the user's.
	inLifecycle bool
	// formOf says how to write a member of a block.
	formOf func(name string, value, old model.Value) (form, error)
}

// IsFormatted reports whether a file is laid out as the engines' `fmt` leaves it.
func IsFormatted(file []byte) bool {
	file = bytes.TrimPrefix(file, []byte(source.BOM))
	return bytes.Equal(hclwrite.Format(file), file)
}

func quote(text string) string { return string(hclwrite.TokensForValue(cty.StringVal(text)).Bytes()) }

// isName reports whether text can stand unquoted. It is stricter than the parser, which accepts a
// leading byte order mark.
func isName(text string) bool {
	for i, r := range text {
		if letter := r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'; !letter && (i == 0 || r != '-' && (r < '0' || r > '9')) {
			return false
		}
	}
	return text != ""
}

func spellKey(name string) string {
	if isName(name) && !slices.Contains([]string{"for", "null", "true", "false"}, name) {
		return name
	}
	return quote(name)
}

func inline(v model.Value) string {
	var members []string
	for _, field := range v.Fields() {
		if v.Kind() == model.Object {
			members = append(members, spellKey(field.Name)+" = "+inline(field.Value))
		} else {
			members = append(members, inline(field.Value))
		}
	}
	switch {
	case v.Kind() == model.List:
		return "[" + strings.Join(members, ", ") + "]"
	case v.Kind() == model.Object && len(members) == 0:
		return "{}"
	case v.Kind() == model.Object:
		return "{ " + strings.Join(members, ", ") + " }"
	case v.Kind() == model.String:
		return quote(v.Text())
	case v.Kind() == model.Bool || v.Kind() == model.Number:
		return v.Text()
	default:
		return "null"
	}
}

func (s speller) value(v model.Value, indent string) string {
	inner := indent + s.unit
	switch {
	case len(v.Fields()) == 0:
		return inline(v)
	case v.Kind() == model.Object:
		var pairs []pair
		for _, field := range v.Fields() {
			pairs = append(pairs, pair{spellKey(field.Name), s.value(field.Value, inner)})
		}
		return "{\n" + aligned(pairs, inner, 0) + indent + "}"
	case !holdsObjects(v) && len(inline(v)) <= maxInline:
		return inline(v)
	}
	var out strings.Builder
	for _, field := range v.Fields() {
		out.WriteString(inner + s.value(field.Value, inner) + ",\n")
	}
	return "[\n" + out.String() + indent + "]"
}

func holdsObjects(v model.Value) bool {
	return slices.ContainsFunc(v.Fields(), func(f model.Field) bool { return f.Value.Kind() == model.Object })
}

// pair is the two sides of an equals sign.
type pair struct{ key, value string }

func (p pair) oneLine() bool { return !strings.Contains(p.value, "\n") }

func (p pair) padded(width int) string {
	if !p.oneLine() {
		width = 0
	}
	return p.key + strings.Repeat(" ", max(0, width-utf8.RuneCountInString(p.key))) + " = " + p.value
}

// aligned writes lines whose equals signs line up in each run of one-line values. The first run is
// at least as wide as width.
func aligned(pairs []pair, indent string, width int) string {
	var out strings.Builder
	for len(pairs) > 0 {
		run := 0
		for ; run < len(pairs) && pairs[run].oneLine(); run++ {
			width = max(width, utf8.RuneCountInString(pairs[run].key))
		}
		run = max(run, 1)
		for _, p := range pairs[:run] {
			out.WriteString(indent + p.padded(width) + "\n")
		}
		pairs, width = pairs[run:], 0
	}
	return out.String()
}

// members spells additions to a block's body, as arguments and as nested blocks.
func (s speller) members(additions []syntax.Addition, indent string) (arguments []pair, nested []string, err error) {
	for _, add := range additions {
		if add.For != nil {
			s.inLifecycle = add.For.Op == edit.Ignore
		}
		if !isName(add.Name) || add.Name == "dynamic" {
			return nil, nil, edit.Refuse("%q is not the name of an argument.", add.Name)
		}
		how, err := s.formOf(add.Name, append(add.Cases, syntax.Case{Written: add.Written})[0].Value, add.Old)
		if err != nil {
			return nil, nil, err
		}
		if how == asArgument {
			arguments = append(arguments, pair{add.Name, s.argument(add, indent)})
			continue
		}
		if len(add.Cases) > 0 {
			return nil, nil, edit.Refuse("A new %s block would be in the other instances too.", add.Name)
		}
		contents := add.Value.Fields()
		if add.Value.Kind() == model.Object {
			contents = []model.Field{{Value: add.Value}}
		}
		for _, content := range contents {
			text, err := s.block(add.Name, content.Value, indent)
			if err != nil {
				return nil, nil, err
			}
			nested = append(nested, text)
		}
	}
	return arguments, nested, nil
}

func (s speller) argument(add syntax.Addition, indent string) string {
	switch {
	case len(add.Cases) > 0:
		if text, ok := asComparison(add.Cases, add.Value); ok {
			return text
		}
		return choice(add.Cases, inline(add.Value))
	case add.Like != nil:
		return add.Like.File.Text(add.Like.Start, add.Like.End)
	case add.Name != ignoreChanges || !s.inLifecycle:
		return s.value(add.Value, indent)
	}
	var entries []string
	for _, field := range add.Value.Fields() {
		entries = append(entries, field.Value.Text())
	}
	return s.references(entries, indent)
}

// references writes a list of entries that are code already.
func (s speller) references(entries []string, indent string) string {
	if text := "[" + strings.Join(entries, ", ") + "]"; len(text) <= maxInline {
		return text
	}
	return "[\n" + indent + s.unit + strings.Join(entries, ",\n"+indent+s.unit) + ",\n" + indent + "]"
}

func (s speller) block(name string, content model.Value, indent string) (string, error) {
	if content.Kind() != model.Object && content.Kind() != model.Null {
		return "", edit.Refuse("%s is written as blocks, and the value is none.", name)
	}
	inner := indent + s.unit
	s.inLifecycle = s.inLifecycle && name == "lifecycle"
	arguments, nested, err := s.members(new(syntax.Node).Append(syntax.WithoutPlaceholders(content).Fields()...).Add, inner)
	return enclose(name, joinBody(arguments, nested, inner), indent), err
}

func joinBody(arguments []pair, nested []string, indent string) string {
	var out strings.Builder
	out.WriteString(aligned(arguments, indent, 0))
	for _, block := range nested {
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		out.WriteString(indent + block + "\n")
	}
	return out.String()
}

func enclose(header, lines, indent string) string {
	if lines == "" {
		return header + " {}"
	}
	return header + " {\n" + lines + indent + "}"
}

func (c *code) speller() speller {
	return speller{unit: c.file.Indent(), formOf: func(name string, value, old model.Value) (form, error) {
		if c.id.kind != "resource" && c.id.kind != "data" && c.id.kind != "provider" {
			return asArgument, nil
		}
		how := evidentForm(name, value, old)
		if how == unknownForm && c.module != nil {
			if c.module.forms == nil {
				c.module.forms = c.module.findForms()
			}
			how = c.module.forms[memberID{c.id.first, name}]
		}
		if how == unknownForm {
			return how, edit.Refuse("Neither the diff nor the code says whether %s is written as a block or with an equals sign.", name)
		}
		return how, nil
	}}
}
