package terraform

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// readVariables takes the root module's variables, with the sensitive ones as secrets.
func (r *planReader) readVariables() {
	declared := membersOf(r.configuration.variables, nil)
	for _, variable := range declared {
		if variable.raw.Get("sensitive").True() {
			collect(variable.raw.Get("default").Value(), &r.Secrets)
		}
	}
	var fields []model.Field
	for name, variable := range r.variables.Members() {
		mask := model.BoolValue(declared.get(name).Get("sensitive").True())
		fields = append(fields, model.Field{Name: name, Value: conceal(variable.Get("value").Value(), mask, &r.Secrets)})
	}
	if fields != nil {
		r.Variables = model.ObjectValue(fields...)
	}
}

// readPriorState keeps the entries that resource_changes lacks. A data source that could be read
// while planning is only there.
func (r *planReader) readPriorState() error {
	planned := r.planned()
	var module func() error
	module = func() error {
		return r.s.Object(func(key string) error {
			switch key {
			case "values", "root_module":
				return module()
			case "child_modules":
				return r.s.Array(module)
			case "resources":
				return r.s.Array(func() error { return r.readPriorEntry(planned) })
			}
			return nil
		})
	}
	return module()
}

// planned returns the addresses of the changes that have been read so far.
func (r *planReader) planned() map[string]bool {
	planned := make(map[string]bool, len(r.changes))
	for _, c := range r.changes {
		planned[c.address] = true
	}
	return planned
}

func (r *planReader) readPriorEntry(planned map[string]bool) error {
	var address, kind, values, sensitive jsonscan.Raw
	wanted := true
	err := r.s.Object(func(key string) (err error) {
		switch {
		case !wanted:
		case key == "address":
			err = r.s.Into(&address)
			wanted = !planned[address.Text()]
		case key == "type":
			return r.s.Into(&kind)
		case key == "values":
			return r.s.Into(&values)
		case key == "sensitive_values":
			return r.s.Into(&sensitive)
		}
		return err
	})
	if !wanted || address == "" {
		return err
	}
	if marks(sensitive) {
		conceal(values.Value(), sensitive.Value(), &r.Secrets)
	}
	r.Others = append(r.Others, &diff.Resource{Address: address.Text(), Type: kind.Text(), Context: func() (live, planned model.Value) {
		live = conceal(values.Value(), sensitive.Value(), nil)
		return live, live
	}})
	return err
}

// checkScope finds out whether the plan compares all of the program with the cloud. Only Terraform
// says so outright. Otherwise it shows in what the state or the program has and the changes lack.
func (r *planReader) checkScope() {
	if r.Failed || r.postponed {
		return
	}
	// Before format 1.0 the prior state's addresses lacked their modules and keys.
	leftOut := r.format.Text() >= "1" && slices.ContainsFunc(r.Others, func(other *diff.Resource) bool {
		a, _ := model.ParseAddress(other.Address)
		return a.Mode == ""
	})
	r.Compared, r.Untargeted = len(r.changes) > 0, r.complete == "true"
	r.Targeted = r.complete == "false" || r.complete == "" && leftOut && len(r.changes) > 0
	// While the state is empty, as before an import, a refresh shows only in that a complete plan lacks the program's resources.
	leftOut = leftOut || r.complete == "true" && len(r.configuration.single) > 0
	r.RefreshOnly = len(r.changes) == 0 && !r.Targeted && !r.invoking && (len(r.drift) > 0 || leftOut)
	// Where all of them are repeated, such a refresh looks like a plan in which every count comes to 0.
	if len(r.changes) == 0 && !r.RefreshOnly && !r.invoking && len(r.configuration.possible) > 0 {
		r.Unplanned = r.configuration.possible[0]
	}
	if r.complete != "" || r.RefreshOnly {
		return
	}
	// The plan leaves out a count or for_each that is no constant and refers to nothing, such as toset(["a"]).
	repeated := sync.OnceValue(func() map[string]bool {
		blocks := map[string]bool{}
		for address := range r.byAddress {
			if a, ok := model.ParseAddress(address); ok {
				blocks[a.Block().String()] = true
			}
		}
		return blocks
	})
	lacks := func(block string) bool { return r.byAddress[block] == nil && !repeated()[block] }
	if i := slices.IndexFunc(r.configuration.single, lacks); i >= 0 {
		r.Unplanned = r.configuration.single[i]
	}
	if r.format.Text() < "1" || !slices.ContainsFunc(r.changes, func(c *change) bool { return c.actions != "delete" }) {
		return // a plan to destroy has only what the state has
	}
	for name := range r.configuration.outputs.Members() {
		if !r.outputs[name] { // even one that stays null is listed
			r.Unplanned = cmp.Or(r.Unplanned, "an output")
		}
	}
	r.Blocks = r.configuration.possible
	for _, block := range r.Blocks {
		if references := r.configuration.loops[block]; len(references) > 0 && !slices.ContainsFunc(references, r.mayBeEmpty) && lacks(block) {
			r.Doubted = append(r.Doubted, block)
		}
	}
}

// mayBeEmpty reports whether a reference is to anything but a variable, or a part of one, that has members.
func (r *planReader) mayBeEmpty(reference string) bool {
	names, isVariable := strings.CutPrefix(reference, "var.")
	value := r.Variables
	for name := range strings.SplitSeq(names, ".") {
		value = value.Field(name)
	}
	return !isVariable || len(value.Fields()) == 0
}
