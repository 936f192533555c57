package catalog

import "cmp"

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

// KeepReadBack fills in the evidence on reading back that f lacks and older has.
func (f *Facts) KeepReadBack(older *Facts) {
	for key, a := range f.Attributes {
		old := older.Attributes[key]
		// An attribute that has become computed has a value that the provider gets from somewhere.
		outdated := old.NeverRead != "" && (a.ReadOnly || a.OptionalComputed && !old.OptionalComputed)
		if !a.ReadBack && a.NeverRead == "" && !outdated {
			a.ReadBack, a.NeverRead = old.ReadBack, old.NeverRead
			f.Attributes[key] = a
		}
	}
	f.ReadBackSource = older.ReadBackSource
}

// overProbed lays the facts of a probe over the embedded ones, which may be nil.
func overProbed(probed, older *Facts) *Facts {
	probed.Source += ", probed"
	if older == nil {
		return probed
	}
	probed.KeepReadBack(older)
	if len(probed.Gaps) > 0 {
		probed.KeepBehaviour(older)
		if probed.Version != older.Version {
			probed.Source += ", and " + older.Source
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
