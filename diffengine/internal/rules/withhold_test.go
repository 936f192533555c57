package rules

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestWhatIsLiveWhereTheProgramHasASecretIsWithheld(t *testing.T) {
	marked := model.SecretValue("")
	for live, planned := range map[string]model.Value{
		`"earlier"`:                     marked,
		`{"a": "earlier"}`:              marked,
		`["plain", {"dsn": "earlier"}]`: model.ListValue(value(`"other"`), model.ObjectValue(model.Field{Name: "dsn", Value: marked})),
	} {
		c := change("motto", live, "")
		c.Planned = planned
		shown := classify(knowledge(t, ""), updated("acme:index/thing:Thing", c)).Resources[0].Findings[0].Properties[0].Live.String()
		if strings.Contains(shown, "earlier") || strings.Contains(shown, "plain") != strings.Contains(live, "plain") {
			t.Errorf("%s is shown as %s", live, shown)
		}
	}
}
