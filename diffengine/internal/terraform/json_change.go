package terraform

import (
	"slices"
	"strings"
	"sync"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// change is an entry of resource_changes or resource_drift. Its values stay JSON text: most are the
// same before and after, and are never decoded.
type change struct {
	address, previous, deposed, provider, reason, actions string
	isData                                                bool
	importing, replacePaths                               jsonscan.Raw
	sides

	// compare sets the rest.
	id                 string
	differences        []diff.Change
	secrets            []string
	unshownReplacement string
}

// sides is a value before and after a change, with the masks that have its shape.
type sides struct {
	before, after                   jsonscan.Raw
	unknown                         jsonscan.Raw
	beforeSensitive, afterSensitive jsonscan.Raw
}

func readChange(s *jsonscan.Scanner) (*change, error) {
	c := &change{}
	text := func(target *string) error {
		raw, err := s.Raw()
		*target = raw.Text()
		return err
	}
	var mode string
	err := s.Object(func(key string) error {
		switch key {
		case "address":
			return text(&c.address)
		case "previous_address":
			return text(&c.previous)
		case "deposed":
			return text(&c.deposed)
		case "mode":
			return text(&mode)
		case "provider_name":
			return text(&c.provider)
		case "action_reason":
			return text(&c.reason)
		case "change":
			return s.Object(func(key string) error { return c.member(s, key) })
		}
		return nil
	})
	c.isData = mode == "data"
	return c, err
}

func (c *change) member(s *jsonscan.Scanner, key string) error {
	switch key {
	case "actions":
		raw, err := s.Raw()
		c.actions = strings.Join(raw.Texts(), ",")
		return err
	case "before":
		return s.Into(&c.before)
	case "after":
		return s.Into(&c.after)
	case "after_unknown":
		return s.Into(&c.unknown)
	case "before_sensitive":
		return s.Into(&c.beforeSensitive)
	case "after_sensitive":
		return s.Into(&c.afterSensitive)
	case "replace_paths":
		return s.Into(&c.replacePaths)
	case "importing":
		return s.Into(&c.importing)
	}
	return nil
}

// properties is a change's sides split by top-level property.
type properties struct {
	before, after, unknown, beforeSensitive, afterSensitive members
	names                                                   []string
}

var spareProperties = sync.Pool{New: func() any { return new(properties) }}

func (c *change) compare() {
	p := spareProperties.Get().(*properties)
	defer spareProperties.Put(p)
	p.before = membersOf(c.before, p.before)
	p.after = membersOf(c.after, p.after)
	p.unknown = marked(c.unknown, p.before, p.unknown)
	p.beforeSensitive = marked(c.beforeSensitive, p.before, p.beforeSensitive)
	p.afterSensitive = marked(c.afterSensitive, p.after, p.afterSensitive)

	for _, masks := range [...]members{p.beforeSensitive, p.afterSensitive} {
		for _, m := range masks {
			before, after, mask := p.before.get(m.name), p.after.get(m.name), m.raw.Value()
			if conceal(before.Value(), mask, &c.secrets); after != before {
				conceal(after.Value(), mask, &c.secrets)
			}
		}
	}
	if p.beforeSensitive.get("id") == "" {
		c.id = p.before.get("id").Text()
	}
	if c.before.IsObject() && (c.after.IsObject() || c.unknown.True()) {
		c.differences = p.differences()
		c.markReplacements()
	}
}

// onlyRemarks reports whether an update leaves every value as it is, and changes which are sensitive.
func (c *change) onlyRemarks() bool {
	return c.actions == "update" && len(c.differences) == 0 && c.before.IsObject() && c.after.IsObject() && !marks(c.unknown) &&
		!onlyMarks(c.beforeSensitive.Value()).Equal(onlyMarks(c.afterSensitive.Value()))
}

func (p *properties) differences() []diff.Change {
	p.names = appendDiffering(p.names[:0], p.before, p.after)
	for _, mask := range p.unknown {
		p.names = append(p.names, mask.name)
	}
	slices.Sort(p.names)
	names := slices.Compact(p.names)
	changes := make([]diff.Change, 0, len(names))
	for _, name := range names {
		property := sides{
			p.before.get(name), p.after.get(name), p.unknown.get(name),
			p.beforeSensitive.get(name), p.afterSensitive.get(name),
		}
		before, after := property.decode()
		if !before.Equal(after) {
			before, after = property.conceal(before, after)
			changes = append(changes, diff.Change{Name: name, Live: before, Planned: after})
		}
	}
	return changes
}

func (s sides) decode() (before, after model.Value) {
	before, after = s.before.Value(), s.after.Value()
	if marks(s.unknown) {
		after = withUnknowns(after, s.unknown.Value())
	}
	return before, after
}

// conceal withholds on both sides what either marks: a value that turns sensitive was a secret before.
func (s sides) conceal(before, after model.Value) (model.Value, model.Value) {
	for _, raw := range [...]jsonscan.Raw{s.beforeSensitive, s.afterSensitive} {
		if marks(raw) {
			mask := raw.Value()
			before, after = conceal(before, mask, nil), conceal(after, mask, nil)
		}
	}
	return before, after
}

func (c *change) context() (live, planned model.Value) { return c.conceal(c.decode()) }

func (c *change) unchanged(name string) model.Value {
	value := c.after.Get(name).Value()
	if value.Empty() || value.Kind() == model.Bool {
		return value
	}
	return conceal(conceal(value, c.beforeSensitive.Get(name).Value(), nil), c.afterSensitive.Get(name).Value(), nil)
}

func (c *change) markReplacements() {
	var unshown string
	shown := false
	for _, steps := range c.replacePaths.Items() {
		path := pathOf(steps)
		i, found := slices.BinarySearchFunc(c.differences, path.Root(), func(c diff.Change, name string) int {
			return strings.Compare(c.Name, name)
		})
		if found {
			c.differences[i].Force(append(c.differences[i].Marks().Replace, path)...)
			shown = true
		} else {
			unshown = path.Root()
		}
	}
	if !shown && unshown != "" {
		c.unshownReplacement = "the provider requires it because of " + unshown
	}
}

// pathOf reads a path up to any member of a set, which is named by its whole value.
func pathOf(steps jsonscan.Raw) (path model.Path) {
	for _, step := range steps.Items() {
		switch {
		case step.IsString():
			path = path.Name(step.Text())
		case ascii.Digits(string(step)):
			path = path.Index(step.Int())
		default:
			return path
		}
	}
	return path
}
