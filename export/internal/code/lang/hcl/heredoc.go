package hcl

import (
	"bytes"
	"math"
	"strings"
	"unicode"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/source"
)

// longHeredoc is the number of lines from which a heredoc is kept from the parser, whose time grows
// with their square.
const longHeredoc = 500

func parseConfig(file *source.File) (*hcl.File, hcl.Diagnostics) {
	parsed, diagnostics := parseBytes(file.Bytes, file.Path)
	for _, diagnostic := range diagnostics {
		if at := diagnostic.Subject; at != nil {
			at.Start.Line = file.Line(at.Start.Byte)
		}
	}
	return parsed, diagnostics
}

// parseBytes parses a file in which each long heredoc of plain text is one blank line of the same
// size, and then puts their text back. So the result's byte offsets hold, and its line numbers do not.
func parseBytes(text []byte, name string) (*hcl.File, hcl.Diagnostics) {
	hidden := map[int]string{}
	if bytes.Contains(text, []byte("<<")) && bytes.Count(text, []byte("\n")) >= longHeredoc {
		tokens, _ := hclsyntax.LexConfig(text, name, hcl.InitialPos) // the parser reports any fault
		text = bytes.Clone(text)
		open := -1
		for i, token := range tokens {
			switch {
			case token.Type == hclsyntax.TokenOHeredoc:
				open = i
			case token.Type == hclsyntax.TokenStringLit:
			case token.Type == hclsyntax.TokenCHeredoc && open >= 0 && i-open > longHeredoc:
				body := text[tokens[open].Range.End.Byte:token.Range.Start.Byte]
				if !bytes.Contains(body, []byte("${")) && !bytes.Contains(body, []byte("%{")) {
					hidden[tokens[open].Range.Start.Byte] = unindented(string(body), bytes.HasPrefix(tokens[open].Bytes, []byte("<<-")))
					copy(body, bytes.Repeat([]byte(" "), len(body)-1))
				}
				open = -1
			default:
				open = -1
			}
		}
	}
	parsed, diagnostics := hclsyntax.ParseConfig(text, name, hcl.InitialPos)
	if len(hidden) == 0 || diagnostics.HasErrors() {
		return parsed, diagnostics
	}
	return parsed, hclsyntax.VisitAll(parsed.Body.(*hclsyntax.Body), func(node hclsyntax.Node) hcl.Diagnostics {
		if template, ok := node.(*hclsyntax.TemplateExpr); ok && hidden[template.SrcRange.Start.Byte] != "" {
			template.Parts[0].(*hclsyntax.LiteralValueExpr).Val = cty.StringVal(hidden[template.SrcRange.Start.Byte])
		}
		return nil
	})
}

// unindented takes from the lines that are not blank the indentation that they share, if flush is set.
func unindented(text string, flush bool) string {
	lines, shared := strings.SplitAfter(text, "\n"), math.MaxInt
	for _, line := range lines {
		if rest := strings.TrimLeftFunc(line, unicode.IsSpace); rest != "" {
			shared = min(shared, len([]rune(line[:len(line)-len(rest)])))
		}
	}
	for i, line := range lines {
		if flush && strings.TrimSpace(line) != "" {
			lines[i] = string([]rune(line)[shared:])
		}
	}
	return strings.Join(lines, "")
}
