package pulumi

import (
	"maps"
	"slices"

	"github.com/pulumi/pulumi/pkg/v3/resource/stack/snapshot"
	"github.com/pulumi/pulumi/sdk/v3/go/common/apitype"
	"github.com/pulumi/pulumi/sdk/v3/go/common/resource"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

func readRecord(raw jsonscan.Raw) (rec record) {
	for key, value := range raw.Members() {
		switch key {
		case "urn":
			rec.URN = resource.URN(value.Text())
		case "type":
			rec.Type = tokens.Type(value.Text())
		case "id":
			rec.ID = resource.ID(value.Text())
		case "parent":
			rec.Parent = resource.URN(value.Text())
		case "deletedWith":
			rec.DeletedWith = resource.URN(value.Text())
		case "provider":
			rec.Provider = value.Text()
		case "custom":
			rec.Custom = value.True()
		case "delete":
			rec.Delete = value.True()
		case "external":
			rec.External = value.True()
		case "protect":
			rec.Protect = value.True()
		case "taint":
			rec.Taint = value.True()
		case "retainOnDelete":
			rec.RetainOnDelete = value.True()
		case "importID":
			rec.ImportID = resource.ID(value.Text())
		case "ignoreChanges":
			rec.IgnoreChanges = value.Texts()
		case "resourceHooks":
			rec.hooks = value
		case "initErrors":
			rec.InitErrors = value.Texts()
		case "aliases":
			rec.Aliases = appendURNs(nil, value)
		case "pendingReplacement":
			rec.PendingReplacement = value.True()
		case "dependencies":
			rec.Dependencies = appendURNs(nil, value)
		case "propertyDependencies":
			var all []resource.URN
			for _, list := range value.Members() {
				all = appendURNs(all, list)
			}
			if len(all) > 0 { // the check does not name the property
				rec.PropertyDependencies = map[resource.PropertyKey][]resource.URN{"": all}
			}
		case "inputs":
			rec.inputs = value
		case "outputs":
			rec.outputs = value
		case "sourcePosition":
			rec.source = sourcePosition(value.Text())
		}
	}
	return rec
}

func appendURNs(urns []resource.URN, list jsonscan.Raw) []resource.URN {
	for _, text := range list.Texts() {
		urns = append(urns, resource.URN(text))
	}
	return urns
}

// checkIntegrity applies Pulumi's own check. That stops at the first fault, so a state that fails
// is checked again entry by entry, each among sound stand-ins for the entries that it refers to.
func (r *run) checkIntegrity(file *stateFile) {
	if err := snapshot.VerifyIntegrity(&apitype.DeploymentV3{Manifest: file.manifest}); err != nil {
		r.report(nil, diff.Problem{Error: true, Summary: "the state fails Pulumi's integrity check: " + err.Error()})
	}
	all := make([]apitype.ResourceV3, len(file.records))
	for i := range file.records {
		all[i] = file.records[i].ResourceV3
	}
	if faultIn(all) == "" {
		return
	}
	index := indexEntries(all)
	for i := range all {
		if e := r.byURN[string(all[i].URN)]; e != nil {
			if fault := faultIn(index.around(i)); fault != "" && !slices.Contains(e.Broken, fault) {
				e.Broken = append(e.Broken, fault)
			}
		}
	}
}

// faultIn returns the first fault among entries, or "". Pulumi asserts that names are well-formed,
// so the check panics on those that are not.
func faultIn(entries []apitype.ResourceV3) (fault string) {
	defer func() {
		if recover() != nil {
			fault = "it has a malformed URN, type or provider reference"
		}
	}()
	if err := snapshot.VerifyIntegrity(&apitype.DeploymentV3{Resources: entries}); err != nil {
		return err.Error()
	}
	return ""
}

// entryIndex finds the first entry of a state that has a URN or answers to a provider reference.
type entryIndex struct {
	all       []apitype.ResourceV3
	first     map[string]int
	firstLive map[resource.URN]int // not marked for deletion
}

func indexEntries(all []apitype.ResourceV3) entryIndex {
	index := entryIndex{all, map[string]int{}, map[resource.URN]int{}}
	for i, res := range slices.Backward(all) {
		if !res.URN.IsValid() {
			continue
		}
		index.first[string(res.URN)] = i
		if model.IsProvider(string(res.Type)) && res.ID != "" {
			index.first[model.ProviderReference(string(res.URN), string(res.ID))] = i
		}
		if !res.Delete {
			index.firstLive[res.URN] = i
		}
	}
	return index
}

// around returns entry i among stand-ins for those it refers to or repeats, in the state's order.
func (x entryIndex) around(i int) (few []apitype.ResourceV3) {
	res := &x.all[i]
	wanted := map[int]bool{i: true}
	references := []resource.URN{res.Parent, res.DeletedWith, resource.URN(res.Provider)}
	for _, reference := range slices.Concat(references, res.Dependencies, res.PropertyDependencies[""]) {
		if at, found := x.first[string(reference)]; found {
			wanted[at] = true
		}
	}
	original, hasOriginal := x.firstLive[res.URN]
	if hasOriginal {
		wanted[original] = true
	}
	for _, at := range slices.Sorted(maps.Keys(wanted)) {
		other := x.all[at]
		if at != i {
			other = apitype.ResourceV3{URN: other.URN, Type: other.URN.Type(), Custom: true, ID: other.ID, Delete: at != original || !hasOriginal}
			if other.ID == "" {
				other.Type = "stand:in:Entry"
			}
		}
		few = append(few, other)
	}
	return few
}
