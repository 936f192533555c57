package terraform

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/mod/semver"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/spread"
	"example.com/settle/model"
)

func isPlanKey(key string, first byte) bool {
	switch key {
	case "planned_values", "resource_changes", "resource_drift", "output_changes", "deferred_changes",
		"prior_state", "applyable", "errored", "action_invocations", "deferred_action_invocations":
		return true
	case "configuration":
		return first == '{'
	default:
		return false
	}
}

// readPlan reads the output of `show -json` for a plan.
func (d *documents) readPlan(s *jsonscan.Scanner) error {
	r := planReader{s: s, plan: newPlan(diff.JSON), outputs: map[string]bool{}}
	err := s.Object(r.member)
	if err = cmp.Or(err, checkFormat(r.format.Text())); err != nil || r.format == "" && r.changes == nil {
		return err
	}
	r.finish()
	d.plans = append(d.plans, r.plan)
	return nil
}

func isChangeKey(key string, first byte) bool { return key == "change" && first == '{' }

// readLoneChange reads an entry of resource_changes, as people cut them out with jq.
func (d *documents) readLoneChange(s *jsonscan.Scanner) error {
	c, err := readChange(s)
	if err != nil || c.actions == "" {
		return err
	}
	if d.changes == nil {
		d.changes = &planReader{plan: newPlan(diff.JSON)}
		d.plans = append(d.plans, d.changes.plan)
	}
	c.compare()
	d.changes.changes = append(d.changes.changes, c)
	return nil
}

// planReader gathers the parts of a plan, which may come in any order.
type planReader struct {
	*plan
	s                          *jsonscan.Scanner
	format, version, applyable jsonscan.Raw
	variables, complete        jsonscan.Raw
	postponed                  bool
	changes, drift             []*change
	added                      int // how many of the changes
	modified                   []declared
	outputs                    map[string]bool // those that are planned
	configuration              configuration
}

func (r *planReader) member(key string) (err error) {
	switch key {
	case "format_version":
		return r.s.Into(&r.format)
	case "terraform_version":
		return r.s.Into(&r.version)
	case "applyable":
		return r.s.Into(&r.applyable)
	case "variables":
		return r.s.Into(&r.variables)
	case "complete":
		return r.s.Into(&r.complete)
	case "errored":
		r.Failed = r.s.Peek() == 't'
	case "resource_changes":
		if r.changes, err = r.readChanges(r.changes); err == nil && len(r.Others) > 0 { // jq --sort-keys puts the prior state first
			planned := r.planned()
			r.Others = slices.DeleteFunc(r.Others, func(other *diff.Resource) bool { return planned[other.Address] })
		}
	case "resource_drift":
		r.drift, err = r.readChanges(r.drift)
	case "prior_state":
		var adding sync.WaitGroup
		defer adding.Wait()
		adding.Go(r.addChanges) // it shares nothing with the prior state
		return r.readPriorState()
	case "configuration":
		return r.configuration.read(r.s)
	case "output_changes":
		return r.s.Object(r.output)
	case "deferred_changes":
		return r.s.Each(func(item jsonscan.Raw) {
			change := item.Get("resource_change")
			r.postponed = true
			r.deferred(change.Get("address").Text(), slices.Contains(change.Get("change", "actions").Texts(), "delete"))
		})
	case "action_invocations":
		return r.s.Each(r.invocation)
	case "deferred_action_invocations":
		return r.s.Each(func(item jsonscan.Raw) {
			r.postponed = true
			r.invocation(item.Get("action_invocation"))
		})
	}
	return err
}

func (r *planReader) invocation(raw jsonscan.Raw) {
	r.invokes(raw.Get("address").Text(), raw.Get("lifecycle_action_trigger", "triggering_resource_address").Text())
}

func (r *planReader) readChanges(earlier []*change) ([]*change, error) {
	changes := append([]*change{}, earlier...)
	err := spread.Behind((*change).compare, func(compare func(*change)) error {
		return r.s.Array(func() error {
			c, err := readChange(r.s)
			changes = append(changes, c)
			compare(c)
			return err
		})
	})
	return changes, err
}

func (r *planReader) output(name string) error {
	r.outputs[name] = true
	raw, err := r.s.Raw()
	for _, side := range [...]string{"before", "after"} {
		if mask := raw.Get(side + "_sensitive"); marks(mask) {
			conceal(raw.Get(side).Value(), mask.Value(), &r.Secrets)
		}
	}
	return err
}

// addChanges makes a resource of each change that has none yet.
func (r *planReader) addChanges() {
	for ; r.added < len(r.changes); r.added++ {
		r.add(r.changes[r.added])
	}
}

func (r *planReader) finish() {
	r.addChanges()
	for _, c := range r.changes {
		r.Secrets = append(r.Secrets, c.secrets...)
	}
	for _, resource := range r.Resources {
		resource.ProviderVersion = r.configuration.versions[resource.Provider]
	}
	spread.Each(r.modified, r.configuration.explain)
	for _, c := range r.drift {
		r.Secrets = append(r.Secrets, c.secrets...)
		if c.actions == "delete" && !c.isData {
			r.vanished(c.address)
		} else if len(c.differences) > 0 && c.address != "" {
			resource := r.resource(deposed(c.address, c.deposed))
			resource.ID = cmp.Or(resource.ID, c.id)
			resource.Drift = asDrift(c.differences)
		}
	}
	r.readVariables()
	r.checkScope()
	r.Engine, r.Version = r.engine(), r.version.Text()
}

func (r *planReader) add(c *change) {
	address := deposed(c.address, c.deposed)
	if c.address == "" {
		r.gap("", "An entry of resource_changes has no address.")
		return
	}
	if r.byAddress[address] != nil {
		address += " (entry " + strconv.Itoa(len(r.Resources)+1) + ")"
	}
	resource := r.resource(address)
	r.setAction(resource, c.actions)
	resource.Importing, resource.ImportID = c.importing.IsObject(), c.importing.Get("id").Text()
	resource.ID = cmp.Or(c.id, resource.ImportID)
	resource.Provider = c.provider
	if resource.Action != model.ActionNone {
		resource.ReplaceReason = replaceReason(c.reason)
	}
	resource.Context, resource.Unchanged, resource.MovedFrom = c.context, c.unchanged, c.previous
	if c.onlyRemarks() {
		r.remarked = append(r.remarked, resource)
	}
	if c.deposed != "" {
		resource.ReplaceReason = replaceReason("deposed")
	}
	if c.isData && resource.Action != model.ActionNone {
		resource.Action = model.ActionRead
	}
	if modifies(resource.Action) {
		resource.Changes, c.differences = c.differences, nil // c lives on for its context
		resource.ReplaceReason = cmp.Or(resource.ReplaceReason, c.unshownReplacement)
		r.modified = append(r.modified, declared{c.address, resource})
	}
}

// asDrift turns the changes of a refresh round, since their new side is the cloud's.
func asDrift(changes []diff.Change) []diff.Change {
	for i := range changes {
		changes[i].Live, changes[i].Planned = changes[i].Planned, changes[i].Live
	}
	return changes
}

// engine goes by the providers' registry, and by "applyable", which Terraform has written since
// 1.8 and OpenTofu does not. Either engine may use the other's registry.
func (r *planReader) engine() string {
	switch {
	case r.applyable != "":
		return terraform
	case semver.Compare("v"+r.version.Text(), "v1.8.0") >= 0:
		return tofu
	case len(r.changes) > 0:
		return engineOf(r.changes[0].provider)
	default:
		return ""
	}
}

// engineOf returns the engine whose registry a provider's address names, if either's.
func engineOf(provider string) string {
	switch {
	case strings.Contains(provider, ".opentofu.org/"):
		return tofu
	case strings.Contains(provider, ".terraform.io/"):
		return terraform
	default:
		return ""
	}
}

// checkFormat refuses a later major version of `show -json`, whose keys may mean something else.
func checkFormat(version string) error {
	if semver.Compare("v"+version, "v2") >= 0 {
		return fmt.Errorf("its format version is %s, and settle reads 0.1 to 1.x; update settle, or give the plan's text", version)
	}
	return nil
}
