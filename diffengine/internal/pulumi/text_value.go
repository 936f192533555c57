package pulumi

import (
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// view is one side of a body, and what is known of the place in it that is being decoded.
type view struct {
	*body
	without byte // the mark of members that this side lacks
	// whole is set where the printer shows unchanged members. It hides them only on the way down to
	// the paths of a detailed diff, so one unchanged member shows that all below its parent are there.
	whole     bool
	documents int // how many documents this is inside
}

// children yields the indexes of the members from start up to end, without their descendants.
func (b *body) children(start, end int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := start; i < end && yield(i); i = b.members[i].end {
		}
	}
}

func (b *body) showsUnchanged(start, end int) bool {
	for i := range b.children(start, end) {
		if b.members[i].mark == unchanged {
			return true
		}
	}
	return false
}

func (b *body) views() (live, planned view) {
	whole := b.showsUnchanged(0, len(b.members))
	return view{body: b, without: added, whole: whole}, view{body: b, without: removed, whole: whole}
}

// changes returns the marked top-level members by name.
func (b *body) changes() []diff.Change {
	var marked []int
	for i := range b.children(0, len(b.members)) {
		if m := &b.members[i]; m.mark != unchanged && !isBookkeeping(m.key) {
			marked = append(marked, i)
		}
	}
	slices.SortStableFunc(marked, func(i, j int) int { return strings.Compare(b.members[i].key, b.members[j].key) })
	live, planned := b.views()
	changes := make([]diff.Change, 0, len(marked))
	for _, i := range marked {
		m := &b.members[i]
		if len(changes) == 0 || changes[len(changes)-1].Name != m.key {
			changes = append(changes, diff.Change{Name: m.key})
		}
		// What is hidden in one part stays cut, whatever is shown of another.
		change := &changes[len(changes)-1]
		if m.mark != added && change.Live.Kind() != model.Cut {
			change.Live = live.value(i)
		}
		if m.mark != removed && change.Planned.Kind() != model.Cut {
			change.Planned = planned.value(i)
		}
	}
	for i := range changes {
		if changes[i].Planned.Kind() == model.Absent {
			changes[i].Origin = model.OriginProvider
		}
	}
	return changes
}

// unchangedNames returns the first few top-level members that have no mark and are not secret.
func (b *body) unchangedNames() (names []string) {
	const most = 5
	for i := range b.children(0, len(b.members)) {
		if m := &b.members[i]; m.mark == unchanged && m.text != masked && !isBookkeeping(m.key) {
			if len(names) == most {
				return append(names, "and more")
			}
			names = append(names, m.key)
		}
	}
	return names
}

// fields returns this side's top-level members, changed or not.
func (v view) fields() (fields []model.Field) {
	for i := range v.children(0, len(v.members)) {
		if m := &v.members[i]; m.mark != v.without && !isBookkeeping(m.key) {
			fields = append(fields, model.Field{Name: m.key, Value: v.value(i)})
		}
	}
	return fields
}

func (v view) value(at int) model.Value {
	switch m := &v.members[at]; {
	case m.shape == scalar:
		return scalarValue(m.text)
	case m.shape == opaque:
		return model.CutValue(m.text)
	case m.shape == lineDiff:
		var lines []string
		for _, line := range v.members[at+1 : m.end] {
			if line.mark != v.without {
				lines = append(lines, line.text)
			}
		}
		return model.CutValue(strings.Join(lines, "\n"))
	case m.text != "":
		return v.document(at)
	default:
		return v.container(at)
	}
}

func (v view) container(at int) model.Value {
	m := &v.members[at]
	if m.mark != updated {
		v.whole, v.without = true, 0
	}
	v.whole = v.whole || v.showsUnchanged(at+1, m.end)
	partial := !v.whole || m.damaged
	var fields []model.Field
	for i := range v.children(at+1, m.end) {
		child := &v.members[i]
		if child.mark == v.without || isBookkeeping(child.key) {
			continue
		}
		value := v.value(i)
		// Cut values never compare equal, so one that is unchanged would pass for a difference.
		if m.mark == updated && child.mark == unchanged && v.documents == 0 && value.Contains(model.Cut) {
			partial = true
			continue
		}
		fields = append(fields, model.Field{Name: child.key, Value: value})
	}
	var value model.Value
	if m.shape == list {
		items := make([]model.Value, len(fields))
		for i, field := range fields {
			items[i] = field.Value
		}
		value = model.ListValue(items...)
	} else {
		value = model.ObjectValue(fields...)
	}
	if partial {
		return value.With(model.Partial)
	}
	return value
}

// document returns the string that the printer shows as structure. The spelling of YAML is lost
// in that, so such a string is never whole.
func (v view) document(at int) model.Value {
	const deepest = 4 // each document inside another doubles the backslashes
	if v.documents++; v.documents > deepest {
		return model.CutValue("")
	}
	m := &v.members[at]
	v.whole = v.whole || slices.ContainsFunc(v.members[at+1:m.end], func(m member) bool { return m.mark == unchanged })
	structure := v.container(at)
	isJSON := strings.HasSuffix(m.text, "json")
	if v.without == added {
		isJSON = strings.HasPrefix(m.text, "json")
	}
	if text, known := structure.JSON(); known && isJSON {
		return model.StringValue(text)
	}
	return model.CutValue(diff.ShownJSON(structure, "..."))
}

// scalarValue decodes what scalarLength accepts.
func scalarValue(text string) model.Value {
	switch {
	case text[0] == '"':
		return stringValue(text)
	case text == "true" || text == "false":
		return model.BoolValue(text == "true")
	case text == "<null>":
		return model.NullValue()
	case text == masked:
		return model.SecretValue("")
	case strings.HasPrefix(text, `b"`):
		return model.CutValue(text)
	case !isNumber(text):
		return model.UnknownValue()
	}
	if number := model.NumberValue(text); number.Kind() == model.Number {
		return number
	}
	return model.CutValue(text)
}

func stringValue(quoted string) model.Value {
	text, err := strconv.Unquote(quoted)
	if err != nil || !utf8.ValidString(quoted) {
		return model.CutValue(quoted[1 : len(quoted)-1])
	}
	if shown, cut := cutStart(text); cut {
		return model.CutValue(shown)
	}
	// Two spellings of one document are printed quoted twice.
	if strings.HasPrefix(text, `"`) {
		if inner, err := strconv.Unquote(text); err == nil && isDocument(inner) {
			text = inner
		}
	}
	if text == masked { // the engine puts the mask into strings that hold a secret setting
		return model.SecretValue("")
	}
	if strings.Contains(text, masked) || isBytes(text) {
		return model.CutValue(text)
	}
	return model.StringValue(text)
}

func isDocument(text string) bool {
	raw, ok := jsonscan.Parse(text)
	return ok && (raw.IsObject() || raw.IsArray()) || strings.Contains(text, "\n")
}

// cutStart returns the start of a string that the printer has shortened. It keeps three lines of
// 150 bytes each, and puts three dots where it leaves something out.
func cutStart(text string) (shown string, cut bool) {
	const keptLines, keptBytes, dots = 3, 150, "..."
	if !strings.Contains(text, dots) {
		return "", false
	}
	offset, count := 0, 0
	for line := range strings.SplitSeq(text, "\n") {
		if count++; strings.HasSuffix(line, dots) && (len(line) >= keptBytes+len(dots) || line == dots && count == keptLines+1) {
			return strings.ToValidUTF8(text[:offset+len(line)-len(dots)], ""), true
		}
		offset += len(line) + 1
	}
	return "", false
}
