package values

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/text"
)

// sign is the mark in front of a line, so that colour is not the only signal.
type sign struct {
	mark string
	role text.Role
}

var (
	plain   = sign{"", text.Plain}
	kept    = sign{"  ", text.Muted}
	removed = sign{"- ", text.Removed}
	added   = sign{"+ ", text.Added}
	unsure  = sign{"? ", text.Caution} // shown alike on both sides, but not known to be the same
)

// longList is the length from which a list's order is not drawn, as it would bury what is added and removed.
const longList = 200

type writer struct {
	paras []text.Para
}

func (w *writer) line(s sign, depth int, body text.Line) {
	w.paras = append(w.paras, text.Para{Lead: s.role.Of(s.mark + strings.Repeat("  ", depth)), Body: body})
}

func (w *writer) legend(liveName, note string, o model.Origin) {
	line := text.Join(text.Removed.Of("- "+liveName), text.Added.Of("  + planned"))
	if note != "" {
		line = text.Join(line, text.Muted.Of("  ("+note+")"))
	}
	w.paras = append(w.paras, text.Para{Body: text.Join(line, origin(o))})
}

func label(name string) text.Line { return text.Property.Of(text.Shorten(name) + ": ") }

func brackets(v model.Value) (opening, closing string) {
	if v.Kind() == model.List {
		return "[", "]"
	}
	return "{", "}"
}

// whole writes all of v under one sign.
func (w *writer) whole(s sign, depth int, name text.Line, v model.Value) {
	if s != plain {
		name = s.role.Of(name.String())
	}
	switch {
	case oneLine(v):
		w.line(s, depth, text.Join(name, s.role.Of(text.Shorten(v.String()))))
	case v.Document().Kind().Nested():
		w.whole(s, depth, text.Join(name, text.Muted.Of("JSON ")), v.Document())
	case !v.Kind().Nested():
		w.line(s, depth, text.Join(name, text.Muted.Of("text")))
		w.plainLines(s, depth+1, strings.Split(v.Text(), "\n"))
	default:
		opening, closing := brackets(v)
		w.line(s, depth, text.Join(name, s.role.Of(opening)))
		for _, field := range v.Fields() {
			if v.Kind() == model.List {
				w.whole(s, depth+1, nil, field.Value)
			} else {
				w.whole(s, depth+1, label(field.Name), field.Value)
			}
		}
		w.hidden(s, depth+1, v)
		w.line(s, depth, s.role.Of(closing))
	}
}

func (w *writer) hidden(s sign, depth int, values ...model.Value) {
	if slices.ContainsFunc(values, func(v model.Value) bool { return v.Has(model.Partial) }) {
		w.line(s, depth, text.Muted.Of("… more that the input does not show"))
	}
}

// change writes how one member differs.
func (w *writer) change(depth int, name text.Line, a, b model.Value) {
	if x, y := a.Document(), b.Document(); x.Kind().Nested() && y.Kind().Nested() && !x.Equal(y) {
		name, a, b = text.Join(name, text.Muted.Of("JSON ")), x, y
	}
	switch {
	case a.Kind() == model.Absent:
		w.whole(added, depth, name, b)
	case b.Kind() == model.Absent:
		w.whole(removed, depth, name, a)
	case a.Kind().Nested() && a.Kind() == b.Kind():
		opening, closing := brackets(a)
		w.line(kept, depth, text.Join(name, text.Plain.Of(opening)))
		w.members(depth+1, a, b)
		w.line(kept, depth, text.Plain.Of(closing))
	case multiline(a, b):
		w.line(kept, depth, text.Join(name, text.Muted.Of("text")))
		w.texts(depth+1, a.Text(), b.Text())
	case !oneLine(a) || !oneLine(b):
		w.whole(removed, depth, name, a)
		w.whole(added, depth, name, b)
	case a.Kind() == b.Kind() && a.Text() == b.Text():
		w.whole(unsure, depth, name, a)
	default:
		live, planned := markValues(a, b)
		w.line(removed, depth, text.Join(text.Removed.Of(name.String()), live))
		w.line(added, depth, text.Join(text.Added.Of(name.String()), planned))
	}
}

// members writes how the members of two lists or objects differ.
func (w *writer) members(depth int, a, b model.Value) {
	switch {
	case a.Kind() != b.Kind():
		w.change(depth, nil, a, b)
	case a.Kind() == model.Object:
		w.fields(depth, a, b)
	default:
		w.elements(depth, a.Fields(), b.Fields())
	}
	w.hidden(kept, depth, a, b)
}

func (w *writer) fields(depth int, a, b model.Value) {
	var names, same []string
	for _, field := range slices.Concat(a.Fields(), b.Fields()) {
		names = append(names, field.Name)
	}
	slices.Sort(names)
	flush := func() {
		w.unchanged(depth, len(same), 1, "member", func(i int) { w.context(depth, label(same[i]), a.Field(same[i])) })
		same = nil
	}
	for _, name := range slices.Compact(names) {
		if a.Field(name).Equal(b.Field(name)) {
			same = append(same, name)
			continue
		}
		flush()
		w.change(depth, label(name), a.Field(name), b.Field(name))
	}
	flush()
}

func (w *writer) elements(depth int, a, b []model.Field) {
	spelledA, spelledB := spellings(a), spellings(b)
	if max(len(a), len(b)) >= longList && w.setDifference(depth, a, b, spelledA, spelledB) {
		return
	}
	for _, h := range compare(spelledA, spelledB) {
		same := take(&a, h.same)
		take(&b, h.same)
		w.unchanged(depth, len(same), 1, "element", func(i int) { w.context(depth, nil, same[i].Value) })
		gone, come := take(&a, h.removed), take(&b, h.added)
		if len(gone) == len(come) && (len(gone) == 1 || len(gone) > 1 && gone[0].Value.Kind().Nested()) {
			for i := range gone {
				w.change(depth, nil, gone[i].Value, come[i].Value)
			}
			continue
		}
		for _, element := range gone {
			w.whole(removed, depth, nil, element.Value)
		}
		for _, element := range come {
			w.whole(added, depth, nil, element.Value)
		}
	}
}

// setDifference writes the elements that only one list has, and reports whether there were any.
func (w *writer) setDifference(depth int, a, b []model.Field, spelledA, spelledB []string) bool {
	gone, come := missing(spelledA, spelledB), missing(spelledB, spelledA)
	if len(gone)+len(come) == 0 {
		return false
	}
	for _, i := range gone {
		w.whole(removed, depth, nil, a[i].Value)
	}
	for _, i := range come {
		w.whole(added, depth, nil, b[i].Value)
	}
	w.line(kept, depth, text.Muted.Of("… "+english.Count(len(a)-len(gone), "element")+" on both sides, their order not compared"))
	return true
}

// context writes an unchanged member on one short line.
func (w *writer) context(depth int, name text.Line, v model.Value) {
	if !v.Known() {
		w.whole(kept, depth, name, v)
		return
	}
	w.line(kept, depth, text.Muted.Of(text.Elide(name.String()+v.String(), shortValue, shortValue/2)))
}

// unchanged writes a run of count unchanged things, folding all but keep at each end.
func (w *writer) unchanged(depth, count, keep int, noun string, write func(i int)) {
	folded := count - 2*keep
	for i := 0; i < count; i++ {
		if i == keep && folded > 1 {
			w.line(kept, depth, text.Muted.Of("… "+english.Count(folded, "unchanged "+noun)))
			i += folded
		}
		write(i)
	}
}

func spellings(elements []model.Field) []string {
	spelled := make([]string, len(elements))
	for i, element := range elements {
		spelled[i] = element.Value.String()
	}
	return spelled
}

// summary counts what two lists differ in, or returns otherwise.
func summary(a, b model.Value, otherwise string) string {
	if a.Kind() != model.List || b.Kind() != model.List || !a.Known() || !b.Known() || a.Equal(b) {
		return otherwise
	}
	spelledA, spelledB := spellings(a.Fields()), spellings(b.Fields())
	gone, come := len(missing(spelledA, spelledB)), len(missing(spelledB, spelledA))
	if gone+come == 0 {
		return "the same elements in another order"
	}
	return fmt.Sprintf("%d removed, %d added", gone, come)
}
