package terraform

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

func isStateKey(key string, first byte) bool {
	return key == "lineage" || key == "serial" || key == "encrypted_data" || key == "backend" && first == '{' ||
		key == "values" && first == '{'
}

// readState reads a state file of version 4, or the output of `show -json` for a state.
func (d *documents) readState(s *jsonscan.Scanner) error {
	r := stateReader{s: s, plan: newPlan(diff.State)}
	if err := s.Object(r.member); err != nil || r.refusal == nil && r.format == "" && !ascii.Digits(string(r.version)) && r.Lineage == "" {
		return err
	}
	r.resolveDependencies()
	for _, resource := range r.Resources {
		resource.State.CLIVersion = r.cliVersion.Text()
	}
	d.plans = append(d.plans, r.plan)
	return cmp.Or(r.refusal, checkFormat(r.format.Text()), r.checkVersion())
}

type stateReader struct {
	*plan
	s               *jsonscan.Scanner
	format, version jsonscan.Raw
	cliVersion      jsonscan.Raw
	refusal         error
}

func (r *stateReader) member(key string) error {
	switch key {
	case "format_version":
		return r.s.Into(&r.format)
	case "version":
		return r.s.Into(&r.version)
	case "terraform_version":
		return r.s.Into(&r.cliVersion)
	case "lineage":
		raw, err := r.s.Raw()
		r.Lineage = raw.Text()
		return err
	case "encrypted_data":
		r.refusal = errors.New("it is an encrypted OpenTofu state or plan; give the output of `tofu state pull` or `tofu show -json PLANFILE`")
	case "backend":
		if r.version != "" || r.Lineage != "" {
			r.refusal = errors.New("it holds a backend's settings and not the state; give the output of `terraform state pull`")
		}
	case "resources":
		return r.s.Each(r.storedResource)
	case "outputs":
		return r.outputs()
	case "values":
		return r.s.Object(func(key string) error {
			switch key {
			case "outputs":
				return r.outputs()
			case "root_module":
				return r.shownModule()
			}
			return nil
		})
	}
	return nil
}

func (r *stateReader) checkVersion() error {
	switch version := r.version.Int(); {
	case r.version == "" || version == 4:
		return nil
	case version < 4:
		return fmt.Errorf("it is a version %d state, from Terraform 0.11 or earlier, and settle reads version 4; "+
			"`terraform state pull` with Terraform 0.12 or 0.13 prints it in that version", version)
	default:
		return fmt.Errorf("it is a version %d state, and settle reads version 4; update settle, or give the output of `terraform show -json`", version)
	}
}

func (r *stateReader) outputs() error {
	raw, err := r.s.Raw()
	for _, output := range raw.Members() {
		if output.Get("sensitive").True() {
			collect(output.Get("value").Value(), &r.Secrets)
		}
	}
	return err
}

// instance is what both forms of state say of one object.
type instance struct {
	address, provider string
	values            model.Value
	dependencies      jsonscan.Raw
	tainted, deposed  bool
}

func (r *stateReader) add(in instance) {
	if first := r.byAddress[in.address]; first != nil {
		first.Broken = append(first.Broken, "the state lists it more than once")
		return
	}
	resource := r.resource(in.address)
	a, _, _ := model.CutAddress(in.address)
	resource.ID = in.values.Field("id").Text()
	resource.Context = func() (live, planned model.Value) { return in.values, model.Value{} }
	resource.State = &model.StateEntry{
		ID: resource.ID, Parent: a.Module(), Provider: in.provider, Outputs: in.values, Dependencies: in.dependencies.Texts(),
		Tainted: in.tainted, Deposed: in.deposed,
	}
	if in.tainted {
		resource.Problems = []diff.Problem{{Summary: "It is tainted, so the next apply replaces it."}}
	}
	r.Engine = cmp.Or(r.Engine, engineOf(in.provider))
}

func (r *stateReader) storedResource(raw jsonscan.Raw) {
	resource := membersOf(raw, nil)
	a := model.Address{Type: resource.get("type").Text(), Instance: model.Instance{Name: resource.get("name").Text()}}
	if resource.get("mode").Text() == "data" {
		a.Mode = "data"
	}
	for _, raw := range resource.get("instances").Items() {
		stored := membersOf(raw, nil)
		values := stored.get("attributes").Value()
		if values.Unset() {
			values = unflattenState(stored.get("attributes_flat"))
		}
		mask := maskOf(values, stored.get("sensitive_attributes"))
		a.Key = stored.get("index_key").Value()
		r.add(instance{
			address:      deposed(inModule(resource.get("module").Text(), a.String()), stored.get("deposed").Text()),
			provider:     providerOf(cmp.Or(stored.get("provider"), resource.get("provider")).Text()),
			values:       conceal(values, mask, &r.Secrets),
			dependencies: cmp.Or(stored.get("dependencies"), stored.get("depends_on")),
			tainted:      stored.get("status").Text() == "tainted",
			deposed:      stored.get("deposed").Text() != "",
		})
	}
}

// providerOf returns the provider's source address from provider["host/namespace/name"].alias.
func providerOf(reference string) string {
	if _, rest, found := strings.Cut(reference, "provider["); found {
		if source, _, ok := cutQuoted(rest); ok {
			return source
		}
	}
	return reference
}

func (r *stateReader) shownModule() error {
	var module, resources jsonscan.Raw
	add := func() {
		for _, raw := range resources.Items() {
			r.shownResource(module.Text(), raw)
		}
		resources = ""
	}
	err := r.s.Object(func(key string) error {
		switch key {
		case "address":
			return r.s.Into(&module)
		case "resources":
			return r.s.Into(&resources)
		case "child_modules":
			add()
			return r.s.Array(r.shownModule)
		}
		return nil
	})
	add()
	return err
}

func (r *stateReader) shownResource(module string, raw jsonscan.Raw) {
	shown := membersOf(raw, nil)
	// Terraform 0.12 leaves the module and the instance key out of the address.
	address := shown.get("address").Text()
	a, _, _ := model.CutAddress(address)
	if len(a.Modules) == 0 {
		address = inModule(module, address)
	}
	if a.Key.Kind() == model.Absent {
		address += model.Instance{Key: shown.get("index").Value()}.String()
	}
	r.add(instance{
		address:      deposed(address, shown.get("deposed_key").Text()),
		provider:     shown.get("provider_name").Text(),
		values:       conceal(shown.get("values").Value(), shown.get("sensitive_values").Value(), &r.Secrets),
		dependencies: shown.get("depends_on"),
		tainted:      shown.get("tainted").True(),
		deposed:      shown.get("deposed_key").Text() != "",
	})
}

// maxInstances bounds the instances that one dependency is spelled out into, since two large
// blocks would otherwise give the product of their sizes.
const maxInstances = 100

// resolveDependencies replaces the blocks that a state names as dependencies by their instances.
func (r *stateReader) resolveDependencies() {
	instances := map[string][]string{}
	for _, resource := range r.Resources {
		block := blockOf(resource.Address)
		instances[block] = append(instances[block], resource.Address)
	}
	for _, resource := range r.Resources {
		var resolved []string
		for _, block := range resource.State.Dependencies {
			if found := instances[block]; len(found) > 0 && len(found) <= maxInstances {
				resolved = append(resolved, found...)
			} else {
				resolved = append(resolved, block)
			}
		}
		resource.State.Dependencies = resolved
	}
}
