package cli

import (
	"cmp"
	"fmt"
	"strings"

	"example.com/settle/export"
	"example.com/settle/internal/app/solve"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

// mostListed is how many lines of each list a summary shows. NEXT.md has them all.
const mostListed = 40

// listing returns a heading with its lines, or nothing if there are none.
func listing(heading string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	if left := len(lines) - mostListed; left > 0 {
		lines = append(lines[:mostListed], fmt.Sprintf("and %d more, which are in NEXT.md", left))
	}
	for _, line := range lines {
		heading += "\n  " + printable.Line(line)
	}
	return heading + "\n\n"
}

func solveSummary(result *solve.Result, unplanned string, options exportOptions) string {
	var out strings.Builder
	accepted, left := leftLines(result.Last)
	settled, edited := byOutcome(result.Bundle.Made(), result.Last)
	heading := "Settled"
	if result.Run != nil && result.Run.Unconfirmed {
		heading = "Gone from the plan of the given state"
	}
	out.WriteString(listing(heading, entryLines(settled)) + listing("Edited, and still differs", entryLines(edited)))
	out.WriteString(listing("Accepted, and not harmless", accepted))
	out.WriteString(listing("By hand", entryLines(result.Bundle.ByHand())) + listing("Left", left))
	out.WriteString(solveVerdict(result) + "\n")
	if run := result.Run; run != nil {
		for _, line := range []string{cmp.Or(run.Failure, "The engine's summary: "+run.Summary), run.Caveat, unplanned} {
			if line != "" && !strings.HasSuffix(line, ": ") {
				out.WriteString(line + "\n")
			}
		}
	}
	if shared := result.Bundle.SharedImports(); shared != "" {
		out.WriteString("\n" + printable.Line(shared) + "\n")
	}
	options.suggested = true
	return out.String() + "\n" + exportSummary(result.Last, result.Bundle, options)
}

// byOutcome parts the edits whose finding is gone from those whose finding is still in the last diff, undecided or left to be made by hand.
// The edit of a typed value is in neither: what it will change is listed as accepted.
func byOutcome(made []export.Entry, last *model.Session) (gone, open []export.Entry) {
	remaining := map[[2]string]*model.Finding{}
	for resource, finding := range last.Findings() {
		remaining[[2]string{resource.Address, finding.Title()}] = finding
	}
	for _, entry := range made {
		switch f := remaining[[2]string{entry.Resource.Address, entry.Finding.Title()}]; {
		case f == nil || f.Effect == model.EffectNone:
			gone = append(gone, entry)
		case f.Decision == nil || f.Decision.Method == model.KeepLive:
			open = append(open, entry)
		case f.Decision.Method != model.Accept:
			gone = append(gone, entry)
		}
	}
	return gone, open
}

func solveVerdict(result *solve.Result) string {
	run := fmt.Sprintf("Rounds: %d, plans: %d.", result.Rounds, result.Plans)
	if last := result.Last; last.Stack != "" { // a given state picks it, whichever is selected
		run += " Stack: " + printable.Line(last.Stack) + "."
	} else if last.Run.Workspace != "" && last.Run.Workspace != "default" {
		run += " Workspace: " + printable.Line(last.Run.Workspace) + "."
	}
	switch verdict := result.Last.Verdict(); {
	case !result.NothingLeft():
		return "Not settled. " + run
	case !result.Settled():
		return "Not confirmed: nothing is left against the given state, but that may be out of date. Run it again where the backend can be reached. " + run
	case verdict.Effect() != model.EffectNone:
		return "Settled: with these edits, applying changes only what you accepted. " + run
	default:
		return "Settled: with these edits, applying leaves the cloud as it is. " + run
	}
}

func entryLines(entries []export.Entry) []string {
	lines := make([]string, len(entries))
	for i, entry := range entries {
		lines[i] = fmt.Sprintf("%s  %s: %s", shortAddress(entry.Resource), entry.Finding.Title(), entry.Label)
		if place := entry.Place.String(); place != "" {
			lines[i] += "  " + place
		}
		if remark := cmp.Or(entry.ByHand, entry.Caveat); remark != "" {
			lines[i] += "  " + remark
		}
		if effect, stays := entry.Finding.Left(); entry.ByHand != "" && effect == model.EffectReplace && !stays {
			lines[i] += " Until this is done, applying REPLACES the resource."
		}
	}
	return lines
}

// leftLines lists what still touches the cloud and has no edit, and what may.
func leftLines(session *model.Session) (accepted, left []string) {
	for item := range session.Items() {
		line, f := fmt.Sprintf("%s  %s", item.Effect, shortAddress(item.Resource)), item.Finding
		switch {
		case item.Effect == model.EffectNone:
		case f == nil:
			left = append(left, fmt.Sprintf("%s  the engine plans to %s it", line, item.Resource.Action))
		case f.Decision == nil:
			left = append(left, line+"  "+f.Title()+": "+whyUndecided(f))
		case f.Decision.Method == model.Accept:
			accepted = append(accepted, line+"  "+f.Title())
		}
	}
	return accepted, append(left, doubtLines(session)...)
}

// doubtLines lists the warnings that may hide a change.
func doubtLines(session *model.Session) (lines []string) {
	for warning := range session.Doubts() {
		lines = append(lines, strings.Join(strings.Fields(strings.TrimSpace("warning "+warning.Address)+": "+warning.Message), " "))
	}
	return lines
}

func whyUndecided(f *model.Finding) string {
	switch last := len(f.Notes) - 1; {
	case last >= 0 && f.Notes[last].Author == export.SolveAuthor:
		return f.Notes[last].Text
	case f.Stale != nil:
		return "It was decided on another diff or another live object, so decide it again."
	case len(f.Disputed()) > 0:
		return "The reviews disagree on it."
	default:
		return "No edit is known to keep the cloud as it is. " + f.Reason
	}
}

func shortAddress(r *model.Resource) string {
	if r.HasURN() {
		return r.Type + " " + r.Name
	}
	return r.Address
}
