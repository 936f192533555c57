package terraform

import (
	"strconv"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// header is the comment above a resource in plan text.
type header struct {
	address string
	// action is named as in JSON, or is "drift" or "deferred". It is empty if the words are not known.
	action    string
	reason    string
	importing bool
	importID  string
	movedFrom string
	excerpt   bool // its opening is missing
	exact     bool // nothing but the engine's words is on the line
	destroys  bool // by the marker of its opening
}

// phrases are how the comment goes on after the address.
var phrases = [...]struct{ words, action, reason string }{
	{"will be updated in-place", "update", ""},
	{"must be replaced", "replace", ""},
	{"will be imported", "import", ""},
	{"will be created", "create", ""},
	{"will be destroyed", "delete", ""},
	{"will be read during apply", "read", ""},
	{"is tainted, so", "replace", "tainted"},
	{"will be replaced, as requested", "replace", "requested"},
	{"will be replaced due to changes in replace_triggered_by", "replace", "replace_triggered_by"},
	{"will be replaced", "replace", ""},
	{"has moved to ", "move", ""},
	{"will no longer be managed", "forget", ""},
	{"will be removed from", "forget", ""},
	{"will be opened", "open", ""},
	{"has been replaced", "drift", ""},
	{"has changed", "drift", ""},
	{"has been changed", "drift", ""},
	{"has been deleted", "drift", ""},
	{"was deferred", "deferred", ""},
}

// parseHeader reads "# ADDRESS will be created" and the like, which may open a code span of Markdown.
func parseHeader(text string) (h header, ok bool) {
	text, ok = strings.CutPrefix(strings.TrimLeft(text, "`"), "# ")
	if !ok {
		return h, false
	}
	return parseHeading(trim(text))
}

// parseHeading reads a header without its "#", which Markdown takes for the sign of a heading.
func parseHeading(text string) (h header, ok bool) {
	a, rest, ok := model.CutAddress(text)
	if !ok {
		return h, false
	}
	if strings.HasPrefix(rest, " ("+model.DeposedLabel+" ") {
		_, rest, _ = strings.Cut(rest, ")")
		h.reason = replaceReason("deposed")
	}
	h.address = text[:len(text)-len(rest)]
	rest = trim(rest)
	for _, phrase := range phrases {
		if after, found := strings.CutPrefix(rest, phrase.words); found {
			h.action, h.importing = phrase.action, phrase.action == "import"
			h.reason += replaceReason(phrase.reason)
			if h.action == "move" {
				h.movedFrom, h.address = h.address, after
			}
			h.exact = after == "" && strings.Contains(a.Type, "_")
			h.note(after)
			return h, true
		}
	}
	return h, affix.Starts(rest, "will be ", "must be ", "has an action ")
}

// note takes in a further line of the comment.
func (h *header) note(text string) {
	text = strings.TrimSuffix(strings.TrimLeft(text, "# ("), ")")
	if id, found := strings.CutPrefix(text, "imported "); found || text == "will be imported first" {
		h.importing = true
		h.importID, _, _ = cutQuoted(strings.TrimPrefix(id, "from "))
	} else if from, found := strings.CutPrefix(text, "moved from "); found {
		h.movedFrom = from
	} else if h.action == "replace" && strings.Contains(text, "will not be destroyed") {
		h.action = "create,forget"
	} else if reason, found := strings.CutPrefix(text, "because "); found && h.action == "delete" {
		h.reason = reason
	}
}

// parseOpening reads the line `resource "type" "name" {`, and returns what follows the brace.
func parseOpening(text string) (a model.Address, rest string, ok bool) {
	a, rest, ok = cutBlockLabels(text)
	if !ok {
		return a, "", false
	}
	rest, ok = strings.CutPrefix(trim(rest), "{")
	return a, rest, ok
}

// action names what the marker of a resource stands for, as JSON does.
func (m marker) action() string {
	return [...]string{"no-op", "create", "delete", "update", "replace", "read", "forget"}[m]
}

// parseSummary reads "Plan: 1 to import, 2 to add, 0 to change, 0 to destroy.", which comments on
// pull requests may put in bold.
func parseSummary(text string) (t tally, ok bool) {
	text, ok = strings.CutPrefix(strings.TrimLeft(text, "*"), "Plan:")
	if !ok {
		return t, false
	}
	ok = false
	words := strings.Fields(text)
	for i := 0; i+2 < len(words); i++ {
		count, err := strconv.Atoi(words[i])
		if err != nil || words[i+1] != "to" {
			continue
		}
		ok = true
		switch strings.TrimRight(words[i+2], ",.*") {
		case "import":
			t.imports = count
		case "add":
			t.add = count
		case "change":
			t.change = count
		case "destroy":
			t.destroy = count
		}
	}
	return t, ok
}

// endsResource reports whether a line belongs to the plan around resources, and so cannot be in one.
func endsResource(text string) bool {
	switch text[0] {
	case '#':
		_, ok := parseHeader(text)
		return ok
	case 'r', 'd':
		_, _, ok := parseOpening(text)
		return ok
	case 'P':
		return strings.HasPrefix(text, "Plan: ")
	default:
		return affix.Starts(text, "Error: ", boxTop, "│ Error: ", "────")
	}
}
