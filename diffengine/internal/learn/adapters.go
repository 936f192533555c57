package learn

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/learn/flow"
)

var (
	namedGroup = regexp.MustCompile(`\(\?P<(\w+)>`)
	template   = regexp.MustCompile(`\{\{%?(\w+)\}\}`)
)

// adapted answers the calls with which the framework and the generated families reach attributes by
// reflection or by pattern. It returns nil for any other call.
func (x *run) adapted(c *flow.Call) flow.Value {
	last := c.Arg(len(c.Args) - 1)
	switch {
	case c.Func == nil && strings.HasPrefix(c.Name, "ImportStatePassthrough"):
		if x.r.style == framework {
			x.ids.into = topOfPath(c.Arg(1))
			x.sets[x.ids.into] |= fromID
		}
		x.ids.passthrough = true
	case (c.Name == "Decode" || c.Name == "DecodeDiff") && isWrapper(c.Recv):
		x.decode(last, plan)
	case c.Name == "Encode" && isWrapper(c.Recv):
		x.encode(last)
	case c.Name == "ImportAsExistsError" || c.Name == "ResourceRequiresImport":
		x.ids.refusesExisting = true
		x.m.Abandon()
	case c.Func == nil && c.Name == "FlattenAndSet" && c.Arg(0) == data:
		x.store("tags", last)
	case strings.HasPrefix(c.Name, "SetResourceIdentityData"):
	case strings.HasPrefix(c.Name, "Unmarshal") && len(c.Args) == 2 && x.m.Scan(c.Args[0])&flow.Live != 0 && x.m.Scan(last)&flow.HasModel != 0:
		x.unmarshal(last, 0)
	case strings.HasPrefix(c.Name, "MarshalJSON") && x.m.Scan(c.Recv)&flow.HasModel != 0:
		return flow.Some(x.m.Use(c.Operands()...))
	case x.phase == importing && x.parsesID(c):
	case c.Func != nil && c.Arg(0) == data && strings.HasPrefix(c.Name, "ReplaceVars"):
		return x.expand(last)
	default:
		x.ids.note(c)
		return nil
	}
	return flow.Some(0)
}

// isWrapper reports whether v is the struct in which typed resources get their data.
func isWrapper(v flow.Value) bool {
	s := structOf(v)
	return s != nil && s.Get("ResourceData") == data
}

// expand fills in a template of google's, in which {{name}} is an attribute.
func (x *run) expand(v flow.Value) flow.Value {
	if _, uncertain := v.(*flow.Choice); uncertain || flow.Text(v) == flow.Hole {
		x.Use(anything)
	}
	form := template.ReplaceAllStringFunc(flow.Text(v), func(name string) string {
		name = strings.Trim(name, "{%}")
		x.Use(name)
		return "{" + name + "}"
	})
	return flow.Tuple{&flow.Unknown{Taint: flow.Prior | flow.ID, Form: form}, flow.Nil{}}
}

// parsesID follows a call that takes the id apart by patterns, and reports whether c is one.
func (x *run) parsesID(c *flow.Call) bool {
	if !strings.EqualFold(c.Name, "ParseImportID") {
		return false
	}
	if !slices.Contains(c.Args, flow.Value(data)) { // it stores the parts through pointers
		x.fill(c, flow.ID)
		return len(c.Args) > 2
	}
	patterns := texts(c.Arg(0))
	for _, pattern := range patterns {
		for _, group := range namedGroup.FindAllStringSubmatch(pattern, -1) {
			x.sets[group[1]] |= fromID
		}
	}
	x.ids.patterns = append(x.ids.patterns, patterns...)
	return len(patterns) > 0 && len(patterns) == len(flow.Items(c.Arg(0)))
}
