package values

import (
	"strconv"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/text"
)

// Brief is a difference for one line of a list: the first place at which two values differ.
type Brief struct {
	at            string // the member; empty for the value as a whole
	live, planned string // one is empty for an element that only the other side has
	more          bool   // they differ elsewhere too
}

// briefRoom is about how many bytes of a value are looked through for a Brief.
const briefRoom = 8 << 10

// NewBrief compares two values in a time that does not grow with their size.
func NewBrief(live, planned model.Value) Brief {
	if roomAfter(live, briefRoom) < 0 || roomAfter(planned, briefRoom) < 0 {
		return Brief{live: sized(live), planned: sized(planned)}
	}
	if x, y := withoutEmpty(live), withoutEmpty(planned); x.String() != y.String() {
		live, planned = x, y
	}
	var b Brief
	b.descend(live, planned)
	return b
}

// withoutEmpty leaves out the members that hold nothing, as "" against null would hide the real difference.
func withoutEmpty(v model.Value) model.Value {
	return v.Transform(func(f model.Field) model.Field {
		if f.Name != "" && f.Value.Empty() {
			return model.Field{}
		}
		return model.Field{Name: f.Name, Value: withoutEmpty(f.Value)}
	})
}

func sized(v model.Value) string {
	switch {
	case roomAfter(v, briefRoom) >= 0:
		return spelled(v)
	case v.Kind().Nested():
		return "(" + english.Count(len(v.Fields()), "member") + ")"
	default:
		return "(" + strconv.Itoa(len(v.Text())/1000) + " kB)"
	}
}

func spelled(v model.Value) string {
	if v.Kind() == model.Absent {
		return "unset"
	}
	return v.String()
}

func (b *Brief) descend(live, planned model.Value) {
	if x, y := live.Document(), planned.Document(); x.Kind().Nested() && y.Kind().Nested() && !x.Equal(y) {
		live, planned = x, y
	}
	b.live, b.planned = spelled(live), spelled(planned)
	switch {
	case live.Kind() != planned.Kind() || b.live == b.planned:
	case live.Kind() == model.Object:
		b.member(live, planned)
	case live.Kind() == model.List && len(b.live)+len(b.planned) > shortValue/2:
		b.element(live.Fields(), planned.Fields())
	}
}

func (b *Brief) member(live, planned model.Value) {
	found := ""
	for _, side := range []model.Value{live, planned} {
		for _, field := range side.Fields() {
			switch {
			case field.Name == found || live.Field(field.Name).String() == planned.Field(field.Name).String():
			case found == "":
				found = field.Name
			default:
				b.more = true
			}
		}
	}
	if found != "" {
		b.at = found
		b.descend(live.Field(found), planned.Field(found))
	}
}

func (b *Brief) element(live, planned []model.Field) {
	x, y := spellings(live), spellings(planned)
	gone, come := missing(x, y), missing(y, x)
	b.more = b.more || len(gone) > 1 || len(come) > 1
	switch {
	case len(gone) > 0 && len(come) > 0:
		b.descend(live[gone[0]].Value, planned[come[0]].Value)
	case len(gone) > 0:
		b.live, b.planned = x[gone[0]], ""
	case len(come) > 0:
		b.live, b.planned = "", y[come[0]]
	}
}

const arrow = " → "

// Line draws b in at most width cells. Of two long values it keeps the part at which they begin to differ.
func (b Brief) Line(width int) text.Line {
	var lead, tail text.Line
	if b.at != "" {
		lead = text.Property.Of(b.at + ": ").ClipMiddle(max(width/3, width-len(b.live)-len(b.planned)-len(arrow)))
	}
	if b.more {
		tail = text.Muted.Of(", …")
	}
	room := width - lead.Width() - tail.Width()
	switch {
	case b.planned == "":
		return text.Join(lead, text.Removed.Of("- "+b.live).Clip(room), tail).Clip(width)
	case b.live == "":
		return text.Join(lead, text.Added.Of("+ "+b.planned).Clip(room), tail).Clip(width)
	}
	room -= len([]rune(arrow))
	live, planned := text.Removed.Of(b.live), text.Added.Of(b.planned)
	if shared := text.SharedStart(b.live, b.planned); live.Width()+planned.Width() > room && shared > room/4 && b.live != b.planned {
		if word := strings.LastIndexAny(b.live[:shared], ` -_/.:"`) + 1; shared-word <= room/4 {
			shared = word
		}
		live, planned = text.Removed.Of("…"+b.live[shared:]), text.Added.Of("…"+b.planned[shared:])
	}
	live = live.Clip(max(room/2, room-planned.Width()))
	return text.Join(lead, live, text.Muted.Of(arrow), planned.Clip(room-live.Width()), tail).Clip(width)
}

// Short returns a value as it can stand in a sentence, or "" if it is too long or not known.
func Short(v model.Value) string {
	const longest = 32
	if roomAfter(v, 2*longest) < 0 || !v.Known() || v.Unset() || len(v.String()) > longest {
		return ""
	}
	return v.String()
}
