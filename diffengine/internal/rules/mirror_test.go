package rules

import (
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

func TestKeyThatIsAlsoADefaultTag(t *testing.T) {
	const one, two, more = `{"a":"1"}`, `{"a":"2"}`, `{"a":"1","b":"2"}`
	tagged := func(live, planned, liveAll, plannedAll string) *diff.Resource {
		r := updated("aws_vpc", change("tags", live, planned))
		if liveAll != plannedAll {
			r.Changes = append(r.Changes, change("tags_all", liveAll, plannedAll))
		}
		r.Context = func() (model.Value, model.Value) {
			return value(`{"tags_all":` + liveAll + `}`), value(`{"tags_all":` + plannedAll + `}`)
		}
		return r
	}
	k := knowledge(t, "")
	check(t, k, []example{
		{"repeats a default", tagged("{}", one, one, one), `tags["a"] provider none`},
		{"is left to a default", tagged(one, "{}", one, one), `tags["a"] provider none`},
		{"beside a new key", tagged("{}", more, one, more), `tags["a"] provider none; tags["b"] real update; +tags_all`},
		{"overrides a default", tagged("{}", two, one, two), `tags["a"] real update; +tags_all`},
		{"is new", tagged("{}", one, "{}", one), `tags["a"] real update; +tags_all`},
		{"is in neither merged map", tagged("{}", two, one, one), `tags["a"] real update`},
		{"the merged map is not known", tagged("{}", one, one, `"?"`), `tags["a"] real update; +tags_all`},
	})

	for plannedAll, want := range map[string]model.Value{two: value(`"2"`), "{}": {}, `"?"`: {}} {
		f := classify(k, tagged(one, "{}", one, plannedAll)).Resources[0].Findings[0]
		if got := f.Properties[0].Planned; f.Effect != model.EffectUpdate || !got.Equal(want) {
			t.Errorf("left out, with tags_all %s: %v, planned %v; want an update to %v", plannedAll, f.Effect, got, want)
		}
	}
}
