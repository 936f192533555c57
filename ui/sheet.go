package ui

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
	"example.com/settle/ui/internal/values"
)

// sheet is the part of a row's details that takes time to work out: its values and its choices.
type sheet struct {
	key   sheetKey
	whole bool // every option has its edit, and not only the decided or suggested one
	// items are those that a choice decides. Of a row's several findings, they are the undecided ones if there are any.
	items   []*board.Item
	guess   bool           // some of them rest on a guess
	values  []text.Para    // of a row of one finding
	summary []text.Section // of a row of several
	options []option
}

// option is a choice with its edit.
type option struct {
	export.Choice
	// each holds a decision for each of the sheet's items, where they differ. One without a method decides nothing.
	each    []model.Decision
	preview export.Preview // for the first item
	edit    []text.Para    // the preview's lines
	earlier string         // "stale" or "disputed", for a decision that someone made before
}

// needsValue reports whether the option still waits for a value to be typed.
func (o option) needsValue() bool {
	return o.Decision.Method == model.SetValue && o.Decision.Value.Kind() == model.Absent
}

func (o option) warned() bool { return o.Warning != "" && !o.needsValue() }

// is reports whether the option is the plain way to decide by a method.
func (o option) is(method model.Method) bool {
	return o.earlier == "" && o.each == nil && o.Decision.Method == method
}

func (sh *sheet) find(matches func(option) bool) int { return slices.IndexFunc(sh.options, matches) }

// decision returns the decision that all of the sheet's items have, or nil.
func (sh *sheet) decision() *model.Decision {
	first := sh.items[0].Finding.Decision
	if first == nil || slices.ContainsFunc(sh.items, func(item *board.Item) bool { return item.Undecided() || !first.Same(*item.Finding.Decision) }) {
		return nil
	}
	return first
}

// lead returns the index of the option that is shown in full: the one decided, or else the one
// suggested. It is -1 if there is neither.
func (sh *sheet) lead() int {
	if decision := sh.decision(); decision != nil {
		return sh.find(func(o option) bool { return o.is(decision.Method) && o.Decision.Same(*decision) })
	}
	return sh.find(func(o option) bool { return o.Suggested })
}

// bench is where options are worked out, away from Update: a workspace, and a snapshot that it was told of.
type bench struct {
	workspace *export.Workspace
	session   *model.Session
	liveName  string
}

// bench returns a function for a command to call.
func (r *review) bench() func() bench {
	workspace, liveName := r.workspace, r.liveName()
	return func() bench { return bench{workspace, r.mirror.snapshotFor(workspace), liveName} }
}

// fill works out a sheet. It stops early if ctx ends, and the sheet is then of no use.
func (b bench) fill(ctx context.Context, sh *sheet, row board.Row) {
	sh.items = slices.DeleteFunc(slices.Clone(row.Items), func(item *board.Item) bool {
		_, f := item.In(b.session)
		return f.Decision != nil
	})
	if len(sh.items) == 0 {
		sh.items = row.Items
	}
	resource, finding := sh.items[0].In(b.session)
	if row.Folds() {
		sh.summary = foldSummary(b.session, row)
	} else {
		sh.values = valueParas(finding, b.liveName)
	}
	sh.guess = slices.ContainsFunc(sh.items, isGuess)
	if len(sh.items) == 1 {
		sh.options = b.optionsOfOne(resource, finding)
	} else {
		sh.options = b.optionsOfMany(ctx, sh.items)
	}
	slices.SortStableFunc(sh.options, func(a, b option) int { return a.standing() - b.standing() })
	for i := 0; i < len(sh.options) && ctx.Err() == nil; i++ {
		if o := &sh.options[i]; sh.whole || o.Suggested || finding.Decision != nil && finding.Decision.Same(o.Decision) {
			b.try(o, sh.items[0])
		}
	}
}

func (b bench) optionsOfOne(resource *model.Resource, finding *model.Finding) []option {
	var options []option
	add := func(choice export.Choice, earlier string) {
		choice.Label = labelOf(finding, choice)
		options = append(options, option{Choice: choice, earlier: earlier})
	}
	for _, decision := range finding.Disputed() {
		add(b.workspace.Weigh(resource, finding, decision), "disputed")
	}
	if finding.Stale != nil {
		add(b.workspace.Weigh(resource, finding, *finding.Stale), "stale")
	}
	for _, choice := range b.workspace.Choices(resource, finding) {
		if d := finding.Decision; d != nil && d.Method == model.SetValue && choice.Decision.Method == model.SetValue {
			add(b.workspace.Weigh(resource, finding, model.Decision{Method: d.Method, Value: d.Value}), "")
		}
		add(choice, "")
	}
	return options
}

// optionsOfMany offers the first item's choices that can be made for all, with any warning that one of them has.
func (b bench) optionsOfMany(ctx context.Context, items []*board.Item) []option {
	var options []option
	resource, first := items[0].In(b.session)
	for _, choice := range b.workspace.Choices(resource, first) {
		method := choice.Decision.Method
		inCode := method == model.KeepLive || method == model.Remove
		if method == model.SetValue || choice.Decision.Side > 0 || inCode && first.Effect == model.EffectNone && !choice.Suggested {
			continue
		}
		label := labelOf(first, choice)
		for i := 1; i < len(items) && choice.Unavailable == "" && ctx.Err() == nil; i++ {
			resource, finding := items[i].In(b.session)
			other := b.workspace.Weigh(resource, finding, choice.Decision)
			if choice.Unavailable = other.Unavailable; choice.Warning == "" {
				choice.Warning = other.Warning
			}
			if label != choice.Label && label != labelOf(finding, other) {
				label = choice.Label
			}
		}
		choice.Label, choice.Suggested = label, false
		options = append(options, option{Choice: choice})
	}
	return b.suggestForMany(ctx, items, options)
}

// suggestForMany marks the option that is every item's suggestion, or else adds one that takes each item's own.
func (b bench) suggestForMany(ctx context.Context, items []*board.Item, options []option) []option {
	each := make([]model.Decision, len(items))
	var words []string
	counts := map[string]int{}
	for i := 0; i < len(items) && ctx.Err() == nil; i++ {
		word := "leave undecided"
		if decision, ok := b.workspace.Suggest(items[i].In(b.session)); ok {
			each[i], word = decision, methodName(decision.Method)
		}
		if counts[word]++; counts[word] == 1 {
			words = append(words, word)
		}
	}
	if !slices.ContainsFunc(each, func(d model.Decision) bool { return !d.Same(each[0]) }) {
		for i := range options {
			options[i].Suggested = options[i].Decision.Same(each[0])
		}
		return options
	}
	label := strings.Join(mapped(words, func(word string) string { return fmt.Sprintf("%s %d", word, counts[word]) }), ", ")
	return append(options, option{each: each, Choice: export.Choice{
		Decision: each[0], Label: label, Suggested: true, Consequence: "Each finding gets its own suggestion.",
	}})
}

// standing puts earlier decisions first, then the suggestion, and last what cannot be done.
func (o option) standing() int {
	switch {
	case o.earlier != "":
		return 0
	case o.Suggested:
		return 1
	case o.Unavailable == "":
		return 2
	default:
		return 3
	}
}

// try gives an option its edit.
func (b bench) try(o *option, item *board.Item) {
	if o.Unavailable == "" && !o.needsValue() && o.Decision.Method != "" {
		resource, finding := item.In(b.session)
		o.preview = b.workspace.Preview(resource, finding, o.Decision)
		o.edit = editParas(o.preview.Language, o.preview.Lines)
	}
}

func valueParas(f *model.Finding, liveName string) []text.Para {
	switch {
	case aboutWhole(f):
		return nil // the reason says it all
	case f.Cause == model.CauseOldProvider, f.Cause == model.CauseNeverRead, f.Cause == model.CauseUnreadDefault:
		liveName = "state" // the cloud may well hold something else
	}
	if len(f.Properties) == 1 {
		return values.Diff(f.Properties[0], liveName)
	}
	return values.Members(f.Properties, liveName)
}
