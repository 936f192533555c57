package cli

import (
	"strings"

	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

func gate(level model.Effect, session *model.Session) error {
	if v := session.Verdict(); v.Reaches(level) {
		return gateErrorf("--fail-on %s was reached: %d replace, %d blocks, %d update; warnings that may hide more: %d",
			level, v.Replace, v.Blocks, v.Update, v.Warnings)
	}
	return nil
}

func gateOnUndecided(review *loaded) error {
	const mostNamed = 10
	var saved []*model.Session
	for _, given := range review.given {
		saved = append(saved, given.session)
	}
	objections := export.Undecided(review.session, saved)
	if len(objections) == 0 {
		return nil
	}
	lines := make([]string, len(objections))
	for i, o := range objections {
		lines[i] = printable.Line(strings.TrimLeft(strings.TrimSpace(o.Address+" "+o.Title)+": "+o.Why, ": "))
	}
	return gateErrorf("--fail-on undecided was reached:\n  %s", strings.Join(english.AtMost(mostNamed, lines), "\n  "))
}
