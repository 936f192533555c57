package hcl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
)

func parseFile(file *source.File) (*parsedFile, error) {
	if strings.HasSuffix(file.Path, ".json") {
		return parseJSON(file)
	}
	if err := checkNesting(file); err != nil {
		return nil, err
	}
	parsed, diagnostics := parseConfig(file)
	if diagnostics.HasErrors() {
		return nil, syntaxError(file, diagnostics)
	}
	body := parsed.Body.(*hclsyntax.Body)
	result := &parsedFile{file: file, top: newCode(file, &hclsyntax.Block{Body: body})}
	for _, block := range body.Blocks {
		result.blocks = append(result.blocks, newCode(file, block))
	}
	return result, nil
}

// checkNesting refuses a file on which the parser would run out of stack.
func checkNesting(file *source.File) error {
	const deepest = 5000
	depth := 0
	for _, c := range file.Bytes {
		switch c {
		case '(', '[', '{':
			if depth++; depth > deepest {
				return fmt.Errorf("%s is nested more than %d deep", file.Path, deepest)
			}
		case ')', ']', '}':
			depth = max(depth-1, 0)
		}
	}
	return nil
}

// syntaxError leaves out the parser's detail, which may quote the code.
func syntaxError(file *source.File, diagnostics hcl.Diagnostics) error {
	first := diagnostics[0]
	if first.Subject == nil {
		return errors.New(file.Path + ": " + first.Summary)
	}
	return fmt.Errorf("%s:%d: %s", file.Path, first.Subject.Start.Line, first.Summary)
}

// parsedFile is a file's top-level blocks, and its top-level arguments as one more.
type parsedFile struct {
	file   *source.File
	blocks []*code
	top    *code
}
