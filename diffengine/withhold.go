package diffengine

import (
	"example.com/settle/diffengine/internal/rules"
	"example.com/settle/model"
)

// Withhold takes out of a saved review whatever is known today to be secret, which an earlier
// release, or a reviewer without the team's rules, may have left in.
func Withhold(saved *model.Session, options Options) error {
	known, err := knowledgeOf(options)
	if err == nil {
		rules.Withhold(saved, known)
	}
	return err
}

// RuledSecrets returns, for a resource type, a test of whether the team's rules call a property secret.
func RuledSecrets(options Options) (func(tool model.Tool, resourceType string) func(model.Path) bool, error) {
	known, err := knowledgeOf(options)
	return func(tool model.Tool, resourceType string) func(model.Path) bool {
		return rules.RuledSecrets(tool, resourceType, known)
	}, err
}
