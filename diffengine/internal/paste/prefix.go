package paste

import (
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/internal/base/charset"
)

// marks is a set of the things that can stand in front of a line.
type marks uint8

const (
	quoteMark marks = 1 << iota
	timeMark
	unitMark
	directiveMark // a line or prefix that instructs a CI system or a markdown renderer
	allMarks      = quoteMark | timeMark | unitMark | directiveMark
)

// prefixes strips what logs and markdown put in front of lines.
type prefixes struct {
	units map[string]bool
	// A heredoc's lines are a value's, and may look like anything. They lose only the marks that
	// the line which opened it had.
	inHeredoc    bool
	heredocUnit  string
	heredocMarks marks
}

// strip cleans line, and reports false if nothing of it is the engine's.
func (p *prefixes) strip(line *Line) bool {
	allowed := allMarks
	if p.inHeredoc {
		allowed = p.heredocMarks
	}
	var found marks
	if text := line.Text; text != "" && (text[0] != ' ' || text[len(text)-1] == '`') {
		found = p.cutMarks(line, allowed)
		if allowed&directiveMark != 0 && !cutDirective(line) {
			return false
		}
	}
	switch text := line.Text; {
	case p.inHeredoc:
		p.inHeredoc = line.Unit != p.heredocUnit || !closesHeredoc(text)
	case strings.HasSuffix(text, "EOT") || strings.HasSuffix(text, "replacement"):
		if strings.HasSuffix(strings.TrimSuffix(text, " # forces replacement"), "EOT") && strings.Contains(text, "<<") {
			p.inHeredoc, p.heredocUnit, p.heredocMarks = true, line.Unit, found
		}
	}
	return true
}

func closesHeredoc(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimLeft(text, " \t"), "EOT")
	return ok && (rest == "" || rest[0] == ' ' || rest[0] == ',')
}

func (p *prefixes) cutMarks(line *Line, allowed marks) (found marks) {
	text := strings.TrimPrefix(line.Text, charset.BOM) // joined logs have one at the start of each
	for allowed&quoteMark != 0 && (text == ">" || strings.HasPrefix(text, "> ") || strings.HasPrefix(text, ">> ")) {
		text, found = strings.TrimPrefix(text[1:], " "), quoteMark
		if p.inHeredoc {
			break
		}
	}
	if allowed&timeMark != 0 {
		if job, rest, ok := cutTimestamp(text); ok {
			text, line.Unit, found = rest, job, found|timeMark
		}
	}
	if allowed&unitMark != 0 {
		if unit, rest, ok := p.cutUnit(text); ok {
			text, line.Unit, found = rest, unit, found|unitMark
		}
	}
	line.Text = text
	return found
}

func isFence(text string) bool {
	if !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return false
	}
	return !strings.ContainsAny(strings.TrimSpace(strings.TrimLeft(text, text[:1])), " `~:=")
}

// codeSpan returns what is inside a line that is all one span of code in markdown.
func codeSpan(text string) (inner string, ok bool) {
	inner, ok = strings.CutPrefix(text, "`")
	inner, closed := strings.CutSuffix(inner, "`")
	return inner, ok && closed && !strings.Contains(inner, "`")
}

// cutDirective removes a CI system's label from a line. A fence becomes a blank line, which keeps
// prose apart from output. It reports false for debug lines, in which wrappers repeat the whole output.
func cutDirective(line *Line) bool {
	text := line.Text
	if isFence(strings.TrimLeft(text, " ")) {
		line.Text = ""
	} else if inner, ok := codeSpan(text); ok {
		line.Text = inner
	} else { // a fence that was typed on the first or last line of the output
		line.Text = strings.TrimSuffix(strings.TrimPrefix(text, "```"), "```")
	}
	if strings.HasPrefix(text, "::debug::") || strings.HasPrefix(text, "##[debug]") {
		return false
	}
	if label, ok := strings.CutPrefix(text, "##["); ok {
		if _, rest, closed := strings.Cut(label, "]"); closed {
			line.Text = rest
		}
	}
	return true
}

// cutTimestamp removes the time that GitHub Actions, Azure Pipelines, GitLab or Jenkins put before
// a line. Logs from GitHub's command line name the job and the step first.
func cutTimestamp(text string) (job, rest string, ok bool) {
	if rest, ok = cutTime(text); ok {
		return "", rest, true
	}
	job, rest, _ = strings.Cut(text, "\t")
	_, rest, _ = strings.Cut(rest, "\t")
	rest, ok = cutTime(strings.TrimPrefix(rest, charset.BOM))
	return job, rest, ok
}

func cutTime(text string) (rest string, ok bool) {
	rest, bracketed := strings.CutPrefix(text, "[")
	dated := hasShape(rest, "0000-00-00T") || hasShape(rest, "0000-00-00 ") || hasShape(rest, "0000/00/00 ")
	if dated {
		rest = rest[len("0000-00-00T"):]
	}
	if !hasShape(rest, "00:00:00") {
		return "", false
	}
	rest = rest[len("00:00:00"):]
	detail := 0 // the fraction and the zone
	for detail < len(rest) && (ascii.Digit(rest[detail]) || strings.IndexByte(".,Z+-:", rest[detail]) >= 0) {
		detail++
	}
	rest = rest[detail:]
	if bracketed {
		if rest, ok = strings.CutPrefix(rest, "]"); !ok {
			return "", false
		}
	}
	if rest, ok = strings.CutPrefix(rest, " "); !ok {
		return "", rest == ""
	}
	switch {
	case dated && (hasShape(rest, "00O") || hasShape(rest, "00E")) && (len(rest) == 3 || rest[3] == ' ' || rest[3] == '+'):
		return rest[min(4, len(rest)):], true // GitLab's stream number
	case !dated && !bracketed && detail == 0:
		return strings.TrimPrefix(rest, " "), true // Jenkins leaves two spaces
	case !dated && !bracketed && hasLevel(rest):
		return "", false // Terragrunt's own, which cutUnit takes
	default:
		return rest, true
	}
}

// hasShape reports whether text starts like shape, in which 0 stands for any digit.
func hasShape(text, shape string) bool {
	if len(text) < len(shape) {
		return false
	}
	for i := range len(shape) {
		if text[i] != shape[i] && (shape[i] != '0' || !ascii.Digit(text[i])) {
			return false
		}
	}
	return true
}
