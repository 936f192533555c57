package probe

import (
	"slices"

	"example.com/settle/diffengine/internal/message"
	"example.com/settle/diffengine/internal/probe/tfplugin"
)

// parseRelation reads a diagnostic that relates attributes, and names them by the catalog's keys.
func parseRelation(d tfplugin.Diagnostic) (message.Relation, bool) {
	for _, r := range message.Relations(d.Summary+"\n"+d.Detail, d.Path) { // the first SDK put it all in the summary
		if r.Informal {
			continue
		}
		for i, member := range r.Members {
			r.Members[i] = message.Key(member)
		}
		slices.Sort(r.Members)
		r.Subject, r.Members = message.Key(r.Subject), slices.Compact(r.Members)
		return r, true
	}
	return message.Relation{}, false
}
