package eval

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// Declaration is a resource that the program makes.
type Declaration struct {
	// Token is its type, if the code spells one. Otherwise Classes holds the names that its class may have.
	Token   string
	Classes []string
	// Component is set if it only groups others.
	Component bool

	Name, Inputs, Options *Value
	// Arguments is the list of the call's arguments that have no names.
	Arguments *Value
	// Calls holds the call that declares it and those that led there, the innermost first.
	Calls []Site
	// Parent is nil for a child of the stack, and if Orphan is set, which means that it cannot be told.
	Parent *Declaration
	Orphan bool
	// Many is set if the declaration may stand for any number of resources.
	Many bool
	// Identity is the same in two runs for the same resource, and Print too if nothing in it differs.
	Identity, Print uint64
	// Doubt is the fingerprint of the unknown conditions under which it is made.
	Doubt uint64

	transforms []*Value
	given      *Value // the inputs, whose lists and objects the program may still change
}

// Class returns the package and the name of the class that one of a declaration's Classes names.
func Class(language *form.Language, external string) (pkg, name string) {
	dot := strings.LastIndexByte(external, '.')
	if pkg, name = external[:max(dot, 0)], external[dot+1:]; language.TakesContext {
		name = strings.TrimPrefix(name, "New")
	}
	return pkg, name
}

// readsNoClass matches the libraries that make no resource of the members of the program's classes: the SDKs', and pydantic's.
var readsNoClass = lazy.Regexp(`(?i)^(@|com\.|github\.com/|sdk/)?(pulumi|pydantic)`)

func (e *evaluator) constructExternal(at site, instance, of *Value, a arguments) {
	builtin, name := e.builtinOf(of)
	if builtin == "" || builtin == form.Resource && !readsNoClass().MatchString(name) {
		e.inherit(at, name, instance)
	}
	switch builtin {
	case form.Resource:
		d := &Declaration{Classes: of.names}
		d.Name, d.Inputs, d.Options = e.signature(a)
		if !readsNoClass().MatchString(name) {
			e.lend(at, name, a.positional, a.keywords)
		}
		e.declare(at, instance, d, a)
	case form.Component, form.Typed:
		e.declareTyped(at, instance, a, builtin == form.Component)
	case form.Keywords, form.Options:
		e.spread(instance, a.keywords, -1)
	case "", form.ToMap, form.ToList, form.Distinct:
		e.open(instance, e.builtin(at, "", name, a))
	case form.Pure:
		e.open(instance, e.builtin(at, builtin, name, a))
	}
}

// signature sorts out the arguments of a resource's constructor.
func (e *evaluator) signature(a arguments) (name, inputs, options *Value) {
	first := 0
	if e.language.TakesContext {
		first = 1
	}
	name, inputs, options = e.argument(a, first), e.argument(a, first+1), e.optionsFrom(a, first+2)
	keyword := func(positional *Value, keys ...string) *Value {
		for _, key := range keys {
			if entry := a.keywords.Find(key); entry != nil {
				return nowhere.read(a.keywords, key, entry)
			}
		}
		return positional
	}
	if !e.language.TakesKeywords {
		if len(a.keywords.Entries) > 0 { // what follows a named argument needs a name too
			options = e.member(nowhere, a.keywords, "options", nil)
			if inputs.Entry == nil {
				inputs = e.member(nowhere, a.keywords, "args", nil)
			}
		}
		return keyword(name, "name"), unopened(keyword(inputs, "args")), keyword(options, "options")
	}
	properties := e.copyOf(a.keywords, false, 0)
	properties.remove("resource_name")
	properties.remove("opts")
	switch given := keyword(inputs, "args"); {
	case len(a.positional.Entries) == 2 && (inputs.isOptions || inputs.Unset() || len(properties.Entries) > 0):
		inputs, options = properties, inputs
	case given.Kind == Object && given.Shape == form.Fields || len(a.positional.Entries) > 1:
		inputs = given
	default:
		inputs = properties
	}
	if len(a.positional.Entries) == 2 && inputs.opaque() { // it may as well be the options
		options = e.derived(nowhere, "an argument", inputs)
	} else if options.Way == Read && options.Entry == nil {
		options = e.member(nowhere, a.keywords, "opts", nil)
	}
	return keyword(name, "resource_name"), inputs, keyword(options, "opts")
}

// optionsFrom returns the options that start at a position among the arguments.
func (e *evaluator) optionsFrom(a arguments, position int) *Value {
	if !e.language.VariadicOptions {
		return e.argument(a, position)
	}
	all := e.all(a)
	return mergeOptions(e, nowhere, all[min(position, len(a.positional.Entries)):])
}

// declareTyped declares a resource from (type, name, [inputs], options).
func (e *evaluator) declareTyped(at site, instance *Value, a arguments, component bool) {
	d := &Declaration{Component: component, Name: e.argument(a, 1), Inputs: e.argument(a, 2), Options: e.optionsFrom(a, 3)}
	token := e.argument(a, 0)
	for _, entry := range a.keywords.Entries {
		switch v := nowhere.read(a.keywords, entry.Key, entry); entry.Key {
		case "t", "type":
			token = v
		case "name":
			d.Name = v
		case "opts", "options":
			d.Options = v
		default:
			d.Inputs = v
		}
	}
	if d.Token, _ = token.Text(); d.Inputs.isOptions && d.Options.Unset() {
		d.Options = d.Inputs
	}
	if component { // the engine does nothing with them
		d.Inputs = missing()
	}
	e.declare(at, instance, d, a)
}

func (e *evaluator) declare(at site, instance *Value, d *Declaration, a arguments) {
	d.given = e.copyOf(d.Inputs, false, 0)
	d.Inputs, d.Options = e.copyOf(d.Inputs, true, 0), e.copyOf(d.Options, true, 0)
	d.Arguments, d.Many, d.Doubt = a.positional, e.many && d.Name.Kind != Scalar, e.doubt.print
	d.transforms = slices.Clip(e.transforms)
	d.Identity = mix(hash(d.Token+strings.Join(d.Classes[:min(len(d.Classes), 1)], "")), e.print(d.Name))
	switch parent := d.Option("parent"); {
	case parent != nil && parent.declared != nil:
		d.Parent, d.Identity = parent.declared, mix(d.Identity, parent.declared.Identity)
		d.transforms = parent.declared.transforms
	case parent != nil && !parent.Unset(), parent == nil && !d.Options.whole() && !d.Options.Unset():
		d.Orphan = true
	}
	for _, name := range []string{"transformations", "transforms"} {
		if list := d.Option(name); list != nil {
			d.transforms = slices.Concat(elements(list), d.transforms)
		}
	}
	e.fingerprint(d)
	for _, call := range slices.Backward(append(slices.Clip(e.calls), &frame{call: at})) {
		if call.call.node != nil {
			d.Calls = append(d.Calls, Site{call.call.node, call.call.scope.unit})
		}
	}
	if instance.isContainer() {
		instance.declared, instance.Print, instance.Why, instance.isPointer = d, d.Identity, "another resource's output", true
	}
	if !e.muted && len(d.Calls) > 0 {
		e.result.Declarations = append(e.result.Declarations, d)
	}
}

func (e *evaluator) fingerprint(d *Declaration) {
	d.Print = mix(mix(e.print(d.Inputs), e.print(d.Options)), d.Doubt)
}

// Option returns one of the resource's options, in any language's spelling, or nil.
func (d *Declaration) Option(name string) *Value {
	for _, spelling := range []string{name, name + "Id"} {
		if entry := d.Options.FindFolded(spelling); entry != nil {
			return nowhere.read(d.Options, entry.Key, entry)
		}
	}
	return nil
}

func mergeOptions(e *evaluator, at site, parts []*Value) *Value {
	merged := e.container(at, Object)
	merged.Shape, merged.isOptions = form.Fields, true
	for _, part := range parts {
		if part.Kind == List {
			part = mergeOptions(e, nowhere, elements(part))
		}
		if !part.whole() && !part.Unset() {
			merged.Print, merged.Why = mix(merged.Print, e.print(part)), whyOf(part)
		}
		for _, entry := range part.Entries {
			next := &Entry{Key: entry.Key, Value: entry.Value, In: merged, Member: -1, Via: part, Before: entry}
			if old := merged.Find(entry.Key); old != nil && entry.Value.Unset() {
				continue
			} else if old != nil && (old.Value.Kind == List || entry.Value.Kind == List) {
				next = &Entry{Key: entry.Key, Value: e.list(nowhere)}
				e.spread(next.Value, nowhere.read(merged, old.Key, old), -1)
				e.spread(next.Value, nowhere.read(part, entry.Key, entry), -1)
			}
			merged.add(next)
		}
	}
	return merged
}

// Print returns a fingerprint that is the same for equal values of any runs. It is not safe for concurrent use.
func (r *Result) Print(v *Value) (sum uint64) {
	r.evaluator.steps = 0
	_ = limited(func() { sum = r.evaluator.print(v) }) // declaring the resource took no fewer steps
	return sum
}
