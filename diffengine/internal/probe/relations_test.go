package probe

import (
	"fmt"
	"testing"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/message"
)

func TestABlockIsNoMemberOfTheRelationThatItChecks(t *testing.T) {
	for want, members := range map[string][]string{
		"[[index.key index.schema]]": {"index", "key", "schema"},
		"[[index.key index.other]]":  {"index", "index.key", "index.other"},
		"[[index key]]":              {"index", "key"},
	} {
		s := &study{facts: &catalog.Facts{Attributes: map[string]catalog.Attribute{"key": {}, "index": {}, "index.key": {}, "index.schema": {}, "index.other": {}}}}
		s.record(message.Relation{Kind: message.ExactlyOne, Subject: "index", Members: members})
		if got := fmt.Sprint(s.facts.ExactlyOneOf); got != want {
			t.Errorf("%v gives %s, want %s", members, got, want)
		}
	}
}
