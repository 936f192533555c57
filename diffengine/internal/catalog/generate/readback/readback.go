// Package readback tells from a provider's machine code which top-level attributes each resource's
// Read sets. It never runs the binary.
//
// It finds resources the way the AWS provider registers them: each package below service/ has a
// method SDKResources that lists factories and type names. Resources made with the plugin framework
// are filled by reflection, and are left unknown.
package readback

import (
	"bytes"
	"debug/gosym"
	"errors"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
)

// Scan sets ReadBack or NeverRead on the attributes of which the binary leaves no doubt.
func Scan(binary string, types map[string]*catalog.Facts) error {
	im, err := openImage(binary)
	if err != nil {
		return err
	}
	s := &scanner{image: im, usages: map[*gosym.Func]*usage{}, isFactory: map[*gosym.Func]bool{}}
	factories := s.findFactories(types)
	if len(factories) == 0 {
		return errors.New("it has no SDKResources method that names a resource type")
	}
	for typ, facts := range types {
		var r *resource
		if factory, ok := factories[typ]; ok {
			r = s.resource(factory)
		}
		for key, a := range facts.Attributes {
			facts.Attributes[key] = r.judge(key, a)
		}
	}
	return nil
}

type scanner struct {
	*image
	root      string // the import path that holds service/
	usages    map[*gosym.Func]*usage
	isFactory map[*gosym.Func]bool
}

// findFactories returns, by type, the functions that make the SDK's resources. In a registration, the
// factory comes just before the type's name.
func (s *scanner) findFactories(types map[string]*catalog.Facts) map[string]*gosym.Func {
	factories := map[string]*gosym.Func{}
	for _, f := range s.functions {
		if !strings.HasSuffix(f.Name, ".SDKResources") || !strings.Contains(f.Name, "/service/") {
			continue
		}
		s.root, _, _ = strings.Cut(f.Name, "service/")
		var factory *gosym.Func
		for in := range s.instructions(f) {
			if other := s.functionAt(in.target); other != nil && s.inService(other) && other != f {
				factory = other
			} else if typ := s.typeAt(in.target, types); typ != "" && factory != nil {
				factories[typ], s.isFactory[factory], factory = factory, true, nil
			}
		}
	}
	return factories
}

// typeAt returns the longest type whose name is at an address. Go's strings have no terminator.
func (s *scanner) typeAt(address uint64, types map[string]*catalog.Facts) string {
	const longest = 128
	for text := s.at(address, longest); bytes.IndexByte(text, '_') > 0; text = text[:len(text)-1] {
		if _, ok := types[string(text)]; ok {
			return string(text)
		}
	}
	return ""
}

func (s *scanner) inService(f *gosym.Func) bool { return strings.HasPrefix(f.Name, s.root+"service/") }

func (s *scanner) usage(f *gosym.Func) *usage {
	if s.usages[f] == nil {
		s.usages[f] = s.usageOf(f)
	}
	return s.usages[f]
}

// reach returns the provider's own functions to which some lead, apart from those in skip. It stays
// out of factories, which mention every operation, and out of the clients, which lead everywhere.
func (s *scanner) reach(starts []*gosym.Func, skip map[*gosym.Func]bool) map[*gosym.Func]bool {
	reached := map[*gosym.Func]bool{}
	for queue := starts; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		own := strings.HasPrefix(f.Name, s.root) && !strings.HasPrefix(f.Name, s.root+"conns.")
		if own && !reached[f] && !skip[f] && !s.isFactory[f] {
			reached[f] = true
			queue = append(queue, s.usage(f).mentions...)
		}
	}
	return reached
}

func (s *scanner) total(functions map[*gosym.Func]bool) *usage {
	total := newUsage()
	for f := range functions {
		u := s.usage(f)
		maps.Copy(total.sets, u.sets)
		maps.Copy(total.gets, u.gets)
		total.setsUnseen = total.setsUnseen || u.setsUnseen
	}
	return total
}

// The names by which a factory's functions are told apart. An importer is often a closure.
var (
	readName   = regexp.MustCompile(`Read(\.func\d+)?$`)
	createName = regexp.MustCompile(`(Create|Put|Upsert)$`)
	updateName = regexp.MustCompile(`(Update|Put|Upsert)$`)
	deleteName = regexp.MustCompile(`Delete$`)
	importName = regexp.MustCompile(`Import[^/]*$|\.func\d+$`)
)

// resource reads the operations that a factory names. It returns nil if it finds no Read.
func (s *scanner) resource(factory *gosym.Func) *resource {
	named := func(name *regexp.Regexp) []*gosym.Func {
		return slices.DeleteFunc(slices.Clone(s.usage(factory).mentions), func(f *gosym.Func) bool {
			return !s.inService(f) || !name.MatchString(f.Name)
		})
	}
	read := s.reach(named(readName), nil)
	if len(read) == 0 {
		return nil
	}
	// Create and Update end by calling Read, which must not count as theirs.
	apartFromRead := func(name *regexp.Regexp) *usage { return s.total(s.reach(named(name), read)) }
	return &resource{
		read: s.total(read), importer: apartFromRead(importName),
		create: apartFromRead(createName), update: apartFromRead(updateName), delete: apartFromRead(deleteName),
	}
}
