package terraform

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// quotesCommit matches git's own words before a commit's subject in a checkout.
var quotesCommit = lazy.Regexp(`\b(?:HEAD is now at|Previous HEAD position was) [0-9a-f]{7,}(?:\.\.\.)? `)

// parseProgress reads "ADDRESS: Refreshing state... [id=ID]" and "ADDRESS: Preparing import...".
func parseProgress(text string) (address string, seen progress, ok bool) {
	_, rest, ok := model.CutAddress(text)
	address = text[:len(text)-len(rest)]
	seen.importing = strings.HasPrefix(rest, ": Preparing import...")
	if quoted, found := strings.CutPrefix(rest, ": Importing from ID "); ok && found { // terraform import
		seen.importID, _, _ = cutQuoted(quoted)
		seen.importing = true
		return address, seen, true
	}
	if !ok || !seen.importing && !strings.HasPrefix(rest, ": Refreshing state...") {
		return "", seen, false
	}
	_, id, _ := strings.Cut(rest, " [id=")
	if seen.id, seen.read = strings.TrimSuffix(id, "]"), !seen.importing; seen.importing {
		seen.importID = seen.id
	}
	return address, seen, true
}

// parseUnit reads a heading such as "### 2. project: `p` dir: `d` workspace: `w`".
func parseUnit(text string) (string, bool) {
	label := func(name string) string {
		_, rest, _ := strings.Cut(text, name+": `")
		value, _, _ := strings.Cut(rest, "`")
		return value
	}
	unit := label("dir")
	if unit == "" {
		return "", false
	}
	if project := label("project"); project != "" {
		unit = project
	} else if workspace := label("workspace"); workspace != "" && workspace != "default" {
		unit += " " + workspace
	}
	return unit, true
}

// isFailure reports whether a line says that a plan failed: in the engines' words, or in those of Terragrunt or Atlantis,
// which may fail before they start the engine in one of several folders.
func isFailure(text string) bool {
	unmarked := strings.TrimLeft(text, "*")
	return affix.Starts(unmarked, "Planning failed.", "Plan Error", "Plan Failed", "Run failed: ", "Unable to determine underlying exit code") ||
		strings.HasSuffix(text, " has finished with an error") ||
		slices.Contains([]string{"error occurred:", "errors occurred:"}, strings.TrimLeft(text, "0123456789 "))
}

// isConclusion reports whether a line ends a plan that has no summary.
func isConclusion(text string) bool {
	return affix.Starts(text, "No changes. Your infrastructure", "No changes. Infrastructure is up-to-date",
		"No changes. No objects need", "This is a refresh-only plan", "You can apply this plan to save these new output")
}

// engineOfLine returns the engine that one of its own sentences names, or "".
func engineOfLine(text string) string {
	text = strings.TrimPrefix(text, "Planning failed. ")
	name, rest, _ := strings.Cut(text, " ")
	switch {
	case name != "Terraform" && name != "OpenTofu",
		!affix.Starts(rest, "will perform the", "used the selected", "planned the following", "encountered an error",
			"has compared your", "detected the following", "has checked that"):
		return ""
	case name == "OpenTofu":
		return tofu
	default:
		return terraform
	}
}

// isPropertyLine reports whether the text after a marker gives a property's value.
func isPropertyLine(text string) bool {
	_, rest, _ := cutKey(text)
	return len(rest) < len(text) && strings.HasPrefix(rest, "= ")
}

// isLegend reports whether the text after a marker explains that marker.
func isLegend(text string) bool {
	switch strings.TrimSuffix(text, " (current -> planned)") {
	case "create", "destroy", "update in-place", "read (data resources)", "forget", "create replacement and then destroy",
		"destroy and then create replacement", "forget and then create replacement":
		return true
	default:
		return false
	}
}

// looksLikeChange reports whether a marked line outside any resource is a part of a plan, rather
// than an item of a list in the prose around it.
func looksLikeChange(m marker, text string) bool {
	_, isHeader := parseFlatHeader(m, text)
	return isPropertyLine(text) || strings.HasSuffix(text, " {") || strings.HasPrefix(text, `resource "`) || m == replaced ||
		m == updated && (isHeader || strings.Contains(text, " -> ") || strings.Contains(text, " => "))
}
