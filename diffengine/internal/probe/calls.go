//go:build measure

package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// steering matches the names of switches that steer the provider.
var steering = regexp.MustCompile(`^(force|skip|wait|delete|retain|preserve|ignore|bypass|disable|deregister|allow_major)(_|$)|_on_(destroy|delete|deletion|change)$|^apply_immediately$|^final_snapshot`)

// MeasureCalls finds what the aws provider sends when one attribute that an import may leave unset
// changes, where that is not known yet. It applies the change to made-up resources, against a recorder.
func MeasureCalls(ctx context.Context, binary string, types map[string]*catalog.Facts, log io.Writer) error {
	queue := make(chan *catalog.Facts, len(types))
	for _, typ := range slices.Sorted(maps.Keys(types)) {
		queue <- types[typ]
	}
	close(queue)
	// Most of the time goes by in the provider's waits, so several work side by side.
	var group sync.WaitGroup
	var failures [5]error
	for i := range failures {
		group.Go(func() { failures[i] = measureQueue(ctx, binary, queue, log) })
	}
	group.Wait()
	return errors.Join(failures[:]...)
}

func measureQueue(ctx context.Context, binary string, queue <-chan *catalog.Facts, log io.Writer) (err error) {
	m := &measurer{}
	if m.recorder, err = startRecorder(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.recorder.server.Close()) }()
	if m.files, err = madeUpFiles(); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.Remove(m.files[0]), os.Remove(m.files[1])) }()
	if m.client, err = tfplugin.Start(ctx, binary, time.Minute); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.client.Close()) }()
	if err := m.configure(ctx); err != nil {
		return err
	}
	for f := range queue {
		if err := m.measure(ctx, f, log); err != nil {
			return fmt.Errorf("at %s: %w", f.Type, err)
		}
	}
	return nil
}

type measurer struct {
	client   *tfplugin.Client
	recorder *recorder
	files    [2]string // for attributes that name one
}

func (m *measurer) configure(ctx context.Context) error {
	schema, err := m.client.Settings()
	if err != nil {
		return err
	}
	settings := rootPart(schema.Block).object(
		func(p *part) bool { return p.within("endpoints") },
		func(*part) model.Value { return model.StringValue("http://aws.invalid") })
	offline, err := model.ParseValue(quirks.OfflineSettings.Rows["aws"])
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
	return a.Call == catalog.CallUnknown && !strings.Contains(key, ".") && !a.ReadBack && !a.ReadOnly && !a.ForceNew && !a.WriteOnly &&
		!strings.HasSuffix(key, "_wo_version") && (a.NeverRead != "" || steering.MatchString(key) || !a.Default.Unset()) && isScalar(a)
}

func isScalar(a catalog.Attribute) bool {
	return a.Shape >= catalog.ShapeBool && a.Shape <= catalog.ShapeString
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
	t := &trial{measurer: m, facts: f, root: rootPart(schema.Block), valid: map[string][][2]model.Value{}}
	states := t.states(ctx)
	for _, key := range keys {
		a := f.Attributes[key]
		call, detail := t.callOf(ctx, key, states)
		if call != catalog.CallUnknown {
			a.Call, a.CallDetail = call, detail
		}
		if f.Attributes[key] = a; a.Call == catalog.CallRestates {
			f.Update = catalog.UpdateWrites
		}
		fmt.Fprintf(log, "%s %s: %s %s\n", f.Type, key, cmp.Or(string(call), "unknown:"), detail)
	}
	return ctx.Err()
}

// trial is the measuring of one type.
type trial struct {
	*measurer
	facts *catalog.Facts
	root  *part
	valid map[string][][2]model.Value // what pairs has found
}

// outcome is what an operation sent, and how it ended.
type outcome struct {
	reads   string // all but those of tags
	write   request
	failure string
}

func (o outcome) writes() bool { return o.write.name != "" }

// failsAtOnce reports whether the provider refused what was made up before it sent anything.
func (o outcome) failsAtOnce() bool { return o.failure != "" && o.reads == "" && !o.writes() }

// afterwards matches the errors of what follows an operation: a made-up state has no identity and no tags.
var afterwards = regexp.MustCompile(`Resource Identity|^listing tags`)

func (t *trial) outcome(err error) (o outcome) {
	t.client.NewTopic()
	for _, r := range t.recorder.take() {
		if !r.reads {
			o.write = cmp.Or(o.write, r)
		} else if !r.ofTags {
			o.reads += r.name + " "
		}
	}
	if err != nil && !afterwards.MatchString(err.Error()) {
		o.failure, _, _ = strings.Cut(err.Error(), "StatusCode")
	}
	return o
}

func (t *trial) read(ctx context.Context, state model.Value) outcome {
	return t.outcome(t.client.Read(ctx, t.facts.Type, state))
}

func (t *trial) update(ctx context.Context, state model.Value, key string, from, to model.Value) outcome {
	return t.outcome(t.client.Apply(ctx, t.facts.Type, withMember(state, key, from), withMember(state, key, to)))
}

// isQuiet reports whether an update sent nothing, or did just what Read does. The answers are empty, so
// Read finds the resource gone and ends well, where a look that Update takes for itself ends in an error.
func (t *trial) isQuiet(ctx context.Context, state model.Value, o outcome) bool {
	return o == outcome{} || !o.writes() && o.failure == "" && o == t.read(ctx, state)
}

// callOf judges the updates from one value to another and back. One write in any state counts, and
// silence only if it holds in all that the provider takes. For an unknown call, the detail says why.
func (t *trial) callOf(ctx context.Context, key string, states []model.Value) (call catalog.Call, detail string) {
	values, ok := t.usablePair(ctx, key, states[0])
	if !ok {
		return catalog.CallUnknown, "the provider takes none of the values that were tried"
	}
	doubt, quiet := "", false
	for _, state := range states {
		there := t.update(ctx, state, key, values[0], values[1])
		if there.failsAtOnce() && there == t.update(ctx, state, key, values[1], values[1]) {
			detail = there.failure // it fails as well if nothing changes
			continue
		}
		back := t.update(ctx, state, key, values[1], values[0])
		switch {
		case there.writes() || back.writes():
			return t.writeOf(ctx, key, state, there.write, back.write)
		case t.isQuiet(ctx, withMember(state, key, values[1]), there) && t.isQuiet(ctx, withMember(state, key, values[0]), back):
			quiet = true
		case there.reads+back.reads != "": // what it does next depends on the cloud
			return catalog.CallUnknown, there.reads + there.failure
		default:
			doubt = cmp.Or(there.failure, back.failure)
		}
	}
	if doubt == "" && mayHangOnStatus(t.facts, key) {
		doubt = "what it sends may depend on the resource's status"
	}
	if quiet && doubt == "" {
		return catalog.CallSilent, ""
	}
	return catalog.CallUnknown, cmp.Or(doubt, detail)
}

// isAside reports whether Update is known not to look at an attribute.
func isAside(a catalog.Attribute) bool {
	return a.Uses&catalog.UsesKnown != 0 && a.Uses&catalog.AtUpdate == 0
}

var status = regexp.MustCompile(`^(\w+_)?(state|status)$`)

// mayHangOnStatus reports whether Update may act on an attribute only in a status that no state was given,
// as it accepts an endpoint only while that is pending.
func mayHangOnStatus(f *catalog.Facts, key string) bool {
	return !isAside(f.Attributes[key]) && !steering.MatchString(key) &&
		slices.ContainsFunc(slices.Collect(maps.Keys(f.Attributes)), func(name string) bool { return f.Attributes[name].ReadOnly && status.MatchString(name) })
}

// writeOf tells a write that repeats the state from one that depends on the attribute.
func (t *trial) writeOf(ctx context.Context, key string, state model.Value, there, back request) (catalog.Call, string) {
	a := t.facts.Attributes[key]
	// The same request both ways may also be one that the change sets off, as a hash sets off an upload.
	steers := steering.MatchString(key) || a.Uses&catalog.AtDelete != 0
	if there == back && steers && (isAside(a) || strings.HasPrefix(key, "wait_") || a.Uses == 0) {
		return catalog.CallRestates, there.name
	}
	// Of an attribute that may be read back, the rules take a change from unset to a zero for none.
	isZero := a.Default.Empty() || slices.Contains([]string{"false", "0"}, a.Default.Text())
	if a.NeverRead == "" && !a.Default.Unset() && isZero && t.update(ctx, state, key, model.NullValue(), a.Default).writes() {
		return catalog.CallUnknown, "its default is sent too, and it is not known to be read back"
	}
	return catalog.CallSends, cmp.Or(there.name, back.name)
}
