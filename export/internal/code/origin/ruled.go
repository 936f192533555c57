package origin

import (
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// ruledSecrets returns what the program gives the properties that the team's rules call secret, or nil
// without such rules. A saved review or a diff's text may lack these values, and the code has them all the same.
func (e *editor) ruledSecrets(s *solver) *secret.Ruled {
	if e.ruled != nil || s.run.Ruled == nil {
		return e.ruled
	}
	tests := map[string]func(model.Path) bool{}
	isRuled := func(typ string) bool {
		if _, asked := tests[typ]; !asked {
			tests[typ] = s.run.Ruled(typ)
		}
		return tests[typ] != nil
	}
	var texts model.RuledTexts
	s.program.EachResource(isRuled, func(typ string, properties model.Value) { texts.Add(properties, tests[typ]) })
	e.ruled = secret.NewRuled(texts.Secret, texts.Open)
	return e.ruled
}
