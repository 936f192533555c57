package learn

import (
	"slices"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// zeroOf returns what the SDK gives for an attribute that is unset.
func (x *run) zeroOf(key string) flow.Value {
	switch x.r.facts.Attributes[key].Shape {
	case catalog.ShapeBool:
		return flow.Bool(false)
	case catalog.ShapeString:
		return x.blank(flow.Str(""))
	case catalog.ShapeNumber:
		return x.blank(flow.Num(0))
	case catalog.ShapeList:
		return x.m.NewList()
	case catalog.ShapeMap:
		return x.m.NewMap(nil)
	default:
		return x.value(key, state)
	}
}

// blank returns the zero of an unset attribute. In Update it is traced, as a write may carry it.
func (x *run) blank(zero flow.Value) flow.Value {
	if x.phase == updating {
		return flow.Unset(zero)
	}
	return zero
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
	case "GetRawConfig":
		return written
	case "GetRawPlan", "GetRawState":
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
func (x *run) onRaw(whole flow.Value, c *flow.Call) flow.Value {
	switch c.Name {
	case "GetAttr":
		keys, _ := keysOf(c.Arg(0))
		x.Use(keys[0])
		computed := whole == written && x.r.facts.Attributes[keys[0]].OptionalComputed
		x.asksRaw = x.asksRaw || computed
		return &flow.Unknown{Taint: flow.Prior, Attribute: keys[0], Null: keys[0] == x.unset || computed && x.leavesOut}
	case "AsValueMap":
		return whole
	case "IsNull", "IsKnown", "Type":
	default:
		x.Use(anything)
	}
	return flow.Some(flow.Prior)
}
