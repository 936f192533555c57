// Package scan is what the front ends for TypeScript, Python, C# and Java share: it cuts a file
// into tokens with matched brackets, and builds a program.Node from a run of them.
//
// It does not use a highlighter's tokens. Those take `a++ / 2` for the start of a regular
// expression and end C#'s interpolated and raw strings too early, which in an editor damages code.
package scan

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"example.com/settle/export/internal/code/program"
)

// maxDepth bounds nested brackets, and so the depth of all recursion over tokens.
const maxDepth = 200

// Kind is a kind of token.
type Kind uint8

// The kinds. Comments and white space give no token.
const (
	None   Kind = iota // past either end of a run
	Word               // a name or a keyword
	Number             // without its sign
	String             // also a character, a template or a regular expression
	Mark               // punctuation
	Group              // a pair of brackets and all between them
)

// Token is a piece of code.
type Token struct {
	program.Span
	Kind       Kind
	StartsLine bool
	Text       string // for a group, its opening bracket
	Inner      Run    // of a group
	// Pieces holds a string's content as written, cut at each interpolation.
	Pieces []string
}

// Is reports whether t is one of the words, marks or opening brackets.
func (t Token) Is(texts ...string) bool {
	return t.Kind != String && t.Kind != None && slices.Contains(texts, t.Text)
}

// Quoting is how a string that starts at some offset goes on.
type Quoting struct {
	Open      int    // the length of its prefix and opening quotes
	Close     string // its closing quotes
	Multiline bool
	Backslash bool // a backslash hides the next character
	Doubled   bool // Close twice stands for itself
	// Hole opens an interpolation: "${", or "{", which takes a format after a colon and is doubled
	// to stand for itself.
	Hole    string
	Classes bool // Close does not count between square brackets, as in a regular expression
}

// Syntax is how a language's tokens differ from the others'.
type Syntax struct {
	// Hash is set if # starts a comment; otherwise // and /* do.
	Hash bool
	// Directives is set if a line that starts with # is for a preprocessor.
	Directives bool
	// Quoting reports whether rest starts with a string, given the tokens before it in its brackets.
	Quoting func(rest string, before Run) (Quoting, bool)
}

type scanner struct {
	Syntax
	text  string
	at    int
	depth int
}

// Scan returns the tokens of text. It fails unless all brackets, strings and comments close.
func (syntax Syntax) Scan(text string) (Run, error) {
	s := scanner{Syntax: syntax, text: text}
	if strings.HasPrefix(text, "#!") {
		s.skipLine()
	}
	run, err := s.run(false)
	if err == nil && s.at < len(text) {
		return nil, s.fault(s.at, "a %c closes nothing", text[s.at])
	}
	return run, err
}

func (s *scanner) fault(offset int, format string, args ...any) error {
	return fmt.Errorf("on line %d, %s", strings.Count(s.text[:offset], "\n")+1, fmt.Sprintf(format, args...))
}

func (s *scanner) rest() string { return s.text[s.at:] }

// run scans up to a closing bracket, the end of the text or, if asked, a colon.
func (s *scanner) run(toColon bool) (Run, error) {
	if s.depth++; s.depth > maxDepth {
		return nil, s.fault(s.at, "brackets nest more than %d deep", maxDepth)
	}
	defer func() { s.depth-- }()
	var run Run
	for {
		startsLine, err := s.skipBlanks()
		if err != nil || s.at == len(s.text) || strings.IndexByte(")]}", s.text[s.at]) >= 0 || toColon && s.text[s.at] == ':' {
			return run, err
		}
		token := Token{Span: program.Span{Start: s.at}, StartsLine: startsLine || len(run) == 0 && s.depth == 1}
		if err := s.token(&token, run); err != nil {
			return nil, err
		}
		if token.End = s.at; token.Kind != Group {
			token.Text = s.text[token.Start:token.End]
		}
		run = append(run, token)
	}
}

// skipBlanks passes white space and comments, and reports whether a line ended in them.
func (s *scanner) skipBlanks() (newLine bool, err error) {
	for s.at < len(s.text) {
		rest := s.rest()
		switch r, size := utf8.DecodeRuneInString(rest); {
		case unicode.IsSpace(r) || r == '\uFEFF':
			newLine, s.at = newLine || r == '\n', s.at+size
		case s.Hash && (strings.HasPrefix(rest, "\\\n") || strings.HasPrefix(rest, "\\\r\n")):
			s.at += strings.IndexByte(rest, '\n') + 1
		case s.Hash && r == '#', !s.Hash && strings.HasPrefix(rest, "//"), s.Directives && r == '#' && !isConditional(rest):
			s.skipLine()
		case !s.Hash && strings.HasPrefix(rest, "/*"):
			end := strings.Index(rest[2:], "*/")
			if end < 0 {
				return false, s.fault(s.at, "a comment is never closed")
			}
			newLine, s.at = newLine || strings.Contains(rest[:end+2], "\n"), s.at+end+4
		default:
			return newLine, nil
		}
	}
	return newLine, nil
}

// isConditional reports whether a directive decides which code counts. Such a line becomes a mark,
// so that whatever it stands in is not understood.
func isConditional(directive string) bool {
	name := strings.TrimLeft(directive[1:], " \t")
	return strings.HasPrefix(name, "if") || strings.HasPrefix(name, "el") || strings.HasPrefix(name, "endif")
}

func (s *scanner) skipLine() {
	if end := strings.IndexByte(s.rest(), '\n'); end >= 0 {
		s.at += end
	} else {
		s.at = len(s.text)
	}
}

func (s *scanner) token(token *Token, before Run) (err error) {
	rest := s.rest()
	if quoting, ok := s.Quoting(rest, before); ok {
		token.Kind = String
		token.Pieces, err = s.quoted(quoting)
		return err
	}
	switch r, size := utf8.DecodeRuneInString(rest); {
	case r == '(' || r == '[' || r == '{':
		return s.group(token)
	case '0' <= r && r <= '9':
		token.Kind, s.at = Number, s.at+numberLength(rest)
	case isWordPart(r):
		token.Kind, s.at = Word, s.at+len(rest)-len(strings.TrimLeftFunc(rest, isWordPart))
	case s.Directives && r == '#':
		token.Kind = Mark
		s.skipLine()
	default:
		for _, mark := range []string{"...", "=>", "->", "**", "==", "++", "--"} {
			if strings.HasPrefix(rest, mark) {
				size = len(mark)
			}
		}
		token.Kind, s.at = Mark, s.at+size
	}
	return nil
}

func isWordPart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

func numberLength(text string) int {
	for i, r := range text {
		exponentSign := (r == '+' || r == '-') && (text[i-1] == 'e' || text[i-1] == 'E')
		if !isWordPart(r) && r != '.' && !exponentSign {
			return i
		}
	}
	return len(text)
}

func (s *scanner) group(token *Token) (err error) {
	token.Kind, token.Text = Group, s.text[s.at:s.at+1]
	s.at++
	if token.Inner, err = s.run(false); err != nil {
		return err
	}
	if closing := ")]}"[strings.Index("([{", token.Text)]; s.at == len(s.text) || s.text[s.at] != closing {
		return s.fault(token.Start, "a %s is never closed", token.Text)
	}
	s.at++
	return nil
}

// quoted scans a string and returns its pieces.
func (s *scanner) quoted(q Quoting) (pieces []string, err error) {
	start := s.at
	s.at += q.Open
	for piece, inClass := s.at, false; s.at < len(s.text) && (q.Multiline || s.text[s.at] != '\n'); {
		switch rest := s.rest(); {
		case q.Backslash && strings.HasPrefix(rest, "\\\r\n"):
			s.at += 3
		case q.Backslash && rest[0] == '\\' && (q.Hole != "{" || !strings.HasPrefix(rest, `\{`)),
			q.Doubled && strings.HasPrefix(rest, `""`), q.Hole == "{" && strings.HasPrefix(rest, "{{"):
			s.at += 2
		case !inClass && strings.HasPrefix(rest, q.Close):
			pieces = append(pieces, s.text[piece:s.at])
			s.at += len(q.Close)
			return pieces, nil
		case q.Hole != "" && strings.HasPrefix(rest, q.Hole):
			pieces = append(pieces, s.text[piece:s.at])
			if err := s.hole(q.Hole); err != nil {
				return nil, err
			}
			piece = s.at
		default:
			inClass = q.Classes && (rest[0] == '[' || inClass && rest[0] != ']')
			s.at++
		}
	}
	return nil, s.fault(start, "a string is never closed")
}

// hole scans an interpolation: code, then perhaps a format, in which only braces count.
func (s *scanner) hole(opening string) error {
	start := s.at
	s.at += len(opening)
	if _, err := s.run(opening == "{"); err != nil {
		return err
	}
	for depth := 1; s.at < len(s.text); s.at++ {
		switch s.text[s.at] {
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				s.at++
				return nil
			}
		}
	}
	return s.fault(start, "an interpolation is never closed")
}

// Check returns text if it scans.
func (syntax Syntax) Check(text []byte) ([]byte, error) {
	_, err := syntax.Scan(string(text))
	return text, err
}

// Plain is the Quoting of a string on one line, between single or double quotes.
func Plain(rest string) (Quoting, bool) {
	return Quoting{Open: 1, Close: rest[:1], Backslash: true}, rest[0] == '"' || rest[0] == '\''
}
