package learn

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
	"example.com/settle/model"
)

// readSchema gives r the facts that its schema states.
func (r *resource) readSchema() {
	r.facts, r.steady, r.stateFuncs = &catalog.Facts{Type: r.name}, map[string]bool{}, map[string]flow.Value{}
	r.facts.Attributes = catalog.Flatten(r.nodes("", r.schema, r.blocks))
	for _, validator := range flow.Items(r.validators) {
		r.relateByValidator("", madeBy(validator))
	}
	r.facts.DropBrokenRelations()
}

// nodes describes the entries of maps of attributes or blocks.
func (r *resource) nodes(parent string, maps ...flow.Value) (nodes []catalog.Node) {
	seen := map[flow.Value]bool{}
	for _, v := range maps {
		for _, option := range flow.Options(v) {
			entries, ok := option.(*flow.Map)
			if !ok {
				continue
			}
			for _, key := range entries.Keys {
				if name, ok := key.(flow.Str); ok && !seen[key] && name != "" {
					seen[key] = true
					nodes = append(nodes, r.node(parent, string(name), structOf(entries.Entries[key].Value)))
				}
			}
		}
	}
	return nodes
}

// node describes one attribute. s is nil if code that is not at hand makes it.
func (r *resource) node(parent, name string, s *flow.Struct) catalog.Node {
	n := catalog.Node{Name: name}
	if s == nil {
		return n
	}
	is := func(field string) bool { return s.Get(field) == flow.Bool(true) }
	n.Required, n.Sensitive, n.WriteOnly, n.ForceNew = is("Required"), is("Sensitive"), is("WriteOnly"), is("ForceNew")
	n.OptionalComputed = is("Computed") && is("Optional")
	n.ReadOnly = is("Computed") && (s.Get("Optional") == nil || s.Get("Optional") == flow.Bool(false))
	if message := firstOf(s, "Deprecated", "DeprecationMessage"); message != nil && message != flow.Str("") {
		n.Deprecated = catalog.NoMessage
	}
	if key := catalog.Join(parent, name); s.Type.Name == "Schema" {
		r.sdkNode(&n, key, s)
	} else {
		r.frameworkNode(&n, key, s)
	}
	return n
}

// setShape takes the shape from the name of one of the SDK's types, or the framework's attributes.
func setShape(n *catalog.Node, name string) {
	for word, shape := range map[string]catalog.Shape{
		"Bool": catalog.ShapeBool, "String": catalog.ShapeString, "List": catalog.ShapeList, "Set": catalog.ShapeSet,
		"Map": catalog.ShapeMap, "Single": catalog.ShapeObject, "Object": catalog.ShapeObject,
		"Int": catalog.ShapeNumber, "Float": catalog.ShapeNumber, "Number": catalog.ShapeNumber,
	} {
		if strings.HasPrefix(name, word) {
			n.Shape = shape
		}
	}
	n.Single = n.Shape == catalog.ShapeObject
	setNumber(n, name)
}

func setNumber(n *catalog.Node, name string) {
	n.Integer, n.Fraction = n.Integer || strings.HasPrefix(name, "Int"), n.Fraction || strings.HasPrefix(name, "Float")
}

func symbolName(v flow.Value) string {
	symbol, _ := v.(flow.Symbol)
	return strings.TrimPrefix(symbol.Name, "Type")
}

func (r *resource) sdkNode(n *catalog.Node, key string, s *flow.Struct) {
	setShape(n, symbolName(s.Get("Type")))
	n.Default = defaultValue(s.Get("Default"), n.Shape)
	n.Single = s.Get("MaxItems") == flow.Num(1)
	if elem := structOf(s.Get("Elem")); elem != nil && elem.Type.Name == "Resource" && n.Shape != catalog.ShapeMap {
		n.Block = !n.ReadOnly
		n.Children = func() []catalog.Node { return r.nodes(key, elem.Get("Schema")) }
	} else if elem != nil {
		setNumber(n, symbolName(elem.Get("Type")))
	}
	if suppress := firstOf(s, "DiffSuppressFunc"); suppress != nil && !strings.Contains(key, ".") {
		r.planners = append(r.planners, suppress)
	}
	if convert := firstOf(s, "StateFunc"); convert != nil && !strings.Contains(key, ".") {
		r.stateFuncs[key] = convert
	}
	for _, relation := range [...]string{"ConflictsWith", "ExactlyOneOf", "AtLeastOneOf", "RequiredWith"} {
		others := texts(s.Get(relation))
		for i, other := range others {
			others[i] = indexes.ReplaceAllString(other, "")
		}
		if len(others) == len(flow.Items(s.Get(relation))) {
			r.relate(relation, key, others)
		}
	}
}

var indexes = regexp.MustCompile(`\.\d+\b`)

// madeBy returns the call into a library that gave a value. It is empty for any other value.
func madeBy(v flow.Value) *flow.Call {
	if u, ok := v.(*flow.Unknown); ok && u.From != nil {
		return u.From
	}
	return &flow.Call{}
}

func (r *resource) frameworkNode(n *catalog.Node, key string, s *flow.Struct) {
	setShape(n, s.Type.Name)
	setNumber(n, symbolName(s.Get("ElementType")))
	n.Block = strings.HasSuffix(s.Type.Name, "Block")
	if static := madeBy(s.Get("Default")); strings.HasPrefix(static.Name, "Static") {
		n.Default = defaultValue(static.Arg(0), n.Shape)
	}
	r.steady[key] = s.Get("Default") != nil
	for _, modifier := range flow.Items(s.Get("PlanModifiers")) {
		name := madeBy(modifier).Name
		n.ForceNew = n.ForceNew || strings.HasPrefix(name, "RequiresReplace")
		r.steady[key] = r.steady[key] || name == "UseStateForUnknown"
	}
	for _, validator := range flow.Items(s.Get("Validators")) {
		call := madeBy(validator)
		n.Single = n.Single || call.Name == "SizeAtMost" && call.Arg(0) == flow.Num(1) && n.Shape != catalog.ShapeMap
		n.Required = n.Required || call.Name == "IsRequired"
		r.relateByValidator(key, call)
	}
	if nested := structOf(s.Get("NestedObject")); nested != nil {
		s = nested
	}
	if s.Get("Attributes") != nil || s.Get("Blocks") != nil {
		n.Children = func() []catalog.Node { return r.nodes(key, s.Get("Attributes"), s.Get("Blocks")) }
	}
}

// defaultValue converts a constant. The SDK takes a default in any type that it can convert.
func defaultValue(v flow.Value, shape catalog.Shape) model.Value {
	var text string
	switch v := v.(type) {
	case flow.Str:
		text = string(v)
	case flow.Bool:
		text = strconv.FormatBool(bool(v))
	case flow.Num:
		text = strconv.FormatFloat(float64(v), 'f', -1, 64)
	default:
		return model.Value{}
	}
	if shape == catalog.ShapeString {
		return model.StringValue(text)
	}
	value, err := model.ParseValue(text)
	fits := shape == catalog.ShapeBool && value.Kind() == model.Bool || shape == catalog.ShapeNumber && value.Kind() == model.Number
	if err != nil || !fits {
		return model.Value{}
	}
	return value
}

// relateByValidator reads one of the framework's standard validators, of an attribute or of the resource.
func (r *resource) relateByValidator(key string, validator *flow.Call) {
	var others []string
	for _, arg := range validator.Args {
		paths := flow.Items(arg)
		if paths == nil {
			paths = []flow.Value{arg}
		}
		for _, path := range paths {
			other, ok := pathKey(key, path)
			if !ok {
				return
			}
			others = append(others, other)
		}
	}
	switch validator.Name {
	case "Conflicting", "RequiredTogether":
		relation := map[string]string{"Conflicting": "ConflictsWith", "RequiredTogether": "RequiredWith"}[validator.Name]
		for _, member := range others {
			r.relate(relation, member, others)
		}
	case "AlsoRequires":
		r.relate("RequiredWith", key, others)
	default:
		r.relate(validator.Name, key, others)
	}
}

// pathKey returns the attribute that one of the framework's paths names, from the attribute at.
func pathKey(at string, path flow.Value) (string, bool) {
	step := madeBy(path)
	name, named := step.Arg(0).(flow.Str)
	switch step.Name {
	case "Root", "MatchRoot", "GetAttrPath":
		return string(name), named
	case "MatchRelative":
		return at, true
	case "":
		return "", false
	}
	key, ok := pathKey(at, step.Recv)
	switch step.Name {
	case "AtName", "GetAttr":
		return catalog.Join(key, string(name)), ok && named
	case "AtParent":
		return key[:max(0, strings.LastIndex(key, "."))], ok && (madeBy(step.Recv).Name == "MatchRelative" || !strings.Contains(key, "."))
	default:
		return key, ok
	}
}

func (r *resource) relate(relation, key string, others []string) {
	if len(others) == 0 {
		return
	}
	group := slices.DeleteFunc(append(slices.Clone(others), key), func(member string) bool { return member == "" })
	slices.Sort(group)
	f := r.facts
	switch group = slices.Compact(group); {
	case len(group) < 2:
	case relation == "ExactlyOneOf":
		f.ExactlyOneOf = append(f.ExactlyOneOf, group)
	case relation == "AtLeastOneOf":
		f.AtLeastOneOf = append(f.AtLeastOneOf, group)
	default:
		for _, other := range group {
			if other != key && relation == "ConflictsWith" {
				f.Conflicts = append(f.Conflicts, [2]string{min(key, other), max(key, other)})
			} else if other != key && relation == "RequiredWith" {
				f.Require(key, other)
			}
		}
	}
}
