package terraform

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// headed reads a resource that has a comment above it.
func (r *textReader) headed(h header) {
	for r.more() {
		ahead := r.lines
		m, text := cutMarker(ahead.next())
		if block, rest, ok := parseOpening(text); ok && strings.Contains(h.address, block.Type+"."+block.Name) {
			r.lines = ahead
			r.body(h, m, rest)
			return
		}
		if h.action != "" && showsChange(m, text) {
			r.unopened(h)
			return
		}
		if text != "" && !isNote(text) {
			break
		}
		h.note(text)
		r.lines = ahead
	}
	if h.action == "" {
		if a, _ := model.ParseAddress(h.address); strings.Contains(a.Type, "_") {
			r.risk(h.address, "The text announces something for it in words that settle does not know.")
		}
		return
	}
	if resource := r.enter(h); resource != nil && modifies(resource.Action) {
		r.gap(resource.Address, "The text names it but does not show its properties.")
	}
}

// isNote reports whether a line may lie between a resource's header and its opening.
func isNote(text string) bool {
	return text[0] == '#' && !endsResource(text) || isElision(text) ||
		affix.Starts(text, "(imported from ", "(because ", "(moved from ", "Warning: this will destroy the imported")
}

// startsMember reports whether the text after a marker starts an attribute or a nested block.
func startsMember(text string) bool {
	name, rest, _ := cutKey(text)
	return isPropertyLine(text) || name != "" && strings.HasPrefix(rest, "{")
}

// showsChange reports whether a line starts a changed member, whose marker may have been lost.
func showsChange(m marker, text string) bool {
	return startsMember(text) && (m != unmarked || forcesReplacement(text) || strings.Contains(text, " -> "))
}

func showsChangeNext(ahead lines) bool {
	for ahead.more() {
		if m, text := cutMarker(ahead.next()); text != "" && !isNote(text) {
			return showsChange(m, text)
		}
	}
	return false
}

// opensNext reports whether the next line but for notes opens the resource that h names.
func opensNext(h header, ahead lines) bool {
	const mostNotes = 8
	for range mostNotes {
		if _, text := cutMarker(ahead.next()); text != "" && !isNote(text) {
			block, _, ok := parseOpening(text)
			return ok && strings.Contains(h.address, block.Type+"."+block.Name)
		}
	}
	return false
}

// unopened reads the properties that follow a header at once, as in a plan filtered with grep.
func (r *textReader) unopened(h header) {
	h.excerpt = true
	r.body(h, unmarked, "")
	r.gap(h.address, "Its first line is missing, so the text is an excerpt. Changes may be missing, and nested ones may seem top-level.")
}

// enter records a resource's action. It returns nil for one that is no part of this plan.
func (r *textReader) enter(h header) *diff.Resource {
	if r.planned[h.address] && h.action != "deferred" {
		r.start(r.unit)
	}
	r.open()
	r.Form, r.inOutputs = diff.Text, false
	switch h.action {
	case "deferred":
		r.deferred(h.address, h.destroys)
		return nil
	case "drift":
		return r.resource(h.address)
	}
	r.planned[h.address] = true
	resource := r.resource(h.address)
	r.setAction(resource, h.action)
	resource.Importing, resource.ImportID, resource.ID, resource.ReplaceReason = h.importing, h.importID, h.importID, h.reason
	resource.MovedFrom = h.movedFrom
	return resource
}

// body reads a resource's properties. rest is what follows the opening brace.
func (r *textReader) body(h header, m marker, rest string) {
	h.action, h.destroys = cmp.Or(h.action, m.action()), m == removed || m == replaced
	resource := r.enter(h)
	r.modern = true
	if strings.HasPrefix(rest, "}") {
		return
	}
	start := r.lines
	b := bodyReader{lines: start, spare: r.spare, excerpt: h.excerpt}
	properties := b.object(scope{}).entries
	r.lines, r.tooDeep, r.spare = b.lines, b.tooDeep, properties
	if resource == nil {
		return
	}
	if resource.Action != model.ActionCreate && resource.Action != model.ActionRead || b.cutOff {
		r.reportFaults(resource.Address, &b)
	}
	if h.action == "drift" {
		if m == removed {
			r.vanished(resource.Address)
		} else {
			resource.Drift = asDrift(changesOf(properties))
		}
		return
	}
	if h.action == "no-op" || h.action == "import" || h.action == "move" || modifies(resource.Action) {
		if resource.Changes = changesOf(properties); len(resource.Changes) > 0 && resource.Action == model.ActionNone {
			resource.Action = model.ActionUpdate
		}
	}
	if h.action == "update" && b.remarked && len(resource.Changes) == 0 && b.unread == 0 && !b.cutOff && m == updated {
		r.remarked = append(r.remarked, resource)
	}
	resource.ID = cmp.Or(idOf(properties), resource.ID)
	count := len(properties)
	resource.Context = func() (live, planned model.Value) {
		again := bodyReader{lines: start, spare: make([]entry, 0, count)}
		both := again.object(scope{}).pair(0)
		return both.live, both.planned
	}
}

func (r *textReader) reportFaults(address string, b *bodyReader) {
	if b.cutOff {
		r.gap(address, "The text ends in the middle of it, so changes may be missing.")
	}
	if b.unread > 0 {
		where := ""
		if b.firstUnread != "" {
			where = ", the first at " + b.firstUnread
		}
		r.gap(address, fmt.Sprintf("Some of its lines could not be read (%d%s), so changes may be missing.", b.unread, where))
	}
}

func changesOf(properties []entry) []diff.Change {
	count := 0
	for i := range properties {
		if properties[i].changed {
			count++
		}
	}
	changes := make([]diff.Change, 0, count)
	for _, property := range properties {
		if property.changed {
			change := diff.Change{Name: property.name, Live: property.live, Planned: property.planned}
			if property.replace != nil {
				change.Force(below(model.Path{}.Name(property.name), property.replace)...)
			}
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b diff.Change) int { return strings.Compare(a.Name, b.Name) })
	return changes
}

func idOf(properties []entry) string {
	for i := range properties {
		if properties[i].name == "id" && properties[i].live.Kind() == model.String {
			return properties[i].live.Text()
		}
	}
	return ""
}
