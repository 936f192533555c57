package report

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestImportingAStateWarnsOfItsPendingOperations(t *testing.T) {
	for pending, want := range map[string]bool{"creating": true, "": false} {
		n := Next{Session: &model.Session{Tool: model.Pulumi, Resources: []*model.Resource{{State: &model.StateEntry{Pending: pending}}}}}
		if text := n.putState().text; strings.Contains(text, "drops every pending operation") != want {
			t.Errorf("with %q pending, the step says: %s", pending, text)
		}
	}
}
