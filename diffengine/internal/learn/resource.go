package learn

import (
	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// style is the way in which a resource's operations are given their data.
type style uint8

const (
	sdk       style = iota // a *schema.ResourceData
	framework              // requests and responses
	typed                  // the wrapper of azurerm and azuread: a struct around a *schema.ResourceData
	described              // awscc: one engine for all types, and a list of what it cannot read
)

// resource is a type as its source declares it. An operation that it lacks is nil.
type resource struct {
	name  string
	style style

	schema                                 flow.Value // a map of attributes
	blocks                                 flow.Value // the framework's map of blocks
	create, read, update, delete, importer flow.Value
	// unsure is set if an operation that seems to be lacking may be in code that is not at hand.
	unsure bool
	// wrapped is set if its Update is that of a struct around it.
	wrapped bool
	// passthrough is set if the importer takes the id as it is.
	passthrough bool
	planners    []flow.Value // what is asked while planning
	validators  flow.Value   // the framework's ConfigValidators

	writeOnly, identity []string // of a described resource

	facts *catalog.Facts
	// steady has the computed attributes whose planned value is the state's, if nothing changes them.
	steady map[string]bool
	// stateFuncs has the functions that turn a top-level attribute into what the state holds of it.
	stateFuncs map[string]flow.Value
	// fromID has the attributes that the importer takes from the id.
	fromID map[string]bool
	// readers has the functions that are Read, under whatever wrappers.
	readers map[flow.Code]bool
	// readCalls has the names of the calls that Read makes.
	readCalls map[string]bool
	// refreshed is the run of Read that looked for writes, once an Update has called it.
	refreshed *run
}

// firstOf returns the first of a struct's fields that holds something.
func firstOf(s *flow.Struct, names ...string) flow.Value {
	var unsure flow.Value
	for _, name := range names {
		switch v := s.Get(name).(type) {
		case nil, flow.Nil:
		case *flow.Unknown: // a wrapper looked at it
			if v.Taint != 0 {
				unsure = v
			}
		default:
			return v
		}
	}
	return unsure
}

func operationOf(s *flow.Struct, name string) flow.Value {
	return firstOf(s, name+"Context", name+"WithoutTimeout", name)
}

func structOf(v flow.Value) *flow.Struct {
	for _, option := range flow.Options(v) {
		if s, ok := flow.Deref(option).(*flow.Struct); ok && s.Type != nil {
			return s
		}
	}
	return nil
}

// asSDK returns v if it is a schema.Resource that is no data source or nested block.
func asSDK(v flow.Value) *flow.Struct {
	s := structOf(v)
	if s == nil || !s.Type.External() || s.Type.Name != "Resource" || operationOf(s, "Create") == nil {
		return nil
	}
	return s
}

func (d *discovery) sdkResource(name string, s *flow.Struct) *resource {
	r := &resource{
		name: name, style: sdk, schema: firstOf(s, "Schema"),
		create: operationOf(s, "Create"), read: operationOf(s, "Read"),
		update: operationOf(s, "Update"), delete: operationOf(s, "Delete"),
	}
	if build := firstOf(s, "SchemaFunc"); build != nil {
		r.schema = d.m.Apply(build)
	}
	if r.importer = firstOf(s, "Importer"); structOf(r.importer) != nil {
		r.importer = firstOf(structOf(r.importer), "StateContext", "State")
	}
	if plan := firstOf(s, "CustomizeDiff"); plan != nil {
		r.planners = []flow.Value{plan}
	}
	return r
}

// methodOf returns a method of the module, or nil.
func (d *discovery) methodOf(v flow.Value, name string) flow.Value {
	switch method := d.m.Member(v, name).(type) {
	case *flow.Func, *flow.Choice:
		return method
	default:
		return nil
	}
}

// open marks what a constructor left unset, and the constants that are configured, as that which the provider sets later.
func (d *discovery) open(s *flow.Struct, configured map[string]bool, depth int) {
	if s == nil || !s.Type.IsStruct() || depth > 3 {
		return
	}
	s.Rest |= flow.Config
	for _, field := range s.Type.Fields() {
		if field.Embedded {
			d.open(structOf(s.Get(field.Name)), configured, depth+1)
		} else if v := s.Get(field.Name); configured[field.Name] && (flow.IsConstant(v) || len(flow.Funcs(v)) > 0) {
			d.m.Field(s, field.Name).Value = d.m.Join(v, &flow.Unknown{Taint: flow.Config, Type: field.Type()}, flow.Config)
		}
	}
}

// respond calls a method of the framework, and returns a field of its response.
func (d *discovery) respond(method flow.Value, field string) flow.Value {
	request := d.m.NewStruct(frameworkType, map[string]flow.Value{"ProviderTypeName": flow.Str(d.prefix)})
	response := d.m.NewStruct(frameworkType, map[string]flow.Value{"Schema": d.m.NewStruct(frameworkType, nil)})
	if method != nil {
		d.m.Apply(method, flow.Some(0), request, flow.Pointer{To: d.m.NewCell(response, nil)})
	}
	return response.Get(field)
}

func (d *discovery) frameworkResource(s *flow.Struct) *resource {
	v := flow.Pointer{To: d.m.NewCell(s, nil)}
	configured := map[string]bool{}
	d.open(s, configured, 0)
	for _, configure := range flow.Funcs(d.methodOf(v, "Configure")) {
		configure.Assigned(configured)
	}
	d.open(s, configured, 0)
	name, _ := d.respond(d.methodOf(v, "Metadata"), "TypeName").(flow.Str)
	r := &resource{name: d.prefixed(string(name)), style: framework, unsure: s.Type.EmbedsExternal(), wrapped: d.wrapper != nil}
	if name == "" || d.done[r.name] && !r.wrapped {
		return nil
	}
	if schema := structOf(d.respond(d.methodOf(v, "Schema"), "Schema")); schema != nil {
		r.schema, r.blocks = schema.Get("Attributes"), schema.Get("Blocks")
	}
	r.create, r.read, r.update = d.methodOf(v, "Create"), d.methodOf(v, "Read"), d.methodOf(v, "Update")
	if r.wrapped {
		r.update = d.wrapper
	}
	r.delete, r.importer = d.methodOf(v, "Delete"), d.methodOf(v, "ImportState")
	if list := d.methodOf(v, "ConfigValidators"); list != nil {
		r.validators = d.m.Apply(list, flow.Some(0))
	}
	if plan := d.methodOf(v, "ModifyPlan"); plan != nil {
		r.planners = []flow.Value{plan}
	}
	return r
}

func (d *discovery) typedResource(t *flow.Type) *resource {
	v := d.m.NewStruct(t, nil)
	answer := func(name string) flow.Value {
		if method := d.methodOf(v, name); method != nil {
			return d.m.Apply(method)
		}
		return nil
	}
	operation := func(name string) flow.Value {
		result := answer(name)
		if s := structOf(result); s != nil {
			return s.Get("Func")
		}
		return result
	}
	name, _ := answer("ResourceType").(flow.Str)
	r := &resource{
		name: string(name), style: typed, schema: answer("Arguments"), blocks: answer("Attributes"),
		create: operation("Create"), read: operation("Read"), update: operation("Update"), delete: operation("Delete"),
		importer: answer("CustomImporter"), passthrough: true,
	}
	if plan := operation("CustomizeDiff"); plan != nil {
		r.planners = []flow.Value{plan}
	}
	return r
}
