package catalog

import (
	"embed"
	"io"
	"sync"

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

// Catalog finds the facts of resource types. It is safe for concurrent use.
type Catalog struct {
	mu       sync.Mutex
	archives map[string]*archive
	found    map[query]*Facts
}

type query struct {
	tool model.Tool
	typ  string
}

// Open returns a catalog. Facts are decoded only when they are looked up.
func Open(Options) (*Catalog, error) {
	return &Catalog{archives: map[string]*archive{}, found: map[query]*Facts{}}, nil
}

// Lookup returns the facts of a Terraform type or a Pulumi token, or nil if there are none.
func (c *Catalog) Lookup(tool model.Tool, typ string) *Facts {
	c.mu.Lock()
	defer c.mu.Unlock()
	facts, ok := c.found[query{tool, typ}]
	if !ok {
		facts = c.gather(tool, typ)
		c.found[query{tool, typ}] = facts
	}
	return facts
}

func (c *Catalog) gather(tool model.Tool, typ string) *Facts {
	if tool != model.Pulumi {
		return c.terraformFacts(typeName{name: typ})
	}
	t, ok := parseToken(typ)
	if !ok {
		return nil
	}
	for _, want := range t.terraformTypes() {
		if facts := c.terraformFacts(want); facts != nil {
			return facts
		}
	}
	return nil
}

func (c *Catalog) terraformFacts(want typeName) *Facts {
	a, ok := c.archives[want.prefix()]
	if !ok {
		a = embeddedArchive(want.prefix())
		c.archives[want.prefix()] = a
	}
	if a == nil {
		return nil
	}
	facts, _ := a.find(want) // a test decodes every embedded archive
	return facts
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
