package hcl

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/source"
)

// parseEdited parses a block with splices made. The parser takes a tenth of a second for each megabyte
// of a string, so a long one that a splice writes goes past it as a marker.
func parseEdited(name string, block []byte, splices []source.Splice) (*parsedFile, error) {
	const long = 64 << 10
	values := map[string]string{}
	for i, splice := range splices {
		start, end := strings.IndexByte(splice.Text, '"'), strings.LastIndexByte(splice.Text, '"')+1
		if end-start < long {
			continue
		}
		value, err := strconv.Unquote(splice.Text[start:end])
		if plain := strings.NewReplacer("$${", "", "%%{", "").Replace(value); err != nil || strings.Contains(plain, "${") || strings.Contains(plain, "%{") {
			continue
		}
		marker := "settle-long-string-" + strconv.Itoa(i)
		values[marker] = unescapeTemplate(value)
		splices[i].Text = splice.Text[:start] + `"` + marker + `"` + splice.Text[end:]
	}
	text, _ := source.Apply(block, splices) // they have been made on the whole file
	parsed, err := parseFile(source.NewFile(name, text))
	if err != nil || len(values) == 0 {
		return parsed, err
	}
	_ = hclsyntax.VisitAll(parsed.top.block.Body, func(node hclsyntax.Node) hcl.Diagnostics {
		if literal, ok := node.(*hclsyntax.LiteralValueExpr); ok && literal.Val.Type() == cty.String {
			if value, isMarker := values[literal.Val.AsString()]; isMarker {
				literal.Val = cty.StringVal(value)
			}
		}
		return nil
	})
	return parsed, nil
}
