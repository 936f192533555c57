package export

import "example.com/settle/model"

// holders maps each resource that is to take another's import id to that other. Unless the other's
// id is mended too, both would import one object.
type holders map[string]*model.Resource

func holdersIn(session *model.Session) holders {
	wrong, found := map[string]*model.Resource{}, holders{}
	for _, resource := range session.Resources {
		if wrongID(resource) != nil {
			wrong[resource.Address] = resource
		}
	}
	for address, resource := range wrong {
		issue := wrongID(resource).Issue
		for _, related := range issue.Related {
			if other := wrong[related]; other != nil && issue.ID != "" && other.ImportID == issue.ID {
				found[address] = other
			}
		}
	}
	return found
}

func wrongID(resource *model.Resource) *model.Finding { return resource.Issue(model.IssueWrongID) }

func otherHalf(holder *model.Resource) string {
	return "Its id is the one that " + holder.Address + " has now, so both would import one object. Mend the two together."
}

// halfSwaps says, by address, why mending an id is not suggested: a holder, however far along, is to keep its own.
func (w *Workspace) halfSwaps(session *model.Session) map[string]string {
	known, keeps, reasons := holdersIn(session), map[*model.Resource]bool{}, map[string]string{}
	for _, holder := range known {
		finding := wrongID(holder)
		decision := w.subject(holder, finding).Suggest(nil) // an id is never recorded
		keeps[holder] = decision.Method != model.Mend || finding.Decision != nil && finding.Decision.Method != model.Mend
	}
	for address, first := range known {
		for holder, left := first, len(known); holder != nil && holder.Address != address && left > 0; holder, left = known[holder.Address], left-1 {
			if keeps[holder] {
				reasons[address] = otherHalf(first)
				break
			}
		}
	}
	return reasons
}

// tie makes each mend of an id need that of its holder. Where the holder's own id is not known, as at
// the end of a shifted row, there is no edit to wait for.
func (h holders) tie(tasks []*task) {
	mends := map[string]*task{}
	for _, t := range tasks {
		if t.finding == wrongID(t.resource) {
			mends[t.resource.Address] = t
		}
	}
	for address, holder := range h {
		if wrongID(holder).Issue.ID != "" {
			mends[address].needs = mends[holder.Address]
		}
	}
}

// lacksOtherHalf reports whether a task that this one needs, however far along, is not made.
func (t *task) lacksOtherHalf() bool {
	seen := map[*task]bool{}
	for other := t.needs; other != nil && !seen[other]; other = other.needs {
		if seen[other] = true; !other.isMade() {
			return true
		}
	}
	return false
}
