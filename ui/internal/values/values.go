// Package values shows a value, or how two differ: by words in a string, by lines in a text, and
// by members in a list, an object or a JSON document.
package values

import (
	"strings"

	"example.com/settle/model"
	"example.com/settle/ui/internal/text"
)

// shortValue is the length up to which a list or object is easier to read on one line.
const shortValue = 48

// Diff shows a property's live value against its planned one. liveName is what to call the former.
func Diff(p model.Property, liveName string) []text.Para {
	live, planned := p.Live, p.Planned
	w := &writer{}
	switch liveDocument, plannedDocument := live.Document(), planned.Document(); {
	case live.Kind() == model.Absent && planned.Kind() == model.Absent:
		return []text.Para{{Body: text.Muted.Of("The input shows no value on either side.")}}
	case liveDocument.Kind().Nested() && plannedDocument.Kind().Nested() && !liveDocument.Equal(plannedDocument):
		w.legend(liveName, summary(liveDocument, plannedDocument, "JSON"), p.Origin)
		w.members(0, liveDocument, plannedDocument)
	case liveDocument.Kind().Nested() && plannedDocument.Kind().Nested():
		w.legend(liveName, "the same JSON, spelled another way", p.Origin)
		w.texts(0, live.Text(), planned.Text())
	case live.Kind().Nested() && live.Kind() == planned.Kind():
		w.legend(liveName, summary(live, planned, ""), p.Origin)
		w.members(0, live, planned)
	case multiline(live, planned):
		w.legend(liveName, "", p.Origin)
		w.texts(0, live.Text(), planned.Text())
	default:
		return sideBySide(p, liveName)
	}
	return w.paras
}

// Members shows the members of a conflicting pair, on a line each where their values are short.
func Members(members []model.Property, liveName string) []text.Para {
	var paras []text.Para
	nameWidth := 0
	for _, p := range members {
		nameWidth = max(nameWidth, min(text.Plain.Of(p.Path.String()).Width(), shortValue/2))
	}
	for _, p := range members {
		name := text.Property.Of(p.Path.String())
		if !oneLine(p.Live) || !oneLine(p.Planned) {
			paras = append(paras, text.Para{Body: name})
			for _, para := range Diff(p, liveName) {
				paras = append(paras, text.Para{Lead: text.Join(text.Space(2), para.Lead), Body: para.Body})
			}
			continue
		}
		paras = append(paras, text.Para{Lead: name.Fit(max(nameWidth, name.Width()) + 2), Body: brief(p, liveName)})
	}
	return paras
}

func brief(p model.Property, liveName string) text.Line {
	switch {
	case p.Live.Equal(p.Planned):
		return text.Join(text.Plain.Of(text.Shorten(p.Live.String())), text.Muted.Of("  "+liveName+" and planned"))
	case p.Live.Kind() == model.Absent:
		return text.Join(text.Muted.Of("planned "), text.Added.Of(text.Shorten(p.Planned.String())))
	default:
		live, planned := markValues(p.Live, p.Planned)
		return text.Join(text.Muted.Of(liveName+" "), live, text.Muted.Of("  planned "), planned)
	}
}

// Show lays out a resource's inputs or outputs in full.
func Show(v model.Value) []text.Para {
	w := &writer{}
	if v.Kind() != model.Object && !v.Unset() {
		w.whole(plain, 0, nil, v)
		return w.paras
	}
	for _, field := range v.Fields() {
		w.whole(plain, 0, label(field.Name), field.Value)
	}
	return w.paras
}

func sideBySide(p model.Property, liveName string) []text.Para {
	const leadWidth = len("planned  ")
	liveLead, plannedLead := text.Muted.Of(liveName).Fit(leadWidth), text.Muted.Of("planned").Fit(leadWidth)
	var paras []text.Para
	if oneLine(p.Live) && oneLine(p.Planned) {
		live, planned := markValues(p.Live, p.Planned)
		paras = []text.Para{{Lead: liveLead, Body: live}, {Lead: plannedLead, Body: planned}}
	} else {
		paras = append(under(liveLead, text.Removed, p.Live), under(plannedLead, text.Added, p.Planned)...)
	}
	last := &paras[len(paras)-1]
	last.Body = text.Join(last.Body, origin(p.Origin))
	return paras
}

// under lays out a whole value beside a lead.
func under(lead text.Line, role text.Role, v model.Value) []text.Para {
	w := &writer{}
	w.whole(sign{role: role}, 0, nil, v)
	indent := text.Space(lead.Width())
	for i := range w.paras {
		w.paras[i].Lead, lead = text.Join(lead, w.paras[i].Lead), indent
	}
	return w.paras
}

func origin(o model.Origin) text.Line {
	switch o {
	case model.OriginProgram:
		return text.Muted.Of("  set by the program")
	case model.OriginProvider:
		return text.Muted.Of("  the program leaves it out")
	default:
		return nil
	}
}

func markValues(a, b model.Value) (live, planned text.Line) {
	if a.Kind() == model.String && b.Kind() == model.String && shareAWord(a.Text(), b.Text()) {
		return markWords(a.String(), b.String())
	}
	return text.Removed.Of(text.Shorten(a.String())), text.Added.Of(text.Shorten(b.String()))
}

// shareAWord is false for two single words, where marking one says nothing more.
func shareAWord(a, b string) bool {
	return len(a)+len(b) > 4*shortValue || len(splitWords(a)) > 1 || len(splitWords(b)) > 1
}

func hasLines(v model.Value) bool {
	return v.Kind() == model.String && strings.Contains(strings.TrimRight(v.Text(), "\n"), "\n")
}

func multiline(a, b model.Value) bool {
	return a.Kind() == model.String && b.Kind() == model.String && (hasLines(a) || hasLines(b))
}

// oneLine reports whether v is best shown as Value.String spells it.
func oneLine(v model.Value) bool {
	if v.Kind().Nested() {
		return roomAfter(v, shortValue) >= 0
	}
	return !hasLines(v) && (len(v.Text()) <= shortValue || !v.Document().Kind().Nested())
}

// roomAfter returns about how many of room cells v would leave, and stops counting below zero.
func roomAfter(v model.Value, room int) int {
	const punctuation = 4
	room -= len(v.Text()) + punctuation
	for _, field := range v.Fields() {
		if room < 0 {
			break
		}
		room = roomAfter(field.Value, room-len(field.Name))
	}
	return room
}
