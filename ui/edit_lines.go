package ui

import (
	"slices"
	"strings"

	"example.com/settle/ui/internal/text"
)

// editSections gives the rank to the start of each run of added or removed lines, so that a glance
// shows all parts of an edit. The lines around them come last, the nearest first.
func editSections(o option, rank int) []text.Section {
	const glimpse, mostRuns = 2, 4
	lines := o.preview.Lines
	changed := func(i int) bool {
		return i >= 0 && i < len(lines) && strings.TrimSpace(lines[i]) != "" && lines[i][0] != ' '
	}
	if !slices.ContainsFunc(lines, func(line string) bool { return !strings.HasPrefix(line, "+") }) {
		return snippetSections(o, rank)
	}
	var sections []text.Section
	for start, runs := 0, 0; start < len(lines); {
		end := start + 1
		switch {
		case !changed(start) && (changed(start-1) || changed(end)):
			sections = append(sections, section(rankContext+rank, o.edit[start]))
		case !changed(start):
			sections = append(sections, section(rankContext+rank+1, o.edit[start]))
		case runs == mostRuns:
			return append(sections, section(max(rank, rankDetail), o.edit[start:]...))
		case strings.TrimSpace(lines[start][1:]) == "":
			sections = append(sections, section(rankContext+rank, o.edit[start]))
		default:
			for changed(end) && lines[end][0] == lines[start][0] {
				end++
			}
			restRank := rankDetail
			if end-start <= 3*glimpse {
				restRank = rankConsequence
			}
			sections = append(sections, tapered(rank, glimpse, max(rank, restRank), o.edit[start:end]...))
			runs++
		}
		start = end
	}
	return sections
}

// snippetSections gives the rank to a snippet's content, ahead of the lines that open and close it.
func snippetSections(o option, rank int) []text.Section {
	const glimpse, short = 3, 12
	var sections []text.Section
	content := 0
	for i, line := range o.preview.Lines {
		code := strings.TrimSpace(line[1:])
		switch frames := strings.Trim(code, "}]),;") == "" || strings.ContainsAny(code[len(code)-1:], "{[(:"); {
		case i == short:
			return append(sections, section(max(rank, rankDetail), o.edit[i:]...))
		case frames || content == glimpse:
			sections = append(sections, section(max(rank, rankChoices), o.edit[i]))
		default:
			sections, content = append(sections, tapered(rank, glimpse, rankExtra, o.edit[i])), content+1
		}
	}
	return sections
}
