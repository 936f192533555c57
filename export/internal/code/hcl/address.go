package hcl

import (
	"errors"
	"math/big"
	"path"
	"regexp"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/model"
)

// instanceKey is a count.index as a number or an each.key as a string. It is absent for a block
// without instances, and for an address that means them all.
type instanceKey = model.Value

// step is a module call or, last, the resource of an address.
type step struct {
	id  blockID
	key instanceKey
}

// labelled matches an address with what a reader puts after it, such as " (deposed object 1a2b)" or,
// among several plans, " (staging)".
var labelled = regexp.MustCompile(`^((?:[^ "]|"(?:[^"\\]|\\.)*")+) \((.*)\)$`)

func cutLabel(address string) (plain, label string) {
	if match := labelled.FindStringSubmatch(address); match != nil {
		return match[1], match[2]
	}
	return address, ""
}

func parseAddress(address string) ([]step, error) {
	if _, label := cutLabel(address); strings.HasPrefix(label, "deposed object") {
		return nil, tree.Refuse("This object is left over from a replacement, and the code describes its successor.")
	} else if label != "" {
		return nil, tree.Refuse("Several plans in the input have this address, and settle cannot tell which is this program's. Give it one plan at a time.")
	}
	invalid := tree.Refuse("%q is not the address of a resource.", address)
	traversal, diagnostics := hclsyntax.ParseTraversalAbs([]byte(withoutLegacyIndex(address)), "", hcl.InitialPos)
	parts, ok := pathOf(traversal)
	if diagnostics.HasErrors() || !ok {
		return nil, invalid
	}
	name := func() (name string) {
		if len(parts) > 0 && parts[0].Kind == model.NameStep {
			name, parts = parts[0].Name, parts[1:]
		}
		return name
	}
	var steps []step
	for {
		next := step{id: blockID{kind: "resource", first: name()}}
		if next.id.first == "module" || next.id.first == "data" {
			next.id = blockID{kind: next.id.first, first: name()}
		}
		if next.id.kind != "module" {
			next.id.second = name()
		}
		if len(parts) > 0 && parts[0].Kind != model.NameStep {
			next.key, parts = keyOf(parts[0]), parts[1:]
		}
		steps = append(steps, next)
		switch {
		case next.id.kind == "module" && next.id.first != "":
		case next.id.second == "" || len(parts) > 0:
			return nil, invalid
		default:
			return steps, nil
		}
	}
}

// withoutLegacyIndex turns the web.0 of old plans into web[0].
func withoutLegacyIndex(address string) string {
	if dot := strings.LastIndexByte(address, '.'); dot >= 0 {
		if _, err := strconv.ParseUint(address[dot+1:], 10, 31); err == nil {
			return address[:dot] + "[" + address[dot+1:] + "]"
		}
	}
	return address
}

func keyOf(s model.Step) instanceKey {
	if s.Kind == model.IndexStep {
		return model.NumberValue(strconv.Itoa(s.Index))
	}
	return model.StringValue(s.Name)
}

func pathOf(traversal hcl.Traversal) (model.Path, bool) {
	var path model.Path
	for _, traverser := range traversal {
		switch t := traverser.(type) {
		case hcl.TraverseRoot:
			path = path.Name(t.Name)
		case hcl.TraverseAttr:
			path = path.Name(t.Name)
		case hcl.TraverseIndex:
			if isString(t.Key) {
				path = path.Key(t.Key.AsString())
			} else if index, ok := wholeNumber(t.Key); ok {
				path = path.Index(index)
			} else {
				return nil, false
			}
		default:
			return nil, false
		}
	}
	return path, true
}

func isString(v cty.Value) bool { return v.IsKnown() && !v.IsNull() && v.Type() == cty.String }

func wholeNumber(v cty.Value) (int, bool) {
	if !v.IsKnown() || v.IsNull() || v.Type() != cty.Number {
		return 0, false
	}
	n, accuracy := v.AsBigFloat().Int64()
	return int(n), accuracy == big.Exact && n >= 0
}

// site is a resource or module call, as one instance's address reaches it.
type site struct {
	module *module
	declaration
	key    instanceKey
	caller *site // nil in the root module
}

// locate follows an address through the module calls. With an error it returns the last place that
// it reached.
func (e *editor) locate(address string) (*site, model.Position, error) {
	var at *site
	var place model.Position
	steps, err := parseAddress(address)
	if err != nil {
		return nil, place, err
	}
	for _, step := range steps {
		next := &site{key: step.key, caller: at}
		if next.module, err = e.moduleCalledBy(at); err != nil {
			return nil, place, err
		}
		next.declaration, err = next.module.declaration(step.id)
		if len(next.declaration) > 0 {
			place = next.declaration[0].place()
		}
		if err == nil {
			err = next.checkKey()
		}
		if err != nil {
			return nil, place, err
		}
		at = next
	}
	return at, place, nil
}

func (s *site) checkKey() error {
	counted, keyed := s.attribute("count") != nil, s.attribute("for_each") != nil
	if s.key.Kind() == model.Number && !counted || s.key.Kind() == model.String && !keyed {
		return tree.Refuse("The diff has an instance of %s that the code's count or for_each does not make.", s.declaration[0].id)
	}
	return nil
}

func (e *editor) moduleCalledBy(call *site) (*module, error) {
	dir := "."
	if call != nil {
		var local bool
		if dir, local = localSource(call.module, call.declaration); !local {
			return nil, tree.Refuse("The resource is in %s, which is not a local module.", call.declaration[0].id)
		}
	}
	m, err := e.module(dir)
	switch {
	case errors.Is(err, source.ErrOutside):
		return nil, tree.Refuse("The resource is in the module %s, outside the program's folder, where settle edits nothing.", dir)
	case err != nil:
		return nil, tree.Refuse("settle cannot read the resource's module (%v).", err)
	default:
		return m, nil
	}
}

// localSource returns the folder of the module that a call names by a relative path.
func localSource(in *module, call []part) (dir string, local bool) {
	for _, part := range call {
		if part.source == nil {
			continue
		}
		dir, local = "", false
		if value, diagnostics := part.source.Value(nil); !diagnostics.HasErrors() && isString(value) {
			written := strings.ReplaceAll(value.AsString(), `\`, "/")
			dir, local = path.Join(in.dir, written), strings.HasPrefix(written, "./") || strings.HasPrefix(written, "../")
		}
	}
	return dir, local
}

// countFileUses counts, up to two, how often the program's module calls reach each file.
func (e *editor) countFileUses() (map[*source.File]int, error) {
	uses, visits := map[*source.File]int{}, map[*module]int{}
	for pending := []string{"."}; len(pending) > 0; pending = pending[1:] {
		m, err := e.module(pending[0])
		if err != nil {
			continue // its resources are refused when an address leads there
		}
		if visits[m]++; visits[m] > 2 {
			continue
		}
		if m.fault != nil {
			return nil, m.refuseFault()
		}
		for _, file := range m.files {
			uses[file.file]++
		}
		for id, call := range m.parts {
			if dir, local := localSource(m, call); id.kind == "module" && local {
				pending = append(pending, dir)
			}
		}
	}
	return uses, nil
}

// inSharedModule reports whether the site's code also serves instances of its module that the address
// does not mean.
func (e *editor) inSharedModule(s *site) (bool, error) {
	if s.caller == nil {
		return false, nil
	}
	for call := s.caller; call != nil; call = call.caller {
		if call.repeats() && !call.key.Unset() {
			return true, nil
		}
	}
	uses, err := e.fileUses()
	return uses[s.declaration[0].file] > 1, err
}
