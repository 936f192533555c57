package report

import (
	"bufio"
	"io"
	"slices"
	"strings"

	"example.com/settle/model"
)

// Markdown writes the report for a ticket or pull request. Resources whose findings all leave the
// cloud alone, and on which nobody has commented, are folded away.
func Markdown(out io.Writer, review Review) error {
	o, w := review.outline(), markdownWriter{textWriter{bufio.NewWriter(out)}}
	w.line("## Import review\n\n**" + o.Headline + "**\n\n" + o.tally() + " From " + code(o.Source) + ".")
	for _, group := range o.Impacts {
		w.line("\n### " + group.Heading + "\n")
		for _, target := range group.Targets {
			w.line("- " + code(target.Resource) + ": " + prose(target.Because))
		}
	}
	if len(o.Warnings) > 0 {
		w.line("\n### Warnings\n")
	}
	for _, warning := range o.Warnings {
		w.warning(warning)
	}
	var folded []entry
	for _, e := range o.Entries {
		if e.quiet() {
			folded = append(folded, e)
		} else {
			w.entry(e)
		}
	}
	if len(folded) > 0 {
		w.line("\n<details><summary>" + plural(len(folded), "resource") + " for which only the state changes</summary>")
		for _, e := range folded {
			w.entry(e)
		}
		w.line("\n</details>")
	}
	if len(o.Retired) > 0 {
		w.line("\n### No longer in the diff\n")
	}
	for _, gone := range o.Retired {
		w.line("- " + code(gone.Resource) + " " + code(gone.Title))
		w.remarks(gone.Remarks)
	}
	return w.Flush()
}

// quiet reports whether an entry holds nothing that a reader needs to see.
func (e entry) quiet() bool {
	for _, it := range e.Items {
		if it.Effect != model.EffectNone || slices.ContainsFunc(it.Remarks, remark.needsReading) {
			return false
		}
	}
	return len(e.Remarks) == 0
}

func (r remark) needsReading() bool { return r.Kind != "suggested" && r.Kind != "decided" }

type markdownWriter struct{ textWriter }

func (w markdownWriter) warning(warning warning) {
	line := "- **" + warning.Label + "** "
	if warning.Resource != "" {
		line += code(warning.Resource) + ": "
	}
	line += prose(warning.Message)
	if warning.Command != "" {
		line += " For a better input: " + code(warning.Command)
	}
	w.line(line)
}

func (w markdownWriter) entry(e entry) {
	w.line(strings.TrimSuffix("\n### "+code(e.Resource)+" ("+e.Action+")", " ()") + "\n")
	for _, remark := range e.Remarks {
		w.line("> **Mind:** " + prose(remark) + "\n")
	}
	for _, it := range e.Items {
		w.line("- " + code(it.Title) + ": **" + it.Label + "**, " + it.Class + ". " + prose(it.Reason))
		for _, v := range it.Values {
			if v.Path != "" {
				v.Text = v.Path + " = " + v.Text
			}
			w.line("  - " + capital(v.Label) + " " + code(v.Text))
		}
		w.remarks(it.Remarks)
	}
	if e.KnockOn != "" {
		w.line("- Knock-on: " + code(e.KnockOn))
	}
}

func (w markdownWriter) remarks(remarks []remark) {
	for _, remark := range remarks {
		w.line("  - **" + capital(remark.Kind) + "** " + prose(remark.signed()))
	}
}

func capital(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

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
