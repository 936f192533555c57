package ui

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

const (
	mostListed = 200 // of a bulk decision's findings are named
	mostTried  = 50  // of its suggestions are tried one by one
)

// bulk is the mode in which a decision on many findings waits to be confirmed.
type bulk struct {
	*page
	findings *findings
	example  *board.Item // the finding that the others are like; nil when each takes its suggestion
	label    string
	warning  string // the example's; a finding with any other is left out
	all      []board.Change
	narrow   bool // only those about the example's property
	leftOut  int
	previews map[*board.Item]export.Preview // of the changes that are listed
}

type decider func(*export.Workspace, *model.Resource, *model.Finding) (model.Decision, bool)

func startSuggested(m *findings) tea.Cmd {
	b := &bulk{findings: m, label: "take the suggestion"}
	return b.start((*board.Item).Waiting, (*export.Workspace).Suggest)
}

// startLike repeats a choice of the current finding wherever it can be made and has no warning but its own.
func startLike(m *findings, sh *sheet, verb string) tea.Cmd {
	fits := func(o option) bool {
		d := o.Decision
		return o.is(d.Method) && o.Unavailable == "" && d.Method.Verb() == verb && d.Method != model.SetValue && d.Side == 0
	}
	i := sh.lead()
	if i < 0 || !fits(sh.options[i]) {
		i = sh.find(fits)
	}
	if i < 0 {
		return m.screen.refuse("This finding has no way to " + verb + " that others could share.")
	}
	o, example := sh.options[i], sh.items[0].Finding
	b := &bulk{findings: m, example: sh.items[0], warning: o.Warning, label: methodName(o.Decision.Method)}
	switch o.Decision.Method {
	case model.KeepSide:
		b.label = "keep the suggested side"
	case model.KeepLive:
		b.label = "keep the live value"
	}
	return b.start(func(item *board.Item) bool {
		f := item.Finding
		return item.Waiting() && f.Class == example.Class && f.Effect == example.Effect && (f.Issue == nil) == (example.Issue == nil)
	}, func(workspace *export.Workspace, resource *model.Resource, finding *model.Finding) (model.Decision, bool) {
		choice := workspace.Weigh(resource, finding, o.Decision)
		return o.Decision, choice.Unavailable == "" && (choice.Warning == "" || choice.Warning == o.Warning)
	})
}

func (b *bulk) start(like func(*board.Item) bool, decide decider) tea.Cmd {
	m := b.findings
	items, stamp, bench := m.board.Listed(like), *m.signed(model.Decision{}), m.review.bench()
	return m.screen.tasks.cancellable("Counting", func(ctx context.Context) done {
		b.plan(ctx, bench(), items, decide, stamp)
		return func() tea.Cmd {
			b.layOut()
			return m.screen.push(b)
		}
	})
}

func (b *bulk) plan(ctx context.Context, bench bench, items []*board.Item, decide decider, stamp model.Decision) {
	b.previews = map[*board.Item]export.Preview{}
	shared := &stamp // decisions are never modified, so neighbours can share one
	for i := 0; i < len(items) && ctx.Err() == nil; i++ {
		resource, finding := items[i].In(bench.session)
		decision, ok := decide(bench.workspace, resource, finding)
		if !ok || items[i].Contested() {
			continue
		}
		if !shared.Same(decision) {
			decision.Author, decision.Time = stamp.Author, stamp.Time
			shared = &decision
		}
		b.all = append(b.all, board.Decide(items[i], shared))
		if len(b.all) > mostListed || bench.workspace.ProgramDir() == "" {
			continue
		}
		// Of very many, the suggestions are not tried again, having been tried together.
		preview := export.Preview{Place: model.Position{File: items[i].Edit.File}, Refusal: items[i].Edit.ByHand}
		if len(items) <= mostTried || !decision.Same(items[i].Edit.Decision) || decision.Method == model.Suppress {
			preview = bench.workspace.Preview(resource, finding, decision)
		}
		b.previews[items[i]] = preview
	}
	b.leftOut = len(items) - len(b.all)
}

func (b *bulk) chosen() []board.Change {
	if !b.narrow {
		return b.all
	}
	title := b.example.Finding.Title()
	return slices.DeleteFunc(slices.Clone(b.all), func(c board.Change) bool { return c.Item.Finding.Title() != title })
}

func (b *bulk) layOut() {
	s, changes := b.findings.screen, b.chosen()
	needs := func(warned bool, why string) func() string {
		return func() string {
			return cmp.Or(unless(len(changes) > 0, "There is nothing to decide."), unless((b.warning != "") == warned, why))
		}
	}
	toggle := func() {
		b.narrow = !b.narrow
		b.layOut()
	}
	needsExample := func() string { return unless(b.example != nil, "To narrow it, filter the list first.") }
	title := fmt.Sprintf("%s: %s?", english.Count(len(changes), "finding"), b.label)
	b.page = newQuestion(s, title, b.paras(changes), keyGroup{"Deciding in bulk", []binding{
		{"enter", "decide all", "Decide them all, as one undo step", b.apply, needs(false, "This has a warning: y decides them anyway, esc goes back.")},
		{"y", "decide all anyway", "Decide them although there is a warning", b.apply, needs(true, "This has no warning: enter decides them.")},
		{"tab", "narrow or widen", "Switch between all like findings and those of this property", plain(toggle), needsExample},
		cancelKey(s),
	}})
}

func (b *bulk) paras(changes []board.Change) []text.Para {
	paras := []text.Para{para(text.Muted.Of(b.scope()))}
	paras = append(paras, text.Danger.Paras(text.Danger.Of("! "), b.warning)...)
	if b.warning == "" && slices.ContainsFunc(changes, func(c board.Change) bool {
		return c.Marks.Decision.Method == model.Accept && c.Item.Effect() != model.EffectNone
	}) {
		paras = append(paras, para(text.Caution.Of("! Applying then changes the live resources.")))
	}
	if b.leftOut > 0 && !b.narrow {
		why := "the choice is unavailable or has a warning, or an earlier decision is stale or disputed"
		if b.example == nil {
			why = "there is no suggestion, or an earlier decision is stale or disputed"
		}
		paras = append(paras, para(text.Caution.Sprintf("%d left undecided: %s.", b.leftOut, why)))
	}
	paras = append(paras, blank)
	for _, c := range changes[:min(len(changes), mostListed)] {
		paras = append(paras, text.Para{
			Lead: text.Good.Of("  " + methodName(c.Marks.Decision.Method)).Fit(statusWidth + 1),
			Body: findingName(b.findings.table.names[c.Item.Resource], c.Item.Finding),
			Tail: text.Muted.Of(b.previews[c.Item].Place.String()),
		})
		paras = append(paras, objections(b.previews[c.Item])...)
	}
	if len(changes) > mostListed {
		paras = append(paras, para(text.Muted.Sprintf("  … and %d more", len(changes)-mostListed)))
	}
	return paras
}

func (b *bulk) scope() string {
	scope := "Every undecided finding"
	if b.example != nil {
		f := b.example.Finding
		scope = "Undecided: " + board.ClassName(f.Class) + ", " + board.EffectName(f.Effect)
		if b.narrow {
			scope += ", only " + f.Title()
		}
	}
	if filter := b.findings.board.Filter(); filter != "" {
		scope += ", matching " + filter
	}
	return scope + "."
}

func (b *bulk) apply() tea.Cmd {
	changes := b.chosen()
	items := mapped(changes, func(c board.Change) *board.Item { return c.Item })
	count := english.Count(len(changes), "finding")
	b.screen.pop()
	cmd := b.screen.keeper.do(&board.Step{Label: count + ": " + b.label, Changes: changes})
	b.findings.advance(items, count+": "+b.label)
	return cmd
}
