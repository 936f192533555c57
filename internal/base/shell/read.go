package shell

import "strings"

// Literal returns what the word that starts a script's text stands for. It reports false if that is known only
// when the script runs, as with a variable of the shell, of make or of a pipeline.
func Literal(text string) (value string, known bool) {
	var out strings.Builder
	var quote byte
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		switch c := text[i]; {
		case c == '$' || c == '`' || strings.HasPrefix(text[i:], "{{"): // make and pipelines heed no quotes
			return "", false
		case quote == 0 && strings.IndexByte(" \t\r;&|)", c) >= 0:
			return out.String(), true
		case c == '\\' && quote != '\'' && i+1 < len(text):
			i++
			out.WriteByte(text[i])
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			if !strings.Contains(firstLine(text[i+1:]), string(c)) { // it ends a quote around the whole command
				return out.String(), true
			}
			quote = c
		default:
			out.WriteByte(c)
		}
	}
	return out.String(), quote == 0
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// Rest is Literal for a value that goes on to the end of its line, as in a pipeline's or make's setting.
func Rest(text string) (value string, known bool) {
	if text = strings.TrimSpace(firstLine(text)); strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'") {
		return Literal(text)
	}
	text, _, _ = strings.Cut(text, " #")
	return strings.TrimSpace(text), text != "" && !strings.ContainsAny(text, "$`") && !strings.Contains(text, "{{") && !strings.ContainsAny(text[:1], "|>*")
}

// Assigned is Literal for the value in a word such as name=value.
func Assigned(text string) (value string, known bool) {
	word, known := Literal(text)
	_, value, assigns := strings.Cut(word, "=")
	return value, known && assigns
}
