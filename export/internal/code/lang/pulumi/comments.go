package pulumi

import "example.com/settle/export/internal/code/lang/yaml"

// Comments implements syntax.Commented.
func (p *program) Comments(code string) []string {
	if p.language.Comments == nil {
		return yaml.Comments(code)
	}
	return p.language.Comments(code)
}
