package diff

import "example.com/settle/model"

// Outline is the part of a Resource that is still needed once it has been classified.
type Outline struct {
	Address, Type, ID, ImportID, Plan string
	Kept, ShowsLive                   bool
	Context                           func() (live, planned model.Value)
	State                             *model.StateEntry
}

// Outlines returns those of the Resources and then of the Others, as they were at the first call.
func (d *Diff) Outlines() []Outline {
	if d.outlines == nil {
		d.outlines = make([]Outline, 0, len(d.Resources)+len(d.Others))
		for _, list := range [...][]*Resource{d.Resources, d.Others} {
			for _, r := range list {
				d.outlines = append(d.outlines, Outline{r.Address, r.Type, r.ID, r.ImportID, r.Plan, r.Kept, r.ShowsLive, r.Context, r.State})
			}
		}
	}
	return d.outlines
}
