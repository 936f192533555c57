package terraform

import (
	"cmp"
	"strconv"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// The box that the engines draw around a diagnostic when colour is on.
const (
	boxTop    = "╷"
	boxSide   = "│"
	boxBottom = "╵"
)

// isDiagnosticLine reports whether a line is one that only the engines' diagnostics have.
func isDiagnosticLine(text string) bool {
	text, boxed := cutSide(text)
	text = trim(text)
	var d diagnostic
	if summary, _, ok := cutSeverity(text); ok {
		return boxed || d.takeSubject(summary) != summary
	}
	return d.place(text) && (isAddress(d.address) || strings.Contains(d.Source.File, ".t"))
}

// cutSide cuts the side of the box, which some consoles draw as a bar.
func cutSide(text string) (rest string, boxed bool) {
	if rest, boxed = strings.CutPrefix(text, boxSide); boxed {
		return rest, true
	}
	return strings.CutPrefix(text, "|")
}

func cutSeverity(text string) (summary string, isError, ok bool) {
	if summary, ok = strings.CutPrefix(text, "Error: "); ok {
		return summary, true, true
	}
	if summary, ok = strings.CutPrefix(text, "* "); ok { // Terraform 0.11 lists its errors
		_, rest, isSubject := model.CutAddress(summary)
		return summary, true, isSubject && strings.HasPrefix(rest, ": ")
	}
	summary, ok = strings.CutPrefix(text, "Warning: ")
	return summary, false, ok
}

// readDiagnostic reads the error or warning that starts at line, if one does.
func readDiagnostic(line string, in *lines) (d diagnostic, ok bool) {
	text, boxed := cutSide(trim(line))
	summary, isError, ok := cutSeverity(trim(text))
	// Exit code 2 is how -detailed-exitcode says that there are changes; CI systems call it an error.
	if !ok || strings.HasSuffix(summary, " code 2.") {
		return d, false
	}
	if ahead := *in; !boxed { // the copy began inside the box
		boxed = strings.HasPrefix(trim(ahead.next()), boxSide)
	}
	body := diagnosticLines(in, boxed)
	words := []string{summary}
	for len(body) > 0 && body[0] != "" && !new(diagnostic).place(trim(body[0])) {
		words, body = append(words, trim(body[0])), body[1:]
	}
	for len(body) > 0 && (body[0] == "" || d.place(trim(body[0]))) {
		body = body[1:]
	}
	d.Error, d.Summary, d.Detail = isError, d.takeSubject(trim(strings.Join(words, " "))), unwrap(body)
	return d, true
}

// diagnosticLines returns the rest of a diagnostic, without its box.
func diagnosticLines(in *lines, boxed bool) (body []string) {
	for in.more() {
		ahead := *in
		line := strings.TrimRight(ahead.next(), " \t")
		inner, hasSide := cutSide(trim(line))
		switch {
		case boxed && line == "": // double-spaced by a paste
		case boxed && hasSide && !affix.Starts(inner, " Error: ", " Warning: "):
			body = append(body, strings.TrimPrefix(inner, " "))
		case boxed || endsDiagnostic(trim(line)):
			return body
		default:
			body = append(body, line)
		}
		*in = ahead
	}
	return body
}

// endsDiagnostic reports whether a line is no part of the diagnostic without a box above it.
func endsDiagnostic(text string) bool {
	if text == "" {
		return false
	}
	_, _, isNext := cutSeverity(text)
	_, _, isProgress := parseProgress(text)
	_, isUnit := parseUnit(text)
	return isNext || isProgress || isUnit || IsPlanLine(text) || isConclusion(text) || engineOfLine(text) != "" ||
		affix.Starts(text, "Plan: ", boxTop, boxBottom, "────", "--------", "An execution plan has been", "Releasing state lock", "</details>")
}

// place takes in a line that says where the problem is, and reports whether it is one.
func (d *diagnostic) place(text string) bool {
	if subject, found := strings.CutPrefix(text, "with "); found && d.Source.File == "" && strings.HasSuffix(subject, ",") {
		subject = strings.TrimSuffix(subject, ",")
		if isAddress(subject) || !strings.Contains(subject, " ") {
			d.address = subject
			return true
		}
	}
	if where, found := strings.CutPrefix(text, "on "); found && strings.HasSuffix(where, ":") {
		file, rest, _ := strings.Cut(strings.TrimSuffix(where, ":"), " line ")
		number, context, _ := strings.Cut(rest, ", in ")
		if line, err := strconv.Atoi(number); err == nil {
			d.Source, d.context = position(file, line), context
			return true
		}
	}
	if d.Source.File == "" {
		return false
	}
	if number, code, found := strings.Cut(text, ":"); found && ascii.Digits(number) {
		d.Code = cmp.Or(d.Code, trim(code))
		return true
	}
	// The values of the variables in the code follow it, in a box of their own.
	return affix.Starts(text, "(source code not available)", "├", boxSide, "|")
}

// takeSubject removes the address that Terraform 0.11 puts in front of a summary.
func (d *diagnostic) takeSubject(summary string) string {
	a, rest, ok := model.CutAddress(summary)
	if !ok || d.address != "" || !strings.Contains(a.Type, "_") || !strings.HasPrefix(rest, ": ") {
		return summary
	}
	d.address = a.String()
	return trim(rest[1:])
}

// unwrap joins the lines of each paragraph. The engines do not wrap lines that start with a space.
func unwrap(body []string) string {
	var out strings.Builder
	for i, line := range body {
		if i > 0 && line != "" && body[i-1] != "" && indentOf(line) == 0 && indentOf(body[i-1]) == 0 {
			out.WriteByte(' ')
		} else {
			out.WriteByte('\n')
		}
		out.WriteString(line)
	}
	return strings.TrimSpace(out.String())
}
