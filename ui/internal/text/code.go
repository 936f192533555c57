package text

import (
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Lexers backtrack, so only so much of an edit is highlighted.
const (
	maxHighlightedLines = 200
	maxHighlightedBytes = 1000 // of one line
)

// lexerByName remembers look-ups, as one that matches no name tries every file pattern.
var lexerByName sync.Map

// Edit shows lines of code that each start with '+', '-' or ' '. Added lines are highlighted in
// the language with that chroma name, if there is one.
func Edit(lead Line, language string, lines []string) []Para {
	paras := make([]Para, 0, len(lines))
	for i, line := range lines {
		if line == "" {
			line = " "
		}
		code := Shorten(strings.ReplaceAll(strings.TrimRight(line[1:], "\r\n"), "\t", "    "))
		switch {
		case line[0] == '-':
			paras = append(paras, Para{Join(lead, Removed.Of("- ")), Removed.Of(code)})
		case line[0] != '+':
			paras = append(paras, Para{Join(lead, Space(2)), Muted.Of(code)})
		case language == "" || i >= maxHighlightedLines || len(code) > maxHighlightedBytes:
			paras = append(paras, Para{Join(lead, Added.Of("+ ")), Added.Of(code)})
		default:
			paras = append(paras, Para{Join(lead, Added.Of("+ ")), highlight(language, code)})
		}
	}
	return paras
}

func highlight(language, code string) Line {
	found, ok := lexerByName.Load(language)
	if !ok {
		found = lexers.Get(language)
		lexerByName.Store(language, found)
	}
	lexer, ok := found.(chroma.Lexer)
	if !ok {
		return Added.Of(code)
	}
	tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return Added.Of(code)
	}
	var line Line
	for _, token := range tokens {
		line = append(line, roleOf(token.Type).Of(strings.TrimRight(token.Value, "\n"))...)
	}
	if line.String() != Plain.Of(code).String() { // a lexer must not change what the user is shown
		return Added.Of(code)
	}
	return line
}

func roleOf(token chroma.TokenType) Role {
	switch {
	case token.InCategory(chroma.Keyword), token == chroma.NameBuiltin:
		return Keyword
	case token.InSubCategory(chroma.LiteralNumber):
		return Number
	case token.InCategory(chroma.Literal):
		return String
	case token.InCategory(chroma.Comment):
		return Comment
	case token.InCategory(chroma.Name):
		return Property
	default:
		return Plain
	}
}

// maxShownBytes is how much of one unbroken text is laid out: several screens full.
const maxShownBytes = 16 << 10

// Shorten takes the middle out of a text that is too long to read, and says so in its place.
func Shorten(s string) string {
	if len(s) <= maxShownBytes {
		return s
	}
	return Elide(s, maxShownBytes/2, maxShownBytes/2)
}

// Elide keeps about the first head and the last tail bytes of s, and counts the rest.
func Elide(s string, head, tail int) string {
	from, to := min(head, len(s)), max(len(s)-tail, 0)
	for from > 0 && from < len(s) && !utf8.RuneStart(s[from]) {
		from--
	}
	for to < len(s) && !utf8.RuneStart(s[to]) {
		to++
	}
	const worthwhile = 40
	if to-from < worthwhile {
		return s
	}
	return s[:from] + "…(" + Count(utf8.RuneCountInString(s[from:to]), "character") + ")…" + s[to:]
}
