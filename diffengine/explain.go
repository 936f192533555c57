package diffengine

import (
	"example.com/settle/diffengine/internal/explain"
)

// Explain returns, as text for people, what is known of a Terraform type or a Pulumi token, and from
// where. With a property, it tells of that alone. It fails if nothing is known.
func Explain(typ, property string, options Options) (string, error) {
	known, err := knowledgeOf(options)
	if err != nil {
		return "", err
	}
	return explain.Text(known.Catalog, known.Team, typ, property)
}
