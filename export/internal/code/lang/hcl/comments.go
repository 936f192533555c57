package hcl

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/lang/yaml"
)

// withheld is what the engine writes after a secret that it leaves out of generated code.
const withheld = "# sensitive"

// Comments implements syntax.Commented. It leaves out the engine's own, and takes in those of a heredoc that is read as YAML.
func (*code) Comments(text string) (comments []string) {
	if !strings.ContainsAny(text, "#/") {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text+"\n"), "", hcl.InitialPos) // a piece need not be valid alone
	name, document := "", -1                                                // the last identifier, and where the text of such a heredoc starts
	for _, token := range tokens {
		switch word := strings.TrimSpace(string(token.Bytes)); {
		case token.Type == hclsyntax.TokenComment && word != withheld:
			comments = append(comments, word)
		case token.Type == hclsyntax.TokenIdent:
			name = word
		case token.Type == hclsyntax.TokenOHeredoc && name == "yamldecode":
			name, document = "", token.Range.End.Byte
		case token.Type == hclsyntax.TokenCHeredoc && document >= 0:
			comments, document = append(comments, yaml.Comments(text[document:min(token.Range.Start.Byte, len(text))])...), -1
		}
	}
	return comments
}
