package export

import (
	"slices"

	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/patch"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// applyKeepingSecrets makes the edits, but for those that would erase a secret which the code spells
// out. No patch or record may hold it, so it could then be nowhere. The review may be nil.
func applyKeepingSecrets(program editor, edits []edit.Edit, review *model.Session) ([]edit.File, []edit.Outcome, error) {
	files, outcomes, err := program.Apply(edits)
	if err != nil || !slices.ContainsFunc(edits, replacesSecret) {
		return files, outcomes, err
	}
	erasing, _, err := program.Apply(slices.DeleteFunc(slices.Clone(edits), func(e edit.Edit) bool { return !replacesSecret(e) }))
	if err != nil {
		return nil, nil, err
	}
	var secrets patch.Secrets
	secrets.Use(review)
	learnSecrets(erasing, &secrets)
	for _, e := range edits {
		secrets.Learn(e.Resource)
	}
	loses := map[string]bool{}
	for _, file := range erasing {
		loses[file.Path] = patch.Compare(asText(file), &secrets).RemovesSecret()
	}
	var rest []edit.Edit
	var places []int
	for i, e := range edits {
		if replacesSecret(e) && loses[outcomes[i].Place.File] && outcomes[i].Refusal == "" {
			outcomes[i].Change, outcomes[i].Refusal = 0, "The edit would erase a secret that may be written nowhere else, and settle keeps no copy of one."
		} else {
			rest, places = append(rest, e), append(places, i)
		}
	}
	if len(rest) == len(edits) {
		return files, outcomes, nil
	}
	files, others, err := program.Apply(rest)
	for i, outcome := range others {
		outcomes[places[i]] = outcome
	}
	return files, outcomes, err
}

// replacesSecret goes by the name too, as an error that refuses a pair shows no values.
func replacesSecret(e edit.Edit) bool {
	return (e.Op == edit.Set || e.Op == edit.Remove) && e.Old.Contains(model.Secret) ||
		e.Op == edit.Remove && !e.Old.Known() && slices.ContainsFunc(e.Path, func(step model.Step) bool { return secret.Name(step.Name) })
}
