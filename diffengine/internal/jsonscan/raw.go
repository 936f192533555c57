package jsonscan

import (
	"encoding/json"
	"iter"
	"strconv"
	"strings"

	"github.com/go-faster/jx"

	"example.com/settle/model"
)

// Raw is the text of one well-formed JSON value, or "" for a value that is absent. Get one from a
// Scanner or from Parse. Its methods never fail: asked for another type than it holds, they give
// nothing. Their results share its memory.
type Raw string

// Parse checks that text is one JSON value within the nesting limit.
func Parse(text string) (Raw, bool) {
	raw := Raw(strings.Trim(text, " \t\r\n"))
	if !jx.Valid([]byte(raw)) || raw.deeperThan(MaxDepth) {
		return "", false
	}
	return raw, true
}

// IsObject reports whether r is an object.
func (r Raw) IsObject() bool { return r != "" && r[0] == '{' }

// IsArray reports whether r is an array.
func (r Raw) IsArray() bool { return r != "" && r[0] == '[' }

// IsString reports whether r is a string.
func (r Raw) IsString() bool { return r != "" && r[0] == '"' }

// Unset reports whether r is absent or null.
func (r Raw) Unset() bool { return r == "" || r == "null" }

// True reports whether r is true.
func (r Raw) True() bool { return r == "true" }

// Int returns a whole number, or 0.
func (r Raw) Int() int {
	n, _ := strconv.Atoi(string(r))
	return n
}

// Text returns a string's content, or "".
func (r Raw) Text() string {
	if !r.IsString() {
		return ""
	}
	if strings.IndexByte(string(r), '\\') < 0 {
		return string(r[1 : len(r)-1])
	}
	if text, err := jx.DecodeStr(string(r)).Str(); err == nil {
		return text
	}
	var text string // half a surrogate pair, which the standard decoder replaces
	_ = json.Unmarshal([]byte(r), &text)
	return text
}

// Texts returns the content of each string of an array.
func (r Raw) Texts() []string {
	var texts []string
	for _, item := range r.Items() {
		if item.IsString() {
			texts = append(texts, item.Text())
		}
	}
	return texts
}

// Get returns the member that the keys lead to through nested objects, or "". Each call reads r
// from its start, so range over Members to get several.
func (r Raw) Get(keys ...string) Raw {
	for _, key := range keys {
		var found Raw
		for name, value := range r.Members() {
			if name == key {
				found = value
				break
			}
		}
		r = found
	}
	return r
}

// Members yields an object's members in the order written.
func (r Raw) Members() iter.Seq2[string, Raw] {
	return func(yield func(string, Raw) bool) {
		if !r.IsObject() {
			return
		}
		for i := r.gap(1); r[i] != '}'; {
			keyEnd := r.stringEnd(i)
			start := r.gap(keyEnd)
			end := r.end(start)
			if !yield(r[i:keyEnd].Text(), r[start:end]) {
				return
			}
			i = r.gap(end)
		}
	}
}

// Items yields an array's items with their indexes.
func (r Raw) Items() iter.Seq2[int, Raw] {
	return func(yield func(int, Raw) bool) {
		if !r.IsArray() {
			return
		}
		for i, n := r.gap(1), 0; r[i] != ']'; n++ {
			end := r.end(i)
			if !yield(n, r[i:end]) {
				return
			}
			i = r.gap(end)
		}
	}
}

// Value decodes r.
func (r Raw) Value() model.Value {
	if r == "" {
		return model.Value{}
	}
	value, _ := r.decode(0)
	return value
}

func (r Raw) decode(start int) (value model.Value, end int) {
	switch r[start] {
	case '{':
		var fields []model.Field
		for end = r.gap(start + 1); r[end] != '}'; end = r.gap(end) {
			keyEnd := r.stringEnd(end)
			name := r[end:keyEnd].Text()
			value, end = r.decode(r.gap(keyEnd))
			fields = append(fields, model.Field{Name: name, Value: value})
		}
		return model.ObjectValue(fields...), end + 1
	case '[':
		items := make([]model.Value, 0, 4)
		for end = r.gap(start + 1); r[end] != ']'; end = r.gap(end) {
			value, end = r.decode(end)
			items = append(items, value)
		}
		return model.ListValue(items...), end + 1
	}
	end = r.end(start)
	switch scalar := r[start:end]; scalar[0] {
	case '"':
		return model.StringValue(scalar.Text()), end
	case 'n':
		return model.NullValue(), end
	case 't', 'f':
		return model.BoolValue(scalar.True()), end
	default:
		return model.NumberValue(string(scalar)), end
	}
}

// gap returns the index after the spaces, commas and colons at i.
func (r Raw) gap(i int) int {
	for r[i] <= ' ' || r[i] == ',' || r[i] == ':' {
		i++
	}
	return i
}

// end returns the index after the value that starts at i.
func (r Raw) end(i int) int {
	switch r[i] {
	case '"':
		return r.stringEnd(i)
	case '{', '[':
		end, _ := r.containerEnd(i)
		return end
	}
	for i < len(r) && r[i] > ' ' && r[i] != ',' && r[i] != '}' && r[i] != ']' {
		i++
	}
	return i
}

func (r Raw) stringEnd(start int) int {
	for i := start + 1; ; i++ {
		i += strings.IndexByte(string(r[i:]), '"')
		escapes := 0
		for r[i-1-escapes] == '\\' {
			escapes++
		}
		if escapes%2 == 0 {
			return i + 1
		}
	}
}

func (r Raw) containerEnd(i int) (end, deepest int) {
	for depth := 0; ; {
		switch r[i] {
		case '"':
			i = r.stringEnd(i)
			continue
		case '{', '[':
			depth++
			deepest = max(deepest, depth)
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1, deepest
			}
		}
		i++
	}
}

func (r Raw) deeperThan(limit int) bool {
	if len(r) < 2*limit || r.IsString() || strings.Count(string(r), "{")+strings.Count(string(r), "[") <= limit {
		return false
	}
	_, deepest := r.containerEnd(0)
	return deepest > limit
}
