package diffengine

import (
	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/internal/base/quirks"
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

// QuirksOf returns what is known of a Terraform type beyond its facts.
func QuirksOf(typ string) quirks.Quirks { return quirks.For(typ) }
