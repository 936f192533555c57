package share

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// asShared rebuilds the review that was shared, for when another release reads the same inputs
// otherwise: the shared review gives the findings, and original the text behind their stand-ins.
// It is only a guess until the seals agree. It also returns the texts that are now withheld, and
// nil if the resources do not line up.
func asShared(shared, original *model.Session) (*model.Session, set) {
	b := rebuilder{masker: newMasker(original.Tool, shownIn(shared), *shared.Shared), plain: map[string]string{}, revealed: set{}}
	if original.Run.Secrets != nil {
		for text := range original.Run.Secrets.Texts() {
			b.plain[model.SecretValue(text).Fingerprint()] = text
		}
	}
	earlier, rest := shared.Clone(), original.Resources
	for _, resource := range earlier.Resources {
		i := slices.IndexFunc(rest, func(r *model.Resource) bool { return sameForm(b.address(r.Address), resource.Address) })
		if i < 0 {
			return nil, nil
		}
		b.resource(resource, rest[i], original.Run)
		rest = rest[i+1:]
	}
	return earlier, b.revealed
}

// sameForm reports whether two masked texts differ only in their stand-ins.
func sameForm(a, b string) bool {
	return standInPattern().ReplaceAllString(a, "?") == standInPattern().ReplaceAllString(b, "?")
}

type rebuilder struct {
	*masker
	plain    map[string]string // by fingerprint
	revealed set
}

func (b rebuilder) resource(then, now *model.Resource, run model.Run) {
	then.Address, then.Type, then.Name = now.Address, now.Type, now.Name
	var unused []model.Property
	for _, finding := range now.Findings {
		unused = append(unused, finding.Properties...)
	}
	var live, planned model.Value
	if run.Values != nil && len(then.Findings) > 0 {
		live, planned = run.Values(now.Address)
	}
	found := map[string]model.Property{} // by the shared path
	for _, finding := range then.Findings {
		rewriteFinding(finding, func(p model.Property) model.Property {
			title := p.Path.String()
			given, seen := found[title]
			if !seen {
				given = model.Property{Path: p.Path, Live: live.At(p.Path), Planned: planned.At(p.Path)}
				if i := slices.IndexFunc(unused, func(own model.Property) bool { return fitsPath(p.Path, own.Path) }); i >= 0 {
					given = unused[i]
					unused = slices.Delete(unused, i, i+1)
				}
				found[title] = given
			}
			p.Path, p.Live, p.Planned = given.Path, b.fill(p.Live, given.Live), b.fill(p.Planned, given.Planned)
			return p
		})
		if i := slices.IndexFunc(now.Findings, func(f *model.Finding) bool { return f.Title() == finding.Title() }); i >= 0 && finding.Issue != nil {
			finding.Issue = now.Findings[i].Issue
		}
	}
	if then.State != nil && now.State != nil {
		entry := *now.State
		entry.Inputs, entry.Outputs = b.fill(then.State.Inputs, entry.Inputs), b.fill(then.State.Outputs, entry.Outputs)
		then.State = &entry
	}
}

func fitsPath(shared, own model.Path) bool {
	return slices.EqualFunc(shared, own, func(a, b model.Step) bool {
		return a.Index == b.Index && (a.Name == b.Name || strings.HasPrefix(a.Name, standInPrefix) && !isUsualKey(b.Name))
	})
}

// fill returns shared with the text of given in place of its stand-ins.
func (b rebuilder) fill(shared, given model.Value) model.Value {
	switch {
	case !holdsStandIn(shared):
		return shared
	case shared.Kind() == model.List:
		i := -1
		return shared.Transform(func(item model.Field) model.Field {
			i++
			return model.Field{Value: b.fill(item.Value, given.At(model.Path{}.Index(i)))}
		})
	case shared.Kind() == model.Object:
		var fields []model.Field
		var masked []model.Value
		for _, f := range shared.Fields() {
			if strings.HasPrefix(f.Name, standInPrefix) {
				masked = append(masked, f.Value)
			} else {
				fields = append(fields, model.Field{Name: f.Name, Value: b.fill(f.Value, given.Field(f.Name))})
			}
		}
		// Which key became which stand-in is not known, so their secrets go together.
		hadSecret := model.ListValue(masked...).Contains(model.Secret)
		for _, f := range given.Fields() {
			if len(masked) > 0 && shared.Field(f.Name).Kind() == model.Absent {
				if !hadSecret {
					f.Value = b.reveal(f.Value)
				}
				fields = append(fields, f)
			}
		}
		if shared.Has(model.Map) {
			return model.ObjectValue(fields...).With(model.Map)
		}
		return model.ObjectValue(fields...)
	case shared.Kind() == model.Cut:
		return model.CutValue(b.reveal(given).Text())
	default:
		return b.reveal(given)
	}
}

func (b rebuilder) reveal(v model.Value) model.Value {
	if text, known := b.plain[v.Fingerprint()]; known && text != "" {
		b.revealed[text] = true
		return model.StringValue(text)
	}
	return v.TransformValues(b.reveal)
}

// withhold makes secret again each string that is in the set.
func (s set) withhold(v model.Value) model.Value {
	if s[v.Text()] {
		return model.SecretValue("")
	}
	return v.TransformValues(s.withhold)
}
