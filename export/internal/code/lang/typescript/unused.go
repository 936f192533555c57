package typescript

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
)

// The options of tsconfig.json under which a name that nothing reads is an error.
const noUnusedLocals, noUnusedParameters = "noUnusedLocals", "noUnusedParameters"

// binding is a declared name, and the option that asks for it to be read.
type binding struct{ name, option string }

// Finish refuses an edit that takes away the last use of a name, where the compiler is told not to allow that.
func (s *speller) Finish(edited []byte) ([]byte, error) {
	if s.project == nil || !strings.HasSuffix(s.file.Path, "ts") {
		return edited, nil
	}
	options := compilerOptions(s.project, path.Dir(s.file.Path)).CompilerOptions
	isOn := func(option *bool) bool { return option != nil && *option }
	on := map[string]bool{noUnusedLocals: isOn(options.NoUnusedLocals), noUnusedParameters: isOn(options.NoUnusedParameters)}
	if !on[noUnusedLocals] && !on[noUnusedParameters] {
		return edited, nil
	}
	before, err := unread(s.file)
	if err != nil {
		return nil, err
	}
	after, err := unread(source.NewFile(s.file.Path, edited))
	if err != nil {
		return nil, err
	}
	for _, b := range slices.SortedFunc(maps.Keys(after), func(a, b binding) int { return strings.Compare(a.name+" "+a.option, b.name+" "+b.option) }) {
		if on[b.option] && after[b] > before[b] {
			return nil, edit.Refuse("After the edit, %s would be unused, which %s in tsconfig.json does not allow.", b.name, b.option)
		}
	}
	return edited, nil
}

// unread counts a file's declarations that no expression reads.
func unread(file *source.File) (map[binding]int, error) {
	unit, err := parse(nil, file)
	if err != nil {
		return nil, err
	}
	top := &usage{read: map[string]bool{}, unread: map[binding]int{}}
	for _, name := range unit.Exports {
		top.read[name] = true
	}
	top.visit(unit.Imports)
	top.visit(unit.Body)
	top.end()
	return top.unread, nil
}

// usage is what one scope declares and reads.
type usage struct {
	declared []binding
	read     map[string]bool
	unread   map[binding]int // of the whole file
}

func (u *usage) visit(code *form.Node) {
	code.Walk(func(n *form.Node) bool {
		switch n.Op {
		case form.Name:
			u.read[n.Name] = true
		case form.Declare:
			u.declare(n.Kid(0), noUnusedLocals)
			u.visit(n.Kid(1))
			return false
		case form.Assign:
			if target := n.Kid(0); target != nil && target.Op == form.Name {
				u.visit(n.Kid(1))
				return false
			}
		case form.Func, form.Block, form.For:
			u.enter(n)
			return false
		}
		return true
	})
}

// enter visits code that has a scope of its own.
func (u *usage) enter(n *form.Node) {
	inner, kids := &usage{read: map[string]bool{}, unread: u.unread}, n.Kids
	inner.declareAll(n.Members, noUnusedParameters)
	if n.Op == form.For {
		inner.declare(kids[0], noUnusedLocals)
		u.visit(kids[1])
		kids = kids[2:]
	}
	for _, kid := range kids {
		inner.visit(kid)
	}
	inner.end()
	maps.Copy(u.read, inner.read)
}

func (u *usage) declare(target *form.Node, option string) {
	switch {
	case target == nil:
	case target.Op != form.Name:
		u.declareAll(target.Members, option)
	case option == noUnusedLocals || !strings.HasPrefix(target.Name, "_"):
		u.declared = append(u.declared, binding{target.Name, option})
	}
}

func (u *usage) declareAll(members []form.Member, option string) {
	for _, m := range members {
		u.declare(m.Value, option)
		u.visit(m.Computed)
		u.visit(m.Default)
	}
}

// end counts what the scope has not read, and leaves in read only the names of the scopes around it.
func (u *usage) end() {
	for _, b := range u.declared {
		if !u.read[b.name] {
			u.unread[b]++
		}
	}
	for _, b := range u.declared {
		delete(u.read, b.name)
	}
}
