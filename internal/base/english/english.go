// Package english spells counts and lists for messages.
package english

import (
	"strconv"
	"strings"
)

// Count spells a number with its noun, as in "1 file" and "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// List joins one or more parts as in "a, b and c".
func List(parts []string) string {
	last := len(parts) - 1
	if last == 0 {
		return parts[0]
	}
	return strings.Join(parts[:last], ", ") + " and " + parts[last]
}

// AtMost returns the first of some items, and in place of the rest one that counts them.
func AtMost(most int, items []string) []string {
	if len(items) <= most {
		return items
	}
	return append(items[:most:most], "and "+strconv.Itoa(len(items)-most)+" more")
}
