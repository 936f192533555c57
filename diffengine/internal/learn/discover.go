package learn

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// discovery finds a provider's resources by following the code that registers them.
type discovery struct {
	m      *flow.Machine
	prefix string // with which the provider's types begin
	done   map[string]bool

	named map[string]*flow.Struct // the SDK's resources, by the name that stood beside them
	found []*resource
	// wrapper is the Update of a struct around the resource that is being found. It is asked in place of that one's.
	wrapper   flow.Value
	described *resource // the one whose options are being given
}

// The steps are several times what the registration of the largest provider takes, and its largest schema.
const (
	discoverySteps = 20_000_000
	schemaSteps    = 500_000
)

var (
	typeName    = matcher(`^[a-z][a-z0-9]*_[a-z0-9_-]+$`)
	registering = matcher(`^(Provider|ProviderFunc|ResourceProvider|Resource|ResourceWith\w+)$`)
	dataSource  = matcher(`(?i)^(new)?datasource|datasource$`)
)

// each calls visit with the resources that a package declares or registers.
func (d *discovery) each(pkg *flow.Package, visit func(*resource)) {
	follow := func(body func()) {
		d.named, d.found = map[string]*flow.Struct{}, nil
		d.m.Start(d, discoverySteps)
		d.m.Try(func() {
			body()
			for _, name := range slices.Sorted(maps.Keys(d.named)) {
				d.found = append(d.found, d.sdkResource(name, d.named[name]))
			}
		})
		slices.SortStableFunc(d.found, func(a, b *resource) int { return strings.Compare(a.name, b.name) })
		for _, r := range d.found {
			if typeName(r.name) && (!d.done[r.name] || r.wrapped) {
				d.done[r.name] = true
				visit(r)
			}
		}
	}
	for _, fn := range pkg.Funcs {
		if registers(fn) {
			follow(func() { d.search(d.m.Apply(fn), 0) })
		}
	}
	for _, name := range pkg.Vars {
		follow(func() { d.search(d.m.Global(pkg, name), 0) })
	}
	for _, name := range pkg.Types {
		switch t := pkg.Type(name); {
		case !t.IsStruct():
		case t.Has("ResourceType", "Arguments", "Create", "Read"):
			follow(func() { d.found = append(d.found, d.typedResource(t)) })
		case t.Has("Resources", "DataSources"):
			follow(func() {
				provider := d.m.NewStruct(t, nil)
				d.open(provider, nil, 0)
				if list := d.methodOf(provider, "Resources"); list != nil {
					d.search(d.m.Apply(list, flow.Some(0)), 0)
				}
			})
		}
	}
}

// registers reports whether a function may name resources.
func registers(fn *flow.Func) bool {
	results := fn.ResultTypes()
	if len(results) == 0 {
		return fn.Sig.Params.NumFields() == 0 && (fn.Name == "init" || strings.HasPrefix(strings.ToLower(fn.Name), "register"))
	}
	t := results[0]
	if isSDKResource(t) || slices.ContainsFunc(fn.ParameterTypes(), isResourceData) {
		return false
	}
	for range 3 {
		switch t = t.Base(); {
		case t == nil:
			return false
		case t.Elem() != nil:
			t = t.Elem()
		case t.Result() != nil:
			t = t.Result()
		default:
			return registering(t.Name) || t.Has("Metadata", "Schema", "Create")
		}
	}
	return false
}

func isSDKResource(t *flow.Type) bool {
	t = t.Base()
	return t.External() && t.Name == "Resource" && strings.HasSuffix(t.Path, "helper/schema")
}

func isReflectedValue(t *flow.Type) bool { return isReflection(t) && t.Name == "Value" }

func isResourceData(t *flow.Type) bool { return t.Base() != nil && t.Base().Name == "ResourceData" }

// search looks through a value for the framework's resources, and for functions that make them.
func (d *discovery) search(v flow.Value, depth int) {
	if depth > 5 {
		return
	}
	var inside []flow.Value
	switch v := flow.Deref(v).(type) {
	case flow.Tuple:
		inside = v
	case *flow.Choice:
		inside = v.Values
	case *flow.List:
		inside = flow.Items(v)
	case *flow.Func:
		if v.Sig.Params.NumFields() == 0 && v.Sig.Results.NumFields() > 0 && registers(v) {
			inside = []flow.Value{d.m.Apply(v)}
		}
	case *flow.Struct:
		if v.Type.Has("Metadata", "Schema", "Create", "Read") && d.methodOf(v, "Metadata") != nil {
			if r := d.frameworkResource(v); r != nil {
				d.found = append(d.found, r)
			}
		} else if v.Type.IsStruct() {
			inside = v.Values()
			if d.wrapper == nil && v.Type.Has("Update") {
				d.open(v, nil, 0)
				d.wrapper = d.methodOf(flow.Pointer{To: d.m.NewCell(v, nil)}, "Update")
				defer func() { d.wrapper = nil }()
			}
		}
	}
	for _, member := range inside {
		d.search(member, depth+1)
	}
}

func (d *discovery) prefixed(name string) string {
	return d.prefix + "_" + strings.TrimPrefix(strings.TrimPrefix(name, d.prefix), "_")
}

// Together pairs a type's name with the SDK resource that stands beside it.
func (d *discovery) Together(values ...flow.Value) {
	name := ""
	for _, v := range values {
		if text, ok := v.(flow.Str); ok && strings.HasPrefix(string(text), d.prefix+"_") && name == "" {
			name = string(text)
		}
	}
	if name == "" || d.done[name] {
		return
	}
	for _, v := range values {
		inside := []flow.Value{v}
		if s := structOf(v); s != nil && s.Type.IsStruct() {
			inside = s.Values()
		} else if fn, ok := v.(*flow.Func); ok && makesSDKResource(fn) {
			inside = []flow.Value{d.m.Apply(fn)}
		}
		for _, member := range inside {
			if s := asSDK(member); s != nil {
				d.named[name] = s
				return
			}
		}
	}
}

func makesSDKResource(fn *flow.Func) bool {
	return fn.Sig.Params.NumFields() == 0 && fn.Sig.Results.NumFields() == 1 && isSDKResource(fn.ResultTypes()[0])
}

// Call answers the calls that are made while a provider is put together.
func (d *discovery) Call(c *flow.Call) (flow.Value, bool) {
	if len(c.Args) > 1 {
		d.Together(c.Args...)
	}
	switch {
	case d.describe(c):
		return flow.Some(0), true
	case c.Func != nil && slices.ContainsFunc(c.Func.ParameterTypes(), isReflectedValue):
		return flow.Some(flow.Opaque), true
	case c.Func != nil && len(c.Args) == 0 && makesSDKResource(c.Func):
		if dataSource(c.Name) {
			empty := d.m.NewStruct(c.Func.ResultTypes()[0].Base(), map[string]flow.Value{"Schema": flow.Some(flow.Opaque)})
			return flow.Pointer{To: d.m.NewCell(empty, nil)}, true
		}
		return d.m.Within(c, schemaSteps), true
	case c.Func != nil:
		return nil, false
	case c.Path == "os" && c.Name == "Getenv": // such a switch turns on what is not released
		return flow.Str(""), true
	case c.Name == "HasError":
		return flow.Bool(false), true
	case c.Name == "Do" && len(c.Args) == 1: // sync.Once
		return d.m.Apply(c.Args[0]), true
	case c.Name == "OnceValue":
		return c.Arg(0), true
	case c.Recv == nil && !inert(c.Path) && asSDK(c.Arg(0)) != nil && operationOf(asSDK(c.Arg(0)), "Update") != nil: // it may wrap the operations
		d.m.Field(asSDK(c.Arg(0)), "UpdateContext").Value = flow.Symbol{Path: c.Path, Name: c.Name}
	}
	return &flow.Unknown{Taint: flow.Opaque, From: c}, true
}

// describe follows the options from which awscc makes a resource.
func (d *discovery) describe(c *flow.Call) bool {
	if name, ok := c.Arg(0).(flow.Str); ok && c.Name == "WithTerraformTypeName" {
		d.described = &resource{name: string(name), style: described}
		d.found = append(d.found, d.described)
		return true
	}
	r := d.described
	switch {
	case r == nil:
		return false
	case c.Name == "WithTerraformSchema" && structOf(c.Arg(0)) != nil:
		r.schema = structOf(c.Arg(0)).Get("Attributes")
	case c.Name == "WithWriteOnlyPropertyPaths":
		r.writeOnly = texts(c.Arg(0))
	case c.Name == "WithPrimaryIdentifier":
		for _, part := range c.Args {
			if s := structOf(part); s != nil {
				r.identity = append(r.identity, flow.Text(s.Get("Name")))
			}
		}
	case c.Name == "NewResource":
		d.described = nil
	default:
		return false
	}
	return true
}

// Use does nothing, as no attribute has a value yet.
func (*discovery) Use(string) {}

// Same is never asked, for the same reason.
func (*discovery) Same(string) flow.Value { return flow.Some(flow.Opaque) }

// texts returns the constant strings in a list.
func texts(v flow.Value) (all []string) {
	for _, item := range flow.Items(v) {
		if text, ok := item.(flow.Str); ok {
			all = append(all, string(text))
		}
	}
	return all
}
