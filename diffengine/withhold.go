package diffengine

import (
	"example.com/settle/diffengine/internal/rules"
	"example.com/settle/diffengine/internal/team"
	"example.com/settle/model"
)

// Withhold takes out of a saved review whatever is known today to be secret, which an earlier
// release, or a reviewer without the team's rules, may have left in.
func Withhold(saved *model.Session, options Options) error {
	facts, err := OpenCatalog(options)
	if err != nil {
		return err
	}
	taught, err := team.Load(options.RulesFile)
	if err != nil {
		return err
	}
	rules.Withhold(saved, rules.Knowledge{Catalog: facts, Team: taught})
	return nil
}
