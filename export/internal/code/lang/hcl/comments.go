package hcl

import (
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// withheld is what the engine writes after a secret that it leaves out of generated code.
const withheld = "# sensitive"

// Comments implements syntax.Commented. It leaves out the engine's own.
func (*code) Comments(text string) (comments []string) {
	if !strings.ContainsAny(text, "#/") {
		return nil
	}
	tokens, _ := hclsyntax.LexConfig([]byte(text+"\n"), "", hcl.InitialPos) // a piece need not be valid alone
	for _, token := range tokens {
		if comment := strings.TrimSpace(string(token.Bytes)); token.Type == hclsyntax.TokenComment && comment != withheld {
			comments = append(comments, comment)
		}
	}
	return comments
}
