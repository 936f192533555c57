package probe

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/settle/diffengine/internal/probe/tfplugin"
)

// relationKind is a way in which attributes depend on each other.
type relationKind uint8

const (
	conflict   relationKind = iota // no two members may be set
	exactlyOne                     // one member must be set, and no more
	atLeastOne
	requires // the subject needs the members
	together // every member needs the others
)

// relation is what one diagnostic says.
type relation struct {
	kind    relationKind
	subject string   // the attribute that was being checked; empty for a check of the whole resource
	members []string // sorted, with the subject
}

type wording struct {
	kind    relationKind
	pattern *regexp.Regexp
}

// wordings are the messages of the plugin SDK and of the plugin framework's validators.
var wordings = sync.OnceValue(func() []wording {
	match := func(kind relationKind, pattern string) wording { return wording{kind, regexp.MustCompile(pattern)} }
	return []wording{
		match(conflict, `"(?P<subject>[^"]+)": conflicts with (?P<members>[\w.]+)`),
		match(exactlyOne, "\"(?P<subject>[^\"]+)\": only one of `(?P<members>[^`]+)` can be specified"),
		match(atLeastOne, "\"(?P<subject>[^\"]+)\": one of `(?P<members>[^`]+)` must be specified"),
		match(requires, "\"(?P<subject>[^\"]+)\": all of `(?P<members>[^`]+)` must be specified"),

		match(conflict, `Attribute "(?P<members>.+)" cannot be specified when "(?P<subject>.+)" is specified`),
		match(requires, `Attribute "(?P<members>.+)" must be specified when "(?P<subject>.+)" is specified`),
		match(exactlyOne, `when one \(and only one\) of \[(?P<members>.+)\] is required`),
		match(atLeastOne, `At least one attribute out of \[(?P<members>.+)\] must be specified`),
		match(conflict, `These attributes cannot be configured together: \[(?P<members>.+)\]`),
		match(together, `These attributes must be configured together: \[(?P<members>.+)\]`),
		match(exactlyOne, `Exactly one of these attributes must be configured: \[(?P<members>.+)\]`),
		match(atLeastOne, `At least one of these attributes must be configured: \[(?P<members>.+)\]`),
	}
})

// parseRelation reads a diagnostic that relates attributes.
func parseRelation(d tfplugin.Diagnostic) (relation, bool) {
	text := d.Summary + "\n" + d.Detail // the first SDK put the whole message in the summary
	for _, w := range wordings() {
		groups := w.pattern.FindStringSubmatch(text)
		if groups == nil {
			continue
		}
		members := groups[w.pattern.SubexpIndex("members")]
		r := relation{kind: w.kind, subject: d.Path, members: parsePaths(members)}
		if i := w.pattern.SubexpIndex("subject"); i >= 0 {
			r.subject = parsePaths(groups[i])[0]
		} else if start, _, relative := strings.Cut(members, ".<"); relative {
			// A diagnostic's own path stops at a set, but a relative path starts from the subject.
			starts := parsePaths(start)
			r.subject = starts[len(starts)-1]
		}
		if r.subject != "" {
			r.members = append(r.members, r.subject)
		}
		slices.Sort(r.members)
		r.members = slices.Compact(r.members)
		return r, true
	}
	return relation{}, false
}

// parsePaths turns comma-separated paths into keys. The SDK writes a.0.b. The framework writes
// a[0].b, a[Value({...})].b and a[0].b.<.c, where < goes up by a step.
func parsePaths(text string) []string {
	var keys, steps []string
	start, depth := 0, 0
	for i, c := range []byte(text + ",") {
		if depth == 0 && (c == '.' || c == '[' || c == ',') {
			steps, start = applyStep(steps, strings.Trim(text[start:i], ". ")), i
		}
		switch {
		case c == '[':
			depth++
		case c == ']':
			depth--
		case c == ',' && depth == 0:
			keys = append(keys, strings.Join(slices.DeleteFunc(steps, isIndex), "."))
			steps, start = nil, i+1
		}
	}
	if depth != 0 {
		return []string{text}
	}
	return keys
}

func applyStep(steps []string, step string) []string {
	switch {
	case step == "":
		return steps
	case step == "<" && len(steps) > 0:
		return steps[:len(steps)-1]
	default:
		return append(steps, step)
	}
}

func isIndex(step string) bool { return step[0] == '[' || strings.Trim(step, "0123456789") == "" }
