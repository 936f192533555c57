package learn

import (
	"go/ast"
	"strings"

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
	// optional is an attribute that the program may leave out.
	optional string
	// leavesOut has the program set none of the attributes that the provider then computes.
	leavesOut bool
	// reads counts the functions around this place that are named as reads. What they call is taken to read too,
	// unless it says otherwise.
	reads int

	// filled has the attributes and members that it fills from the service. It is nil unless they are asked for.
	filled map[string]bool
	// reduced has those of its attributes in which it stores less than the service gave.
	reduced map[string]bool
	// filtered has those of them that may be empty although the live list is not.
	filtered map[string]bool

	lost     string
	sets     map[string]source
	used     map[string]bool
	recent   map[string]bool // used by the operation that was started last
	compared map[string]bool // it asked whether they changed
	// carried has what was used before the last call that may write, or that plans another attribute.
	carried map[string]bool
	write   string // names the first call that writes
	acts    string // names the first that does more than store values
	doubt   string // names the first that may write
	hidden  string // names the first that writes inside a read
	rereads bool   // it calls the resource's Read
	fresh   string // what it has taken that no state holds: random bytes, or a file that an attribute names
	hashes  bool   // it makes a digest
	asksRaw bool   // it takes an optional, computed attribute from the program's own configuration
	refuses bool   // it ends in an error whatever happens
	clears  bool   // a write may carry the zero of an attribute that is unset
	calls   int    // to the service, of any kind
	// refusals counts the places where it may end in an error of its own making.
	refusals int
	// singlesOut is set if it asks after the changed attribute by name, and not as one of all.
	singlesOut bool
	// writes names each call whose name says that it may write.
	writes []string
	// orders has the requests that carry none of the resource's values, and valued the places of those that do.
	orders []order
	valued map[*ast.CallExpr]bool
	// callsBefore has, for each attribute in used, how many of them came before the first look at it.
	callsBefore map[string]int
	ids         idClues
}

// The handles: the SDK's data; the framework's states; the raw value of any of them, and of the SDK's configuration; and the identity.
var (
	data     = flow.Handle{Name: "data"}
	state    = flow.Handle{Name: "state"}
	plan     = flow.Handle{Name: "plan"}
	newState = flow.Handle{Name: "new state"}
	raw      = flow.Handle{Name: "Raw"}
	written  = flow.Handle{Name: "raw configuration"}
	identity = flow.Handle{Name: "identity"}

	frameworkType = &flow.Type{Path: "github.com/hashicorp/terraform-plugin-framework/resource", Name: "Message"}
)

// follow runs operations as x describes.
func (x run) follow(operations ...flow.Value) *run {
	x.sets, x.used, x.compared, x.carried = map[string]source{}, map[string]bool{}, map[string]bool{}, map[string]bool{}
	x.recent, x.callsBefore, x.valued = map[string]bool{}, map[string]int{}, map[*ast.CallExpr]bool{}
	x.m.Start(&x, runSteps)
	x.m.Wary, x.m.Optional = x.phase == updating, x.optional
	x.m.Try(func() {
		for _, operation := range operations {
			if operation != nil {
				x.start(operation)
			}
		}
	})
	x.lost, x.refusals = x.m.Lost, len(x.m.Refusals)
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
func (x *run) Use(attribute string) {
	if !x.used[attribute] {
		x.callsBefore[attribute] = x.calls
	}
	x.used[attribute], x.recent[attribute] = true, true
}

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
		x.singlesOut = x.singlesOut || attribute == x.changed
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
		case raw, written:
			return x.onRaw(flow.Deref(recv), c), true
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
