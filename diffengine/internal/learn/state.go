package learn

import (
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

// source says from where an operation takes what it stores in an attribute.
type source uint8

const (
	fromService source = 1 << iota
	fromID
	echoed   // from its own earlier value
	constant // from the code
	blank    // from the code, and zero or null
	settings // from the provider's configuration
	unclear
)

func (s source) taint() (t flow.Taint) {
	for from, origin := range map[source]flow.Taint{fromService: flow.Live, fromID: flow.ID, settings: flow.Config, unclear: flow.Opaque} {
		if s&from != 0 {
			t |= origin
		}
	}
	return t
}

// set notes a store under a key of the SDK's data.
func (x *run) set(key, v flow.Value) {
	keys, _ := keysOf(key)
	for _, top := range keys {
		x.store(top, v)
	}
}

func (x *run) store(key string, v flow.Value) {
	around, before := x.m.Guard()
	if x.filled != nil {
		x.notePlace(key, v, 0)
		x.reduced[key] = x.reduced[key] || isReduced(v) || x.isMapped(key, v, around)
	}
	from := x.sourceOf(key, v)
	switch {
	case from&^(constant|blank) != 0 || x.r.style == framework && from == blank:
	case around&(flow.Live|flow.ID) != 0 && from&constant != 0 && !x.isDefault(key, v):
		from = fromService
	case (around|before)&(flow.Live|flow.ID|flow.Opaque) != 0 && from&constant != 0 && !x.isDefault(key, v):
		from = unclear
	}
	x.sets[key] |= from
}

func (x *run) isDefault(key string, v flow.Value) bool {
	a := x.r.facts.Attributes[key]
	return !a.Default.Unset() && defaultValue(unwrapped(v), a.Shape).Equal(a.Default)
}

// unwrapped returns the constant in one of the framework's values.
func unwrapped(v flow.Value) flow.Value {
	if made := madeBy(v); strings.HasSuffix(made.Name, "Value") && len(made.Args) == 1 && flow.IsConstant(made.Args[0]) {
		return made.Args[0]
	}
	return v
}

func (x *run) sourceOf(key string, v flow.Value) (from source) {
	if choice, ok := v.(*flow.Choice); ok {
		for _, option := range choice.Values {
			if one := x.sourceOf(key, option); one == constant && x.isDefault(key, option) && len(choice.Values) > 1 && x.mayEcho(key, choice) {
				from |= echoed
			} else {
				from |= one
			}
		}
		switch {
		case from&constant == 0:
		case choice.Taint&(flow.Live|flow.ID) != 0:
			from |= fromService
		case choice.Taint&flow.Opaque != 0:
			from |= unclear
		}
		return from
	}
	u, _ := flow.Deref(v).(*flow.Unknown)
	switch t := x.m.Scan(v); {
	case t&flow.Live != 0:
		return fromService
	case t&flow.ID != 0:
		return fromID
	case t&flow.Opaque != 0:
		return unclear
	case t&flow.Config != 0:
		return settings
	case t&flow.Prior == 0 && isBlank(v):
		return blank
	case t&flow.Prior == 0 && u != nil && u.From == nil:
		return unclear
	case t&flow.Prior == 0:
		return constant
	case u != nil && u.Attribute == key, (u == nil || u.Attribute == "") && x.used[key]:
		return echoed
	default:
		return unclear
	}
}

// mayEcho reports whether one of a choice's values is the attribute's own earlier value.
func (x *run) mayEcho(key string, choice *flow.Choice) bool {
	for _, option := range choice.Values {
		if u, ok := option.(*flow.Unknown); ok && u.Attribute == key {
			return true
		}
	}
	return false
}

func isBlank(v flow.Value) bool {
	switch v := unwrapped(v).(type) {
	case flow.Nil:
		return true
	case flow.Str:
		return v == ""
	case flow.Bool:
		return !bool(v)
	case flow.Num:
		return v == 0
	case *flow.List:
		return len(v.Items) == 0
	case *flow.Map:
		return len(v.Keys) == 0
	case *flow.Struct:
		return len(v.Values()) == 0
	default:
		return strings.Contains(madeBy(v).Name, "Null")
	}
}

// onState answers a method of the framework's state, plan or configuration.
func (x *run) onState(which flow.Value, c *flow.Call) flow.Value {
	side := state
	if which == plan {
		side = plan
	}
	switch c.Name {
	case "Get":
		x.decode(c.Arg(1), side)
	case "GetAttribute":
		if target, ok := c.Arg(2).(flow.Pointer); ok {
			x.m.Store(target.To, x.atPath(c.Arg(1), side))
		} else {
			x.m.Use(x.atPath(c.Arg(1), side))
		}
	case "Set":
		x.encode(c.Arg(1))
	case "SetAttribute":
		if x.phase == planning {
			x.feed(topOfPath(c.Arg(1)))
		}
		x.store(topOfPath(c.Arg(1)), c.Arg(2))
	case "RemoveResource":
		x.m.Abandon()
	default:
		x.Use(anything)
		return flow.Some(flow.Prior)
	}
	return flow.Some(0)
}

func topOfPath(path flow.Value) string {
	step := madeBy(path)
	for step.Recv != nil {
		step = madeBy(step.Recv)
	}
	keys, _ := keysOf(step.Arg(0))
	return keys[0]
}

func (x *run) atPath(path flow.Value, side flow.Handle) flow.Value {
	top := topOfPath(path)
	v := x.value(top, side)
	if madeBy(path).Recv != nil || top == anything {
		v.Side, v.Form = "", ""
	}
	v.Taint |= x.sets[top].taint()
	return v
}

// decode fills the model that target points at with the attributes' values.
func (x *run) decode(target flow.Value, side flow.Handle) {
	pointer, ok := target.(flow.Pointer)
	for ok {
		inner, deeper := pointer.To.Value.(flow.Pointer)
		if !deeper {
			break
		}
		pointer = inner
	}
	var t *flow.Type
	if ok {
		t = pointer.To.Type.Base()
		if s := structOf(pointer.To.Value); s != nil {
			t = s.Type
		}
	}
	if !t.IsModel() {
		x.Use(anything)
		x.m.Spoil(target, flow.Opaque)
		return
	}
	var filled flow.Value = x.model(t, side)
	if pointer.To.Value == (flow.Nil{}) {
		filled = flow.Pointer{To: x.m.NewCell(filled, nil)}
	}
	x.m.Store(pointer.To, filled)
}

func (x *run) model(t *flow.Type, side flow.Handle) *flow.Struct {
	s := x.m.NewStruct(t, nil)
	for _, field := range t.Fields() {
		switch key := field.Attribute(); {
		case key != "" && key == x.unset && x.phase == updating && field.Type().Basic() != "":
			x.m.Field(s, field.Name).Value = x.zeroOf(key)
		case key != "" && key == x.unset && (field.Type().Basic() != "" || !field.Type().External()):
			x.m.Field(s, field.Name)
		case key != "":
			v := x.value(key, side)
			v.Type, v.Taint = field.Type(), v.Taint|x.sets[key].taint()
			x.m.Field(s, field.Name).Value = v
		case field.Embedded && field.Type().IsModel():
			x.m.Field(s, field.Name).Value = x.model(field.Type(), side)
		}
	}
	return s
}

// encode stores a model's fields in their attributes.
func (x *run) encode(v flow.Value) {
	for _, option := range flow.Options(flow.Deref(v)) {
		s, ok := flow.Deref(option).(*flow.Struct)
		switch {
		case flow.Deref(option) == flow.Nil{}:
			continue
		case !ok || !s.Type.IsModel():
			x.sets[anything] |= unclear
			continue
		}
		for _, field := range s.Type.Fields() {
			if key := field.Attribute(); key != "" {
				x.store(key, x.m.Field(s, field.Name).Value)
				if key == "id" {
					x.ids.set(x.m.Field(s, field.Name).Value)
				}
			} else if field.Embedded {
				x.encode(x.m.Field(s, field.Name).Value)
			}
		}
	}
}

// unmarshal stores an answer of the service in the fields that have a name in JSON. Generated
// providers tag those that no answer holds.
func (x *run) unmarshal(v flow.Value, depth int) {
	for _, option := range flow.Options(flow.Deref(v)) {
		s, ok := flow.Deref(option).(*flow.Struct)
		if !ok || !s.Type.IsStruct() || depth > 3 {
			x.m.Spoil(option, flow.Live)
			continue
		}
		for _, field := range s.Type.Fields() {
			cell := x.m.Field(s, field.Name)
			tag, tagged := field.Tag.Lookup("json")
			switch name, _, _ := strings.Cut(tag, ","); {
			case name == "-" || strings.Contains(tag, ",no_refresh") || field.Tag.Get("path") != "" && !tagged || field.Tag.Get("query") != "" && !tagged:
			case field.Attribute() == "" && structOf(cell.Value) != nil:
				x.unmarshal(cell.Value, depth+1)
			case tagged:
				x.m.Store(cell, flow.Some(flow.Live))
			default:
				x.m.Store(cell, flow.Some(flow.Opaque))
			}
		}
	}
}
