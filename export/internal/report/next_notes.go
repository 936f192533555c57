package report

import (
	"slices"
	"strings"

	"example.com/settle/model"
)

// notes lists what people have written, since any of it may say not to go on yet.
func (p *nextPage) notes(diffs []*model.Session) {
	var lines []string
	seen := map[string]bool{}
	add := func(address, title string, notes ...model.Note) {
		for _, note := range notes {
			line := "- " + p.name(address)
			if title != "" {
				line += " " + foreignCode(title)
			}
			if note.Author != "" {
				line += ", from " + foreignProse(note.Author)
			}
			if line += ": " + foreignProse(note.Text); note.Text != "" && !seen[line] {
				lines, seen[line] = append(lines, line), true
			}
		}
	}
	for _, diff := range diffs {
		for _, resource := range diff.Resources {
			add(resource.Address, "", resource.Notes...)
			for _, f := range resource.Findings {
				for _, d := range []*model.Decision{f.Decision, f.Stale} {
					if d != nil {
						add(resource.Address, f.Title(), model.Note{Author: d.Author, Text: d.Note})
					}
				}
				for _, d := range f.Disputed() {
					add(resource.Address, f.Title(), model.Note{Author: d.Author, Text: d.Note})
				}
				add(resource.Address, f.Title(), f.Notes...)
			}
		}
		for _, retired := range diff.Retired {
			add(retired.Address, retired.Title, slices.DeleteFunc(slices.Clone(retired.Notes), isBareDecision)...)
		}
	}
	if len(lines) > 0 {
		p.add("## Notes", strings.Join(lines, "\n"))
	}
}

// isBareDecision reports whether a note only records a decision, with no words of its author.
func isBareDecision(note model.Note) bool {
	return note.RecordsDecision() && !strings.Contains(note.Text, ". ")
}
