package terraform

import (
	"strings"

	"example.com/settle/internal/base/ascii"
)

// startsFragment reports whether a line is a changed property, even with no resource around it.
func startsFragment(line string) bool {
	m, text := cutMarker(line)
	if _, values, flat := cutFlatKey(text); flat && m == unmarked {
		return strings.Contains(values, `" => `)
	}
	return isPropertyLine(text) && (m == updated || forcesReplacement(text) || m != unmarked && strings.Contains(text, " -> "))
}

// withOwner puts the header of a nameless resource above changed properties that were copied without theirs.
func withOwner(all lines) (lines, bool) {
	const owner = "unknown_resource.unnamed"
	start := 0 // of the run of marked lines
	for in := all; in.more(); {
		ahead := in
		line := in.next()
		m, rest := cutMarker(line)
		if _, isHeader := parseHeader(rest); isHeader || strings.HasPrefix(rest, "Changes to Outputs:") {
			break
		}
		if !startsFragment(line) {
			if m == unmarked || !startsMember(rest) {
				start = in.offset
			}
			continue
		}
		replaces := false
		for ahead.more() && !replaces {
			line := ahead.next()
			replaces = forcesReplacement(line) || strings.Contains(line, "(forces new resource)")
		}
		header := "# " + owner + " will be updated in-place"
		switch _, _, flat := cutFlatKey(rest); {
		case flat && replaces:
			header = "-/+ " + owner
		case flat:
			header = "~ " + owner
		case replaces:
			header = "# " + owner + " must be replaced"
		}
		return all.with(start, header), true
	}
	return all, false
}

// mendMarker finds the marker of a member that markdown has made a bullet, or that has lost its space.
// A removed member shows an arrow to null, and a changed one an arrow to its new value.
func mendMarker(text string) (marker, string) {
	rest, bullet := strings.CutPrefix(text, "* ")
	if !bullet {
		rest, bullet = strings.CutPrefix(text, "• ")
	}
	switch rest = trim(rest); {
	case !bullet && strings.IndexByte("+-~", text[0]) >= 0 && len(text) > 1 && !ascii.Digit(text[1]) && startsMember(text[1:]):
		return cutOneMarker(text[:1] + " " + text[1:])
	case !bullet || !isPropertyLine(rest):
		return unmarked, text
	case strings.Contains(rest, " -> "):
		return updated, rest
	default:
		return added, rest
	}
}
