package model

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"example.com/settle/internal/base/ascii"
)

// String renders v on one line for people: as JSON, with a word in brackets for what is not known.
// Control characters are escaped.
func (v Value) String() string {
	switch v.kind {
	case Absent:
		return "(not set)"
	case Null:
		return "null"
	case Unknown:
		return "(unknown)"
	case Secret:
		return "(secret)"
	case Cut:
		if v.text == "" {
			return "(not shown)"
		}
		return strconv.Quote(v.text) + " (cut off)"
	case String:
		return strconv.Quote(v.text)
	case Bool, Number:
		return v.text
	default:
		var out strings.Builder
		v.render(&out)
		return out.String()
	}
}

func (v Value) render(out *strings.Builder) {
	switch v.kind {
	case List:
		v.renderMembers(out, '[', ']')
	case Object:
		v.renderMembers(out, '{', '}')
	default:
		out.WriteString(v.String())
	}
}

func (v Value) renderMembers(out *strings.Builder, opening, closing byte) {
	out.WriteByte(opening)
	separator := ""
	for _, field := range v.Fields() {
		out.WriteString(separator)
		separator = ", "
		if v.kind == Object {
			out.WriteString(strconv.Quote(field.Name) + ": ")
		}
		field.Value.render(out)
	}
	if v.Has(Partial) {
		out.WriteString(separator + "...")
	}
	out.WriteByte(closing)
}

// ParseValue reads one plain JSON value.
func ParseValue(text string) (Value, error) {
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var decoded any
	if err := decoder.Decode(&decoded); err != nil {
		return Value{}, fmt.Errorf("not JSON: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Value{}, errors.New("not JSON: text follows the value")
	}
	return fromDecoded(decoded), nil
}

func fromDecoded(decoded any) Value {
	switch d := decoded.(type) {
	case bool:
		return BoolValue(d)
	case json.Number:
		return NumberValue(d.String())
	case string:
		return StringValue(d)
	case []any:
		items := make([]Value, len(d))
		for i, item := range d {
			items[i] = fromDecoded(item)
		}
		return ListValue(items...)
	case map[string]any:
		fields := make([]Field, 0, len(d))
		for name, item := range d {
			fields = append(fields, Field{name, fromDecoded(item)})
		}
		return ObjectValue(fields...)
	default:
		return NullValue()
	}
}

// JSON returns v as compact plain JSON. It reports false if v is not Known.
func (v Value) JSON() (string, bool) {
	if !v.Known() {
		return "", false
	}
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(v.plain()); err != nil {
		return "", false
	}
	return strings.TrimSuffix(out.String(), "\n"), true
}

func (v Value) plain() any {
	switch v.kind {
	case Bool, Number:
		return json.RawMessage(v.text)
	case String:
		return v.text
	case List:
		items := make([]any, len(v.Fields()))
		for i, field := range v.Fields() {
			items[i] = field.Value.plain()
		}
		return items
	case Object:
		members := make(map[string]any, len(v.Fields()))
		for _, field := range v.Fields() {
			members[field.Name] = field.Value.plain()
		}
		return members
	default:
		return nil
	}
}

func isNumber(s string) bool {
	return s != "" && (s[0] == '-' || ascii.Digit(s[0])) && ascii.Digit(s[len(s)-1]) && json.Valid([]byte(s))
}
