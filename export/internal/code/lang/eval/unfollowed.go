package eval

import (
	"maps"
	"slices"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

var identifier = lazy.Regexp(`[\pL_][\pL\d_]*`)

// holdUnfollowed keeps edits from the static values that code which is not followed may read.
func (e *evaluator) holdUnfollowed() {
	if !e.language.ImplicitThis {
		return
	}
	named := e.namedByUnfollowed()
	if len(named) == 0 {
		return
	}
	// Classes and their members are made when first read, and an edit may take away the last reader that is followed.
	for _, name := range slices.Sorted(maps.Keys(e.homes)) {
		if home := e.homes[name]; home != nil {
			e.exportsOf(home)
		}
	}
	for i := 0; i < len(e.classes); i++ {
		c := e.classes[i]
		for _, name := range c.names() {
			if m := c.members[name]; m.Value != nil && m.Value.Op != form.Func && (named[name] || m.Value.Op == form.Class) {
				if v := e.classMember(nowhere, c.value, c, name); v.Kind != function && v.Kind != class {
					e.affect(site{m.Value, c.scope}, "code that is not followed", v)
				}
			}
		}
	}
}

// namedByUnfollowed returns the names in such code, and in the static values and methods of those names.
// A name that was found nowhere counts too: it may be a member of an outer class or an interface.
func (e *evaluator) namedByUnfollowed() map[string]bool {
	var texts [][]byte
	for name := range e.undeclared {
		texts = append(texts, []byte(name))
	}
	members := map[string][][]byte{}
	for name := range e.homes {
		unit, err := e.files.Unit(name)
		if err != nil {
			continue
		}
		unit.Body.Walk(func(n *form.Node) bool {
			if n.Op != form.Class {
				return true
			}
			for _, span := range n.Unfollowed {
				texts = append(texts, unit.File.Bytes[span.Start:span.End])
			}
			for _, m := range n.Members {
				if m.Value != nil && m.Value.Op != form.Class {
					members[m.Key] = append(members[m.Key], unit.File.Bytes[m.Start:m.End])
				}
			}
			return true
		})
	}
	named := map[string]bool{}
	for i := 0; i < len(texts); i++ {
		for _, word := range identifier().FindAll(texts[i], -1) {
			if name := string(word); !named[name] {
				named[name], texts = true, append(texts, members[name]...)
			}
		}
	}
	return named
}
