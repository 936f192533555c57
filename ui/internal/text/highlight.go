package text

import (
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// lexer knows what a line of an edit holds in any of settle's languages: names, literals and
// comments. It stands in for chroma's own lexers, which all load at the start of a program that imports one.
var lexer = sync.OnceValue(func() chroma.Lexer {
	return chroma.MustNewLexer(&chroma.Config{Name: "edit"}, func() chroma.Rules {
		return chroma.Rules{"root": {
			{Pattern: `(?:"(?:\\.|[^"\\])*"|[A-Za-z_][\w-]*)(?=\s*(?::(?!/)|=(?![=>])))`, Type: chroma.Name},
			{Pattern: `"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|` + "`[^`]*`", Type: chroma.LiteralString},
			{Pattern: `(?:^|\s+)(?:#|//).*`, Type: chroma.Comment},
			{Pattern: `(?:true|false|True|False|null|None|nil|undefined|new|const|var|for|in|if|else|resource|module|import|moved)(?![\w.-])`, Type: chroma.Keyword},
			{Pattern: `-?\d+(?:\.\d+)?(?![\w.-])`, Type: chroma.LiteralNumber},
			{Pattern: `[\w-]+|[\s\S]`, Type: chroma.Text},
		}}
	})
})

var tokenRoles = map[chroma.TokenType]Role{
	chroma.Name: Property, chroma.LiteralString: String, chroma.Comment: Comment, chroma.Keyword: Keyword, chroma.LiteralNumber: Number,
}

func highlight(code string) Line {
	tokens, err := chroma.Tokenise(chroma.Coalesce(lexer()), &chroma.TokeniseOptions{State: "root"}, code)
	var line Line
	for _, token := range tokens {
		line = append(line, tokenRoles[token.Type].Of(strings.TrimRight(token.Value, "\n"))...)
	}
	if err != nil || line.String() != Plain.Of(code).String() { // a lexer must not change what the user is shown
		return Added.Of(code)
	}
	return line
}
