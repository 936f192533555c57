package eval

import (
	"cmp"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/naming"
)

// This file holds what languages with declared types need.

func init() {
	register(map[form.Builtin]native{
		form.Decode: {2, decode},
		form.Visit:  {1, visit},
		form.Add:    {2, add},
		form.Equal:  {2, func(e *evaluator, at site, args []*Value) *Value { return e.binary(at, "==", args[0], args[1]) }},
	})
}

func visit(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind != Scalar || args[0].Unset() {
		return e.pairs(at, args[0])
	}
	if list := numbers(e, nowhere, args); list != nil {
		return e.pairs(at, list)
	}
	return nil
}

func add(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind == Object && len(args) == 3 {
		return put(e, at, args)
	}
	return push(e, at, args)
}

// classNamed returns the program's class that a declared type names, or nil.
func (e *evaluator) classNamed(declared string, s *scope) *classOf {
	declared = strings.Trim(declared, "*?")
	found := missing()
	if dot := strings.LastIndexByte(declared, '.'); dot > 0 && e.language.ZeroValues {
		found = e.field(nowhere, e.importModule(site{scope: s}, declared[:dot]), declared[dot+1:])
	} else if declared != "" {
		found = e.name(site{form.Make(form.Name, declared), s})
	}
	if found.Kind != class {
		return nil
	}
	return found.class
}

// adopt gives an object that is written without its class that of the variable or parameter that takes it.
func (e *evaluator) adopt(v *Value, declared string, s *scope) {
	if !e.language.ImplicitThis || v.Kind != Object || v.class != nil || v.isData || v.declared != nil {
		return
	}
	if v.class = e.classNamed(declared, s); v.class != nil {
		v.Shape = form.Fields
		e.fillSlots(v.Source(), v.class)
	}
}

func decode(e *evaluator, at site, args []*Value) *Value {
	target, data := args[0], args[1]
	if data.Unset() && target.Kind != Object {
		return at.value(target.Content, Fallback, data, target)
	}
	if data.Unset() {
		empty := e.container(nowhere, Object)
		empty.isData = true
		data = nowhere.value(empty.Content, Fallback, data, empty)
	}
	v := e.shaped(data, target.Entry.Value.Declared, target.class, at.scope, 0)
	for _, entry := range target.Entries {
		if key := v.keyOf(entry.Key); v.Kind == Object && v.FindFolded(key) == nil {
			v.add(&Entry{Key: key, Value: nowhere.value(entry.Value.Content, Fallback, e.member(nowhere, data, key, nil), entry.Value)})
		}
	}
	return v
}

// shaped returns a copy of data whose objects have the classes that a type gives them.
func (e *evaluator) shaped(data *Value, declared string, c *classOf, s *scope, depth int) *Value {
	if !data.isContainer() || depth > form.MaxNesting {
		return data
	}
	v := e.copyOf(data, false, 0)
	_, element, isCollection := strings.Cut(declared, "]")
	if !isCollection && c == nil {
		c = e.classNamed(declared, s)
	}
	types := map[string]string{}
	if c != nil && v.Kind == Object {
		v.class, s = c, c.scope
		for _, slot := range c.slots() {
			types[naming.Fold(v.keyOf(slot.Key))] = slot.Type
		}
	}
	for i, entry := range v.Entries {
		inner := *entry
		inner.Value = e.shaped(entry.Value, element+types[naming.Fold(entry.Key)], nil, s, depth+1)
		v.Entries[i] = &inner
	}
	return v
}

// keyOf returns the key under which data holds a slot.
func (c *Content) keyOf(name string) string {
	switch slot := c.class.slot(name); {
	case slot == nil || !c.isData || slot.Alias == form.Embedded:
		return name
	case slot.Alias != "":
		return slot.Alias
	default:
		return naming.FromCode(name)
	}
}

// asEncoded gives the structs in a deep copy the keys of their tags. Whether a field is written
// that is empty or not given depends on the tag's options, so that stays unknown.
func (e *evaluator) asEncoded(v *Value) *Value {
	const why = "how a struct is encoded"
	if !e.language.ZeroValues || !v.isContainer() || v.declared != nil || v.isData {
		return v
	}
	entries, isStruct := v.Entries, v.Kind == Object && v.Shape == form.Fields
	v.Entries, v.byKey = nil, nil
	for _, entry := range entries {
		named := *entry
		named.Value = e.asEncoded(entry.Value)
		switch slot := v.class.slot(entry.Key); {
		case !isStruct:
		case slot == nil || slot.Alias == form.Embedded:
			return e.unknown(nowhere, why, e.list(nowhere, elements(&Value{Content: &Content{Entries: entries}})...))
		case slot.Alias == "-" || naming.Title(slot.Key) != slot.Key:
			continue
		default:
			named.Key = cmp.Or(slot.Alias, slot.Key)
			if holds, known := e.truthOf(named.Value); known && (!holds || named.Value.whole() && len(named.Value.Entries) == 0) {
				named.Value = e.unknown(nowhere, why, named.Value)
			}
		}
		v.add(&named)
	}
	if isStruct {
		v.Print, v.Why = mix(v.Print, hash(why)), why
	}
	return v
}

// promoted returns the field or method of a struct that another embeds, or nil.
func (e *evaluator) promoted(at site, of *Value, name string) *Value {
	if of.Kind != Object || of.class == nil || of.class.slot(name) != nil {
		return nil
	}
	for _, slot := range of.class.slots() {
		if slot.Alias != form.Embedded || of.isData {
			continue
		}
		inner := e.field(nowhere, of, slot.Key)
		if method, _ := inner.class.member(name); inner.opaque() || inner.Content != of.Content && (method != nil || inner.class.slot(name) != nil) {
			return e.field(at, inner, name)
		}
	}
	return nil
}

// accessor returns the slot that a call such as x.size() or x.getSize() reads where the class has
// no such method, or nil.
func (e *evaluator) accessor(at site, receiver *Value, method string) *Value {
	if own, _ := receiver.class.member(method); own != nil || !e.language.ImplicitThis || len(at.node.Members) > 0 {
		return nil
	}
	for _, prefix := range []string{"", "get", "is"} {
		if name, ok := strings.CutPrefix(method, prefix); ok && receiver.class.slot(naming.FromCode(name)) != nil {
			return e.field(at, receiver, naming.FromCode(name))
		}
	}
	return nil
}

// loosened returns what a builder's method gets from its variable arguments: one that is a list
// is all of them, and a class of the program's own takes one as it is unless its slot is a list.
func loosened(v, into *Value, key string) *Value {
	if !v.Loose || len(v.Entries) != 1 {
		return v
	}
	only := v.Entries[0].Value
	if slot := into.class.slot(key); only.Kind == List || only.opaque() || slot != nil && !strings.Contains(slot.Type, "List<") {
		return only
	}
	return v
}

// unopened returns null for an argument such as C#'s new QueueArgs(), which has no braces that could take a member.
func unopened(argument *Value) *Value {
	if argument.Entry == nil {
		return argument
	}
	v := argument.Entry.Value
	if code := v.Node; code.Written() && code.Op == form.Object && code.Inside == (form.Span{}) && code.Syntax == nil && len(v.Entries) == 0 {
		return site{&form.Node{Op: form.Literal, Span: code.Span, Value: null}, v.scope}.scalar(null)
	}
	return argument
}
