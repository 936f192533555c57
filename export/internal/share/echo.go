package share

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/model"
)

// learnEchoes adds the stand-ins that no seal covers, by laying the masked notes in an answer over their originals,
// which have the same times. One that seems to stand for two texts is left out.
func (r restorer) learnEchoes(answer, original *model.Session) {
	own := map[int64][]model.Note{}
	for _, note := range distinctWritings(original) {
		own[note.Time.Unix()] = append(own[note.Time.Unix()], note)
	}
	found, doubtful := restorer{}, set{}
	for _, echo := range distinctWritings(answer) {
		if !isMasked(echo.Author) || len(own[echo.Time.Unix()]) == 0 {
			continue
		}
		text := r.text(echo.Text)
		standIns, between := standInPattern().FindAllString(text, -1), each(standInPattern().Split(text, -1), regexp.QuoteMeta)
		if _, known := found[echo.Author]; known && standIns == nil {
			continue
		}
		pattern, err := regexp.Compile(`(?is)^` + strings.Join(between, `(.+?)`) + `$`)
		if err != nil {
			continue // it is too long, or not UTF-8
		}
		for _, note := range own[echo.Time.Unix()] {
			match := pattern.FindStringSubmatch(note.Text)
			if match == nil {
				continue
			}
			match[0] = note.Author
			for i, standIn := range slices.Concat([]string{echo.Author}, standIns) {
				if earlier, seen := found[standIn]; !seen {
					found[standIn] = match[i]
				} else if !strings.EqualFold(earlier, match[i]) {
					doubtful[standIn] = true
				}
			}
		}
	}
	for standIn, original := range found {
		if !doubtful[standIn] {
			r[standIn] = original
		}
	}
}

// distinctWritings lists each note once, and each decision as the note that it becomes when it is replaced.
func distinctWritings(s *model.Session) (notes []model.Note) {
	seen := map[model.Note]bool{}
	eachWriting(s, func(note model.Note, decision *model.Decision) {
		if decision != nil {
			note = decision.AsNote()
		}
		if !seen[note] {
			seen[note], notes = true, append(notes, note)
		}
	})
	return notes
}

// Unmapped tells of the stand-ins that stay in the notes of a restored answer, and in those of its decisions. It counts
// the notes with one that was given to a word of a shared note, and lists the others, for which the original has nothing.
func Unmapped(restored *model.Session) (worded int, unknown []string) {
	words, others := set{}, set{}
	eachWriting(restored, func(note model.Note, _ *model.Decision) {
		if isMasked(note.Author) {
			for _, standIn := range standInPattern().FindAllString(note.Author+" "+note.Text, -1) {
				words[standIn] = true
			}
		}
	})
	eachWriting(restored, func(note model.Note, _ *model.Decision) {
		standIns := standInPattern().FindAllString(note.Text, -1)
		if slices.ContainsFunc(standIns, func(standIn string) bool { return words[standIn] }) {
			worded++
		}
		for _, standIn := range standIns {
			if !words[standIn] {
				others[standIn] = true
			}
		}
	})
	return worded, slices.Sorted(maps.Keys(others))
}
