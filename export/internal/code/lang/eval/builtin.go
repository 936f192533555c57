package eval

import (
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// native is a builtin that needs only its positional arguments. It returns nil if it cannot tell the result.
type native struct {
	least int // arguments
	run   func(e *evaluator, at site, args []*Value) *Value
}

// natives is filled in by the files that hold them.
var natives = map[form.Builtin]native{}

func register(more map[form.Builtin]native) { maps.Copy(natives, more) }

func init() {
	register(map[form.Builtin]native{
		form.MergeOptions: {0, mergeOptions},
		form.Config:       {0, newConfig},
		form.RawConfig:    {0, rawConfig},
		form.StackName:    {0, func(e *evaluator, at site, _ []*Value) *Value { return e.stackName(at) }},
		form.ProjectName:  {0, func(e *evaluator, at site, _ []*Value) *Value { return at.text(e.stack.Project) }},
		form.Run:          {1, run},
		form.Then:         {2, then},
		form.Secret:       {1, secret},
		form.Transform:    {1, transform},
		form.Export:       {0, export},
		form.LogError:     {0, logError},
		form.Default:      {1, defaultExport},
		form.Load:         {1, loadModule},
		form.Globals:      {0, globals},
		form.Same:         {1, func(_ *evaluator, at site, args []*Value) *Value { return at.pass(args[0]) }},
		form.Nothing:      {0, func(_ *evaluator, at site, _ []*Value) *Value { return at.scalar(null) }},
		form.Text:         {1, toText},
		form.Number:       {1, toFloat},
		form.Whole:        {1, rounding(math.Trunc)},
		form.Ceil:         {1, rounding(math.Ceil)},
		form.Floor:        {1, rounding(math.Floor)},
		form.Truth:        {1, toTruth},
		form.Min:          {1, extreme(-1)},
		form.Max:          {1, extreme(1)},
		form.TypeOf:       {1, typeOf},
		form.ReadFile:     {1, readFile},
		form.JoinPath:     {1, joinPath},
		form.Dir:          {1, mapText(func(name string) string { return path.Join(name, "..") })},
		form.ThisFile:     {0, func(_ *evaluator, at site, _ []*Value) *Value { return thisFile(at) }},
		form.ParseData:    {1, parseData},
		form.ToJSON:       {1, toJSON},
		form.CopyTop:      {1, func(e *evaluator, at site, args []*Value) *Value { return at.pass(e.copyOf(args[0], false, 0)) }},
		form.CopyValue:    {1, func(e *evaluator, at site, args []*Value) *Value { return at.pass(e.copyOf(args[0], true, 0)) }},
	})
}

// builtin calls a builtin under the name that the program has for it. An empty one is any code that
// cannot be seen.
func (e *evaluator) builtin(at site, builtin form.Builtin, name string, a arguments) *Value {
	if v := e.withKeywords(at, builtin, name, a); v != nil {
		return noteWrapper(v, builtin, name)
	}
	args := e.all(a)
	if builtin == form.ParseData && len(args) > 0 && strings.Contains(strings.ToLower(name), "json") {
		e.mustBeJSON(at, args[0])
	}
	if n, ok := natives[builtin]; ok && len(args) >= n.least && a.positional.whole() {
		if builtin == form.Config || builtin == form.MergeOptions || builtin == form.Get {
			args = append(args, elements(a.keywords)...)
		}
		if v := n.run(e, at, args); v != nil {
			followStack(v, args)
			v.Lifted = v.Lifted || lifts(builtin, name)
			return noteWrapper(v, builtin, name)
		}
	}
	args = append(args, elements(a.keywords)...)
	if builtin == form.Pure && callsBack().MatchString(name) && slices.ContainsFunc(args, func(v *Value) bool { return v.class != nil && v.declared == nil }) {
		builtin = ""
	}
	if builtin == "" {
		plain := slices.DeleteFunc(slices.Clone(args), func(v *Value) bool { return v.declared != nil })
		args = append(args, withClasses(plain...)[len(plain):]...)
		e.lend(at, name, slices.Concat(plain, elements(a.positional), []*Value{a.keywords})...)
	}
	args = append(args, a.keywords)
	e.noteHanded(builtin, name, args)
	result := e.escape(at, strings.TrimPrefix(name, "@"), args)
	if hasEffect(builtin, name) {
		e.affect(at, name, result)
	} else if builtin == form.Pure {
		result.operation = name
	}
	return result
}

var givesWrapper = lazy.Regexp(`(Output\.\w+|^@pulumi/pulumi\.(concat|json\w+)|Path|[rR]eadFile|^(io\.)?open|^joinpath|^parent)$`)

// lifts reports whether a builtin gives an output, a promise, an open file, a path or a set, which is evaluated as what it holds.
func lifts(builtin form.Builtin, name string) bool {
	return builtin == form.Same || builtin == form.Then || builtin == form.Distinct || givesWrapper().MatchString(name)
}

var givesOutput = lazy.Regexp(`(Output\.\w+|^@pulumi/pulumi\.(output|all|(un)?secret|jsonParse))$`)

// noteWrapper marks the result of a builtin that gives an output, or a promise of a list.
func noteWrapper(v *Value, builtin form.Builtin, name string) *Value {
	if builtin == form.Then && name != "then" || givesOutput().MatchString(name) {
		v.holding = inOutput
	} else if builtin == form.All {
		v.promised = true
	}
	return v
}

// withKeywords calls the builtins that need more than positional arguments, and returns nil for the others.
func (e *evaluator) withKeywords(at site, builtin form.Builtin, name string, a arguments) *Value {
	last := name[strings.LastIndexByte(name, '.')+1:]
	switch builtin {
	case form.Keywords, form.Options:
		a.keywords.isOptions = builtin == form.Options
		if !a.positional.whole() || len(a.positional.Entries) > 0 {
			e.open(a.keywords, a.positional)
		}
		return a.keywords
	case form.Option:
		option := e.container(at, Object)
		option.isOptions = true
		option.add(&Entry{Key: last, Value: e.argument(a, 0)})
		return option
	case form.Typed, form.Component:
		instance := e.container(at, Object)
		e.declareTyped(at, instance, a, builtin == form.Component)
		return instance
	case form.Register:
		e.declareTyped(at, e.argument(a, 2), a, true)
		return at.scalar(null)
	case form.ConfigCall:
		if e.language.TakesContext && len(a.positional.Entries) > 0 {
			a.positional.Entries = a.positional.Entries[1:]
		}
		return e.configMethod(at, e.stack.Project, last, a)
	case form.All:
		if len(a.keywords.Entries) > 0 {
			return a.keywords
		}
		if first := e.argument(a, 0); len(a.positional.Entries) == 1 && (first.isContainer() && !e.language.TakesKeywords) {
			return at.pass(first)
		}
		return a.positional
	case form.Partial:
		return e.partial(at, a)
	case form.ListOf:
		return a.positional
	case form.ToMap:
		v := e.toMap(at, a, name == "Map")
		if v != nil && name == "Map" {
			v.Lifted, v.keepsOrder = true, true
		}
		return v
	case form.AsMap:
		a.keywords.IsArguments = false // so none is added to give the map a key
		return e.toMap(at, a, false)
	case form.Update:
		return e.update(at, a)
	case form.Rebuild:
		return e.rebuild(at, a)
	case form.Format:
		v := e.format(at, a)
		if v != nil {
			v.Lifted = lifts(builtin, name)
		}
		return v
	case form.Sorted, form.CopyTop:
		if len(a.keywords.Entries) > 0 || len(a.positional.Entries) > 1 {
			return e.builtin(at, form.Pure, name, a)
		}
	}
	return nil
}

func (e *evaluator) stackName(at site) *Value {
	if e.stack.Name == "" {
		return e.unknown(at, "the stack's name")
	}
	return at.value(&Content{Scalar: model.StringValue(e.stack.Name), IsStackName: true, ofStack: true}, Made)
}

func run(e *evaluator, _ site, args []*Value) *Value {
	e.returned = e.apply(args[0], nowhere.value(&Content{Kind: external, names: []string{"context"}}, Made))
	return e.returned
}

func then(e *evaluator, at site, args []*Value) *Value {
	if args[1].Kind != function || len(args) > 2 && args[2].Kind == function { // the second takes an error
		return nil
	}
	held := args[0]
	if held.holding == inOutput {
		inside := *held
		held, inside.holding = &inside, resolved
	}
	result := e.postponed(args[1].closure.site, func() *Value { return e.apply(args[1], held) })
	if result.isTuple && len(result.Entries) > 0 {
		result = result.Entries[0].Value
	}
	if args[0].Secret {
		return secret(e, at, []*Value{result})
	}
	return at.pass(result)
}

func secret(e *evaluator, at site, args []*Value) *Value {
	if text, ok := args[0].Text(); ok {
		e.result.Secrets = append(e.result.Secrets, text)
	}
	content := *args[0].Content
	content.Secret = true
	return at.value(&content, Passed, args[0])
}

func transform(e *evaluator, at site, args []*Value) *Value {
	e.transforms = append(e.transforms, args[len(args)-1])
	e.affect(at, "a transformation", args...)
	return at.scalar(null)
}

func logError(e *evaluator, at site, _ []*Value) *Value {
	e.affect(at, "an error")
	return at.scalar(null)
}

func defaultExport(e *evaluator, at site, args []*Value) *Value {
	if args[0].Kind == module {
		if v := e.exported(args[0], "default", 0); v != nil {
			return at.pass(v)
		}
	}
	return at.pass(args[0])
}

func loadModule(e *evaluator, at site, args []*Value) *Value {
	if name, ok := args[0].Text(); ok && at.scope != nil {
		return e.importModule(at, name)
	}
	e.affect(at, UnknownImport, args[0])
	return nil
}

func globals(e *evaluator, at site, _ []*Value) *Value {
	if at.scope == nil || e.homes[at.scope.unit.File.Path] == nil {
		return nil
	}
	return e.exportsOf(e.homes[at.scope.unit.File.Path])
}

func toText(e *evaluator, at site, args []*Value) *Value {
	if text, ok := e.textOf(args[0]); ok && len(args) == 1 {
		return at.value(&Content{Scalar: model.StringValue(text)}, Converted, args[0])
	}
	return nil
}

func toNumber(e *evaluator, at site, args []*Value) *Value {
	f, err := strconv.ParseFloat(strings.TrimSpace(args[0].Scalar.Text()), 64)
	if err != nil && args[0].Kind == Scalar && len(args) == 1 {
		e.refused(at)
	}
	if err != nil || args[0].Kind != Scalar || math.IsNaN(f) || math.IsInf(f, 0) {
		return nil
	}
	return at.value(&Content{Scalar: NumberOf(f)}, Converted, args[0])
}

// toFloat is Python's float, and any other language's conversion to a number.
func toFloat(e *evaluator, at site, args []*Value) *Value {
	v := toNumber(e, at, args)
	if v != nil {
		v.isFloat = e.language.KeepsPoint
	}
	return v
}

func rounding(round func(float64) float64) func(*evaluator, site, []*Value) *Value {
	return func(e *evaluator, at site, args []*Value) *Value {
		v := toNumber(e, at, args)
		if v == nil || len(args) > 1 && args[1].Scalar.Text() != "10" {
			return nil
		}
		f, _ := Float(v.Scalar)
		v.Scalar = NumberOf(round(f) + 0) // the sum has no negative zero
		return v
	}
}

func toTruth(e *evaluator, at site, args []*Value) *Value {
	if holds, known := e.truthOf(args[0]); known {
		return at.value(&Content{Scalar: model.BoolValue(holds)}, Converted, args[0])
	}
	return nil
}

func extreme(sign float64) func(*evaluator, site, []*Value) *Value {
	return func(_ *evaluator, at site, args []*Value) *Value {
		var best *Value
		var most float64
		for _, argument := range args {
			f, ok := Float(argument.Scalar)
			if !ok {
				return nil
			}
			if best == nil || f*sign > most {
				best, most = argument, f*sign
			}
		}
		return at.pass(best)
	}
}

func typeOf(_ *evaluator, at site, args []*Value) *Value {
	switch v := args[0]; {
	case v.Kind == external && strings.HasPrefix(v.names[0], form.Exported):
		return at.text("undefined")
	case v.opaque():
		return nil
	case v.Kind == function || v.Kind == class:
		return at.text("function")
	case v.Kind != Scalar:
		return at.text("object")
	default:
		names := map[model.Kind]string{model.Absent: "undefined", model.Null: "object", model.Bool: "boolean", model.Number: "number", model.String: "string"}
		return at.text(names[v.Scalar.Kind()])
	}
}

func thisFile(at site) *Value {
	if at.scope == nil {
		return nil
	}
	return at.text(at.scope.unit.File.Path)
}

func joinPath(_ *evaluator, at site, args []*Value) *Value {
	parts, ok := texts(args)
	if !ok {
		return nil
	}
	return at.text(path.Join(parts...))
}

func readFile(e *evaluator, at site, args []*Value) *Value {
	name, ok := args[0].Text()
	if args[0].File != nil { // a file that is open
		return at.pass(args[0])
	}
	if !ok {
		return nil
	}
	file, err := e.files.Read(name)
	if err != nil {
		e.risks++
		return e.unknown(at, "the file "+name+", which cannot be read")
	}
	e.spend(len(file.Bytes) / bytesPerStep)
	return at.value(&Content{Scalar: model.StringValue(string(file.Bytes)), File: file}, Made)
}

func parseData(e *evaluator, at site, args []*Value) *Value {
	source := args[0]
	text, ok := source.Text()
	switch {
	case source.Document != nil:
		return at.pass(e.withoutUndefined(e.copyOf(source.Document, true, 0)))
	case !ok:
		return nil
	case source.File != nil && form.IsDocument(source.File.Path):
		unit, err := e.files.Unit(source.File.Path)
		if err != nil {
			return e.unknown(at, source.File.Path+", which does not parse", source)
		}
		return at.pass(e.document(unit))
	}
	parsed, err := model.ParseValue(text)
	if err != nil {
		return nil
	}
	return at.value(e.fromModel(parsed).Content, Decoded, source)
}

// withoutUndefined takes the members that JSON does not spell out of a deep copy.
func (e *evaluator) withoutUndefined(v *Value) *Value {
	if v.declared != nil {
		return v
	}
	for _, entry := range slices.Clone(v.Entries) {
		if inner := e.withoutUndefined(entry.Value); v.Kind == Object && inner.Unset() && !inner.Scalar.Known() {
			e.spend(len(v.Entries))
			v.remove(entry.Key)
		}
	}
	return v
}

func (e *evaluator) fromModel(v model.Value) *Value {
	e.spend(1)
	kind, ok := map[model.Kind]Kind{model.List: List, model.Object: Object}[v.Kind()]
	if !ok {
		return nowhere.scalar(v)
	}
	made := e.container(nowhere, kind)
	made.isData = true
	for _, field := range v.Fields() {
		e.noteKey(made, nowhere.text(field.Name))
		made.add(&Entry{Key: field.Name, Value: e.fromModel(field.Value)})
	}
	return made
}

// toJSON gives an unknown, since the text depends on the encoder, which keeps the value that it spells.
func toJSON(e *evaluator, at site, args []*Value) *Value {
	if len(args) > 1 && (args[1].Kind == List || args[1].Kind == function) { // a replacer, which decides what is spelled
		return nil
	}
	encoded := e.asEncoded(e.copyOf(args[0], true, 0))
	v := e.derived(at, "encoding JSON", encoded)
	v.Way, v.From, v.Document = Encoded, []*Value{encoded}, encoded
	return v
}
