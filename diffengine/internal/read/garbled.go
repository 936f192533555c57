package read

import (
	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/codepage"
	"example.com/settle/model"
)

// distrustGarbled marks as cut the strings that a shell has garbled, so that none is ever written.
func distrustGarbled(d *diff.Diff, g garbling) {
	found := false
	for _, r := range d.Resources {
		for _, changes := range [...][]diff.Change{r.Changes, r.Drift} {
			for i := range changes {
				if c := &changes[i]; g.in(c.Live) || g.in(c.Planned) {
					c.Live, c.Planned, found = g.cut(c.Live), g.cut(c.Planned), true
				}
			}
		}
		if g.hit(r.ImportID) {
			r.ImportID, found = "", true
		}
		found = found || r.State != nil && g.in(r.State.Outputs)
		if context := r.Context; context != nil {
			r.Context = func() (live, planned model.Value) {
				live, planned = context()
				return g.cut(live), g.cut(planned)
			}
		}
	}
	if found {
		d.Gaps = append(d.Gaps, model.Warning{Effect: model.EffectNone, Message: "Some values will not be written: " + codepage.Advice + "."})
	}
}

// garbling is what an input shows of its way through a shell.
type garbling struct {
	suspect bool // as for codepage.Garbled
	ascii   codepage.Narrowing
}

func (g garbling) hit(text string) bool {
	return codepage.Garbled(text, g.suspect) || g.ascii.Garbled(text)
}

func (g garbling) in(v model.Value) bool {
	for _, field := range v.Fields() {
		if g.hit(field.Name) || g.in(field.Value) {
			return true
		}
	}
	return v.Kind() == model.String && g.hit(v.Text())
}

// cut cuts all of an object that has a garbled key, as no path into it would be right.
func (g garbling) cut(v model.Value) model.Value {
	if !g.in(v) {
		return v
	}
	for _, field := range v.Fields() {
		if g.hit(field.Name) {
			return model.CutValue("")
		}
	}
	if v.Kind() == model.String {
		return model.CutValue(v.Text())
	}
	return v.TransformValues(g.cut)
}
