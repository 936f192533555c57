package catalog

import (
	"cmp"
	"strings"

	"example.com/settle/model"
)

// The functions here lay fresh facts, which nobody shares yet, over older ones of the same type.
// The fresh facts decide which attributes there are.

// KeepBehaviour fills in the defaults, replacement and relations that f lacks and older has.
func (f *Facts) KeepBehaviour(older *Facts) {
	for key, a := range f.Attributes {
		old := older.Attributes[key]
		if a.ReadOnly || old.Shape != ShapeUnknown && old.Shape != a.Shape {
			continue
		}
		if a.Default.Unset() && !a.Required {
			a.Default = old.Default
		}
		if a.Deprecated == NoMessage {
			a.Deprecated = cmp.Or(old.Deprecated, NoMessage)
		}
		a.ForceNew, a.Single = a.ForceNew || old.ForceNew, a.Single || old.Single
		f.Attributes[key] = a
	}
	f.addRelations(older)
}

// KeepReadBack gives the facts of a probe or a schema those that only a provider's code tells.
func (f *Facts) KeepReadBack(older *Facts) {
	for key, a := range f.Attributes {
		old := older.Attributes[key]
		// An attribute that has become computed has a value that the provider gets from somewhere.
		outdated := old.NeverRead != "" && (a.ReadOnly || a.OptionalComputed && !old.OptionalComputed)
		if !a.ReadBack && a.NeverRead == "" && !outdated {
			a.ReadBack, a.NeverRead, a.Prefilled, a.Uses = old.ReadBack, old.NeverRead, old.Prefilled, old.Uses
			a.Call, a.CallDetail = old.Call, old.CallDetail
		}
		if a.Shape == old.Shape {
			a.Integer, a.Fraction = old.Integer, old.Fraction
		}
		f.Attributes[key] = a
	}
	f.ReadBackSource, f.Update, f.Resends, f.Clears = older.ReadBackSource, older.Update, older.Resends, older.Clears
	f.Filtered, f.Import, f.Fixes, f.Earlier = older.Filtered, older.Import, older.Fixes, older.Earlier
	f.builtIn, f.namespace = older.builtIn, older.namespace
	f.learnedRelease, f.laterMajor = older.learnedRelease, max(older.laterMajor, major(older.Version))
}

// Complete fills in what could not be told from source, or is gone from it, with the facts of another
// release or build. Where the source tells what is read back, no other "never read" is taken.
func (f *Facts) Complete(other *Facts) {
	for key, old := range other.Attributes {
		a, known := f.Attributes[key]
		top, _, nested := strings.Cut(key, ".")
		if nested && f.Attributes[top].Shape != ShapeUnknown && f.Attributes[top].Shape != other.Attributes[top].Shape {
			continue
		}
		if known && a.Shape == ShapeUnknown {
			told := a
			a = old
			a.ReadBack, a.NeverRead, a.Prefilled, a.Uses, a.Call = told.ReadBack, told.NeverRead, told.Prefilled, told.Uses, told.Call
		}
		switch {
		case !known:
			a = old
		case a.ReadBack || a.NeverRead != "":
		case old.ReadBack || f.HasGap(GapReading):
			a.ReadBack, a.NeverRead, a.Prefilled, a.Uses = old.ReadBack, old.NeverRead, old.Prefilled, old.Uses
		}
		if old.Deprecated != "" && a.Deprecated == NoMessage {
			a.Deprecated = old.Deprecated
		}
		if old.Shape == a.Shape && a.Default.Unset() && !a.Required && a.OptionalComputed == old.OptionalComputed {
			a.Default = old.Default // it may be a constant of another module
		}
		a.ForceNew = a.ForceNew || old.ForceNew && a.Call == CallUnknown
		f.Attributes[key] = a
	}
	f.ReadBackSource = cmp.Or(f.ReadBackSource, other.ReadBackSource)
	f.addRelations(other)
}

// Learned ends the Source of facts that the user learned from source.
const Learned = ", learned from source"

// overLearned lays facts from source over the embedded ones, which may be nil.
func overLearned(learned, older *Facts) *Facts {
	learned.Source += Learned
	if older == nil {
		learned.learnedRelease = cmp.Or(learned.Version, "unknown")
		return learned
	}
	learned.laterMajor = major(older.Version)
	if isVersion(learned.Version) && major(learned.Version) == major(older.Version) {
		learned.Complete(older)
	}
	return learned
}

// overProbed lays the facts of a probe over the embedded ones, which may be nil.
func overProbed(probed, older *Facts) *Facts {
	probed.Source += ", probed"
	if older == nil {
		return probed
	}
	probed.KeepReadBack(older)
	if len(probed.Gaps) > 0 {
		if !older.DefaultsHoldFor(probed.Version) {
			for key, a := range older.Attributes {
				a.Default = model.Value{}
				older.Attributes[key] = a
			}
		}
		probed.KeepBehaviour(older)
		if probed.Version != older.Version {
			probed.Source += ", and " + older.Source
		}
	}
	for _, gap := range older.Gaps {
		if strings.HasPrefix(gap, GapUpdating) { // a probe tells nothing of that
			probed.Gaps = append(probed.Gaps, gap)
		}
	}
	return probed
}

// overSchema lays the facts of a Terraform schema over older ones, which may be nil.
func overSchema(schema, older *Facts, file string) *Facts {
	if older == nil {
		schema.Source = TypePrefix(schema.Type) + ", from " + file
		return schema
	}
	schema.KeepBehaviour(older)
	schema.KeepReadBack(older)
	schema.Source, schema.Version, schema.Gaps = older.Source+", with "+file, older.Version, older.Gaps
	return schema
}
