package remedy

import (
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// issueMethods lists what can be decided on a fault of a whole resource. Children are saved by
// settling what replaces their parent.
func (s Subject) issueMethods() []model.Method {
	if s.Finding.Issue.Kind == model.IssueGoesAlong {
		return []model.Method{model.Accept}
	}
	return []model.Method{model.Accept, model.Mend}
}

// unmendable says why settle cannot write the mend of an issue, or returns "".
func (s Subject) unmendable() string {
	switch issue := s.Finding.Issue; {
	case issue.Kind == model.IssueMoved:
		return ""
	case issue.Kind == model.IssueWrongID && !s.Resource.Importing:
		return "The state already binds it to that object. Remove it from the state, and import it by the right id."
	case issue.ID == "":
		return "Its id does not follow from the diff. Look it up, and write the import by hand."
	default:
		return unwritable("id", model.StringValue(issue.ID))
	}
}

func (s Subject) mend() edit.Edit {
	issue := s.Finding.Issue
	if issue.Kind == model.IssueMoved {
		return s.edit(edit.Move, nil, model.Value{}, model.StringValue(issue.From))
	}
	var old model.Value
	if s.Resource.ImportID != "" {
		old = model.StringValue(s.Resource.ImportID)
	}
	return s.edit(edit.Import, nil, model.StringValue(issue.ID), old)
}

const wrongObject = "The resource seems to have the wrong id, so this live value is not its own. Mend the id first, or accept that it is right."

func (s Subject) describeIssue(method model.Method) (label, consequence string) {
	kind := s.Finding.Issue.Kind
	where := map[model.Tool][2]string{
		model.Terraform: {"an import block", "a moved block"}, model.Pulumi: {"the import option", "an alias"},
	}[s.Tool]
	switch {
	case method == model.Mend && kind == model.IssueExists:
		return "import it", "Adds " + where[0] + ". The next plan shows how the live one differs, or fails if there is none."
	case method == model.Mend && kind == model.IssueMoved:
		return "move it", "Adds " + where[1] + ", so that nothing is destroyed or created."
	case method == model.Mend:
		return "mend the id", "Changes the id in " + where[0] + ", and leaves the rest of the code alone."
	case kind == model.IssueExists:
		return "create it", "No edit. Applying creates it, over whatever is live."
	case kind == model.IssueMoved:
		return "destroy and create", "No edit. Applying destroys the object at the old address."
	case kind == model.IssueWrongID:
		return "the id is right", "No edit. Its other differences can then be decided."
	case kind == model.IssueGoesAlong:
		return "let them go", "No edit. To keep them, settle what destroys this resource."
	default:
		return "leave it as it is", "No edit."
	}
}
