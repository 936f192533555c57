package pulumi

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"golang.org/x/mod/semver"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// IsStateKey reports whether a top-level key, whose value starts with first, marks a state.
func IsStateKey(key string, first byte) bool {
	return first == '{' && (key == "deployment" || key == "checkpoint" || key == "latest" || key == "secrets_providers")
}

const newestStateVersion = 4

// knownFeatures are those of a version 4 state that leave the meaning of its entries as it is.
var knownFeatures = [...]string{
	"refreshBeforeUpdate", "views", "hooks", "taint", "replaceWith", "snippets-prototype", "extensionParameterization", "byteString",
}

var errNoState = errors.New("it is JSON, but not a Pulumi state; give the output of `pulumi stack export`")

// stateFile is an export or a checkpoint of any version. They wrap the same deployment.
type stateFile struct {
	scanner    *jsonscan.Scanner
	stack      string
	manifest   apitype.ManifestV1
	recognised bool
	records    []record
	pending    []operation
}

// record is a resource in a state.
type record struct {
	apitype.ResourceV3 // without properties, which the integrity check does not need
	inputs, outputs    jsonscan.Raw
	hooks              jsonscan.Raw
	source             model.Position
}

// operation is one that the engine began and did not see end.
type operation struct {
	record
	name string
}

// ReadState reads the output of `pulumi stack export`, or a checkpoint of a self-managed backend.
func ReadState(s *jsonscan.Scanner) (*diff.Diff, error) {
	file := &stateFile{scanner: s}
	if err := eachObject(s, nil, file.read); err != nil {
		return nil, err
	}
	if !file.recognised {
		return nil, errNoState
	}
	r := newRun(diff.State)
	r.addState(file)
	for _, e := range r.entries {
		e.Action = model.ActionNone
		r.diff.Resources = append(r.diff.Resources, &e.Resource)
		if !isDefaultProvider(e.Type, e.Name) {
			r.diff.Held++
		}
	}
	r.diff.Stack = cmp.Or(r.diff.Stack, model.StackName(file.stack))
	r.diff.Secrets = r.secrets.texts
	return r.diff, nil
}

func (f *stateFile) read() error {
	s := f.scanner
	return s.Object(func(key string) error {
		switch key {
		case "deployment", "checkpoint", "latest":
			return f.read()
		case "resources":
			f.recognised = true
			return s.Each(func(raw jsonscan.Raw) { f.records = append(f.records, readRecord(raw)) })
		case "pending_operations":
			return s.Each(func(raw jsonscan.Raw) {
				f.pending = append(f.pending, operation{readRecord(raw.Get("resource")), raw.Get("type").Text()})
			})
		}
		raw, err := s.Raw()
		if err != nil {
			return err
		}
		return f.describe(key, raw)
	})
}

func (f *stateFile) describe(key string, raw jsonscan.Raw) error {
	switch key {
	case "version":
		if version := raw.Int(); version > newestStateVersion {
			return fmt.Errorf("it is a Pulumi state of version %d, and settle reads versions up to %d; use a newer settle", version, newestStateVersion)
		}
	case "features":
		for _, feature := range raw.Texts() {
			if !slices.Contains(knownFeatures[:], feature) {
				return fmt.Errorf("it is a Pulumi state that needs the feature %q, which settle does not know; use a newer settle", feature)
			}
		}
	case "stack", "target":
		f.recognised, f.stack = true, raw.Text()
	case "manifest":
		f.recognised = true
		f.manifest = apitype.ManifestV1{Magic: raw.Get("magic").Text(), Version: raw.Get("version").Text()}
	}
	return nil
}

func (r *run) addState(file *stateFile) {
	providers := indexProviders(file.records)
	for i := range file.records {
		rec := &file.records[i]
		if rec.URN == "" {
			r.report(nil, diff.Problem{Error: true, Summary: fmt.Sprintf("entry %d of the state has no URN", i+1)})
			continue
		}
		if u, _ := model.ParseURN(string(rec.URN)); !rec.External && !rec.Delete && !isDefaultProvider(u.Type, u.Name) {
			r.diff.Managed++
		}
		// An entry marked for deletion is the old copy of a resource whose replacement was interrupted.
		e := r.entry(string(rec.URN))
		deposed := rec.Delete || e.State != nil && e.State.Deposed
		if rec.Delete && !rec.RetainOnDelete && !rec.External {
			r.diff.Gaps = append(r.diff.Gaps, model.Warning{Address: e.Address, Effect: model.EffectReplace,
				Message: "An earlier replacement left its old object in the state, and the next update destroys that object."})
		}
		if e.State == nil || !rec.Delete {
			r.fill(e, rec, providers)
		}
		e.State.Deposed, e.State.CLIVersion = deposed, strings.TrimPrefix(file.manifest.Version, "v")
	}
	for i := range file.pending {
		if pending := &file.pending[i]; pending.URN != "" {
			e := r.entry(string(pending.URN))
			if e.Pending = cmp.Or(pending.name, "working"); e.State == nil {
				r.fill(e, &pending.record, providers)
			}
			e.State.Pending, e.State.CLIVersion = e.Pending, strings.TrimPrefix(file.manifest.Version, "v")
		}
	}
	r.checkIntegrity(file)
	r.diff.Failed = false // no preview has failed, whatever is wrong with the state
}

func (r *run) fill(e *entry, rec *record, providers providerIndex) {
	r.secrets.gather(rec.inputs, rec.outputs)
	r.notePlugin(string(rec.URN), rec.inputs)
	providerURN := providerOf(rec.Provider)
	version := cmp.Or(providers.versions[providerURN], defaultVersion(rec.Provider))
	state := &model.StateEntry{
		ID: string(rec.ID), Parent: string(rec.Parent), Provider: rec.Provider, ProviderVersion: version,
		Protected: rec.Protect, Inputs: decode(cmp.Or(rec.inputs, "{}")), Outputs: decode(cmp.Or(rec.outputs, "{}")),
		ImportID: string(rec.ImportID), IgnoreChanges: rec.IgnoreChanges, InitErrors: rec.InitErrors,
		RetainOnDelete: rec.RetainOnDelete, Tainted: rec.Taint,
	}
	for _, alias := range rec.Aliases {
		state.Aliases = append(state.Aliases, string(alias))
	}
	for _, dependency := range rec.Dependencies {
		state.Dependencies = append(state.Dependencies, string(dependency))
	}
	e.State, e.ID, e.Type, e.Source = state, state.ID, cmp.Or(string(rec.Type), e.Type), rec.source
	e.StateProviderVersion, e.NewerProvider, e.Plugin = version, providers.newerThan(providerURN), providerURN
	e.UpdateHooks = updateHooks(rec.hooks)
	e.Bridge = (&step{old: side{inputs: rec.inputs, outputs: rec.outputs}}).bridge()
	e.Context = func() (live, planned model.Value) { return state.Outputs, state.Inputs }
}

// providerIndex has the version of each provider in a state.
type providerIndex struct {
	versions map[string]string // by URN
	newest   map[string]string // among the default providers, by type
}

func indexProviders(records []record) providerIndex {
	index := providerIndex{versions: map[string]string{}, newest: map[string]string{}}
	for i := range records {
		rec := &records[i]
		u, _ := model.ParseURN(string(rec.URN))
		if !model.IsProvider(u.Type) || rec.Delete {
			continue
		}
		version := cmp.Or(strings.TrimPrefix(rec.inputs.Get("version").Text(), "v"), defaultVersion(string(rec.URN)))
		index.versions[string(rec.URN)] = version
		if isDefaultProvider(u.Type, u.Name) && isNewer(version, index.newest[u.Type]) {
			index.newest[u.Type] = version
		}
	}
	return index
}

// newerThan returns the newest default provider's version if providerURN is an older default one.
func (p providerIndex) newerThan(providerURN string) string {
	u, _ := model.ParseURN(providerURN)
	if version := p.versions[providerURN]; version != "" && isDefaultProvider(u.Type, u.Name) && isNewer(p.newest[u.Type], version) {
		return p.newest[u.Type]
	}
	return ""
}

func isNewer(version, than string) bool { return semver.Compare("v"+version, "v"+than) > 0 }
