package hcl

import (
	"path"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"golang.org/x/sync/errgroup"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/affix"
)

// blockID names a top-level block: its type and labels. A provider's second label is its alias, and
// blocks without labels are numbered within their file.
type blockID struct{ kind, first, second string }

func (id blockID) String() string {
	switch id.kind {
	case "resource":
		return id.first + "." + id.second
	case "variable":
		return "var." + id.first
	default:
		return strings.TrimSuffix(id.kind+"."+id.first+"."+id.second, ".")
	}
}

// site is an expression and the block that it is written in. The zero site stands for none.
type site struct {
	*code
	expr hclsyntax.Expression
}

// module is the files of one folder, parsed.
type module struct {
	dir    string
	files  []*parsedFile
	ids    []blockID
	blocks map[blockID]declaration
	locals map[string]site
	// fault is why a file could not be read. What is declared there is missing from blocks.
	fault error
	// faultyOverride says that such a file may change any declaration.
	faultyOverride bool

	forms map[memberID]form // found on first use
}

// sources is the parsed files of a folder, as one engine reads them.
type sources struct {
	folder *source.Folder
	// suffixes end the names of the files that make up a module.
	suffixes []string
	files    *source.Memo[*source.File, *parsedFile]
	modules  source.Memo[string, *module]
	data     source.Memo[*source.File, *dataFile]

	// before and edited are set if these are the sources after an edit.
	before *sources
	edited map[string]*parsedFile
}

var (
	terraformSuffixes = []string{".tf", ".tf.json"}
	tofuSuffixes      = []string{".tf", ".tf.json", ".tofu", ".tofu.json"}
)

// with returns the sources once the files are edited.
func (s *sources) with(files []draft.File) (*sources, error) {
	after := &sources{folder: s.folder, suffixes: s.suffixes, files: s.files, before: s, edited: map[string]*parsedFile{}}
	for _, file := range files {
		after.folder, after.edited[file.After.Path] = after.folder.With(file.After), nil
		if affix.Ends(file.After.Path, tofuSuffixes...) || affix.Ends(file.After.Path, ".tfvars", ".tfvars.json", ".hcl") {
			parsed, err := s.reparse(file)
			if err != nil {
				return nil, err
			}
			after.edited[file.After.Path] = parsed
		}
	}
	return after, nil
}

// reparse parses only the blocks that have changed, as top-level blocks parse apart from each other.
func (s *sources) reparse(file draft.File) (*parsedFile, error) {
	old, err := s.file(file.Before.Path)
	if err != nil || old.top.json || len(old.top.block.Body.Attributes) > 0 {
		return parseFile(file.After)
	}
	parsed, splices := &parsedFile{file: file.After, top: old.top, blocks: slices.Clone(old.blocks)}, file.Splices
	for i, c := range old.blocks {
		var own []source.Splice
		start, end := c.block.Range().Start.Byte, c.block.Range().End.Byte
		for ; len(splices) > 0 && splices[0].Start > start && splices[0].End < end; splices = splices[1:] {
			own = append(own, source.Splice{Start: splices[0].Start - start, End: splices[0].End - start, Text: splices[0].Text})
		}
		if len(own) > 0 {
			alone, err := parseEdited(old.file.Path, old.file.Bytes[start:end], own)
			if err != nil || len(alone.blocks) != 1 || len(alone.top.block.Body.Attributes) > 0 {
				return parseFile(file.After)
			}
			parsed.blocks[i] = alone.blocks[0]
		}
	}
	if len(splices) > 0 {
		return parseFile(file.After)
	}
	return parsed, nil
}

func (s *sources) file(name string) (*parsedFile, error) {
	file, err := s.folder.Read(name)
	if err != nil {
		return nil, err
	}
	if parsed := s.edited[file.Path]; parsed != nil {
		return parsed, nil
	}
	return s.files.Get(file, func() (*parsedFile, error) { return parseFile(file) })
}

func (s *sources) module(dir string) (*module, error) {
	dir, err := s.folder.Resolve(dir)
	if err != nil {
		return nil, err
	}
	return s.modules.Get(dir, func() (*module, error) {
		if s.before != nil {
			if old, err := s.before.module(dir); err != nil || !slices.ContainsFunc(old.files, s.isEdited) {
				return old, err
			}
		}
		names, err := s.folder.List(dir, s.suffixes...)
		if err != nil {
			return nil, err
		}
		return s.load(dir, loadOrder(names)), nil
	})
}

func (s *sources) isEdited(f *parsedFile) bool { return s.edited[f.file.Path] != nil }

func (s *sources) load(dir string, names []string) *module {
	files, faults := make([]*parsedFile, len(names)), make([]error, len(names))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, name := range names {
		group.Go(func() error {
			files[i], faults[i] = s.file(name)
			return nil
		})
	}
	_ = group.Wait() // the faults are kept by file
	m := &module{dir: dir, blocks: map[blockID]declaration{}, locals: map[string]site{}}
	for i, file := range files {
		if faults[i] != nil {
			m.fault, m.faultyOverride = faults[i], m.faultyOverride || IsOverride(names[i])
			continue
		}
		m.files = append(m.files, file)
		for n, c := range file.blocks {
			m.add(c, n)
		}
	}
	return m
}

// add takes in the nth block of a file.
func (m *module) add(c *code, n int) {
	id := c.id
	if len(c.block.Labels) == 0 {
		id.first, id.second = c.file.Path, strconv.Itoa(n)
	}
	if m.blocks[id] == nil {
		m.ids = append(m.ids, id)
	}
	m.blocks[id] = append(m.blocks[id], c)
	for name, attribute := range c.block.Body.Attributes {
		if id.kind == "locals" {
			m.locals[name] = site{c, attribute.Expr}
		}
	}
}

// each returns the module's blocks of one kind.
func (m *module) each(kind string) (blocks []declaration) {
	for _, id := range m.ids {
		if id.kind == kind {
			blocks = append(blocks, m.blocks[id])
		}
	}
	return blocks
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
		case IsOverride(name):
			overrides = append(overrides, name)
		default:
			primary = append(primary, name)
		}
	}
	return append(primary, overrides...)
}

// IsOverride reports whether a file is merged into the blocks of the others.
func IsOverride(name string) bool {
	base := strings.TrimSuffix(path.Base(name), ".json")
	base = strings.TrimSuffix(base, path.Ext(base))
	return base == "override" || strings.HasSuffix(base, "_override")
}
