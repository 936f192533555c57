package quirks

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
)

// Quirks is what is known of some resource types. Names are in snake_case.
type Quirks struct {
	// Native providers pass the cloud's API through, so they have no switches of their own and
	// fill in no zero values.
	Native bool
	// ReportsFalse is set if the cloud gives false for a switch that was never set.
	ReportsFalse bool
	// Cloud is how ids and regions are spelled, where that is the cloud's own way.
	Cloud Cloud
	// FlatIDs is set if an id that goes on from another is not that of something inside it.
	FlatIDs bool
	// SecretID is set if the type is imported by its secret, where its name is that of one.
	SecretID bool
	// OwnersName is set if the type is named by its user, and not by the provider.
	OwnersName bool
	// OwnersKeys is set if the user names all that lies inside the type's properties.
	OwnersKeys bool
	// Dynamic says which values the state may hold with their type beside them.
	Dynamic Dynamism
	// DropsZerosFrom is the release of a Pulumi package from which a false, 0 or "" in the state leaves a lasting diff.
	DropsZerosFrom string
	// Redeploys is set if any update installs the resource anew.
	Redeploys bool
	// KeepsUnset is set if an update leaves alone what was never read and the program does not set.
	KeepsUnset bool

	// HidesChanges is set if Pulumi's text may leave out a change beside those that it shows.
	HidesChanges bool
	// SecretData is set if all values of data and stringData are secret.
	SecretData bool
	// Placeholders maps properties to the value that an import writes for unset, and that validation refuses.
	Placeholders map[string]string
	// Kept names optional blocks whose removal the provider suppresses.
	Kept []string
	// Roles has the properties whose names mislead.
	Roles map[string]Role
	// Fills are values that the server supplies where a program leaves them out.
	Fills []Fill
	// Copiers maps never-read switches to the one thing that they do.
	Copiers map[string]Copy
	// Mirrors maps properties that the provider derives to how it does.
	Mirrors map[string]Mirror
	// Shadowed maps properties that an import leaves empty to the one that shows what is live.
	Shadowed map[string]Shadow
	// Aliases are values that the cloud takes for several others.
	Aliases []Alias
	Links   Links
}

// Dynamism is a set of values that a type's attributes of no fixed type may hold.
type Dynamism uint8

// The sets, each of which holds the one before.
const (
	NoneKnown Dynamism = iota
	AllButSwitches
	AllValues
)

// Fill is a value that a server supplies. An empty Parent or Value stands for any.
type Fill struct{ Parent, Name, Value string }

// Copy sets one property to the value of another.
type Copy struct{ To, From string }

// Mirror is a property that follows Source, together with provider-wide settings.
type Mirror struct {
	Source string
	// Bookkeeping is set if it only records the program's value, and reaches no request.
	Bookkeeping bool
}

// Shadow is a property that holds what is live of one that is not imported.
type Shadow struct {
	By string
	// Signs are properties of which one changes wherever the provider has By. If there are none, it always has.
	Signs []string
}

// Alias says that Property = Written is read back as Property = Read and Implies = ImpliedJSON.
type Alias struct{ Property, Written, Read, Implies, ImpliedJSON string }

// entry holds quirks of the types that match one of its patterns, in which * is any text.
type entry struct {
	types, except []string
	says          string // for people; empty if it tells them nothing of a diff
	source        string // with the release, where one was measured
	Quirks
}

func (e entry) matches(names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		fits := func(pattern string) bool {
			ok, _ := path.Match(pattern, strings.ReplaceAll(name, "/", ":")) // a test checks the patterns
			return ok
		}
		return slices.ContainsFunc(e.types, fits) && !slices.ContainsFunc(e.except, fits)
	})
}

var gathered sync.Map // of Quirks, by the names joined

// For returns the quirks of a type under any of its names: its Pulumi token and its Terraform type.
// The result's maps and slices are shared.
func For(names ...string) Quirks {
	key := strings.Join(names, " ")
	if q, ok := gathered.Load(key); ok {
		return q.(Quirks)
	}
	q := Quirks{Roles: map[string]Role{}, Copiers: map[string]Copy{}, Mirrors: map[string]Mirror{}, Shadowed: map[string]Shadow{}, Placeholders: map[string]string{}}
	for _, e := range slices.Concat(entries, linkEntries) {
		if e.matches(names) {
			q.add(e.Quirks)
		}
	}
	gathered.Store(key, q)
	return q
}

func (q *Quirks) add(e Quirks) {
	q.Native, q.ReportsFalse, q.Redeploys = q.Native || e.Native, q.ReportsFalse || e.ReportsFalse, q.Redeploys || e.Redeploys
	q.FlatIDs, q.SecretID, q.OwnersName = q.FlatIDs || e.FlatIDs, q.SecretID || e.SecretID, q.OwnersName || e.OwnersName
	q.HidesChanges, q.SecretData, q.KeepsUnset = q.HidesChanges || e.HidesChanges, q.SecretData || e.SecretData, q.KeepsUnset || e.KeepsUnset
	q.OwnersKeys = q.OwnersKeys || e.OwnersKeys
	if e.Cloud.IDs != nil {
		q.Cloud = e.Cloud
	}
	q.Dynamic, q.DropsZerosFrom = max(e.Dynamic, q.Dynamic), cmp.Or(e.DropsZerosFrom, q.DropsZerosFrom)
	q.Kept, q.Fills, q.Aliases = append(q.Kept, e.Kept...), append(q.Fills, e.Fills...), append(q.Aliases, e.Aliases...)
	q.Links.add(e.Links)
	maps.Copy(q.Roles, e.Roles)
	maps.Copy(q.Copiers, e.Copiers)
	maps.Copy(q.Mirrors, e.Mirrors)
	maps.Copy(q.Shadowed, e.Shadowed)
	maps.Copy(q.Placeholders, e.Placeholders)
}

// Notes says in sentences what is known of that type in particular, and from where.
func Notes(names ...string) (notes []string) {
	for _, e := range entries {
		if e.types[0] != "*" && e.says != "" && e.matches(names) {
			notes = append(notes, e.says+" (From "+e.source+".)")
		}
	}
	return notes
}

// Table is rows of facts with where they come from, and the release where one was measured.
type Table[T any] struct {
	Source string
	Rows   T
}
