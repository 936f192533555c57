package ui

import (
	"regexp"
	"strings"

	"example.com/settle/export"
	"example.com/settle/ui/internal/text"
)

// countParas says what the export does, and first of all what it leaves open.
func countParas(bundle *export.Bundle, warnings int) []text.Para {
	counts, grave := bundle.Counts, bundle.Pending()
	var paras []text.Para
	add := func(count int, role text.Role, sign, what string) {
		if count > 0 {
			paras = append(paras, text.Para{Lead: role.Sprintf("%s %3d ", sign, count), Body: role.Of(what)})
		}
	}
	add(warnings, text.Danger, "!", "with a warning, which no edit answers")
	add(grave, text.Danger, "!", "undecided, and will touch the cloud or block the run")
	add(counts.Live, text.Danger, "!", "accepted, and will touch the cloud or block the run")
	add(counts.Changing, text.Danger, "!", "in the code, and will touch the cloud")
	add(counts.ByHand, text.Caution, "!", "to be made by hand, as NEXT.md says")
	add(counts.Already, text.Caution, "!", "not edited: in the files already, or overridden as by -var")
	add(counts.InPlaceOnly, text.Caution, "!", "made only in place, as the patch would show a secret")
	add(counts.Code-counts.Changing, text.Good, "✓", "in the code")
	add(counts.State, text.Good, "✓", "in a copy of the state")
	add(counts.Harmless, text.Good, "✓", "accepted, with no effect on the cloud")
	add(counts.Presumed, text.Plain, "✓", "accepted, with no effect on the cloud as far as known")
	add(counts.Undecided-grave, text.Plain, " ", "undecided, with no effect on the cloud")
	return paras
}

func file(name string, content []text.Para) []text.Para {
	if len(content) == 0 {
		return nil
	}
	return append([]text.Para{blank, para(text.Border.Of("── "), text.Accent.Of(name), text.Border.Of(" ──"))}, content...)
}

func patchParas(patch string) []text.Para {
	var paras []text.Para
	inHunk := false
	for line := range strings.Lines(patch) {
		role := text.Muted
		switch {
		case strings.HasPrefix(line, "diff "), strings.HasPrefix(line, "@@"):
			inHunk = line[0] == '@'
		case !inHunk && strings.HasPrefix(line, "+++"):
			role = text.Strong
		case inHunk && line[0] == '+':
			role = text.Added
		case inHunk && line[0] == '-':
			role = text.Removed
		}
		paras = append(paras, role.Paras(nil, text.Shorten(line))...)
	}
	return paras
}

func markdownParas(markdown string) []text.Para {
	var paras []text.Para
	fenced, stepNumber := false, regexp.MustCompile(`^\*\*(\d+\.)\*\*`)
	for line := range strings.Lines(markdown) {
		switch trimmed := strings.TrimSpace(line); {
		case strings.HasPrefix(trimmed, "```"):
			fenced = !fenced
		case fenced:
			paras = append(paras, text.String.Paras(text.Space(2), text.Shorten(line))...)
		case strings.HasPrefix(line, "#"):
			paras = append(paras, text.Strong.Paras(nil, strings.TrimLeft(line, "# "))...)
		default:
			paras = append(paras, text.Plain.Paras(nil, text.Shorten(stepNumber.ReplaceAllString(line, "$1")))...)
		}
	}
	return paras
}
