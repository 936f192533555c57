package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/go-faster/jx"
)

// maxDepth limits the nesting of a value and the length of a path. A tag counts as a level.
const maxDepth = 4000

const brokenJSON = "it is cut off, or is not valid JSON"

var errStop = errors.New("stopped at the first problem")

// fileReader decodes JSON and remembers the first problem, with the way to it. After a problem its
// methods return zero values, and open objects and lists unwind.
type fileReader struct {
	*jx.Decoder
	words   map[string]string
	problem string
	trail   []string // innermost first
}

func (r *fileReader) fail(problem string) {
	if r.problem == "" {
		r.problem = problem
	}
}

func (r *fileReader) check(err error) {
	if err != nil {
		r.fail(brokenJSON)
	}
}

func (r *fileReader) unknownField() { r.fail("there is no such field") }

func (r *fileReader) err() error {
	if r.problem == "" {
		return nil
	}
	if len(r.trail) == 0 {
		return errors.New(r.problem)
	}
	slices.Reverse(r.trail)
	return fmt.Errorf("at %.120s: %s", strings.Join(r.trail, ""), r.problem)
}

func (r *fileReader) expect(want jx.Type) bool {
	switch got := r.Next(); got {
	case want:
	case jx.Invalid:
		r.fail(brokenJSON)
	default:
		r.fail(fmt.Sprintf("found a JSON %s in place of a JSON %s", got, want))
	}
	return r.problem == ""
}

// object calls field at the value of each key.
func (r *fileReader) object(field func(key []byte)) {
	if !r.expect(jx.Object) {
		return
	}
	r.check(r.ObjBytes(func(_ *jx.Decoder, key []byte) error {
		if field(key); r.problem == "" {
			return nil
		}
		r.trail = append(r.trail, "."+string(key))
		return errStop
	}))
}

func readList[T any](r *fileReader, read func() T) (items []T) {
	if !r.expect(jx.Array) {
		return nil
	}
	r.check(r.Arr(func(*jx.Decoder) error {
		if items = append(items, read()); r.problem == "" {
			return nil
		}
		r.trail = append(r.trail, "["+strconv.Itoa(len(items)-1)+"]")
		return errStop
	}))
	return items
}

func (r *fileReader) bytes() []byte {
	if !r.expect(jx.String) {
		return nil
	}
	text, err := r.StrBytes()
	r.check(err)
	return text
}

func (r *fileReader) text() string { return string(r.bytes()) }

// word is text for strings that recur, of which it keeps one copy.
func (r *fileReader) word() string {
	text := r.bytes()
	word, seen := r.words[string(text)]
	if !seen {
		word = string(text)
		r.words[word] = word
	}
	return word
}

func (r *fileReader) flag() bool {
	if !r.expect(jx.Bool) {
		return false
	}
	set, err := r.Bool()
	r.check(err)
	return set
}

func (r *fileReader) literal() string {
	if !r.expect(jx.Number) {
		return ""
	}
	raw, err := r.Raw()
	r.check(err)
	return strings.TrimSpace(string(raw))
}

func (r *fileReader) number() int {
	n, err := strconv.ParseUint(r.literal(), 10, 31)
	if err != nil {
		r.fail("it is not a whole number from 0 to 2147483647")
	}
	return int(n)
}

func (r *fileReader) time() time.Time {
	at, err := time.Parse(time.RFC3339, r.text())
	if at = at.UTC(); err != nil || at.Year() < 1 || at.Year() > 9999 {
		r.fail("it is not a time such as 2026-01-31T09:30:00Z")
	}
	return at
}

// value reads what Value.AppendTagged writes.
func (r *fileReader) value(depth int) Value {
	if depth > maxDepth {
		r.fail("the value is nested too deeply")
		return Value{}
	}
	switch r.Next() {
	case jx.Null:
		r.check(r.Null())
		return NullValue()
	case jx.Bool:
		return BoolValue(r.flag())
	case jx.Number:
		return NumberValue(r.literal())
	case jx.String:
		return StringValue(r.text())
	case jx.Array:
		return composite(List, readList(r, func() Field { return Field{Value: r.value(depth + 1)} }))
	default:
		return r.objectValue(depth)
	}
}

func (r *fileReader) objectValue(depth int) Value {
	var fields []Field
	var tagged []Value
	r.object(func(key []byte) {
		name, marked := strings.CutPrefix(string(key), "$")
		if marked && !strings.HasPrefix(name, "$") {
			tagged = append(tagged, r.tagged("$"+name, depth+1))
		} else {
			fields = append(fields, Field{name, r.value(depth + 1)})
		}
	})
	if len(tagged) == 0 {
		return ObjectValue(fields...)
	}
	if len(tagged)+len(fields) > 1 {
		r.fail("a tag is not the only key of its object")
	}
	return tagged[0]
}

func (r *fileReader) tagged(tag string, depth int) Value {
	if tag == tagCut {
		return CutValue(r.text())
	}
	if kind, found := bareTags[tag]; found {
		if !r.flag() {
			r.fail("this tag takes true")
		}
		return Value{kind: kind}
	}
	for _, t := range traitTags {
		if t.tag == tag {
			v := r.value(depth)
			if v.kind != List && v.kind != Object {
				r.fail("this tag takes a list or an object")
			}
			return v.With(t.trait)
		}
	}
	r.fail("there is no such tag")
	return Value{}
}

var bareTags = map[string]Kind{tagAbsent: Absent, tagUnknown: Unknown, tagSecret: Secret}
