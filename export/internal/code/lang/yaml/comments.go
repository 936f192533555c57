package yaml

import (
	"strings"

	"example.com/settle/internal/base/lazy"
)

var (
	// quotedOrComment matches a scalar in quotes or a comment. Within a plain scalar, a quote opens nothing.
	quotedOrComment = lazy.Regexp(`(?m)(?:^|[:\-?] |[\[{,])[ \t]*(?:[&!]\S+ +)*(?:"(?:\\[\s\S]|[^"\\])*"|'(?:''|[^'])*')|(?:^|[ \t])(#.*)`)
	// blockHeader matches a line that opens a block scalar, and what comes before its key or its last dash.
	blockHeader = lazy.Regexp(`^(?:( *(?:- +)*)[^#\s].*?: +|( *(?:- +)*?)- +| *)(?:[&!]\S+ +)*[|>][-+\d]*(?:\s+#.*)?\s*$`)
)

// Comments implements syntax.Commented.
func (printer) Comments(code string) []string { return Comments(code) }

// Comments returns those in a piece of YAML.
func Comments(code string) (comments []string) {
	var outside strings.Builder
	depth := -1 // of the key or dash whose block scalar is being passed over
	for line := range strings.Lines(code) {
		if text := strings.TrimLeft(line, " "); depth >= 0 && (len(line)-len(text) > depth || strings.TrimSpace(text) == "") {
			continue
		}
		outside.WriteString(line)
		if header := blockHeader().FindStringSubmatch(line); header != nil {
			depth = len(header[1]) + len(header[2])
		} else {
			depth = -1
		}
	}
	for _, match := range quotedOrComment().FindAllStringSubmatch(outside.String(), -1) {
		if match[1] != "" {
			comments = append(comments, strings.TrimSpace(match[1]))
		}
	}
	return comments
}
