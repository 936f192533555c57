package hcl

import (
	"errors"
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
	"golang.org/x/sync/errgroup"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

var suffixes = []string{".tf", ".tofu", ".tf.json", ".tofu.json"}

// blockID names a top-level block: its type and labels.
type blockID struct{ kind, first, second string }

func (id blockID) String() string {
	if id.kind == "resource" {
		return id.first + "." + id.second
	}
	return strings.TrimSuffix(id.kind+"."+id.first+"."+id.second, ".")
}

// part is a top-level block in one file.
type part struct {
	id    blockID
	file  *source.File
	start int
	block *hclsyntax.Block // nil in a JSON file
	// source is where a module block says that the module is.
	source hcl.Expression
}

func (p part) place() model.Position { return p.file.Position(p.start) }

// module is the files of one folder, parsed.
type module struct {
	dir   string
	parts map[blockID][]part // the declaration, then its overrides in the order that they apply
	files []*parsedFile
	// fault is why a file could not be read. What is declared there is missing from parts.
	fault error
	// faultyOverride says that such a file may change any declaration.
	faultyOverride bool

	variableUses func() map[string]int
	forms        func() map[memberID]form
}

type parsedFile struct {
	file  *source.File
	body  *hclsyntax.Body // nil in a JSON file
	parts []part
}

func (e *editor) module(dir string) (*module, error) {
	dir, err := e.folder.Resolve(dir)
	if err != nil {
		return nil, err
	}
	return e.modules.Get(dir, func() (*module, error) { return e.load(dir) })
}

func (e *editor) load(dir string) (*module, error) {
	names, err := e.folder.List(dir, suffixes...)
	if err != nil {
		return nil, err
	}
	names = loadOrder(names)
	files, faults := make([]*parsedFile, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			files[i], faults[i] = e.parsedFile(name)
			return faults[i]
		})
	}
	m := &module{dir: dir, parts: map[blockID][]part{}, fault: group.Wait()}
	for i, file := range files {
		if faults[i] != nil {
			m.fault, m.faultyOverride = faults[i], isOverride(names[i])
			continue
		}
		m.files = append(m.files, file)
		for _, part := range file.parts {
			m.parts[part.id] = append(m.parts[part.id], part)
		}
	}
	m.variableUses, m.forms = sync.OnceValue(m.countVariableUses), sync.OnceValue(m.findForms)
	return m, nil
}

// loadOrder puts override files last, and leaves out x.tf beside x.tofu, as OpenTofu does.
func loadOrder(sorted []string) []string {
	var primary, overrides []string
	for _, name := range sorted {
		stem, json := strings.CutSuffix(name, ".json")
		twin := strings.TrimSuffix(stem, ".tf") + ".tofu"
		if json {
			twin += ".json"
		}
		switch _, shadowed := slices.BinarySearch(sorted, twin); {
		case shadowed:
		case isOverride(name):
			overrides = append(overrides, name)
		default:
			primary = append(primary, name)
		}
	}
	return append(primary, overrides...)
}

func isOverride(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	base = strings.TrimSuffix(base, path.Ext(base))
	return base == "override" || strings.HasSuffix(base, "_override")
}

func (e *editor) parsedFile(name string) (*parsedFile, error) {
	file, err := e.folder.Read(name)
	if err != nil {
		return nil, err
	}
	return e.files.Get(file, func() (*parsedFile, error) { return e.parse(file) })
}

func parseFile(file *source.File) (*parsedFile, error) {
	if strings.HasSuffix(file.Path, ".json") {
		return parseJSON(file)
	}
	body, err := parseBody(file)
	if err != nil {
		return nil, err
	}
	parsed := &parsedFile{file: file, body: body}
	for _, block := range body.Blocks {
		labels := append(slices.Clone(block.Labels), "", "")
		part := part{id: blockID{block.Type, labels[0], labels[1]}, file: file, start: block.TypeRange.Start.Byte, block: block}
		if attribute, ok := block.Body.Attributes["source"]; ok {
			part.source = attribute.Expr
		}
		parsed.parts = append(parsed.parts, part)
	}
	return parsed, nil
}

func parseBody(file *source.File) (*hclsyntax.Body, error) {
	parsed, diagnostics := hclsyntax.ParseConfig(file.Bytes, file.Path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return nil, syntaxError(file, diagnostics)
	}
	return parsed.Body.(*hclsyntax.Body), nil
}

// parseJSON finds what a JSON file declares, which is enough to say where to edit by hand.
func parseJSON(file *source.File) (*parsedFile, error) {
	parsed, diagnostics := hcljson.Parse(file.Bytes, file.Path)
	if diagnostics.HasErrors() {
		return nil, syntaxError(file, diagnostics)
	}
	content, _, diagnostics := parsed.Body.PartialContent(&hcl.BodySchema{Blocks: []hcl.BlockHeaderSchema{
		{Type: "resource", LabelNames: []string{"type", "name"}},
		{Type: "data", LabelNames: []string{"type", "name"}},
		{Type: "module", LabelNames: []string{"name"}},
		{Type: "variable", LabelNames: []string{"name"}},
	}})
	if diagnostics.HasErrors() {
		return nil, syntaxError(file, diagnostics)
	}
	result := &parsedFile{file: file}
	for _, block := range content.Blocks {
		labels := append(slices.Clone(block.Labels), "")
		part := part{id: blockID{block.Type, labels[0], labels[1]}, file: file, start: block.DefRange.Start.Byte}
		if attributes, _ := block.Body.JustAttributes(); attributes["source"] != nil {
			part.source = attributes["source"].Expr
		}
		result.parts = append(result.parts, part)
	}
	return result, nil
}

// syntaxError leaves out the parser's detail, which may quote the code.
func syntaxError(file *source.File, diagnostics hcl.Diagnostics) error {
	first := diagnostics[0]
	if first.Subject == nil {
		return errors.New(file.Path + ": " + first.Summary)
	}
	return fmt.Errorf("%s:%d: %s", file.Path, first.Subject.Start.Line, first.Summary)
}

// declaration returns a block with its overrides. On an error it still returns what it found.
func (m *module) declaration(id blockID) (declaration, error) {
	parts := m.parts[id]
	switch {
	case m.faultyOverride || len(parts) == 0 && m.fault != nil:
		return parts, m.refuseFault()
	case len(parts) == 0:
		return nil, tree.Refuse("The program does not declare %q in %s.", id.String(), m.describe())
	case len(parts) > 1 && !isOverride(parts[1].file.Path):
		return parts, tree.Refuse("%s is declared twice, in %s and %s.", id, parts[0].file.Path, parts[1].file.Path)
	}
	for _, part := range parts {
		if part.block == nil {
			return declaration{part}, tree.Refuse("%s is declared in %s, and settle does not edit JSON configuration.", id, part.file.Path)
		}
	}
	return parts, nil
}

func (m *module) refuseFault() error {
	return tree.Refuse("settle cannot read a file of the program (%v).", m.fault)
}

func (m *module) describe() string {
	if m.dir == "." {
		return "its root module"
	}
	return m.dir
}

// countVariableUses counts the references to each input variable outside its own declaration.
func (m *module) countVariableUses() map[string]int {
	uses := map[string]int{}
	for _, file := range m.files {
		if file.body == nil {
			for id := range m.parts {
				if id.kind == "variable" && strings.Contains(string(file.file.Bytes), id.first) {
					uses[id.first]++
				}
			}
			continue
		}
		for _, block := range file.body.Blocks {
			_ = hclsyntax.VisitAll(block, func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
				if name, _ := variableIn(node); name != "" && (block.Type != "variable" || !slices.Contains(block.Labels, name)) {
					uses[name]++
				}
				return nil
			})
		}
	}
	return uses
}

// variableIn returns x for a node such as var.x or var.x.y, and whether it is all of x.
func variableIn(node hclsyntax.Node) (name string, whole bool) {
	reference, ok := node.(*hclsyntax.ScopeTraversalExpr)
	if !ok {
		return "", false
	}
	path, ok := pathOf(reference.Traversal)
	if !ok || len(path) < 2 || path.Root() != "var" {
		return "", false
	}
	return path[1].Name, len(path) == 2
}

// declaration is a top-level block followed by the blocks that override it.
type declaration []part

// attribute returns the argument that counts, or nil.
func (d declaration) attribute(name string) *hclsyntax.Attribute {
	return d.setting(name).block.Body.Attributes[name]
}

// setting returns the part whose argument or blocks of that name count, or else the first part.
func (d declaration) setting(name string) part {
	return d.last(func(body *hclsyntax.Body) bool { return sets(body, name) })
}

func (d declaration) last(matches func(*hclsyntax.Body) bool) part {
	for _, part := range slices.Backward(d) {
		if matches(part.block.Body) {
			return part
		}
	}
	return d[0]
}

func sets(body *hclsyntax.Body, name string) bool {
	return body.Attributes[name] != nil || slices.ContainsFunc(body.Blocks, func(b *hclsyntax.Block) bool { return blockName(b) == name })
}

// blockName returns the type of the blocks that a nested block, static or dynamic, makes.
func blockName(block *hclsyntax.Block) string {
	if block.Type == "dynamic" && len(block.Labels) == 1 {
		return block.Labels[0]
	}
	return block.Type
}

func firstBlock(body *hclsyntax.Body, kind string) *hclsyntax.Block {
	if i := slices.IndexFunc(body.Blocks, func(b *hclsyntax.Block) bool { return b.Type == kind }); i >= 0 {
		return body.Blocks[i]
	}
	return nil
}
