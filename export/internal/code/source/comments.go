package source

import (
	"path"
	"strings"

	"example.com/settle/internal/base/affix"
)

// comments takes a file's comments out, line by line. What is a comment in one language is a pattern, a schedule or a path in another.
type comments struct {
	hasSlashes bool
	// inBlock says that the line before left a /* open.
	inBlock bool
}

func commentsOf(name string) *comments {
	return &comments{hasSlashes: path.Ext(name) != ".py" && isCode(name) ||
		affix.Ends(name, ".tfvars", ".jsx", ".json", ".jsonc", ".json5", "sonnet", ".cue", ".bicep", ".groovy", "Jenkinsfile", ".kt", ".scala", ".rs", ".swift", ".php", ".c", ".h", ".cpp", ".proto")}
}

// strip returns the code in a line that has no space around it.
func (c *comments) strip(line string) string {
	if c.inBlock = c.hasSlashes && (strings.HasPrefix(line, "/*") || c.inBlock && strings.HasPrefix(line, "*")); c.inBlock {
		_, rest, closed := strings.Cut(line, "*/")
		line, c.inBlock = strings.TrimSpace(rest), !closed
	}
	switch {
	case strings.HasPrefix(line, "<!--"):
		_, line, _ = strings.Cut(line, "-->")
	case strings.HasPrefix(line, "//go:"), strings.HasPrefix(line, "#!"), strings.HasPrefix(line, "#include"): // these are obeyed
	case strings.HasPrefix(line, "#"), strings.HasPrefix(line, "REM "), c.hasSlashes && strings.HasPrefix(line, "//"):
		return ""
	}
	for _, start := range []string{" # ", " ## ", " // "} {
		before, _, found := strings.Cut(line, start)
		if found && (c.hasSlashes || start != " // ") && strings.Count(before, `"`)%2+strings.Count(before, "'")%2 == 0 {
			line = before
		}
	}
	return line
}
