package pulumi

import (
	"cmp"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// step is one step of the engine, as the preview digest, the event log and the gRPC log tell it.
type step struct {
	op       op
	urn      string
	provider string // a reference
	old, new side
	// differing and replacing are the engine's lists of properties, and details its list of paths.
	differing, replacing []string
	details              []detail
	// refreshed is set if old is the state and new is the cloud.
	refreshed bool
	// compared holds the changes, if they have been worked out ahead.
	compared []diff.Change
}

// side is a resource before or after a step. The new side's outputs, if any, are planned.
type side struct {
	present, custom, tainted bool
	// local is set if it is said to be no custom resource, which events never say.
	local, view bool
	// retained, external, doomed and interrupted are retainOnDelete, external, delete and pendingReplacement.
	retained, external, doomed, interrupted bool
	uninitialised                           bool // it has initErrors
	urn, id, importID, provider             string
	trigger, hooks                          jsonscan.Raw
	inputs, outputs                         jsonscan.Raw
	source                                  model.Position
}

// detail is one path of a detailed diff.
type detail struct {
	path                    string
	adds, replaces, inInput bool
}

// readStep reads a step of the digest or an event's metadata, which differ only in their keys.
func readStep(s *jsonscan.Scanner) (*step, error) {
	st := &step{}
	defer func() {
		if st.new.urn = ""; st.old.urn == st.urn {
			st.old.urn = "" // kept only where an alias renames it
		}
	}()
	return st, s.Object(func(key string) error {
		switch key {
		case "oldState", "old":
			return st.old.read(s)
		case "newState", "new":
			return st.new.read(s)
		}
		raw, err := s.Raw()
		switch key {
		case "op":
			st.op = op(raw.Text())
		case "urn":
			st.urn = raw.Text()
		case "provider":
			st.provider = raw.Text()
		case "diffReasons", "diffs":
			st.differing = raw.Texts()
		case "replaceReasons", "keys":
			st.replacing = raw.Texts()
		case "detailedDiff":
			st.details = readDetails(raw)
		}
		return err
	})
}

func (sd *side) read(s *jsonscan.Scanner) error {
	inLibrary := false
	return s.Object(func(key string) (err error) {
		sd.present = true
		var raw jsonscan.Raw
		switch key {
		case "inputs":
			err = s.Into(&sd.inputs)
		case "outputs":
			err = s.Into(&sd.outputs)
		case "custom":
			sd.custom, sd.local = s.Peek() == 't', s.Peek() == 'f'
		case "viewOf":
			sd.view = s.Peek() == '"'
		case "taint":
			sd.tainted = s.Peek() == 't'
		case "retainOnDelete":
			sd.retained = s.Peek() == 't'
		case "external":
			sd.external = s.Peek() == 't'
		case "delete":
			sd.doomed = s.Peek() == 't'
		case "pendingReplacement":
			sd.interrupted = s.Peek() == 't'
		case "initErrors":
			err = s.Each(func(jsonscan.Raw) { sd.uninitialised = true })
		case "replacementTrigger":
			err = s.Into(&sd.trigger)
		case "resourceHooks":
			err = s.Into(&sd.hooks)
		case "urn":
			err = s.Into(&raw)
			sd.urn = raw.Text()
		case "id":
			err = s.Into(&raw)
			sd.id = raw.Text()
		case "importID":
			err = s.Into(&raw)
			sd.importID = raw.Text()
		case "provider":
			err = s.Into(&raw)
			sd.provider = raw.Text()
		case "sourcePosition":
			// A YAML program has no frame of its own, so its stack trace is not worth reading.
			if err = s.Into(&raw); !strings.Contains(string(raw), "/pulumi-yaml") {
				sd.source = sourcePosition(raw.Text())
				inLibrary = sd.source.File == ""
			}
		case "stackTrace":
			if inLibrary {
				err = s.Each(func(frame jsonscan.Raw) {
					sd.source = cmp.Or(sd.source, sourcePosition(frame.Get("sourcePosition").Text()))
				})
			}
		}
		return err
	})
}

// readDetails reads a detailed diff. The gRPC log spells kinds in capitals and leaves out ADD.
func readDetails(raw jsonscan.Raw) (details []detail) {
	for path, about := range raw.Members() {
		d := detail{path: path, adds: true}
		for key, value := range about.Members() {
			switch key {
			case "kind", "diffKind":
				kind := strings.ToLower(value.Text())
				d.adds, d.replaces = strings.HasPrefix(kind, "add"), strings.HasSuffix(kind, "replace")
			case "inputDiff":
				d.inInput = value.True()
			}
		}
		details = append(details, d)
	}
	return details
}

func hasMembers(raw jsonscan.Raw) bool {
	return raw.IsObject() && strings.Contains(string(raw), `"`)
}

func (st *step) bridge() diff.Bridge {
	inputs := st.new.inputs
	if !hasMembers(inputs) {
		inputs = st.old.inputs
	}
	switch {
	case mentionsDefaults(inputs):
		return diff.BridgeSDKv2
	case strings.Contains(string(st.old.outputs), `__pulumi_raw_state_delta"`):
		return diff.BridgeFramework
	default:
		return diff.BridgeUnknown
	}
}

// listsChanges reports whether the engine says which properties differ.
func (st *step) listsChanges() bool { return len(st.differing) > 0 || len(st.details) > 0 }

// weight ranks a resource's steps by how much they tell of its changes. Zero tells nothing.
func (st *step) weight() int {
	switch {
	case st.refreshed || st.op == opRefresh:
		return 0
	case !st.old.present || !st.new.present:
		if st.listsChanges() {
			return 2
		}
		return 1
	}
	weight := 3
	switch st.op.family() {
	case opReplace:
		weight += 8
	case opUpdate, "":
		weight += 4
	}
	if st.listsChanges() || len(st.replacing) > 0 {
		weight += 2
	}
	if hasMembers(st.new.outputs) {
		weight++
	}
	return weight
}

// showsLive reports whether the old state has an output that is neither its id nor the engine's own.
func (st *step) showsLive() bool {
	for name := range st.old.outputs.Members() {
		if name != "id" && !isBookkeeping(name) {
			return !st.refreshed
		}
	}
	return false
}

// context returns the function for diff.Resource.Context, which holds on to no more than it needs.
func (st *step) context() func() (live, planned model.Value) {
	old, inputs, outputs := st.old.outputs, st.new.inputs, st.new.outputs
	if !hasMembers(old) {
		old = st.old.inputs
	}
	if st.refreshed {
		old, inputs, outputs = outputs, st.old.inputs, st.old.outputs
	}
	isEmpty := !hasMembers(old) && st.old.id != "" // the state has it, with nothing in it
	return func() (live, planned model.Value) {
		planned, _ = fillIn(decode(inputs), decode(outputs), nil, nil)
		if isEmpty {
			return model.ObjectValue(), planned
		}
		return decode(old), planned
	}
}
