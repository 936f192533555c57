package learn

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// phase is the part of a resource's life that a run follows.
type phase uint8

const (
	importing phase = iota
	reading
	planning
	creating
	updating
	deleting
)

// What stands for an attribute in run.changed and run.used.
const (
	anything = "*"
	nothing  = ""
)

// runSteps is many times what the longest operation takes that can be followed to its end.
const runSteps = 400_000

// run follows one operation of a resource, and notes what it does with the attributes and the service.
type run struct {
	m     *flow.Machine
	r     *resource
	phase phase
	// unset is an attribute that the state lacks, as it does after an import.
	unset string
	// changed is the attribute whose planned value differs from the state's.
	changed string

	lost     string
	sets     map[string]source
	used     map[string]bool
	recent   map[string]bool // used by the operation that was started last
	compared map[string]bool // it asked whether they changed
	// carried has what was used before the last call that may write, or that plans another attribute.
	carried map[string]bool
	write   string // names the first call that writes
	doubt   bool   // some call may write
	refuses bool   // it ends in an error whatever happens
	called  bool   // it called the service
	ids     idClues
}

// The handles: the SDK's data; the framework's states; and the raw value of any of them; and the identity.
var (
	data     = flow.Handle{Name: "data"}
	state    = flow.Handle{Name: "state"}
	plan     = flow.Handle{Name: "plan"}
	newState = flow.Handle{Name: "new state"}
	raw      = flow.Handle{Name: "Raw"}
	identity = flow.Handle{Name: "identity"}

	frameworkType = &flow.Type{Path: "github.com/hashicorp/terraform-plugin-framework/resource", Name: "Message"}
)

// follow runs operations as x describes.
func (x run) follow(operations ...flow.Value) *run {
	x.sets, x.used, x.compared, x.carried = map[string]source{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	x.recent = map[string]bool{}
	x.m.Start(&x, runSteps)
	x.m.Try(func() {
		for _, operation := range operations {
			if operation != nil {
				x.start(operation)
			}
		}
	})
	x.lost = x.m.Lost
	return &x
}

// feed notes that planning computes an attribute, perhaps from any other that this planner looked at.
func (x *run) feed(computed string) {
	for attribute := range x.recent {
		x.carried[attribute] = x.carried[attribute] || attribute != computed
	}
}

func (x *run) start(operation flow.Value) {
	x.recent = map[string]bool{}
	for _, option := range flow.Options(operation) {
		if u, ok := option.(*flow.Unknown); ok && u.Taint == 0 && u.From == nil {
			continue // a field that was not set
		}
		switch option := option.(type) {
		case flow.Nil:
		case *flow.Func:
			result := x.m.Apply(option, x.arguments(option)...)
			x.refuses = x.m.Abandoned() || madeBy(result).Name == "Errorf"
		case flow.Symbol:
			x.ids.passthrough = strings.HasPrefix(option.Name, "ImportStatePassthrough")
			if !x.ids.passthrough && !strings.HasPrefix(option.Name, "Noop") && option.Name != "RemoveFromState" {
				x.m.Lose("an operation is in another module")
			}
		default:
			made := madeBy(option)
			x.ids.passthrough = strings.HasPrefix(made.Name, "ImportStatePassthrough")
			if x.phase == planning && strings.HasSuffix(made.Path, "customdiff") {
				for _, part := range made.Args {
					x.start(part)
				}
			} else if x.phase != planning && !x.ids.passthrough {
				x.m.Lose("an operation is in another module")
			}
		}
	}
}

// arguments returns what the SDK or the framework would pass to an operation.
func (x *run) arguments(fn *flow.Func) []flow.Value {
	var args []flow.Value
	for _, t := range fn.ParameterTypes() {
		var arg flow.Value
		switch name := t.Base().Named(); {
		case name == "Context":
			arg = flow.Some(0)
		case name == "ResourceData" || name == "ResourceDiff":
			arg = data
		case name == "ResourceMetaData":
			wrapper := x.m.NewStruct(t.Base(), map[string]flow.Value{"ResourceData": data, "ResourceDiff": data})
			wrapper.Rest, arg = flow.Config, wrapper
		case strings.HasSuffix(name, "Request"):
			arg = x.m.NewStruct(frameworkType, map[string]flow.Value{
				"State": state, "Plan": plan, "Config": plan, "ID": x.id(), "Identity": identity, "Private": flow.Some(flow.Opaque),
			})
		case strings.HasSuffix(name, "Response"):
			response := x.m.NewStruct(frameworkType, map[string]flow.Value{"State": newState, "Plan": plan, "Identity": identity})
			arg = flow.Pointer{To: x.m.NewCell(response, nil)}
		case name == "string":
			arg = flow.Some(flow.Prior)
		default:
			arg = flow.Some(flow.Config)
		}
		args = append(args, arg)
	}
	return args
}

const idForm = "\x01"

func (x *run) id() flow.Value { return &flow.Unknown{Taint: flow.ID, Form: idForm} }

// value returns an attribute's value in the state or the plan.
func (x *run) value(key string, side flow.Handle) *flow.Unknown {
	if key == "id" {
		return &flow.Unknown{Taint: flow.ID, Form: idForm}
	}
	v := &flow.Unknown{Taint: flow.Prior, Attribute: key, Side: side.Name, Form: "{" + key + "}", Null: key == x.unset}
	if x.r.fromID[key] {
		v.Taint |= flow.ID
	}
	return v
}

// Use notes that the operation looks at an attribute.
func (x *run) Use(attribute string) { x.used[attribute], x.recent[attribute] = true, true }

// Together does nothing, as the resource is known.
func (*run) Together(...flow.Value) {}

// Same tells whether an attribute is as it was.
func (x *run) Same(attribute string) flow.Value {
	x.compared[attribute] = true
	a := x.r.facts.Attributes[attribute]
	unknownInPlan := x.r.style == framework && (a.OptionalComputed || a.ReadOnly) && !x.r.steady[attribute]
	if x.changed != anything && x.changed != attribute && attribute != anything {
		if unknownInPlan {
			return flow.Some(flow.Prior)
		}
		return flow.Bool(true)
	}
	if !x.m.Surveying || attribute == anything {
		x.Use(attribute)
	}
	if x.changed == attribute && attribute != anything {
		return flow.Bool(false)
	}
	return flow.Some(flow.Prior)
}

// keysOf returns the top-level attributes that a key may be in, and whether it is just one of them.
// A key that is not known is in anything.
func keysOf(key flow.Value) (keys []string, whole bool) {
	whole = true
	for _, option := range flow.Options(key) {
		top, _, nested := strings.Cut(flow.Text(option), ".")
		if strings.ContainsAny(top, flow.Hole+idForm+"{") {
			top = anything
		}
		keys, whole = append(keys, top), whole && !nested && top != anything
	}
	return keys, whole && len(keys) == 1
}

// Call answers what the operation asks of its data, and judges its other calls.
func (x *run) Call(c *flow.Call) (flow.Value, bool) {
	for _, recv := range flow.Options(c.Recv) {
		switch flow.Deref(recv) {
		case data:
			return x.onData(c), true
		case state, plan, newState:
			return x.onState(flow.Deref(recv), c), true
		case raw:
			return x.onRaw(c), true
		}
		if handle, ok := recv.(flow.Handle); ok {
			return x.onOther(handle, c), true
		}
	}
	if result := x.adapted(c); result != nil {
		return result, true
	}
	if c.Func == nil {
		return x.external(c), true
	}
	result := x.passedOver(c)
	return result, result != nil
}

// onOther answers a method of the resource's identity or schema, or one that was taken as a value.
func (x *run) onOther(handle flow.Handle, c *flow.Call) flow.Value {
	if c.Name == "" {
		x.m.Lose("it takes a method of its data as a value")
	}
	if handle != identity {
		return flow.Some(flow.Opaque)
	}
	if strings.HasPrefix(c.Name, "Get") {
		x.fill(c, flow.ID)
	}
	return flow.Some(flow.ID)
}

// zeroOf returns what the SDK gives for an attribute that is unset.
func (x *run) zeroOf(key string) flow.Value {
	switch x.r.facts.Attributes[key].Shape {
	case catalog.ShapeBool:
		return flow.Bool(false)
	case catalog.ShapeString:
		return flow.Str("")
	case catalog.ShapeNumber:
		return flow.Num(0)
	case catalog.ShapeList:
		return x.m.NewList()
	case catalog.ShapeMap:
		return x.m.NewMap(nil)
	default:
		return x.value(key, state)
	}
}

// get returns the value under a key of the SDK's data, and whether it is set.
func (x *run) get(key flow.Value, side flow.Handle) (v, set flow.Value) {
	keys, whole := keysOf(key)
	for _, key := range keys {
		x.Use(key)
	}
	top := keys[0]
	// What the operation stored itself, it gets again.
	stored := x.sets[top].taint()
	switch {
	case top == anything || len(keys) > 1:
		for _, s := range x.sets {
			stored |= s.taint()
		}
		return flow.Some(flow.Prior | stored), flow.Some(flow.Prior)
	case top == x.unset && x.sets[top]&^echoed == 0 && whole:
		return x.zeroOf(top), flow.Bool(false)
	case top == x.unset && x.sets[top]&^echoed == 0:
		return &flow.Unknown{Taint: flow.Prior, Attribute: top, Null: true}, flow.Bool(false)
	}
	u := x.value(top, side)
	if u.Taint, u.Null = u.Taint|stored, false; !whole {
		u.Side, u.Form = "", ""
	}
	return u, flow.Some(u.Taint)
}

// hasChange tells whether any of the keys differs between the state and the plan.
func (x *run) hasChange(keys []flow.Value) flow.Value {
	var differs flow.Value = flow.Bool(false)
	for _, key := range keys {
		tops, whole := keysOf(key)
		for _, top := range tops {
			switch same := x.Same(top); {
			case same == flow.Bool(false) && whole:
				return flow.Bool(true)
			case same != flow.Bool(true):
				differs = flow.Some(flow.Prior)
			}
		}
	}
	return differs
}

// spread returns a call's arguments, with the items of a list among them in its place.
func spread(c *flow.Call) (args []flow.Value, certain bool) {
	certain = true
	for _, arg := range c.Args {
		if list, ok := arg.(*flow.List); ok {
			args, certain = append(args, flow.Items(list)...), certain && !list.Open
		} else {
			args = append(args, arg)
		}
	}
	return args, certain
}

// onData answers a method of the SDK's ResourceData.
func (x *run) onData(c *flow.Call) flow.Value {
	switch c.Name {
	case "Set":
		x.set(c.Arg(0), c.Arg(1))
		return flow.Nil{}
	case "Get":
		v, _ := x.get(c.Arg(0), plan)
		return v
	case "GetOk", "GetOkExists":
		v, set := x.get(c.Arg(0), plan)
		return flow.Tuple{v, set}
	case "GetChange":
		before, _ := x.get(c.Arg(0), state)
		after, _ := x.get(c.Arg(0), plan)
		return flow.Tuple{before, after}
	case "HasChange", "HasChanges":
		keys, certain := spread(c)
		if differs := x.hasChange(keys); certain || differs == flow.Bool(false) {
			return differs
		}
	case "HasChangeExcept", "HasChangesExcept":
		keys, certain := spread(c)
		for _, key := range keys {
			x.compared[flow.Text(key)] = true
		}
		if certain && x.changed != anything && !slices.ContainsFunc(keys, func(key flow.Value) bool { return !flow.IsConstant(key) }) {
			return flow.Bool(!slices.Contains(keys, flow.Value(flow.Str(x.changed))))
		}
	case "Id":
		return x.id()
	case "SetId":
		if c.Arg(0) == flow.Str("") {
			x.m.Abandon()
		} else {
			x.ids.set(c.Arg(0))
		}
	case "IsNewResource":
		return flow.Bool(x.phase == creating)
	case "GetRawConfig", "GetRawPlan", "GetRawState":
		return raw
	case "GetRawConfigAt":
		return x.atPath(c.Arg(0), plan)
	case "Identity":
		return flow.Tuple{identity, flow.Nil{}}
	case "SetNew", "SetNewComputed":
		x.feed(flow.Text(c.Arg(0)))
	case "Timeout", "Partial", "SetPartial", "SetConnInfo", "SetType", "GetProviderMeta":
		return flow.Some(0)
	default:
		x.Use(anything)
	}
	return flow.Some(flow.Prior)
}

// onRaw answers a method of the whole state, plan or configuration as one value.
func (x *run) onRaw(c *flow.Call) flow.Value {
	switch c.Name {
	case "GetAttr":
		keys, _ := keysOf(c.Arg(0))
		x.Use(keys[0])
		return &flow.Unknown{Taint: flow.Prior, Attribute: keys[0], Null: keys[0] == x.unset}
	case "AsValueMap":
		return raw
	case "IsNull", "IsKnown", "Type":
	default:
		x.Use(anything)
	}
	return flow.Some(flow.Prior)
}
