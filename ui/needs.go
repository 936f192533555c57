package ui

import (
	"cmp"

	"example.com/settle/model"
)

// Each function here says why a key does nothing at present, or returns "".

func unless(ok bool, why string) string {
	if ok {
		return ""
	}
	return why
}

func needsItem(s *screen) string {
	return cmp.Or(unless(s.board.Current() != nil, "Nothing is listed."), unless(!s.awaitsLargeSheet(), preparingLarge))
}

func needsFinding(s *screen) string {
	if why := needsItem(s); why != "" {
		return why
	}
	return unless(s.board.Current().Finding != nil, "A warning is not a finding: there is nothing to decide here.")
}

func needsMarks(s *screen) string {
	if why := needsFinding(s); why != "" {
		return why
	}
	f := s.board.Current().Finding
	return unless(f.Decision != nil || f.Stale != nil || len(f.Disputed) > 0, "It has no decision.")
}

func needsRule(s *screen) string {
	if why := cmp.Or(needsFinding(s), needsRealNames(s)); why != "" {
		return why
	}
	return cmp.Or(
		unless(s.SaveRule != nil, "There is no rules file to save it in."),
		unless(s.board.Current().Finding.Decision != nil, "Decide it first: the rule repeats the decision."),
	)
}

func needsRealNames(s *screen) string {
	return unless(s.session.Shared == nil, "This review holds stand-ins. Save it with w and send it back to its owner.")
}

func needsState(s *screen) string {
	return unless(!s.walk().Empty(), "There is no state to walk: pass --state FILE.")
}

func needsWarning(s *screen) string {
	return unless(len(s.board.Warnings()) > 0, "There are no warnings.")
}

func needsVerifier(s *screen) string {
	return cmp.Or(needsRealNames(s), unless(s.Verify != nil, "Verifying needs the program: pass --program DIR."))
}

func needsProbe(s *screen) string {
	return unless(s.probe != nil, "There is no provider to ask about unknown types.")
}

func needsNoWarning(s *screen) string {
	o := s.highlighted()
	return cmp.Or(o.Unavailable, unless(!o.warned(), "This choice has a warning: y makes it anyway, esc goes back."))
}

func needsWarnedChoice(s *screen) string {
	o := s.highlighted()
	return cmp.Or(o.Unavailable, unless(o.warned(), "This choice has no warning: enter makes it."))
}

func needsTypable(s *screen) string {
	item := s.board.Current()
	return s.workspace.Weigh(item.Resource, item.Finding, model.Decision{Method: model.SetValue}).Unavailable
}

func needsValuePrompt(s *screen) string {
	return unless(s.prompt.forValue, "Only a value can be edited in $EDITOR.")
}

func needsBulk(s *screen) string {
	return unless(len(s.bulk.chosen()) > 0, "There is nothing to decide.")
}

func needsHarmlessBulk(s *screen) string {
	return cmp.Or(needsBulk(s), unless(s.bulk.warning == "", "This has a warning: y decides them anyway, esc goes back."))
}

func needsWarnedBulk(s *screen) string {
	return cmp.Or(needsBulk(s), unless(s.bulk.warning != "", "This has no warning: enter decides them."))
}

func needsLikeness(s *screen) string {
	return unless(s.bulk.kind != bulkSuggested, "To narrow it, filter the list first.")
}

func needsCodeEdits(s *screen) string {
	return cmp.Or(
		unless(s.workspace.ProgramDir() != "", "Editing in place needs the program: pass --program DIR."),
		unless(s.bundle.Counts.Code+s.bundle.Counts.InPlaceOnly > 0, "No decision edits the program."),
	)
}
