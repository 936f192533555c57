package learn

import (
	"slices"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
)

const putKey = `client.PutThing(d.Id(), d.Get("key"))`

func TestWhatTheStateHoldsInPartIsResent(t *testing.T) {
	const (
		whole  = `d.Set("key", live.Key)`
		digest = "-- digest.go --\npackage main\nimport (\"crypto/sha1\"; \"fmt\")\n" +
			`func short(v any) string { return fmt.Sprintf("%x", sha1.Sum([]byte(v.(string)))) }`
	)
	for want, shapes := range map[bool][]shape{
		true: {
			{name: "the first of a list", read: `d.Set("key", live.Keys[0])`},
			{name: "a fallback", read: `switch live.Key { case "gold": d.Set("key", "gold"); default: d.Set("key", "basic") }`},
			{name: "a helper's fallback", read: `d.Set("key", tier(live.Key))`, more: `func tier(s string) string { if s == "G" { return "gold" }; return "basic" }`},
			{name: "another case", read: `d.Set("key", strings.ToLower(live.Key))`},
			{name: "a digest", read: `d.Set("key", short(live.Key))`, wrap: `r.Schema["key"].StateFunc = short`, more: "\n" + digest},
			{name: "a library's digest", read: whole, wrap: `r.Schema["key"].StateFunc = other.HashSum`},
		},
		false: {
			{name: "the value", read: whole},
			{name: "a field of the one object found", read: `d.Set("key", live.Items[0].Key)`},
			{name: "a tidied value", read: whole, wrap: `r.Schema["key"].StateFunc = func(v any) string { return strings.TrimSpace(v.(string)) }`},
		},
	} {
		for _, s := range shapes {
			s.update = putKey
			if facts := s.learn(t); slices.Contains(facts.Resends, "key") != want || facts.Update != catalog.UpdateWrites {
				t.Errorf("%s: the update %q resends %q", s.name, facts.Update, facts.Resends)
			}
		}
	}
}

func TestAWriteOfWhatIsReadOnRequestActs(t *testing.T) {
	const onRequest = `d.Set("days", live.Days); if d.Get("a").(bool) { d.Set("key", live.Key) }`
	for want, s := range map[catalog.Update]shape{
		catalog.UpdateActs:   {name: "always sent", read: onRequest, update: putKey},
		catalog.UpdateWrites: {name: "sent on request", read: onRequest, update: put + `if d.Get("a").(bool) { ` + putKey + ` }`},
	} {
		if got := s.learn(t).Update; got != want {
			t.Errorf("%s: the update is %q, want %q", s.name, got, want)
		}
	}
}

func TestAListThatIsReadInPartIsResent(t *testing.T) {
	each := func(body string) string {
		return `var kept []any; for _, m := range live.Members { ` + body + ` }; d.Set("key", kept)`
	}
	const keep = `kept = append(kept, m)`
	for want, reads := range map[bool]map[string]string{
		true: {
			"by a prefix":      each(`if !strings.HasPrefix(m, "system:") { ` + keep + ` }`),
			"by skipping":      each(`if m == nil || m.Kind == "system" { continue }; ` + keep),
			"by a switch":      each(`switch m.Kind { case other.User, other.Group: ` + keep + ` }`),
			"by a flag":        each(`if m.Inherited { continue }; ` + keep),
			"by the state":     each(`for _, have := range d.Get("key").([]any) { if m == have { ` + keep + `; break } }`),
			"by a search":      each(`found := false; for _, have := range d.Get("key").([]any) { if m == have { found = true } }; if found { ` + keep + ` }`),
			"by a lookup":      `had := map[any]int{}; for _, k := range d.Get("key").([]any) { had[k] = 1 }; ` + each(`if _, ok := had[m]; ok { `+keep+` }`),
			"and then copied":  `var own, all []any; for _, m := range live.Members { if m.Kind == "own" { own = append(own, m) } }; for _, m := range own { all = append(all, m.Name) }; d.Set("key", all)`,
			"a map":            `kept := map[string]any{}; for k, v := range live.Tags { if !strings.HasPrefix(k, "sys") { kept[k] = v } }; d.Set("key", kept)`,
			"cut":              `d.Set("key", live.Members[:1])`,
			"a list's default": `if live.Members == nil { d.Set("key", []string{"all"}) } else { d.Set("key", live.Members) }`,
			"a number instead": `if live.Days == nil { d.Set("key", 30) } else { d.Set("key", live.Days) }`,
		},
		false: {
			"whole":            `d.Set("key", live.Members[:])`,
			"sorted":           `other.Sort(live.Members); d.Set("key", live.Members)`,
			"a nil check":      each(`if m == nil || m.Name == "" || len(m.Parts) == 0 { continue }; ` + keep),
			"a type assertion": each(`if _, ok := m.(string); ok { ` + keep + ` }`),
			"an error check":   each(`if _, err := url.Parse(m); err != nil { continue }; ` + keep),
			"a refusal":        each(`if m.Kind == "odd" { return fmt.Errorf("odd") }; ` + keep),
			"either way":       each(`if m.Kind == "user" { kept = append(kept, m.User) } else { ` + keep + ` }`),
			"an early way":     each(`if m.Kind == "user" { kept = append(kept, m.User); continue }; ` + keep),
			"a member's test":  each(`one := map[string]any{}; if m.Kind == "user" { one["user"] = m.User }; kept = append(kept, one)`),
			"its own elements": each(`if m.Owner == d.Id() { ` + keep + ` }`),
			"in the state's order": `var kept []any; seen := map[any]bool{}; for _, have := range d.Get("key").([]any) { for _, m := range live.Members { if m == have { ` +
				keep + `; seen[m] = true } } }; for _, m := range live.Members { if !seen[m] { ` + keep + ` } }; d.Set("key", kept)`,
			"each without a prefix": each(`kept = append(kept, m[4:])`),
			"empty for none":        `if live.Members == nil { d.Set("key", []string{}) } else { d.Set("key", live.Members) }`,
			"switches by name":      `var on []string; if live.Reads { on = append(on, "read") }; if live.Writes { on = append(on, "write") }; d.Set("key", on)`,
		},
	} {
		for name, read := range reads {
			facts := shape{name: name, read: read, update: putKey, wrap: `r.Schema["key"].Type = schema.TypeList`}.learn(t)
			if slices.Contains(facts.Resends, "key") != want || facts.Update != catalog.UpdateWrites {
				t.Errorf("%s: the update %q resends %q", name, facts.Update, facts.Resends)
			}
		}
	}
}
