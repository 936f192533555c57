package report

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html"
	"io"
	"strconv"
	"strings"

	"example.com/settle/internal/base/printable"
	"example.com/settle/model"
)

//go:embed page.css
var pageStyle string

// HTML writes the report as one page. Its content security policy allows nothing but its own style.
func HTML(out io.Writer, review Review) error {
	w := htmlWriter{newLineWriter(out), review.outline(), map[*model.Resource]string{}, map[string]string{}}
	for i, resource := range w.Resources {
		if hasEntry(resource) {
			w.anchors[resource] = "r" + strconv.Itoa(i+1)
		}
	}
	w.header()
	for _, group := range w.impacts {
		w.impact(group)
	}
	w.section("Warnings", func(open func()) {
		for _, warning := range w.warnings() {
			open()
			w.tags(`<div class="warning @"><p><span class="badge">@</span> <code>@</code></p><p class="text">@</p>`,
				warning.effect.String(), warning.label, warning.resource, warning.message)
			if warning.command != "" {
				w.tags(`<p>For a better input: <code>@</code></p>`, warning.command)
			}
			w.tags(`</div>`)
		}
	})
	w.section("Findings and decisions", func(open func()) {
		if entries := w.entries(); len(entries) > 0 {
			open()
			each(w.lineWriter, entries, func(own lineWriter) func(*model.Resource) { return w.fork(own).entry })
		}
	})
	w.section("No longer in the diff", func(open func()) {
		for _, gone := range w.Gone() {
			open()
			w.tags(`<article><h3><code>@</code> <small>@</small></h3>`, w.names.of(gone.Address), printable.Line(gone.Title))
			w.notes(gone.Notes)
			w.tags(`</article>`)
		}
	})
	w.tags(`</main><footer>Made by settle. The verdict is about the diff as it is, before any decision is exported.</footer></body></html>`)
	return w.Flush()
}

type htmlWriter struct {
	lineWriter
	*outline
	anchors map[*model.Resource]string
	escaped map[string]string
}

// fork returns a writer for another core.
func (w htmlWriter) fork(own lineWriter) htmlWriter {
	return htmlWriter{own, w.forked(), w.anchors, map[string]string{}}
}

// markup is HTML that settle wrote. Only a constant becomes one without a conversion.
type markup string

// tags writes a line with a text, escaped, in place of each @. html/template takes ten times as long.
func (w htmlWriter) tags(line markup, texts ...string) {
	rest := string(line)
	for _, text := range texts {
		var before string
		before, rest, _ = strings.Cut(rest, "@")
		w.put(before, w.escape(text))
	}
	w.line(rest)
}

// escape remembers long texts, which are mostly reasons that many findings share.
func (w htmlWriter) escape(text string) string {
	const long, most = 80, 1024
	if len(text) < long {
		return html.EscapeString(text)
	}
	escaped, known := w.escaped[text]
	if !known {
		if escaped = html.EscapeString(text); len(w.escaped) < most {
			w.escaped[text] = escaped
		}
	}
	return escaped
}

// section writes a heading and what fill writes, if fill calls open.
func (w htmlWriter) section(heading string, fill func(open func())) {
	isOpen := false
	fill(func() {
		if !isOpen {
			w.tags(`<section><h2>@</h2>`, heading)
		}
		isOpen = true
	})
	if isOpen {
		w.tags(`</section>`)
	}
}

func (w htmlWriter) header() {
	sum := sha256.Sum256([]byte(pageStyle))
	w.tags(`<!doctype html><html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-@'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Import review: @</title>`, base64.StdEncoding.EncodeToString(sum[:]), w.source())
	w.line("<style>", pageStyle, "</style></head><body>")
	w.tags(`<header class="@"><p class="source">Import review · @</p><h1>@</h1><ul class="counts">`,
		w.verdict.Effect().String(), w.source(), w.headline)
	for _, c := range counts(w.verdict) {
		tone := c.effect.String()
		if c.number == 0 {
			tone = "zero"
		}
		w.tags(`<li class="@"><b>@</b> @</li>`, tone, strconv.Itoa(c.number), c.label)
	}
	w.tags(`<li class="progress">@</li></ul></header><main>`, w.progress(w.verdict))
}

func (w htmlWriter) impact(group impact) {
	w.tags(`<section class="impact @"><h2>@</h2><dl>`, group.effect.String(), group.heading)
	each(w.lineWriter, group.resources, func(lines lineWriter) func(*model.Resource) {
		own := w.fork(lines)
		return func(resource *model.Resource) {
			if name := w.names.of(resource.Address); hasEntry(resource) {
				own.tags(`<dt><a href="#@"><code>@</code></a></dt><dd>@</dd>`, w.anchors[resource], name, group.because(resource))
			} else {
				own.tags(`<dt><code>@</code></dt><dd>@</dd>`, name, group.because(resource))
			}
		}
	})
	w.tags(`</dl></section>`)
}

func (w htmlWriter) entry(resource *model.Resource) {
	w.tags(`<article id="@"><h3><code>@</code> <small>@</small></h3>`, w.anchors[resource], w.names.of(resource.Address), w.steps(resource))
	for _, remark := range resource.Remarks {
		w.tags(`<p class="remark text">@</p>`, w.reason(remark))
	}
	w.notes(resource.Notes)
	for it := range w.items(resource) {
		w.tags(`<div class="finding @"><h4><span class="badge">@</span> <code>@</code> <small>@</small></h4><p class="text">@</p><dl>`,
			it.effect.String(), it.label, it.title, it.class, it.reason)
		for _, v := range it.values {
			w.tags(`<dt>@</dt><dd><code>@</code></dd>`, v.label, v.withPath())
		}
		if it.place != "" {
			w.tags(`<dt>at</dt><dd><code>@</code></dd>`, it.place)
		}
		w.closeWith(it.remarks)
	}
	if len(resource.KnockOn) > 0 {
		w.tags(`<p class="knock-on">Knock-on: <code>@</code></p>`, printable.Line(strings.Join(resource.KnockOn, ", ")))
	}
	w.tags(`</article>`)
}

func (w htmlWriter) notes(notes []model.Note) {
	if len(notes) > 0 {
		w.tags(`<div class="finding"><dl>`)
		w.closeWith(noteRemarks(notes))
	}
}

func (w htmlWriter) closeWith(remarks []remark) {
	for _, r := range remarks {
		w.tags(`<dt>@</dt><dd class="text @">@ <small>@</small></dd>`, r.kind, r.kind, r.text, r.by)
	}
	w.tags(`</dl></div>`)
}
