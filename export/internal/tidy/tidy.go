// Package tidy turns the code that an import generates into code that a person would keep. Generated
// code spells out the live values, so whatever is taken out must be known to leave them as they are.
package tidy

import (
	"fmt"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// Facts is what is known of a resource type. Its keys are in Terraform's spelling, with dots and
// without indexes.
type Facts struct {
	Type       string
	Attributes map[string]Attribute
	// Resolve returns the key for a path in the tool's spelling.
	Resolve func(model.Path) (string, bool)
	// PulumiName returns what Pulumi calls a top-level property.
	PulumiName func(key string) string

	Conflicts [][2]string
	// OneOf has the groups of which at least one member must be set, and Exclusive those of which at most one may.
	OneOf, Exclusive [][]string
	RequiredWith     map[string][]string

	// HasAllDefaults is set if an attribute without a default is known to have none.
	HasAllDefaults bool
	// Misfit is set if the program may have another major version of the provider, whose defaults may differ.
	Misfit bool
	// Parent is the attribute that names a resource of the type ParentType, if that is known.
	Parent, ParentType string
}

// Attribute is what is known of one attribute or block.
type Attribute struct {
	Default model.Value
	// Placeholder spells the value that an import writes for unset and the provider refuses, if HasPlaceholder.
	Placeholder    string
	HasPlaceholder bool

	Required, KeptIfOmitted, ReadOnly, Secret, WriteOnly, Deprecated bool
	// IsText is set for a string, which may spell a document, IsBlock for what HCL takes as blocks, and
	// IsSingle for a block of which there is at most one.
	IsText, IsBlock, IsSingle bool
}

// zeroIsUnset reports whether the type is written with the older SDK, which tells no zero value from
// a missing one. That SDK alone gives every type an id that a program could set.
func (f *Facts) zeroIsUnset() bool { return f.Attributes["id"].KeptIfOmitted }

// Catalog is what is known of resource types.
type Catalog struct {
	// Facts returns nil for an unknown type.
	Facts func(tool model.Tool, resourceType string) *Facts
	// RuledSecrets returns a test of whether the team's rules call a property of the type secret.
	RuledSecrets func(tool model.Tool, resourceType string) func(model.Path) bool
}

// Result is what tidying comes to.
type Result struct {
	Files     []edit.File // those that change
	Resources int
	// Removed counts the properties that were taken out, and References the literals that became one.
	Removed, References int
	// Secrets names the variables or config keys that now need a value.
	Secrets []string
	// Spelled has the texts of the secrets that stay in the code, which nothing may print.
	Spelled []string
	// Unknown lists the types without facts, of which only nulls were removed.
	Unknown []string
	// Misfits lists the types whose facts may be of another major version, of which no default was removed.
	Misfits []string
	// Notes say what is left to do.
	Notes []string
}

func (r *Result) notef(at model.Position, format string, args ...any) {
	r.Notes = append(r.Notes, at.String()+": "+fmt.Sprintf(format, args...))
}

// resource is a declaration in either tool.
type resource struct {
	address, typ string
	at           model.Position
	// inputs has expressions as unknown values, and a block's instances as a list with the Block trait.
	inputs model.Value
	id     string // if known
	// importID is what it is imported by, if known. Unlike a state's id, it names any region that is not the provider's.
	importID string
	facts    *Facts
	links    quirks.Links
	// isRuledSecret reports whether the team's rules call a property secret.
	isRuledSecret func(model.Path) bool
	// scope is what two resources must share for a name to mean the same to both, such as their provider.
	scope string
	// overridden names the properties that another file sets in the end.
	overridden []string
	// marked names the properties whose text the code wraps as a secret, which makes them unknown in inputs.
	marked []string
	// documents has what each property passes to a function, such as jsonencode, which makes it unknown there too.
	documents []model.Field
	// homeRegion is the region of the default provider, where an import shows it.
	homeRegion string
}

func (r *resource) isPulumi() bool { return strings.Contains(r.typ, ":") }

// learn looks up what is known of the resource's type.
func (r *resource) learn(catalog Catalog, tool model.Tool) {
	r.isRuledSecret = catalog.RuledSecrets(tool, r.typ)
	if r.facts, r.links = catalog.Facts(tool, r.typ), quirks.For(r.typ).Links; r.facts != nil {
		r.links = quirks.For(r.facts.Type).Links
	}
}

// spelled returns a top-level key as the resource's tool has it.
func (r *resource) spelled(key string) string {
	switch {
	case !r.isPulumi():
		return key
	case r.facts != nil:
		return r.facts.PulumiName(key)
	default:
		return naming.Camel(key)
	}
}

func (r *resource) input(key string) model.Value { return r.inputs.Field(r.spelled(key)) }

// isAmong reports whether a name in the tool's spelling is that of one of the keys.
func (r *resource) isAmong(name string, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return r.spelled(key) == name })
}

func (r *Result) count(declared *resource) {
	if r.Resources++; declared.facts == nil && !slices.Contains(r.Unknown, declared.typ) {
		r.Unknown = append(r.Unknown, declared.typ)
	}
	if declared.facts != nil && declared.facts.Misfit && !slices.Contains(r.Misfits, declared.typ) {
		r.Misfits = append(r.Misfits, declared.typ)
	}
}

// named returns a path if it leads to a property, and nil if it leads into a map, whose keys are the user's own.
func (r *resource) named(path model.Path) model.Path {
	withoutIndexes := func(path model.Path) model.Path {
		for len(path) > 0 && path[len(path)-1].Kind == model.IndexStep {
			path = path[:len(path)-1]
		}
		return path
	}
	if path = withoutIndexes(path); len(path) <= 1 {
		return path
	}
	if r.facts == nil {
		return nil
	}
	key, _ := r.facts.Resolve(path)
	if outer, _ := r.facts.Resolve(withoutIndexes(path[:len(path)-1])); outer == key {
		return nil
	}
	return path
}

// markHomeRegion goes by a resource whose import id names no region, as that is looked up in the provider's.
func markHomeRegion(resources []*resource) {
	i := slices.IndexFunc(resources, func(r *resource) bool {
		return r.namesNoRegion() && r.scope == "" && r.input(r.links.Region.Property).Text() != ""
	})
	if i < 0 {
		return
	}
	for _, r := range resources {
		if home := resources[i]; r.links.Region.Property != "" {
			r.homeRegion = home.input(home.links.Region.Property).Text()
		}
	}
}

func (r *resource) namesNoRegion() bool {
	region := r.links.Region
	return region.Property != "" && r.importID != "" &&
		!slices.ContainsFunc(region.Marks, func(mark string) bool { return strings.Contains(r.importID, mark) })
}
