package lex

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
)

// maxChain bounds a run of operators or calls, which the parser loops over and which nests as a tree.
const maxChain = 2000

// Cursor is a parser's place among the tokens. Its methods leave Parse at the first fault.
type Cursor struct {
	Text   string
	syntax Syntax
	tokens []Token
	at     int
	depth  int
	fuel   int // bounds the cost of looking ahead
	// variables has the end of each variable that was read, by its start.
	variables map[int]int
}

// Parse scans text and calls parse, which must use up the tokens.
func (syntax Syntax) Parse(text string, parse func(*Cursor)) (err error) {
	defer func() {
		switch caught := recover().(type) {
		case nil:
		case fault:
			err = caught.error
		default:
			panic(caught)
		}
	}()
	s := scanner{Syntax: syntax, text: text}
	c := &Cursor{Text: text, syntax: syntax, fuel: 1000 + 20*len(text), variables: map[int]int{}}
	c.Within(s.tokens(""), func() { parse(c) })
	return nil
}

// Within has parse use up other tokens, such as those of an interpolation.
func (c *Cursor) Within(tokens []Token, parse func()) {
	outer, at := c.tokens, c.at
	c.tokens, c.at = tokens, 0
	if parse(); c.Peek(0).Kind != End {
		c.Unexpected()
	}
	c.tokens, c.at = outer, at
}

// Peek returns the token that stands n after the next one. Peek(-1) is the last one taken.
func (c *Cursor) Peek(n int) Token { return c.tokens[max(0, min(c.at+n, len(c.tokens)-1))] }

// Is reports whether the next token is one of the words or marks.
func (c *Cursor) Is(texts ...string) bool { return c.tokens[c.at].Is(texts...) }

// IsName reports whether Peek(n) is an identifier.
func (c *Cursor) IsName(n int) bool {
	return c.Peek(n).Kind == Word && !c.syntax.Reserved[c.Peek(n).Text]
}

// After returns the token after the brackets that open at Peek(n).
func (c *Cursor) After(n int) Token { return c.Peek(n + c.Peek(n).Reach + 1) }

// Start returns the offset of the next token.
func (c *Cursor) Start() int { return c.tokens[c.at].Start }

// End returns the end of the last token taken.
func (c *Cursor) End() int { return c.Peek(-1).End }

// Next takes a token.
func (c *Cursor) Next() Token {
	if c.tokens[c.at].Kind == End {
		c.Unexpected()
	}
	if c.fuel--; c.fuel < 0 {
		c.Fail("the code can be read in too many ways")
	}
	c.at++
	return c.tokens[c.at-1]
}

// Accept takes the next token if it is one of the words or marks.
func (c *Cursor) Accept(texts ...string) bool {
	if !c.Is(texts...) {
		return false
	}
	c.Next()
	return true
}

// Expect takes the next token, which must be the given word or mark.
func (c *Cursor) Expect(text string) Token {
	if !c.Is(text) {
		c.Fail("%s stands where %q belongs", c.describe(), text)
	}
	return c.Next()
}

// Skip takes the opening bracket that is next, its partner and all between them.
func (c *Cursor) Skip() {
	c.at += c.Peek(0).Reach
	c.Next()
}

// Try calls parse, and goes back to where it was if that reports false.
func (c *Cursor) Try(parse func() bool) bool {
	at := c.at
	if parse() {
		return true
	}
	c.at = at
	return false
}

// Attempt is Try for a parse that may also end at a fault.
func (c *Cursor) Attempt(parse func() bool) (ok bool) {
	tokens, at, depth := c.tokens, c.at, c.depth
	defer func() {
		caught := recover()
		if _, isFault := caught.(fault); caught != nil && (!isFault || c.fuel < 0) {
			panic(caught)
		}
		if !ok {
			c.tokens, c.at, c.depth = tokens, at, depth
		}
	}()
	return parse()
}

// Ahead reports what parse does, and takes nothing.
func (c *Cursor) Ahead(parse func() bool) bool {
	at := c.at
	defer func() { c.at = at }()
	return parse()
}

// Descend counts a level of nesting, which Ascend leaves.
func (c *Cursor) Descend() {
	if c.depth++; c.depth > form.MaxNesting*max(c.syntax.Steps, 1) {
		c.Fail("the code nests more than %d deep", form.MaxNesting)
	}
}

// Ascend leaves a level of nesting.
func (c *Cursor) Ascend() { c.depth-- }

// Depth returns how often Descend has been called without Ascend.
func (c *Cursor) Depth() int { return c.depth }

// Link checks the nth link of a chain.
func (c *Cursor) Link(n int) {
	if n > maxChain {
		c.Fail("the code chains more than %d operations", maxChain)
	}
}

// Fail ends the parse with a fault at the next token.
func (c *Cursor) Fail(format string, args ...any) { fail(c.Text, c.Start(), format, args...) }

// Unexpected ends the parse, as the next token has no place in the grammar.
func (c *Cursor) Unexpected() { c.Fail("%s is not expected", c.describe()) }

// describe names the next token. A string or number may be a secret, and is not shown.
func (c *Cursor) describe() string {
	switch token := c.Peek(0); token.Kind {
	case Word, Mark:
		return `"` + strings.ToValidUTF8(token.Text, "?") + `"`
	default:
		return [...]string{End: "the end", Number: "a number", String: "a string", Pattern: "a regular expression", Newline: "the line's end"}[token.Kind]
	}
}
