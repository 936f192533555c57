// Package curly is the grammar that C# and Java have in common, lowered to the common form.
package curly

import (
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
)

// Dialect is what one of the two languages adds.
type Dialect struct {
	Sharp bool // it is C#
	// Decode returns what a piece of a string stands for, if that is certain.
	Decode func(token lex.Token, piece string) (string, bool)
	// Creation reads what follows the `new` at start, or braces that stand there alone.
	Creation func(p *Parser, start int) *form.Node
	// Idiom lowers the calls and fields that no builtin does as they stand.
	Idiom func(n *form.Node) *form.Node
}

// Parser reads one file.
type Parser struct {
	*lex.Cursor
	Dialect
	// Expected is the declared type of the variable whose value starts at ExpectedAt.
	Expected   string
	ExpectedAt int
	// Main is the call of the file's main method, if it has one.
	Main *form.Node

	class       string // the one whose body is being read
	inInterface bool
	yields      bool
}

// Marks is the punctuation of both languages. A > stands alone, as two may close type arguments.
func Marks(more string) []string {
	return strings.Fields(more + " <<= :: << <= >= == != && || ++ -- += -= *= /= %= &= |= ^=")
}

// Reserved returns the words that name nothing in either language, and more.
func Reserved(more string) map[string]bool {
	return lex.Set(more + ` abstract break case catch class const continue default do else enum false finally
		for goto if interface new null private protected public return static switch this throw true try volatile while`)
}

// Bare returns a type's dotted name, without its arguments, ranks and question mark.
func Bare(written string) string {
	if i := strings.IndexAny(written, "<[?( "); i >= 0 {
		written = written[:i]
	}
	return strings.TrimPrefix(written, "global::")
}

// Type reads a type and returns its text without white space.
func (p *Parser) Type() string {
	start := p.Start()
	if !p.skipType() {
		p.Unexpected()
	}
	return strings.Join(strings.Fields(p.Text[start:p.End()]), "")
}

// skipType takes a type. If there is none it reports false, having taken some tokens.
func (p *Parser) skipType() bool {
	p.Descend()
	defer p.Ascend()
	if p.Sharp && p.Accept("(") {
		count := 0
		for more := true; more; more = p.Accept(",") {
			if count++; !p.skipType() {
				return false
			} else if p.IsName(0) {
				p.Next()
			}
		}
		if count < 2 || !p.Accept(")") {
			return false
		}
	} else {
		for links, more := 0, true; more; more = p.IsName(1) && (p.Accept(".") || p.Sharp && p.Accept("::")) {
			if links++; !p.Sharp {
				p.annotations()
			}
			if p.Link(links); !p.IsName(0) {
				return false
			}
			if p.Next(); p.Is("<") && !p.typeArguments() {
				return false
			}
		}
	}
	for {
		switch {
		case p.Sharp && p.Is("?") && (p.Start() == p.End() || !p.startsOperand(1)):
			p.Next()
		case p.Is("[") && p.Peek(1).Is("]", ","):
			p.Skip()
		default:
			return true
		}
	}
}

func (p *Parser) typeArguments() bool {
	if p.Next(); p.Accept(">") {
		return true
	}
	for more := true; more; more = p.Accept(",") {
		if !p.Sharp && p.Accept("?") && !p.Accept("extends", "super") || p.Sharp && p.Is(",", ">") {
			continue
		}
		if !p.skipType() {
			return false
		}
	}
	return p.Accept(">")
}

func (p *Parser) typeParameters() {
	if !p.Accept("<") {
		return
	}
	for more := true; more; more = p.Accept(",") {
		p.Accept("in", "out")
		for p.Identifier(); p.Accept("extends", "&"); {
			p.Type()
		}
	}
	p.Expect(">")
}

// annotations reads Java's annotations or C#'s attributes, which no resource sees.
func (p *Parser) annotations() {
	for p.Sharp && p.Is("[") {
		p.Members(&form.Node{}, func() form.Member {
			if p.Peek(1).Is(":") {
				p.Next()
				p.Next()
			}
			return form.Member{Value: p.Expression()}
		})
	}
	for !p.Sharp && p.Is("@") && !p.Peek(1).Is("interface") {
		for p.Accept("@", ".") {
			if p.Identifier(); !p.Is(".") {
				break
			}
		}
		if p.Is("(") {
			p.Members(&form.Node{}, func() form.Member {
				if p.Peek(1).Is("=") {
					p.Identifier()
					p.Next()
				}
				return form.Member{Value: p.initializer("")}
			})
		}
	}
}

// modifiers reads annotations and modifiers, and returns the latter with spaces between them.
func (p *Parser) modifiers() (words string) {
	for count := 0; ; count++ {
		p.Link(count)
		p.annotations()
		switch {
		case !p.Sharp && p.Is("non") && p.Peek(2).Is("sealed"):
			p.Next()
			p.Next()
		case p.Is("public", "private", "protected", "static", "abstract", "const", "volatile"):
		case p.Sharp && p.Is("internal", "readonly", "override", "virtual", "extern", "unsafe", "ref", "out", "in", "params", "event"):
		case p.Sharp && p.Is("async", "partial", "required", "file", "scoped") && (p.Peek(1).Kind == lex.Word || p.Is("async") && p.Peek(1).Is("(")):
		case p.Is("sealed") && p.Peek(1).Kind == lex.Word:
		case !p.Sharp && (p.Is("final", "native", "transient", "strictfp") || p.Is("synchronized", "default") && !p.Peek(1).Is("(", ":", "->")):
		default:
			return words
		}
		words += " " + p.Next().Text
	}
}

func (p *Parser) arrow() string {
	if p.Sharp {
		return "=>"
	}
	return "->"
}
