package values

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestABriefShowsWhereValuesDiffer(t *testing.T) {
	for _, c := range [][3]string{
		{`7200`, `3600`, `7200 → 3600`},
		{`{"a": 1, "team": "ops"}`, `{"a": 1}`, `team: "ops" → unset`},
		{`{"a": 1, "b": 2}`, `{"a": 2, "b": 3}`, `a: 1 → 2, …`},
		{`[{"port": 22, "note": ""}, {"port": 443, "note": ""}]`, `[{"port": 443, "note": null}]`, `- {"port": 22}`},
		{`["10.0.0.0/8", "10.9.0.0/16"]`, `["10.0.0.0/8"]`, `- "10.9.0.0/16"`},
		{`"{\"Statement\":[{\"Effect\":\"Allow\"}]}"`, `"{\"Statement\":[{\"Effect\":\"Deny\"}]}"`, `Effect: "Allow" → "Deny"`},
		{`"arn:aws:iam::111122223333:role/deploy"`, `"arn:aws:iam::111122223333:role/admin"`, `…deploy" → …admin"`},
		{`"` + strings.Repeat("x", 20_000) + `"`, `null`, `(20 kB) → null`},
	} {
		live, _ := model.ParseValue(c[0])
		planned, _ := model.ParseValue(c[1])
		if got := NewBrief(live, planned).Line(30).String(); got != c[2] {
			t.Errorf("got %s, want %s", got, c[2])
		}
	}
}
