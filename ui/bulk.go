package ui

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

type bulkKind uint8

const (
	bulkAccept bulkKind = iota
	bulkSuppress
	bulkRewrite
	bulkSuggested
)

// mostListed is how many of a bulk decision's findings are named, and have their edits tried.
const mostListed = 200

// bulk is a decision on many findings that waits to be confirmed.
type bulk struct {
	kind    bulkKind
	example *board.Item // the finding that the others are like
	label   string
	warning string // the example's; a finding with any other is left out
	all     []board.Change
	same    []board.Change // those of all that are about the example's property
	narrow  bool
	leftOut int
	// objections are those to the edits of the first changes, which are the ones listed.
	objections map[*board.Item][]text.Para
}

func (b *bulk) chosen() []board.Change {
	if b.narrow {
		return b.same
	}
	return b.all
}

func (s *screen) startBulk(kind bulkKind) tea.Cmd {
	b, decide := bulk{kind: kind, label: "take the suggestion"}, s.workspace.Suggest
	like := (*board.Item).Undecided
	if kind != bulkSuggested {
		o, why := s.bulkOption(kind)
		if why != "" {
			return s.refuse(why)
		}
		b.example, b.label, b.warning = s.board.Current(), o.Label, o.Warning
		if o.Decision.Method == model.KeepSide {
			b.label = "keep the suggested side"
		}
		decide, like = repeat(s.workspace, o), b.isLike
	}
	items, author, now, workspace := s.board.Listed(like), s.Author, s.Now(), s.workspace
	return s.busy("Counting", func(ctx context.Context) done {
		b.plan(ctx, items, decide, author, now)
		if b.tryEdits(ctx, workspace); ctx.Err() != nil {
			return func() tea.Cmd { return nil }
		}
		return func() tea.Cmd {
			s.bulk = b
			return s.showBulk()
		}
	})
}

func (b *bulk) isLike(item *board.Item) bool {
	f, example := item.Finding, b.example.Finding
	return item.Undecided() && f.Class == example.Class && f.Effect == example.Effect
}

// bulkOption picks the current finding's option that is to be repeated, or says why there is none.
func (s *screen) bulkOption(kind bulkKind) (o option, why string) {
	verb, sh := [...]string{"accept", "suppress", "rewrite"}[kind], s.sheet()
	fits := func(o option) bool {
		d := o.Decision
		return o.earlier == "" && o.Unavailable == "" && d.Method.Verb() == verb && d.Method != model.SetValue && d.Side == 0
	}
	if lead := sh.lead(); lead >= 0 && fits(sh.options[lead]) {
		return sh.options[lead], ""
	}
	if i := sh.find(fits); i >= 0 {
		return sh.options[i], ""
	}
	return option{}, "This finding has no way to " + verb + " that others could share."
}

type decider func(*model.Resource, *model.Finding) (model.Decision, bool)

// repeat makes an option's decision wherever it can be made and has no warning but the option's own.
func repeat(workspace *export.Workspace, o option) decider {
	return func(resource *model.Resource, finding *model.Finding) (model.Decision, bool) {
		choice := workspace.Weigh(resource, finding, o.Decision)
		return o.Decision, choice.Unavailable == "" && (choice.Warning == "" || choice.Warning == o.Warning)
	}
}

// plan shares the items among the processors, as a suggestion tries its edit on the program.
func (b *bulk) plan(ctx context.Context, items []*board.Item, decide decider, author string, now time.Time) {
	changes := make([]board.Change, len(items))
	var workers sync.WaitGroup
	share := len(items)/runtime.GOMAXPROCS(0) + 1
	for start := 0; start < len(items); start += share {
		workers.Go(func() {
			var shared *model.Decision // decisions are never modified, so neighbours can share one
			for i := start; i < min(start+share, len(items)) && ctx.Err() == nil; i++ {
				f := items[i].Finding
				decision, ok := decide(items[i].Resource, f)
				if !ok || len(f.Disputed) > 0 || f.Stale != nil {
					continue
				}
				if shared == nil || !shared.Same(decision) {
					shared = &model.Decision{Method: decision.Method, Value: decision.Value, Side: decision.Side, Author: author, Time: now}
				}
				changes[i] = board.Decide(items[i], shared)
			}
		})
	}
	workers.Wait()
	b.all = slices.DeleteFunc(changes, func(c board.Change) bool { return c.Item == nil })
	b.leftOut = len(items) - len(b.all)
}

func (b *bulk) tryEdits(ctx context.Context, workspace *export.Workspace) {
	b.objections = map[*board.Item][]text.Para{}
	if workspace.ProgramDir() == "" {
		return
	}
	for _, c := range b.all[:min(len(b.all), mostListed)] {
		if ctx.Err() == nil {
			b.objections[c.Item] = objections(workspace.Preview(c.Item.Resource, c.Item.Finding, *c.Marks.Decision))
		}
	}
}

func (s *screen) narrowBulk() tea.Cmd {
	b := &s.bulk
	if b.narrow = !b.narrow; b.same == nil {
		title := b.example.Finding.Title()
		b.same = slices.DeleteFunc(slices.Clone(b.all), func(c board.Change) bool { return c.Item.Finding.Title() != title })
	}
	return s.showBulk()
}

func (s *screen) showBulk() tea.Cmd {
	b, changes := &s.bulk, s.bulk.chosen()
	paras := []text.Para{para(text.Muted.Of(s.bulkScope()))}
	paras = append(paras, text.Danger.Paras(text.Danger.Of("! "), b.warning)...)
	if b.kind == bulkAccept && b.warning == "" && b.example.Effect() != model.EffectNone {
		paras = append(paras, para(text.Caution.Of("! Applying then changes the live resources.")))
	}
	if b.leftOut > 0 && !b.narrow {
		why := "the choice is unavailable or has a warning, or an earlier decision is stale or disputed"
		if b.kind == bulkSuggested {
			why = "there is no suggestion, or an earlier decision is stale or disputed"
		}
		paras = append(paras, para(text.Caution.Sprintf("%d left undecided: %s.", b.leftOut, why)))
	}
	paras = append(paras, blank)
	for _, c := range changes[:min(len(changes), mostListed)] {
		paras = append(paras, text.Para{
			Lead: text.Good.Of("  " + methodName(c.Marks.Decision.Method)).Fit(decisionWidth + 1),
			Body: findingName(c.Item.Resource, c.Item.Finding),
		})
		paras = append(paras, b.objections[c.Item]...)
	}
	if len(changes) > mostListed {
		paras = append(paras, para(text.Muted.Sprintf("  … and %d more", len(changes)-mostListed)))
	}
	return s.show(modeBulk, fmt.Sprintf("%s: %s?", text.Count(len(changes), "finding"), b.label), paras)
}

func findingName(resource *model.Resource, f *model.Finding) text.Line {
	return text.Join(text.Muted.Of(longName(resource)+"  "), text.Plain.Of(f.Title()))
}

func (s *screen) bulkScope() string {
	scope := "Every undecided finding"
	if b := &s.bulk; b.example != nil {
		f := b.example.Finding
		scope = "Undecided: " + board.ClassName(f.Class) + ", " + board.EffectName(f.Effect)
		if b.narrow {
			scope += ", only " + f.Title()
		}
	}
	if filter := s.board.Filter(); filter != "" {
		scope += ", matching " + filter
	}
	return scope + "."
}

func (s *screen) applyBulk() tea.Cmd {
	changes := s.bulk.chosen()
	label := text.Count(len(changes), "finding") + ": " + s.bulk.label
	s.bulk = bulk{}
	s.back()
	cmd := s.do(&board.Step{Label: label, Changes: changes})
	s.advance("✓ " + label)
	return cmd
}
