package catalog

import (
	"embed"
	"fmt"
	"io"
	"slices"
	"sync"

	"example.com/settle/internal/base/naming"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// embedded has an archive for each provider, named by the prefix of its types.
//
//go:embed data/*.zip
var embedded embed.FS

// Options names the evidence to use beside the embedded facts.
type Options struct {
	// CacheDir is settle's cache folder, which holds the results of probes. Empty means none.
	CacheDir string
	// SchemaFiles are outputs of `providers schema -json`, or Pulumi package schemas.
	SchemaFiles []string
}

// Catalog finds the facts of resource types. A schema counts for more than a probe, a probe for more than
// learned source, and that for more than the embedded facts. It is safe for concurrent use.
type Catalog struct {
	cache   Cache
	schemas []*schemaFile

	mu       sync.Mutex
	embedded map[string]*archive // by prefix; nil if there is none
	cached   map[string][]string // the cache's files by prefix
	probed   map[string]*archive // by file; nil if it is damaged
	found    map[query]*Facts
	problems []string
}

type query struct {
	tool model.Tool
	typ  string
}

// New returns a catalog of the embedded facts and a cache's. Facts are decoded only when they are looked up.
func New(cache Cache) *Catalog {
	return &Catalog{
		cache: cache, embedded: map[string]*archive{}, cached: map[string][]string{},
		probed: map[string]*archive{}, found: map[query]*Facts{},
	}
}

// Open is like New, and also reads schemas.
func Open(options Options) (*Catalog, error) {
	c := New(Cache{options.CacheDir})
	for _, path := range options.SchemaFiles {
		schema, err := readSchemaFile(path)
		if err != nil {
			return nil, err
		}
		c.schemas = append(c.schemas, schema)
	}
	return c, nil
}

// Lookup returns the facts of a Terraform type or a Pulumi token, or nil if there are none.
func (c *Catalog) Lookup(tool model.Tool, typ string) *Facts {
	c.mu.Lock()
	defer c.mu.Unlock()
	facts, ok := c.found[query{tool, typ}]
	if ok {
		return facts
	}
	if tool == model.Pulumi {
		facts = c.pulumiFacts(typ)
	} else {
		facts = c.terraformFacts(typeName{name: typ})
	}
	c.found[query{tool, typ}] = facts
	return facts
}

// Lacks reports whether a type has no facts, although its provider is built in.
func (c *Catalog) Lacks(tool model.Tool, typ string) bool {
	return c.Lookup(tool, typ) == nil && embeddedArchive(TypePrefix(typ)) != nil
}

// Defines reports whether a type is known to have a top-level property.
func (c *Catalog) Defines(tool model.Tool, typ, property string) bool {
	_, ok := c.Lookup(tool, typ).Resolve(tool, model.Path{}.Name(property))
	return ok
}

// Problems describes the evidence that the lookups so far had to pass over, for the user to see.
func (c *Catalog) Problems() []string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.Clone(c.problems)
}

func (c *Catalog) pulumiFacts(typ string) *Facts {
	t, ok := parseToken(typ)
	if !ok {
		return nil
	}
	schema, bridged := c.packageFacts(typ, t)
	if twin := quirks.Packages.Rows[t.Package].Twin; twin != "" {
		return overTwin(schema, c.terraformFacts(typeName{twin + "_" + t.Module + "_" + naming.Snake(t.Class), true}), typ)
	}
	if schema != nil && !bridged {
		return schema
	}
	var facts *Facts
	for _, want := range t.terraformTypes() {
		if facts = c.terraformFacts(want); facts != nil {
			facts.dynamicBridge, facts.wrapper = t.Module == "index", t.Package
			break
		}
	}
	if schema != nil {
		return overBridged(schema, facts)
	}
	return facts
}

// packageFacts returns what the last Pulumi package schema that has a token says of it.
func (c *Catalog) packageFacts(typ string, t token) (facts *Facts, bridged bool) {
	for _, file := range slices.Backward(c.schemas) {
		full, ok := file.pulumi.find(typ, t)
		if !ok {
			continue
		}
		facts, err := file.pulumi.facts(full)
		if err != nil {
			c.passOverSchema(file, err)
		}
		if err != nil && len(facts.Attributes) == 0 {
			continue
		}
		facts.Source = Stamp{Name: file.pulumi.name, Version: file.pulumi.version}.String() + ", from " + file.name()
		return facts, file.pulumi.bridged
	}
	return nil, false
}

// terraformFacts returns facts that nothing else refers to, so that the caller may add to them.
func (c *Catalog) terraformFacts(want typeName) *Facts {
	facts := c.embeddedFacts(want)
	if facts != nil {
		facts.builtIn = true
	}
	if learned := c.cachedFacts(want, true); learned != nil {
		facts = overLearned(learned, facts)
	}
	if probed := c.cachedFacts(want, false); probed != nil {
		facts = overProbed(probed, facts)
	}
	facts.addActs()
	for _, file := range slices.Backward(c.schemas) {
		typ, ok := pick(file.terraform, want)
		if !ok {
			continue
		}
		schema, err := fromSchemaJSON(typ, file.terraform[typ])
		if err != nil {
			c.passOverSchema(file, err)
		}
		if err == nil || len(schema.Attributes) > 0 {
			return overSchema(schema, facts, file.name())
		}
	}
	return facts
}

func (c *Catalog) passOverSchema(file *schemaFile, err error) {
	c.problems = append(c.problems, fmt.Sprintf("Part of %s was not used: %s.", file.path, err))
}

func (c *Catalog) embeddedFacts(want typeName) *Facts {
	prefix := TypePrefix(want.name)
	a, ok := c.embedded[prefix]
	if !ok {
		a = embeddedArchive(prefix)
		c.embedded[prefix] = a
	}
	if a == nil {
		return nil
	}
	facts, _ := a.find(want) // a test decodes every embedded archive
	if facts == nil || len(facts.Attributes) == 0 {
		return nil
	}
	return facts
}

// cachedFacts returns what was learned from source, or else by the latest probe that covered the type.
func (c *Catalog) cachedFacts(want typeName, learned bool) *Facts {
	prefix := TypePrefix(want.name)
	if _, ok := c.cached[prefix]; !ok {
		c.cached[prefix] = c.cache.newestFirst(prefix)
	}
	for _, path := range c.cached[prefix] {
		facts, err := c.findProbed(path, want)
		if err != nil {
			c.probed[path] = nil
			c.problems = append(c.problems, fmt.Sprintf(
				"The cached facts in %s were not used: %s. Run settle probe or settle learn again, or delete the file.", path, err))
		}
		if facts != nil && len(facts.Attributes) > 0 && c.probed[path].stamp.Learned == learned {
			return facts
		}
	}
	return nil
}

func (c *Catalog) findProbed(path string, want typeName) (_ *Facts, err error) {
	a, ok := c.probed[path]
	if !ok {
		a, err = openArchiveFile(path)
		c.probed[path] = a
	}
	if a == nil {
		return nil, err
	}
	return a.find(want)
}

// embeddedArchive returns the archive of the types with a prefix, or nil.
func embeddedArchive(prefix string) *archive {
	file, err := embedded.Open("data/" + prefix + ".zip")
	if err != nil {
		return nil
	}
	info, err := file.Stat()
	if err != nil {
		return nil
	}
	a, _ := openArchive(file.(io.ReaderAt), info.Size()) // a test decodes every embedded archive
	return a
}
