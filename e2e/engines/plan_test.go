//go:build e2e

package engines

import (
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
)

// A plan is the engine's own verdict. It is read here without any of settle's code.
type plan struct {
	// file holds what a user would give to settle.
	file   string
	failed bool
	// resources are keyed by Terraform address, or by Pulumi name.
	resources map[string]planned
}

type planned struct {
	// pending is set if applying does anything, an import included.
	pending, destroyed bool
	changed            []string
	values             map[string]any
}

func (p plan) changes(l label) bool {
	return slices.Contains(p.resources[l.resource()].changed, l.Property)
}

func (p plan) value(l label) any {
	return withoutEmpties(p.resources[l.resource()].values[l.Property])
}

// pending lists the resources to which applying does anything.
func (p plan) pending() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.resources)), func(key string) bool { return !p.resources[key].pending })
}

// withoutEmpties turns all the ways in which providers spell "nothing" into nil, or into no member.
func withoutEmpties(value any) any {
	switch value := value.(type) {
	case map[string]any:
		members := map[string]any{}
		for name, member := range value {
			if member = withoutEmpties(member); member != nil {
				members[name] = member
			}
		}
		if len(members) > 0 {
			return members
		}
	case []any:
		var elements []any
		for _, element := range value {
			elements = append(elements, withoutEmpties(element))
		}
		if len(elements) > 0 {
			return elements
		}
	default:
		if value != "" {
			return value
		}
	}
	return nil
}

// terraform drives Terraform or OpenTofu.
type terraform struct {
	p       *project
	command string
}

func (e terraform) start(state string) {
	e.p.write(filepath.Join(e.p.program, "backend.tf"), "terraform {\n  backend \"local\" {\n    path = \"../backend/main.tfstate\"\n  }\n}\n")
	// Both engines are installed, and the lock file does not tell them apart.
	e.p.Setenv("SETTLE_ENGINE", e.command)
	e.p.run(e.command, "init", "-input=false", "-no-color")
	if state != "" {
		e.p.run(e.command, "state", "push", state)
	}
}

func (e terraform) binaryPlan() string { return filepath.Join(e.p.scratch, "tfplan") }

func (e terraform) plan() plan {
	if e.p.try(e.command, "plan", "-input=false", "-no-color", "-out", e.binaryPlan()).code != 0 {
		return plan{file: e.p.save("errors.json", e.p.try(e.command, "validate", "-json").stdout), failed: true}
	}
	text := e.p.run(e.command, "show", "-json", e.binaryPlan())
	var shown struct {
		ResourceChanges []struct {
			Address string
			Change  struct {
				Actions       []string
				Before, After map[string]any
				Importing     *struct{}
			}
		} `json:"resource_changes"`
	}
	e.p.decode(text, &shown)

	resources := map[string]planned{}
	for _, resource := range shown.ResourceChanges {
		change := resource.Change
		resources[resource.Address] = planned{
			pending:   change.Importing != nil || !slices.Contains(change.Actions, "no-op"),
			destroyed: slices.Contains(change.Actions, "delete"),
			changed:   differing(change.Before, change.After),
			values:    change.After,
		}
	}
	return plan{file: e.p.save("plan.json", text), resources: resources}
}

func differing(before, after map[string]any) []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	return slices.DeleteFunc(names, func(name string) bool {
		return reflect.DeepEqual(withoutEmpties(before[name]), withoutEmpties(after[name]))
	})
}

// The provider sleeps after some calls, so all resources are applied at once.
func (e terraform) apply() {
	e.p.run(e.command, "apply", "-input=false", "-no-color", "-parallelism=40", e.binaryPlan())
}

func (e terraform) pullState() string { return e.p.run(e.command, "state", "pull") }

type pulumi struct{ p *project }

func (e pulumi) start(state string) {
	backend := filepath.Join(e.p.root, "backend")
	check(e.p.T, os.Mkdir(backend, 0o755))
	e.p.Setenv("PULUMI_BACKEND_URL", "file://"+backend)
	e.p.run("pulumi", "stack", "init", "dev")
	if state != "" {
		e.p.run("pulumi", "stack", "import", "--file", state)
	}
}

func (e pulumi) plan() plan {
	preview := e.p.try("pulumi", "preview", "--json", "--show-sames")
	var digest struct {
		Steps []struct {
			Op, URN     string
			DiffReasons []string
			NewState    struct{ Inputs map[string]any }
		}
		Diagnostics []struct{ Message string }
	}
	e.p.decode(preview.stdout, &digest)
	for _, diagnostic := range digest.Diagnostics {
		e.p.Log(diagnostic.Message)
	}

	resources := map[string]planned{}
	for _, step := range digest.Steps {
		name := step.URN[strings.LastIndex(step.URN, "::")+len("::"):]
		earlier := resources[name]
		resources[name] = planned{
			pending:   earlier.pending || step.Op != "same",
			destroyed: earlier.destroyed || step.Op == "delete" || strings.Contains(step.Op, "replace"),
			changed:   append(earlier.changed, step.DiffReasons...),
			values:    step.NewState.Inputs,
		}
	}
	return plan{file: e.p.save("preview.json", preview.stdout), failed: preview.code != 0, resources: resources}
}

func (e pulumi) apply() { e.p.run("pulumi", "up", "--yes", "--skip-preview") }

func (e pulumi) pullState() string { return e.p.run("pulumi", "stack", "export") }
