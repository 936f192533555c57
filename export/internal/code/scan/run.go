package scan

import (
	"strings"

	"example.com/settle/export/internal/code/program"
)

// maxLookahead bounds how many tokens a type, a heading or a name is taken to have.
const maxLookahead = 64

// Run is tokens that follow each other within one pair of brackets.
type Run []Token

// At returns a token, or one of kind None past either end.
func (r Run) At(i int) Token {
	if i < 0 || i >= len(r) {
		return Token{}
	}
	return r[i]
}

// Last returns the last token.
func (r Run) Last() Token { return r.At(len(r) - 1) }

// Span returns the bytes from the first token to the last.
func (r Run) Span() program.Span { return program.Span{Start: r.At(0).Start, End: r.Last().End} }

// Index returns the index of the first of the words or marks, or -1.
func (r Run) Index(texts ...string) int {
	for i, token := range r {
		if token.Is(texts...) {
			return i
		}
	}
	return -1
}

// Dotted returns the name such as a.b.c that starts at i, and the index after it.
func (r Run) Dotted(i int) (name string, next int) {
	var words []string
	for next = i; r.At(i).Kind == Word; i += 2 {
		words, next = append(words, r[i].Text), i+1
		if !r.At(next).Is(".") {
			break
		}
	}
	return strings.Join(words, "."), next
}

// Called returns the name and the parentheses of a run that is exactly one call, such as a.b(c).
func (r Run) Called() (name string, arguments Token) {
	if name, next := r.Dotted(0); next == len(r)-1 && r[next].Is("(") {
		return name, r[next]
	}
	return "", Token{}
}

// SkipTypeArguments returns the index after a list such as <string, int> at i, or else i.
func (r Run) SkipTypeArguments(i int) int {
	depth := 0
	for j := i; r.At(i).Is("<") && j < min(len(r), i+maxLookahead); j++ {
		switch token := r[j]; {
		case token.Is("<"):
			depth++
		case token.Is(">"):
			if depth--; depth == 0 {
				return j + 1
			}
		case token.Kind == Mark && !token.Is(".", ",", "?", "|"):
			return i
		}
	}
	return i
}

// Part is what lies between two commas.
type Part struct {
	Run
	Comma int // the offset of the comma after it, or 0
}

// Split cuts r at its commas, but not at those between type arguments or a Python lambda's parameters.
func (r Run) Split() []Part {
	var parts []Part
	start, inLambda := 0, false
	for i := 0; i < len(r); i++ {
		switch token := r[i]; {
		case token.Is("lambda") && r.At(i+1).Kind == Word && !r.At(i-1).Is(".") && !r.At(i+1).Is("as", "satisfies"):
			inLambda = true
		case token.Is(":"):
			inLambda = false
		case token.Is("<") && (r.At(i-1).Kind == Word || r.At(i-1).Is(".")) && r[i-1].End == token.Start:
			i = max(i, r.SkipTypeArguments(i)-1)
		case token.Is(",") && !inLambda:
			parts, start = append(parts, Part{r[start:i], token.Start}), i+1
		}
	}
	if start < len(r) {
		parts = append(parts, Part{Run: r[start:]})
	}
	return parts
}

// CutLast splits a dotted name before its last word.
func CutLast(name string) (qualifier, last string) {
	i := strings.LastIndexByte(name, '.')
	return name[:max(i, 0)], name[i+1:]
}

// Aliases maps the names that a file imports to what they stand for.
type Aliases map[string]string

// Expand returns a dotted name with its first word replaced by what that stands for.
func (a Aliases) Expand(name string) string {
	first, _, _ := strings.Cut(name, ".")
	if full, ok := a[first]; ok {
		return full + name[len(first):]
	}
	return name
}

// Spell returns the shortest way to write a full dotted name through an alias, if there is any.
func (a Aliases) Spell(full string) (name string, ok bool) {
	for alias, target := range a {
		rest, found := strings.CutPrefix(full, target)
		if candidate := alias + rest; found && (rest == "" || rest[0] == '.') &&
			(!ok || len(candidate) < len(name) || len(candidate) == len(name) && candidate < name) {
			name, ok = candidate, true
		}
	}
	return name, ok
}
