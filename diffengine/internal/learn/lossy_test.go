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
