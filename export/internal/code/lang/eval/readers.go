package eval

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// Reader is the use of a variable by code that may run, and that was not evaluated. What it reads
// has to stay as it is.
type Reader struct {
	Site
	// Names are the variable, its fields, and any text that the last of them is called with.
	Names []string
	// Idle is set for a method that nothing names. It is not taken to call the program's functions.
	Idle bool
	// key is set if it reads that key of the config, and no variable.
	key string
}

var (
	chain = lazy.Regexp(`^@?[\pL_$][\pL\d_$]*(?:\??\.[\pL_$][\pL\d_$]*|\[["'][\w:-]+["']\])*(?:\(\s*["'][\w:-]+["'])?`)
	links = lazy.Regexp(`[\pL\d_$:-]+`)
	// reflects matches the fields by which code gets at a variable whose name it has as text.
	reflects = lazy.Regexp(`^(?:modules|getmembers|[gG]et(?:Declared)?Fields?|GetProperties)$`)
)

func readerAt(unit *form.Unit, n *form.Node, idle bool) Reader {
	names := []string{n.Name}
	if n.Written() {
		if text := chain().Find(unit.File.Bytes[n.Start:]); text != nil {
			names = links().FindAllString(string(text), -1)
		}
	}
	return Reader{Site: Site{n, unit}, Names: names, Idle: idle}
}

// Readers returns those in the files that were run: in what their lowering drops, in the static code
// of classes, in methods that only the language or a library would call, and in files that use reflection.
func (r *Result) Readers() (readers []Reader) {
	e, uses := r.evaluator, map[string]int{}
	for _, unit := range r.Units {
		reflective := false
		walkUnit(unit, func(n *form.Node) {
			if n.Op == form.Field || n.Op == form.Name && e.language.ImplicitThis {
				uses[n.Name]++
				reflective = reflective || reflects().MatchString(n.Name) && (n.Name != "modules" || n.Kid(0) != nil && n.Kids[0].Name == "sys")
			}
		})
		for _, span := range unit.Dropped {
			readers = append(readers, readerAt(unit, &form.Node{Op: form.Name, Span: span}, false))
		}
		if reflective {
			readers = append(readers, r.reflected(unit)...)
		}
	}
	for _, unit := range r.Units {
		add := func(code *form.Node, idle bool) {
			if !e.called[code] {
				for _, name := range freeNames(code) {
					readers = append(readers, readerAt(unit, name, idle))
				}
			}
		}
		walkUnit(unit, func(n *form.Node) {
			if n.Op == form.Assign && n.Kids[0] != nil && n.Kids[0].Op == form.Field && n.Kid(1) != nil && n.Kids[1].Op == form.Func && uses[n.Kids[0].Name] == 1 {
				add(n.Kids[1], true) // as Go declares a method
			}
			for _, m := range n.Members {
				switch {
				case n.Op != form.Class || m.Value == nil || m.Value.Op == form.Class:
				case m.Value.Op != form.Func:
					if m.Value.Holds(func(n *form.Node) bool { return n.Op == form.Call || n.Op == form.Assign }) {
						add(m.Value, false)
					}
				case uses[m.Key] == 0 && form.IsIdentifier(m.Key):
					add(m.Value, true)
				}
			}
		})
	}
	return append(readers, e.keyReaders()...)
}

// reflected returns a reader of each variable and static value whose name stands anywhere in a file.
func (r *Result) reflected(unit *form.Unit) (readers []Reader) {
	words := slices.Compact(slices.Sorted(slices.Values(identifier().FindAllString(string(unit.File.Bytes), -1))))
	for _, other := range r.Units {
		for _, word := range words {
			if strings.Contains(string(other.File.Bytes), word) {
				readers = append(readers, Reader{Site: Site{nil, other}, Names: []string{word}, Idle: true})
			}
		}
	}
	return readers
}

func walkUnit(unit *form.Unit, visit func(*form.Node)) {
	for _, code := range []*form.Node{unit.Imports, unit.Body, unit.Start} {
		code.Walk(func(n *form.Node) bool { visit(n); return true })
	}
}

// freeNames returns the Names in code that it does not declare itself.
func freeNames(code *form.Node) (names []*form.Node) {
	own := map[string]bool{}
	declare := func(target *form.Node) {
		target.Walk(func(n *form.Node) bool { own[n.Name] = own[n.Name] || n.Op == form.Name; return true })
	}
	code.Walk(func(n *form.Node) bool {
		switch n.Op {
		case form.Name:
			names = append(names, n)
		case form.Declare, form.For:
			declare(n.Kid(0))
		case form.Func:
			own[n.Name] = true
			for _, parameter := range n.Members {
				declare(parameter.Value)
			}
		}
		return true
	})
	return slices.DeleteFunc(names, func(n *form.Node) bool { return own[n.Name] })
}

// aside evaluates something once the run is over, and leaves its result as it was.
func (r *Result) aside(job func(e *evaluator)) {
	e, saved := r.evaluator, *r
	e.steps, e.muted, e.calls, e.signal = 0, true, nil, running
	_ = limited(func() { job(e) }) // what is too large is so before an edit too
	*r = saved
}

// Read returns a fingerprint of what a reader gets, which may be one of another run. It is not safe for concurrent use.
func (r *Result) Read(reader Reader) (sum uint64) {
	r.aside(func(e *evaluator) {
		if reader.key != "" {
			sum = e.printKey(reader.key)
			return
		}
		file := reader.Unit.File.Path
		if e.scopes[file] == nil {
			return
		}
		name := form.Make(form.Name, reader.Names[0])
		sum = e.follow(e.name(site{name, e.scopes[file]}), reader.Names[1:], reader.Idle)
		if e.language.ImplicitThis {
			e.exportsOf(e.homes[file]) // which makes the classes that nothing has read
		}
		for _, c := range e.classes {
			e.spend(1)
			switch {
			case c.scope.unit.File.Path != file:
			case e.language.ImplicitThis && c.members[name.Name] != nil:
				sum += e.follow(c.value, reader.Names, reader.Idle)
			case !e.language.ImplicitThis && c.scope.frame != nil: // it sees the variables of a function
				sum += e.follow(e.name(site{name, c.scope}), reader.Names[1:], reader.Idle)
			}
		}
	})
	return sum
}

// follow returns the fingerprint of as small a part of a value as the names lead to.
func (e *evaluator) follow(v *Value, names []string, idle bool) uint64 {
	for ; len(names) > 0; names = names[1:] {
		member, _ := v.class.member(names[0])
		if v.Kind == config && len(names) > 1 {
			return e.print(e.setting(v.names[0], names[1]))
		}
		if v.Kind != module && (v.Kind != class || member == nil) && v.Find(names[0]) == nil {
			break
		}
		v = e.field(nowhere, v, names[0])
	}
	if v.Kind == external || idle && (v.Kind == function || v.Kind == class || v.Kind == module) {
		return 0
	}
	return e.print(v)
}

// Offered returns, by name, fingerprints of what other code gets from a file if it uses those words.
// Where classes need no import, a word for the class goes with one for its member. It is not safe for concurrent use.
func (r *Result) Offered(file string, words map[string]bool) map[string]uint64 {
	offered, seen := map[string]uint64{}, map[*Content]bool{}
	r.aside(func(e *evaluator) {
		var offer func(of *Value)
		offer = func(of *Value) {
			if seen[of.Content] {
				return
			}
			seen[of.Content] = true
			for _, entry := range e.exportsOf(of).Entries {
				switch v := entry.Value; {
				case entry.Key == form.Exports && v.Kind == Object:
					for _, inner := range v.Entries {
						if words[inner.Key] {
							offered[inner.Key] += e.print(inner.Value)
						}
					}
				case !words[entry.Key] && entry.Key != "default" && entry.Key != form.Exports:
				case v.Kind == module:
					offer(v)
				case v.Kind == class && e.language.ImplicitThis:
					for _, name := range v.class.names() {
						if words[name] || name == form.Constructor {
							offered[entry.Key] += e.follow(v, []string{name}, false)
						}
					}
				default:
					offered[entry.Key] += e.print(v)
				}
			}
			for _, exposed := range of.top.exposed {
				if exposed.Kind == module {
					offer(exposed)
				}
			}
		}
		home := e.homes[file]
		if home == nil { // it is data, or another stack's, or the edit took away its last use
			home = e.load(file, file, []string{file})
		}
		if home.Kind == module {
			offer(home)
		} else {
			offered[file] = e.print(home)
		}
	})
	return offered
}

// seesScope reports whether a call gets at all the variables around it, as locals() and eval do.
func seesScope(at site) bool {
	callee := at.node.Kids[0].Bare()
	switch {
	case callee.Op != form.Name || at.scope.lookup(callee.Name) != nil:
		return false
	case callee.Name == "vars":
		return len(at.node.Members) == 0
	default:
		return callee.Name == "locals" || callee.Name == "eval" || callee.Name == "exec"
	}
}

// overScope stands for such a call.
func (e *evaluator) overScope(at site) *Value {
	operands := e.all(e.argumentsOf(at))
	for s := at.scope; s != nil; s = s.parent {
		for _, name := range slices.Sorted(maps.Keys(s.variables)) {
			if v := s.variables[name].value; v != nil && v.Kind != function && v.Kind != class {
				operands = append(operands, v)
			}
		}
	}
	name := at.node.Kids[0].Bare().Name
	result := e.unknown(at, "the result of "+name, operands...)
	e.affect(at, name, result)
	return result
}
