package pulumi

import (
	"strings"

	"example.com/settle/internal/base/lazy"
)

// quotedText matches a string, in which the mark of a comment is none, or an escape in a regular expression.
const quotedText = `"""[\s\S]*?"""|'''[\s\S]*?'''|@"(?:""|[^"])*"|"(?:\\[\s\S]|[^"\\\n])*"|'(?:\\[\s\S]|[^'\\\n])*'|` + "`[^`]*`" + `|\\.`

var (
	hashComment  = lazy.Regexp(quotedText + `|(#.*)`)
	slashComment = lazy.Regexp(quotedText + `|(//.*|/\*[\s\S]*?\*/)`)
)

// Comments implements syntax.Commented.
func (p *program) Comments(code string) (comments []string) {
	pattern := hashComment
	if p.language.Comment == "//" {
		pattern = slashComment
	}
	for _, match := range pattern().FindAllStringSubmatch(code, -1) {
		if match[1] != "" {
			comments = append(comments, strings.TrimSpace(match[1]))
		}
	}
	return comments
}
