package ui

import (
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/text"
)

// header says what applying would do now, and with the decisions made. Its lesser parts give way to the width.
func header(r *review, width int) text.Line {
	gap, name := text.Space(3), text.Accent.Of("settle")
	counted := func(label string, t tally, whole bool) text.Line {
		return text.Join(text.Muted.Of(label+": "), counts(t, whole))
	}
	verdict := func(label string, whole bool) text.Line {
		if r.session.StateOnly && r.now == (model.Verdict{}) {
			return text.Muted.Of("a state, with no preview")
		}
		now := counted("now", tallyOf(r.now), whole)
		if r.outlook().decided == 0 {
			return now
		}
		return joined(gap, now, counted(label, r.outlook(), whole))
	}
	const label = "with your decisions"
	inputs := text.Muted.Of(strings.Join(r.session.Inputs, ", ")).Clip(max(width/3, 24))
	for _, line := range []text.Line{
		joined(gap, joined(text.Space(2), name, inputs), verdict(label, true)),
		joined(gap, name, verdict(label, true)),
		joined(gap, name, verdict(label, false)),
		verdict(label, false),
	} {
		if line.Width() < width {
			return text.Join(text.Space(1), line)
		}
	}
	line := verdict("as decided", false)
	if line.Width() >= width && r.outlook().decided > 0 {
		line = counted(label, r.outlook(), false)
	}
	return text.Join(text.Space(1), line).Clip(width)
}

// counts spells a tally. Unless it is to be whole, what changes only the state yields to anything graver.
func counts(t tally, whole bool) text.Line {
	var parts []text.Line
	add := func(count int, role text.Role, name string) {
		if count > 0 {
			parts = append(parts, role.Sprintf("%d %s", count, name))
		}
	}
	add(t.replace, text.Danger, "replace")
	add(t.blocks, text.Danger, "blocks")
	if t.update > 0 {
		parts = append(parts, text.Caution.Of(english.Count(t.update, "update")))
	}
	add(t.byHand, text.Caution, "by hand")
	add(t.checking, text.Muted, "being checked")
	if t.warnings > 0 && (whole || len(parts) == 0) {
		parts = append(parts, text.Caution.Of(english.Count(t.warnings, "warning")))
	}
	switch {
	case len(parts) == 0 && t.none > 0:
		add(t.none, text.Good, "state only")
	case len(parts) == 0:
		return text.Good.Of("no changes")
	case whole:
		add(t.none, text.Plain, "state only")
	}
	return joined(text.Muted.Of(", "), parts...)
}

// topRule carries the warnings, which stay in sight in every mode, the filter and the progress.
func topRule(s *screen) text.Line {
	r := s.review
	var progress, unsaved, banner, aside text.Line
	if r.now.Findings > 0 {
		progress = text.Plain.Sprintf("%d/%d decided", r.outlook().decided, r.now.Findings)
	}
	if r.board.Unsaved() {
		unsaved = text.Caution.Of("unsaved")
	}
	right := joined(text.Space(2), unsaved, progress)
	if warnings := r.board.Warnings(); len(warnings) > 0 {
		count := english.Count(len(warnings), "warning")
		if r.now.Findings == 0 && r.now.Effect() != model.EffectNone {
			count = "Not clean: " + count
		}
		banner = text.Alarm.Of(" ! " + count + " ")
		aside = text.Caution.Of(firstLine(warnings[0].Warning.Message))
	}
	filter := r.board.Filter()
	if s.modes[0] == mode(s.state) {
		filter = s.state.tree().Filter()
		aside = text.Muted.Of(s.state.tree().Versions())
	}
	switch {
	case filter != "":
		aside = text.Join(text.Accent.Of("/ "), text.Plain.Of(filter).Clip(s.width/4), text.Muted.Of("  esc clears"))
	case s.engine.probe != nil && len(s.modes) == 1:
		aside = text.Join(text.Accent.Of("p"), text.Caution.Of(" probes unknown types"))
	case r.session.Shared != nil:
		aside = text.Muted.Of("shared: names are stand-ins")
	}
	const dashes = 8
	return rule(joined(text.Space(1), banner, aside.Clip(s.width-banner.Width()-right.Width()-dashes)), right, s.width)
}
