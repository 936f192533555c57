// Package message reads what providers' validation says: the wordings of the plugin SDK, of the
// plugin framework's validators and of Pulumi's bridge, and those that providers often write by hand.
//
// Paths come out in Terraform's spelling with dots, as in run_as.0.user_name.
package message

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/settle/internal/base/ascii"
)

// Kind is what a relation demands.
type Kind uint8

// The kinds of relation.
const (
	Conflict   Kind = iota // no two members may be set
	ExactlyOne             // one member must be set, and no more
	AtLeastOne
	Requires // the subject needs the other members
	Together // every member needs the others
)

// Relation is a demand on several attributes that a message says is broken.
type Relation struct {
	Kind Kind
	// Subject is the attribute that was being checked. It is empty if that is not known.
	Subject string
	// Members has each attribute once, the subject first.
	Members []string
	// Set has the members that the message says are set, if it lists them.
	Set []string
	// Lacking is set if the fault is that no member is set.
	Lacking bool
	// Informal is set for a wording of a provider's own, which may hold only under a condition.
	Informal bool
}

type wording struct {
	Relation
	pattern *regexp.Regexp
}

var wordings = sync.OnceValue(func() []wording {
	short := strings.NewReplacer("QUOTE", "[`\"']", "TICK", "`", "NAME", `[\w.]+`,
		"PATH", `[a-z_](?:[\w.<*]|\[(?:Value\(.*?\)|"[^"]*"|\d+|\*)\])*`)
	match := func(r Relation, pattern string) wording {
		return wording{r, regexp.MustCompile(short.Replace(pattern))}
	}
	const list = `\[(?P<members>PATH(?:, ?PATH)*)\]`
	informal := Relation{Kind: Conflict, Informal: true}
	return []wording{
		match(Relation{Kind: Conflict}, `"(?P<subject>NAME)": conflicts with (?P<members>[\w.]*\w)`),
		match(Relation{Kind: ExactlyOne}, `"(?P<subject>NAME)": only one of TICK(?P<members>[^TICK]+)TICK can be specified`+
			`(?:, but TICK(?P<set>[^TICK]+)TICK were specified)?`),
		match(Relation{Kind: AtLeastOne, Lacking: true}, `"(?P<subject>NAME)": one of TICK(?P<members>[^TICK]+)TICK must be specified`),
		match(Relation{Kind: Requires}, `"(?P<subject>NAME)": all of TICK(?P<members>[^TICK]+)TICK must be specified`),

		match(Relation{Kind: Conflict}, `Attribute "(?P<members>.+?)" cannot be specified when "(?P<subject>.+?)" is specified`),
		match(Relation{Kind: Requires}, `Attribute "(?P<members>.+?)" must be specified when "(?P<subject>.+?)" is specified`),
		match(Relation{Kind: ExactlyOne}, `\d attributes specified when one \(and only one\) of `+list+` is required`),
		match(Relation{Kind: ExactlyOne, Lacking: true}, `No attribute specified when one \(and only one\) of `+list+` is required`),
		match(Relation{Kind: AtLeastOne, Lacking: true}, `At least one attribute out of `+list+` must be specified`),
		match(Relation{Kind: Conflict}, `These attributes cannot be configured together: `+list),
		match(Relation{Kind: Together}, `These attributes must be configured together: `+list),
		match(Relation{Kind: ExactlyOne}, `(?P<lacking>Missing Attribute Configuration\W+)?Exactly one of these attributes must be configured: `+list),
		match(Relation{Kind: AtLeastOne, Lacking: true}, `At least one of these attributes must be configured: `+list),

		match(informal, `only one of QUOTE(?P<subject>NAME)QUOTE (?:or|and) QUOTE(?P<members>NAME)QUOTE (?:can|may) be`),
		match(informal, `QUOTE(?P<subject>NAME)QUOTE (?:cannot|can not|must not) be (?:set|specified|used) (?:together )?with QUOTE(?P<members>NAME)QUOTE\.?$`),
		match(informal, `QUOTE(?P<subject>NAME)QUOTE (?:cannot|can not|must not) be (?:set|specified|used) (?:when|if) QUOTE(?P<members>NAME)QUOTE is (?:set|specified)\.?$`),
	}
})

// Relations returns those that a message, with its summary and detail joined, says are broken.
// about is the attribute that the diagnostic points at, or "".
func Relations(text, about string) []Relation {
	var found []Relation
	for _, w := range wordings() {
		for _, groups := range w.pattern.FindAllStringSubmatch(text, -1) {
			group := func(name string) string {
				if i := w.pattern.SubexpIndex(name); i >= 0 {
					return groups[i]
				}
				return ""
			}
			r := w.Relation
			r.Subject, r.Set, r.Lacking = about, Paths(group("set")), r.Lacking || group("lacking") != ""
			// A diagnostic's own path stops at a set, but a relative path starts from the subject.
			start, _, relative := strings.Cut(group("members"), ".<")
			if !relative || group("subject") != "" {
				start = group("subject")
			}
			if starts := Paths(start); len(starts) > 0 {
				r.Subject = starts[len(starts)-1]
			}
			for _, member := range append([]string{r.Subject}, Paths(group("members"))...) {
				if member != "" && !slices.Contains(r.Members, member) {
					r.Members = append(r.Members, member)
				}
			}
			if len(r.Members) > 0 {
				found = append(found, r)
			}
		}
	}
	return found
}

// Paths reads comma-separated paths. The SDK writes a.0.b. The framework writes a[0].b,
// a[Value({...})].b and a[0].b.<.c, where < goes up by a step. Any element but a numbered one counts as the first.
func Paths(text string) []string {
	var paths, steps []string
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
			if len(steps) > 0 {
				paths = append(paths, strings.Join(steps, "."))
			}
			steps, start = nil, i+1
		}
	}
	if depth != 0 {
		return []string{text}
	}
	return paths
}

func applyStep(steps []string, step string) []string {
	switch index := strings.Trim(step, "[]"); {
	case step == "":
		return steps
	case step == "<":
		return steps[:max(len(steps)-1, 0)]
	case step[0] != '[' || ascii.Digits(index):
		return append(steps, index)
	default:
		return append(steps, "0")
	}
}

// Key returns a path without its indexes, as the catalog keeps it.
func Key(path string) string {
	return strings.Join(slices.DeleteFunc(strings.Split(path, "."), ascii.Digits), ".")
}
