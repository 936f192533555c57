package store

import (
	"bytes"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// encode returns the review file. The diff holds no secret, but what people typed may.
func encode(session *model.Session) ([]byte, error) {
	ids, arns := liveObjects(session)
	session = session.Clone()
	session.Run.IDs, session.Run.ARNs = ids, arns
	for _, resource := range session.Resources {
		resource.Notes = withheldNotes(resource.Notes)
	}
	for _, finding := range session.Findings() {
		finding.Decision, finding.Stale = withheld(finding.Decision), withheld(finding.Stale)
		for i := range finding.Disputed() {
			finding.Disputed()[i] = *withheld(&finding.Disputed()[i])
		}
		finding.Notes = withheldNotes(finding.Notes)
	}
	for i, retired := range session.Retired {
		session.Retired[i].Notes = withheldNotes(retired.Notes)
	}
	session.Mentions = session.Mentioned()
	var out bytes.Buffer
	err := model.WriteSession(&out, session)
	return out.Bytes(), err
}

// liveObjects lets a later diff or verify tell whether it sees the same objects.
func liveObjects(session *model.Session) (ids, arns map[string]string) {
	ids, arns = map[string]string{}, map[string]string{}
	for _, resource := range session.Resources {
		object := session.LiveObject(resource)
		if object.ID != "" {
			ids[resource.Address] = object.ID
		}
		if object.ARN != "" {
			arns[resource.Address] = object.ARN
		}
	}
	return ids, arns
}

func withheld(decision *model.Decision) *model.Decision {
	if decision == nil || decision.Note == "" && decision.Method != model.SetValue {
		return decision
	}
	clean := *decision
	clean.Note, clean.Value = secret.ScrubNote(clean.Note), withheldValue(clean.Value)
	return &clean
}

// withheldValue makes a whole string secret, since one with a part missing could still be written into code.
func withheldValue(v model.Value) model.Value {
	if v.Kind() == model.String && secret.In(v.Text()) {
		return model.SecretValue("")
	}
	return v.TransformValues(withheldValue)
}

func withheldNotes(notes []model.Note) []model.Note {
	var clean []model.Note
	for _, note := range notes {
		note.Text = secret.ScrubNote(note.Text)
		clean = append(clean, note)
	}
	return clean
}
