package diffengine

import (
	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/rules"
	"example.com/settle/diffengine/internal/team"
)

type (
	// Catalog finds what is known of resource types.
	Catalog = catalog.Catalog
	// Facts is what is known of one resource type.
	Facts = catalog.Facts
)

// OpenCatalog returns the built-in facts, with those of the options' cache and schemas.
func OpenCatalog(options Options) (*Catalog, error) {
	return catalog.Open(catalog.Options{CacheDir: options.CacheDir, SchemaFiles: options.SchemaFiles})
}

// BuiltIn returns the built-in facts alone, which are all of public providers.
func BuiltIn() *Catalog { return catalog.New(catalog.Cache{}) }

// PulumiName returns what Pulumi calls a type's property, given by its key. The facts may be nil.
func PulumiName(facts *Facts, key string) string { return catalog.PulumiPath(facts, key).Root() }

func knowledgeOf(options Options) (known rules.Knowledge, err error) {
	if known.Catalog, err = OpenCatalog(options); err == nil {
		known.Team, err = team.Load(options.RulesFile, options.OuterRules...)
	}
	return known, err
}
