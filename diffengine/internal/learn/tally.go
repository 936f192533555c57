package learn

import (
	"fmt"

	"example.com/settle/diffengine/internal/catalog"
)

// Tally counts what was learned.
type Tally struct {
	Found int // types
	// Resolved is how many types have a schema and a Read that could be followed to the end.
	Resolved int
	// Updates and Forms are how many have a known Update, and a known form of id.
	Updates, Forms int
	NeverRead      int // attributes
	Fixes          int
}

// Tally counts what r holds.
func (r *Result) Tally() Tally {
	t := Tally{Found: len(r.Types)}
	count := func(n *int, holds bool) {
		if holds {
			*n++
		}
	}
	for _, f := range r.Types {
		count(&t.Resolved, f.ReadBackSource != "")
		count(&t.Updates, f.Update != catalog.UpdateUnknown)
		count(&t.Forms, len(f.Import.Forms) > 0)
		t.Fixes += len(f.Fixes)
		for _, a := range f.Attributes {
			count(&t.NeverRead, a.NeverRead != "")
		}
	}
	return t
}

func (t Tally) String() string {
	return fmt.Sprintf("resolved %d of %d types; never-read attributes %d, known updates %d, id forms %d, fixes %d",
		t.Resolved, t.Found, t.NeverRead, t.Updates, t.Forms, t.Fixes)
}
