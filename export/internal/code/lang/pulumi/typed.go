package pulumi

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// Types are not evaluated. This file holds what a compiler would still hold against an edit.

func (p *program) anyUnit(holds func(*form.Unit) bool) bool {
	return slices.ContainsFunc(p.typedUnits(), holds)
}

// typedUnits returns the files that are run, and those from which they import only types. The types of one that cannot be read stay unknown.
func (p *program) typedUnits() []*form.Unit {
	r := p.own()
	if r.typed != nil {
		return r.typed
	}
	r.typed = slices.Clone(r.Units)
	seen := maps.Clone(r.files)
	for i := 0; i < len(r.typed); i++ {
		names := p.declarationsOf(r.typed[i])
		for _, module := range r.typed[i].Modules {
			imported, _ := p.Resolve(r.typed[i].File.Path, module)
			names = append(names, imported...)
		}
		for _, name := range names {
			if unit, err := p.Unit(name); err == nil && !seen[unit.File] {
				r.typed, seen[unit.File] = append(r.typed, unit), true
			}
		}
	}
	return r.typed
}

var javaScriptSuffix = lazy.Regexp(`\.([cm]?)js$`)

// declarationsOf returns the declaration file beside a file of JavaScript, if it has one.
func (p *program) declarationsOf(unit *form.Unit) []string {
	if unit == nil || !javaScriptSuffix().MatchString(unit.File.Path) {
		return nil
	}
	name := javaScriptSuffix().ReplaceAllString(unit.File.Path, ".d.${1}ts")
	if _, err := p.Read(name); err != nil {
		return nil
	}
	return []string{name}
}

// declaredType returns the type that this step gives its value, or "".
func (t term) declaredType() string {
	if code := t.value.Node; t.value.Declared == "" && code != nil && code.Op == form.Wrap {
		return code.Type
	}
	return t.value.Declared
}

// isClosedTo reports whether the goal adds a member that the declared type of the value, or of a row in it, has not.
func (t term) isClosedTo(goal reconcile.Goal) bool {
	declared := t.declaredType()
	depth := slices.IndexFunc(t.links, func(l link) bool { return l.entry == nil })
	if declared == "" || depth < 0 || depth >= len(goal.Path) {
		return false
	}
	for range depth {
		declared = elementType(declared)
	}
	return t.lacksKey(declared, goal.Path[depth].Name, t.value.Unit, nil)
}

// hidesType reports whether a value has passed a cast or "any", so that reading a member does not show that its type has one.
func hidesType(v *eval.Value) bool {
	for ; v != nil; v = v.Before() {
		if v.Node != nil && v.Node.Op == form.Wrap && v.Node.Style == form.Cast || namesAny().MatchString(v.Declared) || v.Way == eval.Read && hidesType(v.From[0]) {
			return true
		}
	}
	return false
}

var (
	namesAny = lazy.Regexp(`^(?:any(?:\[\])*|Record<string, *any>)$`)
	openType = lazy.Regexp(`^(?:any|unknown|object)$`)
)

// mayBeClosedTo reports whether the goal adds a member that is read past its type, and the type at this step is not seen to have it.
func (t term) mayBeClosedTo(goal reconcile.Goal) bool {
	depth := slices.IndexFunc(t.links, func(l link) bool { return l.entry == nil })
	if depth < 0 || depth >= len(goal.Path) || isSetting(t.value) {
		return false
	}
	if !t.links[depth].unchecked { // a declaration file types an argument apart from the code that reads it
		return len(t.declarationsOf(t.value.Unit)) > 0 && t.value.Source().Unit != t.value.Unit
	}
	declared := t.value.Declared
	if code := t.value.Node; code != nil && code.Style != form.Cast { // a cast allows further members
		declared = t.declaredType()
	}
	return slices.ContainsFunc([]string{declared, t.value.Result}, func(text string) bool {
		return text != "" && !t.hasMember(typeName{text, t.value.Unit}, goal.Path[:depth+1], nil)
	})
}

// hasMember reports whether a type is seen to allow a member at a path. Within holds the types that are being looked into.
func (p *program) hasMember(name typeName, path model.Path, within []string) bool {
	if len(path) == 0 || openType().MatchString(name.text) {
		return true
	}
	if element := elementType(name.text); element != "" {
		return p.hasMember(typeName{element, name.in}, path[1:], nil)
	}
	homes := p.homesOf(name.text, name.in)
	return len(homes) > 0 && !slices.Contains(within, name.text) && !slices.ContainsFunc(homes, func(home *form.Unit) bool {
		keys := home.Keys[name.text]
		for _, key := range []string{path[0].Name, ""} { // its own, or else that of an index signature
			if member, ok := keys.Types[key]; ok {
				return !p.hasMember(typeName{member, home}, path[1:], nil)
			}
		}
		return !keys.Inherits(path[0].Name) || !slices.ContainsFunc(keys.Bases, func(base string) bool {
			return p.hasMember(typeName{base, home}, path, append(within, name.text))
		})
	})
}

// addsPartialRow reports whether the goal makes a row in the code for the sake of one member, although the row's declared type requires another.
func (t term) addsPartialRow(goal reconcile.Goal) bool {
	row := t.declaredType()
	depth := slices.IndexFunc(t.links, func(l link) bool { return l.entry == nil })
	if row == "" || depth < 0 || depth+1 >= len(goal.Path) || t.value.Unit == nil || !t.value.Unit.Infers || isSetting(t.value) {
		return false
	}
	for range depth + 1 {
		row = elementType(row)
	}
	return slices.ContainsFunc(t.requiredKeys(typeName{row, t.value.Unit}, false, nil), func(key string) bool { return key != goal.Path[depth+1].Name })
}

// requiredKeys returns the members that a type may require, inherited ones too. With all, optional ones count as required.
func (p *program) requiredKeys(name typeName, all bool, within []string) (required []string) {
	if slices.Contains(within, name.text) {
		return nil
	}
	for _, home := range p.homesOf(name.text, name.in) {
		keys := home.Keys[name.text]
		if keys.Presence == form.AllOptional && !all {
			continue
		}
		for _, key := range keys.Own {
			if key != "" && (all || !slices.Contains(keys.Optional, key)) {
				required = append(required, key)
			}
		}
		for _, base := range keys.Bases {
			inherited := p.requiredKeys(typeName{base, home}, all || keys.Presence == form.AllRequired, append(within, name.text))
			required = append(required, slices.DeleteFunc(inherited, func(key string) bool { return !keys.Inherits(key) })...)
		}
	}
	return required
}

// homesOf returns the files that may define a type which a file names. Imports are not followed: if the file
// does not define the type, all files that do must agree.
func (p *program) homesOf(declared string, from *form.Unit) []*form.Unit {
	homes := slices.DeleteFunc(slices.Clone(p.typedUnits()), func(u *form.Unit) bool {
		_, defines := u.Keys[declared]
		return !defines
	})
	if slices.Contains(homes, from) {
		return []*form.Unit{from}
	}
	return homes
}

// lacksKey reports whether a type that a file names is known to allow no such key. Within holds the types that are being looked into.
func (p *program) lacksKey(declared, key string, from *form.Unit, within []string) bool {
	homes := p.homesOf(declared, from)
	allows := func(home *form.Unit) bool {
		keys := home.Keys[declared]
		inherits := slices.ContainsFunc(keys.Bases, func(base string) bool { return !p.lacksKey(base, key, home, append(within, declared)) })
		return keys.Any || slices.Contains(keys.Own, key) || inherits && keys.Inherits(key)
	}
	return len(homes) > 0 && !slices.Contains(within, declared) && !slices.ContainsFunc(homes, allows)
}

var collectionType = lazy.Regexp(`(?s)^(?:(?:readonly )?(.*)\[\]|(?:Readonly)?Array<(.*)>|Record<[^,]*,(.*)>|\{\s*\[[^\]]*\]\??:(.*?);?\s*\})$`)

// elementType returns the type of what a list or map of the given type holds, or "".
func elementType(collection string) string {
	parts := collectionType().FindStringSubmatch(collection)
	if parts == nil {
		return ""
	}
	return strings.TrimSpace(strings.Join(parts[1:], ""))
}

// reshapesType reports whether the goal adds or removes a member of a variable from which a type is made.
func (t term) reshapesType(goal reconcile.Goal) bool {
	code := t.value.Node
	if code == nil || code.Op != form.Name && code.Op != form.Field || len(t.links) == 0 {
		return false
	}
	return (goal.Op == reconcile.Remove || t.links[len(t.links)-1].entry == nil) &&
		t.anyUnit(func(u *form.Unit) bool { return u.TypeOf[code.Name] })
}

// changesKind reports whether the goal gives a value of another kind to a parameter that has its type
// from its default, or makes a list of lists out of a list of texts or the like.
func (t term) changesKind(goal reconcile.Goal) bool {
	read := t.value
	if read.Way == eval.Fallback {
		read = read.From[0]
	}
	if goal.Op != reconcile.Set || read.Way != eval.Read {
		return false
	}
	old, holder := t.At(goal.Path), read.From[0]
	if holder.IsArguments {
		return read.TypedByDefault && t.declaration.Calls[0].Unit.Infers && isOtherKind(goal.Value, old.Kind())
	}
	return holder.Kind == eval.List && len(goal.Path) == 0 && old.Kind().Scalar() && goal.Value.Kind().Nested()
}

// isTyped reports whether a step gives its value a declared type.
func isTyped(v *eval.Value) bool {
	return v.Declared != "" || v.Node != nil && v.Node.Op == form.Wrap && v.Node.Style == form.Cast
}

// splitsType reports whether the goal gives other keys to a map in one of several rows, branches, results or members of one type parameter.
// Without a declared type, each then has the keys of the others as undefined, which no map of strings takes.
func (t term) splitsType(goal reconcile.Goal) bool {
	code := t.value.Node
	if !code.Written() || !t.value.Unit.Infers || len(t.links) == 0 || t.inDocument {
		return false
	}
	last := t.links[len(t.links)-1]
	if !last.isKey || last.entry != nil && goal.Op != reconcile.Remove {
		return false
	}
	parts := slices.Clone(code.Kids)
	for _, m := range code.Members {
		parts = append(parts, m.Value)
	}
	others := slices.DeleteFunc(parts, func(n *form.Node) bool { return n == nil || n.Bare().Op != form.Object })
	return t.value.Unit.Merged[code] || t.inferred && (code.Op == form.List || code.Op == form.If) && len(others) > 1 ||
		len(t.links) > 1 && len(t.value.Entries) > 1 && t.holdsGeneric(t.value.Declared)
}

var memberType = lazy.Regexp(`[:,]\s*(\w+)\s*[;,}>\n]`)

// holdsGeneric reports whether the type of an object gives a type parameter to its members.
func (p *program) holdsGeneric(declared string) bool {
	return slices.ContainsFunc(memberType().FindAllStringSubmatch(declared, -1), func(match []string) bool {
		return p.anyUnit(func(u *form.Unit) bool { return u.Generic[match[1]] })
	})
}

// takesNoPlainValue reports whether the step is code that a compiler holds to a default's narrow type.
// The type is taken from the default, as it is often not declared, or in a way that is not followed.
func (t term) takesNoPlainValue() bool {
	return t.narrow && t.value.Unit.Infers && t.value.Node.Syntax == nil
}

// holdsEnum reports whether a value, or any part of it, is a member of one of the program's enums.
func holdsEnum(v *eval.Value, depth int) bool {
	if code := v.Source().Node; v.Kind == eval.Scalar {
		return code != nil && code.Fixed
	}
	return depth > form.MaxNesting || slices.ContainsFunc(v.Entries, func(entry *eval.Entry) bool { return holdsEnum(entry.Value, depth+1) })
}

// takesConstType reports whether the step is the default of a parameter that has no type but that of a literal under "as const".
func (t term) takesConstType() bool {
	missing, given := t.value.From[0], t.value.From[1]
	if code := given.Source().Node; t.value.Node != nil || code == nil || code.Op != form.Literal {
		return false
	}
	for v := missing; !isTyped(v) && v.Way != eval.Made && len(v.From) > 0; v = v.From[0] {
		if v.Way == eval.Read && v.From[0].IsArguments {
			return isUnderConst(given)
		}
	}
	return false
}

// mustStayLiteral reports whether "as const" is applied to the step, and a condition could only go around it.
func (t term) mustStayLiteral() bool {
	staysObject := t.value.Kind == eval.Object && len(t.links) > 0
	return t.parent != nil && t.parent.Op == form.Wrap && t.parent.Style == form.Const && !staysObject
}

// isUnderConst reports whether a value has its type from an "as const".
func isUnderConst(v *eval.Value) bool {
	for ; v != nil && !isTyped(v); v = v.Before() {
		if v.Node != nil && v.Node.Op == form.Wrap && v.Node.Style == form.Const || v.Way == eval.Read && isUnderConst(v.From[0]) {
			return true
		}
	}
	return false
}

// hasSignature reports whether a call is of a function whose type is declared apart from its parameters, and so may take fewer.
func (p *program) hasSignature(call *form.Node) bool {
	return p.anyUnit(func(u *form.Unit) bool { return u.Signed[call.Kids[0].Name] })
}

// isCompared reports whether the goal changes a constant that is compared with a literal, which its type then excludes.
func (t term) isCompared(goal reconcile.Goal) bool {
	code := t.value.Node
	return len(goal.Path) == 0 && code != nil && code.Op == form.Name && t.value.Declared == "" && t.value.Way == eval.Passed &&
		t.value.From[0].Node != nil && t.value.From[0].Node.Op == form.Literal && t.value.Scalar.Kind() != model.Bool &&
		t.anyUnit(func(u *form.Unit) bool { return u.Infers && u.Compared[code.Name] })
}

// misses reports code that now reads a member which the type of its object has not.
func (c *comparison) misses() {
	known := map[string]bool{}
	for _, read := range c.before.Misses {
		known[read.Key] = known[read.Key] || hasOwnType(read.From[0])
	}
	for _, read := range c.after.Misses {
		if !known[read.Key] && hasOwnType(read.From[0]) {
			c.add(origin.Move{Address: "the code that reads " + read.Key + ", which would not compile"})
			return
		}
	}
}

// hasOwnType reports whether an object's type is made from its text alone: none is declared, and it is no row among others.
func hasOwnType(v *eval.Value) bool {
	for ; v != nil; v = v.Before() {
		if isTyped(v) || v.Way == eval.Read && !v.From[0].IsArguments && (v.From[0].Kind == eval.List || !hasOwnType(v.From[0])) {
			return false
		}
	}
	return true
}

// forbids reports whether a type allows the old value and not the new one; of a list, its elements.
func (p *program) forbids(old, value model.Value) bool {
	excludes := func(allowed []model.Value) bool { return isAmong(old, allowed) && !isAmong(value, allowed) }
	if old.Kind() == model.List && len(old.Fields()) == 0 {
		return false
	}
	return p.anyUnit(func(u *form.Unit) bool {
		for name := range u.TypeOf {
			if p.anyUnit(func(home *form.Unit) bool { return slices.ContainsFunc(home.Constants[name], excludes) }) {
				return true
			}
		}
		return slices.ContainsFunc(u.Unions, excludes)
	})
}

// isAmong reports whether a value, or each element of a list, is one of those allowed.
func isAmong(v model.Value, allowed []model.Value) bool {
	if v.Kind() == model.List {
		return !slices.ContainsFunc(v.Fields(), func(element model.Field) bool { return !isAmong(element.Value, allowed) })
	}
	return slices.ContainsFunc(allowed, v.Equal)
}

// mayLackStack reports whether the stack's name was cast to a type that is not seen to allow this stack.
func (p *program) mayLackStack(name *eval.Value) bool {
	for v := name; v != nil; v = v.Before() {
		if v.Node == nil || v.Node.Op != form.Wrap || v.Node.Style != form.Cast {
			continue
		}
		text := v.Unit.File.Text(v.Node.Start, v.Node.End)
		return !p.anyUnit(func(u *form.Unit) bool {
			for alias, union := range u.Aliases {
				if strings.HasSuffix(text, " "+alias) && slices.ContainsFunc(union, name.Scalar.Equal) {
					return true
				}
			}
			return false
		}) && !strings.Contains(text, `"`+p.stack+`"`) && !strings.Contains(text, "'"+p.stack+"'")
	}
	return false
}
