package report

import (
	"io"
	"slices"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

const (
	// markdownLimit is in bytes. It leaves room for a bot's own lines in GitHub's 65,536 characters.
	markdownLimit = 60_000
	// longestList is how many resources are named under one heading or message.
	longestList = 20
	longestLine = 4000
)

// Markdown writes the report for a pull request or a ticket. Findings that share a reason are listed
// under it, gravest first, and those that leave the cloud alone are folded away unless someone has
// commented. What does not fit the limit is counted.
func Markdown(out io.Writer, review Review) error {
	w := &markdownWriter{outline: review.outline(), limit: markdownLimit / 4}
	w.line("## Import review\n\n**" + w.headline + "**\n\n" + w.summary() + " From " + code(w.source()) + ".")
	for _, group := range w.impacts {
		w.line("\n### " + group.heading + "\n")
		w.list(len(group.resources), "resource", longestList, func(i int) string {
			return "- " + code(w.names.of(group.resources[i].Address)) + ": " + prose(group.because(group.resources[i]))
		})
	}
	w.limit = markdownLimit / 2
	w.putWarnings()
	w.limit = markdownLimit - longestLine
	open, folded := w.groups()
	if len(open) > 0 {
		w.line("\n### Findings")
		w.putGroups(open)
	}
	w.putResourceRemarks()
	if len(folded) > 0 {
		w.line("\n<details><summary>" + english.Count(size(folded), "finding") + " with no effect on the cloud</summary>")
		w.putGroups(folded)
		w.line("\n</details>")
	}
	if retired := w.Gone(); len(retired) > 0 {
		w.line("\n### No longer in the diff\n")
		w.list(len(retired), "finding", len(retired), func(i int) string {
			gone := retired[i]
			return "- " + code(w.names.of(gone.Address)) + " " + code(printable.Line(gone.Title)) + remarkLines(noteRemarks(gone.Notes))
		})
	}
	if w.isShort {
		w.line("\nThis is shortened to fit a comment. `settle report` lists everything.")
	}
	_, err := io.WriteString(out, w.text.String())
	return err
}

type markdownWriter struct {
	*outline
	text    strings.Builder
	limit   int // on the text, by the end of the present section
	isShort bool
}

func (w *markdownWriter) line(text string) { w.text.WriteString(text + "\n") }

// list writes the first of n entries, as many as fit, and counts the rest.
func (w *markdownWriter) list(n int, noun string, most int, entry func(i int) string) {
	for i := range n {
		text := entry(i)
		if i == most || w.text.Len()+len(text) > w.limit {
			w.line("- And " + english.Count(n-i, "more "+noun) + ".")
			w.isShort = true
			return
		}
		w.line(text)
	}
}

func (w *markdownWriter) putWarnings() {
	var messages []warning
	resources := map[warning][]string{}
	for _, warning := range w.warnings() {
		resource := warning.resource
		if warning.resource = ""; resources[warning] == nil {
			messages = append(messages, warning)
		}
		resources[warning] = append(resources[warning], resource)
	}
	if len(messages) > 0 {
		w.line("\n### Warnings\n")
	}
	w.list(len(messages), "warning", len(messages), func(i int) string {
		line, named := "- **"+messages[i].label+"** ", slices.DeleteFunc(resources[messages[i]], func(name string) bool { return name == "" })
		for j, name := range named[:min(len(named), longestList)] {
			if line += code(name); j < len(named)-1 {
				line += ", "
			}
		}
		if len(named) > longestList {
			line += "and " + english.Count(len(named)-longestList, "more resource")
		}
		if len(named) > 0 {
			line += ": "
		}
		if line += prose(shortened(messages[i].message)); messages[i].command != "" {
			line += " For a better input: " + code(messages[i].command)
		}
		return line
	})
}

func shortened(text string) string {
	if len(text) <= longestLine {
		return text
	}
	return strings.ToValidUTF8(text[:longestLine], "") + " ..."
}

// group is the findings that share an effect, a class and a reason.
type group struct {
	kind
	items []model.Item
}

func size(groups []*group) (findings int) {
	for _, g := range groups {
		findings += len(g.items)
	}
	return findings
}

func (w *markdownWriter) groups() (open, folded []*group) {
	type key struct {
		kind
		isQuiet bool
	}
	groups := map[key]*group{}
	for resource, f := range w.Findings() {
		k := key{w.kind(f), f.Effect == model.EffectNone && len(f.Notes)+len(f.Disputed()) == 0 && !w.isByHand(f) &&
			(f.Decision == nil && f.Stale == nil || f.Decision != nil && f.Decision.Note == "")}
		g := groups[k]
		if g == nil {
			g = &group{kind: k.kind}
			if groups[k] = g; k.isQuiet {
				folded = append(folded, g)
			} else {
				open = append(open, g)
			}
		}
		g.items = append(g.items, model.Item{Resource: resource, Finding: f})
	}
	slices.SortStableFunc(open, func(a, b *group) int { return b.effect.Gravity() - a.effect.Gravity() })
	return open, folded
}

// putGroups lets no group take more than half of the room that is left, unless it is the last.
func (w *markdownWriter) putGroups(groups []*group) {
	limit := w.limit
	defer func() { w.limit = limit }()
	for i, g := range groups {
		heading := "\n**" + g.label + "**, " + g.class + ". " + prose(shortened(g.reason)) + "\n"
		if w.text.Len()+len(heading) > limit {
			w.line("\nAnd " + english.Count(size(groups[i:]), "more finding") + ".")
			w.isShort = true
			return
		}
		w.line(heading)
		slices.SortStableFunc(g.items, func(a, b model.Item) int { return urgency(b.Finding) - urgency(a.Finding) })
		w.limit = w.text.Len() + (limit-w.text.Len())/min(len(groups)-i, 2)
		w.list(len(g.items), "finding", len(g.items), func(j int) string { return w.itemLines(g.items[j]) })
	}
}

// urgency keeps accepted findings from crowding out the others.
func urgency(f *model.Finding) int {
	if isWaived(f) {
		return 0
	}
	return 1
}

func (w *markdownWriter) itemLines(of model.Item) string {
	it := w.item(of.Resource, of.Finding)
	text := "- " + code(w.names.of(of.Resource.Address)) + " " + code(it.title)
	if it.place != "" {
		text += " at " + code(it.place)
	}
	separator := ": "
	for _, v := range it.values {
		text, separator = text+separator+v.label+" "+code(v.withPath()), ", "
	}
	return text + remarkLines(it.remarks)
}

// putResourceRemarks lists what holds for resources as a whole.
func (w *markdownWriter) putResourceRemarks() {
	resources := slices.DeleteFunc(slices.Clone(w.Resources), func(r *model.Resource) bool { return len(r.Remarks)+len(r.Notes) == 0 })
	if len(resources) > 0 {
		w.line("\n### On whole resources\n")
	}
	w.list(len(resources), "resource", len(resources), func(i int) string {
		var remarks []remark
		for _, text := range resources[i].Remarks {
			remarks = append(remarks, remark{kind: "mind", text: w.reason(text)})
		}
		return "- " + code(w.names.of(resources[i].Address)) + remarkLines(append(remarks, noteRemarks(resources[i].Notes)...))
	})
}

func remarkLines(remarks []remark) (lines string) {
	for _, remark := range remarks {
		lines += "\n  - **" + naming.Title(remark.kind) + "** " + prose(shortened(remark.signed()))
	}
	return lines
}

// code returns a code span whose fence is longer than any run of backticks in text.
func code(text string) string {
	longest, run := 0, 0
	for i := range len(text) {
		if run++; text[i] != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	if longest > 0 || text == "" {
		text = " " + text + " "
	}
	fence := strings.Repeat("`", longest+1)
	return fence + text + fence
}

// prose keeps text from being read as markup, on one line. It is never put at the start of a line.
// A word that could become a link, a mention or a tag goes into a code span, since forges make
// those even from escaped text.
func prose(text string) string {
	words := strings.Fields(text)
	for i, word := range words {
		core := strings.TrimRight(word, ".,;:")
		if strings.ContainsAny(core, "\\`*_[]<>&~@#$") || strings.Contains(core, "://") || strings.Contains(strings.ToLower(core), "www.") {
			words[i] = code(core) + word[len(core):]
		}
	}
	return strings.Join(words, " ")
}
