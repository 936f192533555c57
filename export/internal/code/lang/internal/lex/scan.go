// Package lex is what the parsers of TypeScript, Python, C# and Java share: tokens with byte ranges, a
// cursor over them that stops at the first fault, and the making of nodes.
package lex

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
)

// Kind is a kind of token.
type Kind uint8

// The kinds. Comments and white space give no token.
const (
	End     Kind = iota // of the file, or of an interpolation
	Word                // a name or a keyword
	Number              // without its sign
	String              // also a character
	Mark                // punctuation
	Pattern             // a regular expression, where Syntax.Script is set
	Newline             // ends a statement, where Syntax.Lines is set
)

// Token is a piece of code.
type Token struct {
	Kind       Kind
	Start, End int
	Text       string
	// Reach is, for an opening bracket, how many tokens further its partner stands.
	Reach int
	// Pieces is a string's content, cut after each interpolation.
	Pieces []Piece
	// NewLine is set if a line ends between the token and the one before it.
	NewLine bool
	// Guarded is set where a preprocessor decides whether the token counts.
	Guarded bool
}

// Is reports whether t is one of the words or marks.
func (t Token) Is(texts ...string) bool {
	return (t.Kind == Word || t.Kind == Mark) && slices.Contains(texts, t.Text)
}

// Piece is text of a string as it is written, and the interpolation after it, if any.
type Piece struct {
	Text   string
	Hole   []Token // closed by an End
	Format string  // what follows the colon in the interpolation
	Nested []Piece // the interpolations in the format
}

// Quoting is how a string goes on from its start.
type Quoting struct {
	Open      int    // the length of its prefix and opening quotes
	Close     string // its closing quotes
	Multiline bool
	Backslash bool // a backslash hides the next character
	Doubled   bool // two quotes stand for one
	// Hole opens an interpolation. A single brace is doubled to stand for itself. One that starts
	// with a brace may end in a format.
	Hole string
}

// Plain is the Quoting of a string on one line, between single or double quotes.
func Plain(rest string) (Quoting, bool) {
	return Quoting{Open: 1, Close: rest[:1], Backslash: true}, rest[0] == '"' || rest[0] == '\''
}

// Syntax is how a language's tokens differ from the others'.
type Syntax struct {
	// Lines is set if # starts a comment and a line's end ends a statement. Otherwise // and /* start comments.
	Lines bool
	// Directives is set if a line that starts with # is for a preprocessor.
	Directives bool
	// Marks lists the punctuation of more than one byte, the longest first.
	Marks []string
	// Script is set for JavaScript, which has regular expressions, and more characters that end a line.
	Script bool
	// Sigils may start a name. A $ among them may stand anywhere in it.
	Sigils string
	// Reserved holds the words that name nothing.
	Reserved map[string]bool
	// Steps is how often the parser may call Descend for one level of nesting, if more than once.
	Steps int
	// Quoting reports whether rest starts with a string.
	Quoting func(rest string) (Quoting, bool)
}

// fault carries an error out of the recursion.
type fault struct{ error }

func fail(text string, offset int, format string, args ...any) {
	panic(fault{fmt.Errorf("on line %d, %s", strings.Count(text[:offset], "\n")+1, fmt.Sprintf(format, args...))})
}

type scanner struct {
	Syntax
	text   string
	at     int
	depth  int // of interpolations
	guards int // how many #if are open
	// comments gathers those that are passed, if it is not nil.
	comments *[]string
}

// tokens scans to the end of the text or, in an interpolation, up to one of the stops.
func (s *scanner) tokens(stops string) []Token {
	var list []Token
	var open []int
	partner := 0
	for {
		atTop := len(open) == 0
		newLine := s.skipBlanks()
		if s.Lines && atTop && stops == "" && len(list) > 0 && (newLine || s.at == len(s.text)) {
			end := list[len(list)-1].End
			list = append(list, Token{Kind: Newline, Start: end, End: end})
		}
		if rest := s.text[s.at:]; rest == "" || atTop && strings.Contains(stops, rest[:1]) {
			break
		}
		token := s.token(list, partner)
		switch token.NewLine = newLine; {
		case token.Is("(", "[", "{"):
			open = append(open, len(list))
		case token.Is(")", "]", "}"):
			if atTop || strings.Index("([{", list[open[len(open)-1]].Text) != strings.Index(")]}", token.Text) {
				fail(s.text, token.Start, "a %s closes nothing", token.Text)
			}
			partner = open[len(open)-1]
			list[partner].Reach, open = len(list)-partner, open[:len(open)-1]
		}
		list = append(list, token)
	}
	if len(open) > 0 {
		fail(s.text, list[open[0]].Start, "a %s is never closed", list[open[0]].Text)
	}
	return append(list, Token{Start: s.at, End: s.at})
}

// skipBlanks passes white space and comments. It reports whether a line ended among them.
func (s *scanner) skipBlanks() (ended bool) {
	for s.at < len(s.text) {
		rest := s.text[s.at:]
		switch r, size := utf8.DecodeRuneInString(rest); {
		case unicode.IsSpace(r) || r == '\uFEFF' && (s.at == 0 || s.Script):
			ended, s.at = ended || s.endsLine(r), s.at+size
		case s.Lines && (strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n")):
			s.at += strings.IndexByte(rest, '\n') + 1
		case s.Lines && r == '#', !s.Lines && strings.HasPrefix(rest, "//"), s.at <= len(source.BOM) && strings.HasPrefix(rest, "#!"):
			s.passComment(s.lineLength(rest))
		case s.Directives && r == '#':
			if name := strings.TrimLeft(rest[1:], " \t"); strings.HasPrefix(name, "if") {
				s.guards++
			} else if strings.HasPrefix(name, "endif") {
				s.guards--
			}
			s.at += s.lineLength(rest)
		case !s.Lines && strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				fail(s.text, s.at, "a comment is never closed")
			}
			ended = ended || strings.ContainsFunc(rest[:end+2], s.endsLine)
			s.passComment(end + 4)
		default:
			return ended
		}
	}
	return ended
}

func (s *scanner) passComment(length int) {
	if s.comments != nil {
		*s.comments = append(*s.comments, strings.TrimSpace(s.text[s.at:s.at+length]))
	}
	s.at += length
}

// Comments returns those in a piece of code, whose brackets need not pair, up to any string that it leaves open.
func (syntax Syntax) Comments(code string) (comments []string) {
	defer func() {
		caught := recover()
		if _, isFault := caught.(fault); caught != nil && !isFault {
			panic(caught)
		}
	}()
	s := scanner{Syntax: syntax, text: code, comments: &comments}
	var before []Token
	for s.skipBlanks(); s.at < len(code); s.skipBlanks() {
		before = append(before, s.token(before, 0))
	}
	return comments
}

func (s *scanner) endsLine(r rune) bool {
	return r == '\n' || s.Script && (r == '\r' || r == '\u2028' || r == '\u2029')
}

func (s *scanner) lineLength(text string) int {
	if n := strings.IndexFunc(text, s.endsLine); n >= 0 {
		return n
	}
	return len(text)
}

// token scans the one that follows those before it, of which opened is the last bracket that was closed.
func (s *scanner) token(before []Token, opened int) Token {
	token, rest := Token{Kind: Mark, Start: s.at, Guarded: s.guards > 0}, s.text[s.at:]
	r, size := utf8.DecodeRuneInString(rest)
	switch quoting, quoted := s.Quoting(rest); {
	case quoted:
		token.Kind, token.Pieces = String, s.quoted(quoting)
	case isDigit(rest, 0) || r == '.' && isDigit(rest, 1):
		token.Kind, s.at = Number, s.at+s.numberLength(rest)
	case r == '/' && s.Script && !endsValue(before, opened):
		token.Kind, s.at = Pattern, s.patternEnd()
	case isWordPart(r) || strings.ContainsRune(s.Sigils, r):
		token.Kind, s.at = Word, s.wordEnd(s.at+size)
	case strings.HasPrefix(rest, "?.") && isDigit(rest, 2): // a conditional, as in a?.5:1
		s.at++
	default:
		if i := slices.IndexFunc(s.Marks, func(mark string) bool { return strings.HasPrefix(rest, mark) }); i >= 0 {
			size = len(s.Marks[i])
		}
		s.at += size
	}
	token.End, token.Text = s.at, s.text[token.Start:s.at]
	return token
}

func isDigit(text string, i int) bool { return i < len(text) && '0' <= text[i] && text[i] <= '9' }

func isWordPart(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}

func (s *scanner) wordEnd(from int) int {
	return len(s.text) - len(strings.TrimLeftFunc(s.text[from:], func(r rune) bool {
		return isWordPart(r) || r == '$' && strings.Contains(s.Sigils, "$")
	}))
}

// numberLength leaves out the dot of 1..2, and that of 1.ToString().
func (s *scanner) numberLength(text string) int {
	exponents, dotted := "eE", false
	if strings.HasPrefix(text, "0x") || strings.HasPrefix(text, "0X") {
		exponents = "pP"
	}
	for i, r := range text {
		switch after := text[i+1:]; {
		case r == '.' && !dotted && (s.Script || !strings.HasPrefix(after, ".")) && !startsMember(after):
			dotted = true
		case (r == '+' || r == '-') && strings.IndexByte(exponents, text[i-1]) >= 0:
		case !isWordPart(r):
			return i
		}
	}
	return len(text)
}

func startsMember(text string) bool {
	return len(text) > 1 && unicode.IsLetter(rune(text[0])) && unicode.IsLetter(rune(text[1]))
}

// quoted scans a string and returns its pieces.
func (s *scanner) quoted(q Quoting) (pieces []Piece) {
	start := s.at
	s.at += q.Open
	for from := s.at; s.at < len(s.text) && (q.Multiline || s.text[s.at] != '\n'); {
		switch rest := s.text[s.at:]; {
		case q.Backslash && strings.HasPrefix(rest, "\\\r\n"):
			s.at += 3
		case q.Backslash && rest[0] == '\\' && (q.Hole == "" || !strings.HasPrefix(rest, `\{`)),
			q.Doubled && strings.HasPrefix(rest, `""`), q.Hole == "{" && strings.HasPrefix(rest, "{{"):
			s.at += 2
		case strings.HasPrefix(rest, q.Close):
			pieces = append(pieces, Piece{Text: s.text[from:s.at]})
			s.at += len(q.Close)
			return pieces
		case q.Hole != "" && strings.HasPrefix(rest, q.Hole) && (q.Hole == "{" || !strings.HasPrefix(rest[1:], q.Hole)):
			pieces = append(pieces, s.hole(Piece{Text: s.text[from:s.at]}, q.Hole))
			from = s.at
		default:
			s.at++
		}
	}
	fail(s.text, start, "a string is never closed")
	return nil
}

// hole scans an interpolation: code, then perhaps a format, in which only braces count.
func (s *scanner) hole(piece Piece, open string) Piece {
	start, braces, stops := s.at, strings.Count(open, "{"), "}"
	if open[0] == '{' {
		stops = "}:"
	}
	if s.depth++; s.depth > form.MaxNesting {
		fail(s.text, start, "strings nest more than %d deep", form.MaxNesting)
	}
	s.at += len(open)
	piece.Hole = s.tokens(stops)
	defer func() { s.depth-- }()
	for from := s.at; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case '{':
			piece.Nested = append(piece.Nested, s.hole(Piece{}, "{"))
			s.at--
		case '}':
			if braces--; braces == 0 {
				piece.Format = strings.TrimPrefix(strings.TrimRight(s.text[from:s.at], "}"), ":")
				s.at++
				return piece
			}
		}
	}
	fail(s.text, start, "an interpolation is never closed")
	return piece
}
