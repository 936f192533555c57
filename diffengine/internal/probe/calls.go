//go:build measure

package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/zclconf/go-cty/cty"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/model"
)

const (
	measuredRegion = "us-east-1"
	measuredARN    = "arn:aws:iam::123456789012:role/" + placeholder
)

// steering matches the names of switches that steer the provider.
var steering = regexp.MustCompile(`^(force|skip|wait|delete|retain|preserve|ignore|bypass|disable|deregister|allow_major)(_|$)|_on_(destroy|delete|deletion|change)$|^apply_immediately$|^final_snapshot`)

// MeasureCalls finds what the aws provider sends when one attribute that it does not read back
// changes. It applies that change to a made-up resource, against a recorder that refuses everything.
func MeasureCalls(ctx context.Context, binary string, types map[string]*catalog.Facts, log io.Writer) (err error) {
	m := &measurer{}
	if m.recorder, err = startRecorder(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.recorder.server.Close()) }()
	if m.client, err = tfplugin.Start(ctx, binary, time.Minute); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.client.Close()) }()
	if err := m.configure(ctx); err != nil {
		return err
	}
	for _, typ := range slices.Sorted(maps.Keys(types)) {
		if err := m.measure(ctx, types[typ], log); err != nil {
			return fmt.Errorf("at %s: %w", typ, err)
		}
	}
	return nil
}

type measurer struct {
	client   *tfplugin.Client
	recorder *recorder
}

func (m *measurer) configure(ctx context.Context) error {
	schema, err := m.client.Settings()
	if err != nil {
		return err
	}
	settings := rootPart(schema.Block).object(
		func(p *part) bool { return p.within("endpoints") },
		func(*part) model.Value { return model.StringValue("http://aws.invalid") })
	offline, err := model.ParseValue(offlineSettings["aws"])
	if err != nil {
		return err
	}
	for _, setting := range offline.Fields() {
		settings = withMember(settings, setting.Name, setting.Value)
	}
	settings = withMember(settings, "region", model.StringValue(measuredRegion))
	return m.client.Configure(ctx, withMember(settings, "http_proxy", model.StringValue("http://"+m.recorder.server.Addr)))
}

// worthMeasuring leaves out a write-only value's version, since what it sends is not in a state.
func worthMeasuring(key string, a catalog.Attribute) bool {
	return !strings.Contains(key, ".") && !a.ReadBack && !a.ReadOnly && !a.ForceNew && !a.WriteOnly && !strings.HasSuffix(key, "_wo_version") &&
		(a.NeverRead != "" || steering.MatchString(key)) && a.Shape >= catalog.ShapeBool && a.Shape <= catalog.ShapeString
}

func (m *measurer) measure(ctx context.Context, f *catalog.Facts, log io.Writer) error {
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(f.Attributes)), func(key string) bool { return !worthMeasuring(key, f.Attributes[key]) })
	if len(keys) == 0 {
		return nil
	}
	schema, err := m.client.Schema(f.Type)
	if err != nil {
		return err
	}
	state, reading := m.readable(ctx, f, madeUpState(rootPart(schema.Block), f))
	if other, ok := allChanged(f, state); ok && m.outcome(m.client.Apply(ctx, f.Type, state, other)) == reading {
		reading = outcome{} // Update begins as Read does, so that says nothing of what would follow
	}
	f.Update, f.Resends = catalog.UpdateUnknown, nil
	for _, key := range keys {
		a := f.Attributes[key]
		values := twoValues(a.Shape)
		var there [2]outcome
		for i := range there {
			m.client.NewTopic()
			there[i] = m.outcome(m.client.Apply(ctx, f.Type, withMember(state, key, values[i]), withMember(state, key, values[1-i])))
		}
		a.Call, a.CallDetail = callOf(key, a, there, reading)
		if f.Attributes[key] = a; a.Call == catalog.CallRestates {
			f.Update = catalog.UpdateWrites
		}
		fmt.Fprintf(log, "%s %s: %s %s\n", f.Type, key, cmp.Or(string(a.Call), "unknown: "+there[0].name+" "+there[0].failure), a.CallDetail)
	}
	return ctx.Err()
}

var refusedValue = regexp.MustCompile(`Path: (\w+)\s(?s:.*Valid Values: \[(\w+))?`)

// readable changes a state until the provider takes it and asks the service about it.
func (m *measurer) readable(ctx context.Context, f *catalog.Facts, state model.Value) (model.Value, outcome) {
	ids := []string{"a:b", "a,b", "a/b", "a|b", "a,b,c", "a:b:c", "a/b/c", measuredARN}
	for tries := 0; ; tries++ {
		m.client.NewTopic()
		reading := m.outcome(m.client.Read(ctx, f.Type, state))
		switch refused := refusedValue.FindStringSubmatch(reading.failure); {
		case reading.name != "" || reading.failure == "" || len(ids) == 0 || tries > 16:
			return state, reading
		case refused != nil:
			state = withMember(state, refused[1], model.StringValue(cmp.Or(refused[2], measuredARN)))
		default:
			state, ids = withMember(state, "id", model.StringValue(ids[0])), ids[1:]
		}
	}
}

// allChanged changes the plain values that are read back.
func allChanged(f *catalog.Facts, state model.Value) (_ model.Value, changed bool) {
	for key, a := range f.Attributes {
		simple := a.Shape >= catalog.ShapeBool && a.Shape <= catalog.ShapeString && key != "region" && key != "id"
		if simple && a.ReadBack && !a.ForceNew && !a.ReadOnly && !strings.Contains(key, ".") {
			values := twoValues(a.Shape)
			if strings.HasSuffix(key, "policy") {
				values[1] = model.StringValue(`{"Id": "other"}`)
			}
			if state.Field(key).Equal(values[1]) {
				values[1] = values[0]
			}
			state, changed = withMember(state, key, values[1]), true
		}
	}
	return state, changed
}

// outcome is the first request of an operation, and how the operation ended.
type outcome struct {
	request
	failure string
}

func (m *measurer) outcome(err error) (o outcome) {
	if first := m.recorder.take(); first != nil {
		o.request = *first
	}
	if err != nil && !strings.Contains(err.Error(), "Resource Identity") { // which a made-up state lacks
		o.failure, _, _ = strings.Cut(err.Error(), "StatusCode")
	}
	return o
}

func (o outcome) writes() bool { return o.name != "" && !o.reads }

// callOf judges the updates from one value to another and back. An update is silent if it sends nothing,
// or goes straight to Read. As the rest of the state is made up, that is believed only of a switch or
// of an attribute that Update does not look at.
func callOf(key string, a catalog.Attribute, there [2]outcome, reading outcome) (catalog.Call, string) {
	aside := a.Uses&catalog.UsesKnown != 0 && a.Uses&catalog.AtUpdate == 0
	quiet := func(o outcome) bool { // tags are listed once Update has ended well
		return o == outcome{} || o.reads && (o == reading || strings.HasPrefix(o.failure, "listing tags"))
	}
	// The same request both ways may also be one that the change sets off, as a hash sets off an upload.
	steers := steering.MatchString(key) || a.Uses&catalog.AtDelete != 0
	switch {
	case there[0].writes() && there[0].request == there[1].request && steers && (aside || strings.HasPrefix(key, "wait_") || a.Uses == 0):
		return catalog.CallRestates, there[0].name
	case there[0].writes():
		return catalog.CallSends, there[0].name
	case there[1].writes():
		return catalog.CallSends, there[1].name
	case quiet(there[0]) && quiet(there[1]) && (steering.MatchString(key) || aside):
		return catalog.CallSilent, ""
	default:
		return catalog.CallUnknown, ""
	}
}

func twoValues(shape catalog.Shape) [2]model.Value {
	switch shape {
	case catalog.ShapeBool:
		return [...]model.Value{model.BoolValue(false), model.BoolValue(true)}
	case catalog.ShapeNumber:
		return [...]model.Value{model.NumberValue("7"), model.NumberValue("8")}
	default:
		return [...]model.Value{model.StringValue("7m"), model.StringValue("8m")}
	}
}

// madeUpState returns a state with the required attributes, the defaults, and what the cloud assigns.
func madeUpState(root *part, f *catalog.Facts) model.Value {
	fill := func(p *part) model.Value {
		switch {
		case p.typ != cty.String:
			return sample(p.typ)
		case strings.HasSuffix(p.name, "arn"):
			return model.StringValue(measuredARN)
		case strings.HasSuffix(p.name, "policy") || strings.HasSuffix(p.name, "json") || strings.HasSuffix(p.name, "document"):
			return model.StringValue("{}")
		default:
			return sample(p.typ)
		}
	}
	state := root.object(nothing, fill)
	for _, p := range root.children {
		switch a := f.Attributes[p.key]; {
		case p.name == "id":
			state = withMember(state, p.name, model.StringValue(cmp.Or(f.Import.Example, placeholder)))
		case p.name == "region":
			state = withMember(state, p.name, model.StringValue(measuredRegion))
		case !a.Default.Unset() && !p.nested():
			state = withMember(state, p.name, a.Default)
		case p.computed && p.typ == cty.String && (p.name == "arn" || p.name == "name" || p.name == "identifier" || p.name == "bucket" || strings.HasSuffix(p.name, "_id")):
			state = withMember(state, p.name, fill(p))
		}
	}
	return state
}
