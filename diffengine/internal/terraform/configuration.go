package terraform

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// configuration is what a JSON plan tells of the program.
type configuration struct {
	expressions map[string]jsonscan.Raw // by the address of a resource's block
	versions    map[string]string       // by provider, as far as the constraints tell
	variables   jsonscan.Raw            // the root module's
	outputs     jsonscan.Raw            // likewise
	loops       map[string][]string     // what the for_each of a resource or a call there refers to, by the blocks that it repeats
	single      []string                // the managed resources that have an instance for sure
	possible    []string                // those that may have one: all but where count is written as 0
}

func (c *configuration) read(s *jsonscan.Scanner) error {
	c.expressions, c.versions, c.loops = map[string]jsonscan.Raw{}, map[string]string{}, map[string][]string{}
	if s.Peek() != '{' {
		return nil
	}
	return s.Object(func(key string) error {
		switch key {
		case "provider_config":
			raw, err := s.Raw()
			constraints := map[string][]string{}
			for _, provider := range raw.Members() {
				name := cmp.Or(provider.Get("full_name").Text(), provider.Get("name").Text())
				constraints[name] = append(constraints[name], provider.Get("version_constraint").Text())
			}
			for name, all := range constraints {
				c.versions[name] = diff.Required(strings.Join(all, ","))
			}
			return err
		case "root_module":
			return c.readModule(s, model.Address{})
		}
		return nil
	})
}

func (c *configuration) readModule(s *jsonscan.Scanner, at model.Address) error {
	module := at.Module()
	return s.Object(func(key string) error {
		switch {
		case key == "resources":
			return s.Array(func() error { return c.readResource(s, module) })
		case key == "variables" && module == "":
			return s.Into(&c.variables)
		case key == "outputs" && module == "":
			return s.Into(&c.outputs)
		case key == "module_calls":
			return s.Object(func(name string) error { return c.readCall(s, at.Call(name)) })
		}
		return nil
	})
}

func isNever(repetition jsonscan.Raw) bool { return repetition.Get("constant_value") == "0" }

// isCertain reports whether a block is not repeated, or by a constant that gives it an instance.
func isCertain(repetition jsonscan.Raw) bool {
	constant := repetition.Get("constant_value")
	return repetition == "" || constant.Int() > 0 || len(constant.Value().Fields()) > 0
}

func (c *configuration) readCall(s *jsonscan.Scanner, at model.Address) error {
	var count, loop jsonscan.Raw
	single, possible := len(c.single), len(c.possible)
	err := s.Object(func(key string) error {
		switch key {
		case "count_expression":
			return s.Into(&count)
		case "for_each_expression":
			return s.Into(&loop)
		case "module":
			return c.readModule(s, at)
		}
		return nil
	})
	repetition := cmp.Or(count, loop)
	if len(at.Modules) == 1 && loop != "" {
		for _, block := range c.single[single:] {
			c.loops[block] = loop.Get("references").Texts()
		}
	}
	if !isCertain(repetition) {
		c.single = c.single[:single]
	}
	if isNever(repetition) {
		c.possible = c.possible[:possible]
	}
	return err
}

func (c *configuration) readResource(s *jsonscan.Scanner, module string) error {
	var address, mode, expressions, count, loop jsonscan.Raw
	err := s.Object(func(key string) error {
		switch key {
		case "count_expression":
			return s.Into(&count)
		case "for_each_expression":
			return s.Into(&loop)
		case "mode":
			return s.Into(&mode)
		case "address":
			return s.Into(&address)
		case "expressions":
			return s.Into(&expressions)
		}
		return nil
	})
	block, repetition := inModule(module, address.Text()), cmp.Or(count, loop)
	if c.expressions[block] = expressions; mode.Text() != "managed" || isNever(repetition) {
		return err
	}
	if c.possible = append(c.possible, block); isCertain(repetition) {
		c.single = append(c.single, block)
	} else if module == "" && loop != "" {
		c.loops[block] = loop.Get("references").Texts()
	}
	return err
}

// declared is a resource with the address that the plan gives it.
type declared struct {
	address  string
	resource *diff.Resource
}

// explain says of each change whether the program's block sets the property.
func (c *configuration) explain(list []declared) {
	var written members
	for _, d := range list {
		if expressions, found := c.expressions[blockOf(d.address)]; found {
			written = membersOf(expressions, written)
			explainBy(written, d.resource)
			d.resource.Sets = func(name string) bool { return sets(expressions.Get(name)) }
		}
	}
}

func explainBy(written members, resource *diff.Resource) {
	for i := range resource.Changes {
		change := &resource.Changes[i]
		expression := written.get(change.Name)
		mayBeDynamic := holdsObjects(change.Planned) ||
			change.Planned.Kind() == model.Unknown && holdsObjects(change.Live) && resource.Action == model.ActionUpdate
		switch {
		case sets(expression):
			change.Origin = model.OriginProgram
		case expression != "" || !mayBeDynamic:
			change.Origin = model.OriginProvider
		}
		if expression.IsArray() {
			change.Live, change.Planned = change.Live.With(model.Block), change.Planned.With(model.Block)
			marks := change.Marks()
			marks.Defaulted = leftOut(model.Path{}.Name(change.Name), expression, change.Live, change.Planned)
			change.Mark(marks)
		}
	}
}

// sets reports whether an expression gives a value. To write null is to leave a property out.
func sets(expression jsonscan.Raw) bool {
	return expression != "" && expression.Get("constant_value") != "null"
}

// holdsObjects reports whether a value could have been made by a dynamic block, which a plan's
// expressions do not list.
func holdsObjects(v model.Value) bool {
	return v.Kind() == model.List && slices.ContainsFunc(v.Fields(), func(f model.Field) bool {
		return f.Value.Kind() == model.Object
	})
}

// leftOut returns the differing paths inside nested blocks that the program does not set. Blocks
// that form a set come in another order than they are written in, so a property counts only if none
// of the blocks sets it.
func leftOut(path model.Path, blocks jsonscan.Raw, live, planned model.Value) (paths []model.Path) {
	set := map[string]jsonscan.Raw{}
	written := 0
	for _, block := range blocks.Items() {
		written++
		for name, expression := range block.Members() {
			if sets(expression) {
				set[name] = expression
			}
		}
	}
	if planned.Kind() != model.List || written != len(planned.Fields()) {
		return nil // dynamic blocks make the rest
	}
	for i, block := range planned.Fields() {
		for _, field := range block.Value.Fields() {
			was := itemOf(live, i).Field(field.Name)
			switch expression := set[field.Name]; {
			case was.Equal(field.Value):
			case expression == "" && !holdsObjects(field.Value):
				paths = append(paths, path.Index(i).Name(field.Name))
			case expression.IsArray() && written == 1:
				paths = append(paths, leftOut(path.Index(i).Name(field.Name), expression, was, field.Value)...)
			}
		}
	}
	return paths
}
