package board

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"example.com/settle/model"
)

// Grouping is a way to put findings under headings.
type Grouping uint8

// The groupings.
const (
	ByClass Grouping = iota
	ByResource
	ByModule
	ByFile
	groupings
)

func (g Grouping) String() string { return [...]string{"class", "resource", "module", "file"}[g] }

// Next returns the grouping after g, and the first after the last.
func (g Grouping) Next() Grouping { return (g + 1) % groupings }

func (g Grouping) title(item *Item) string {
	switch {
	case g == ByResource:
		return ResourceName(item.Resource)
	case g == ByModule:
		return moduleOf(item.Resource)
	case g == ByFile:
		return cmp.Or(item.Edit.File, item.Resource.Source.File, "No known file")
	case item.Finding.Issue == nil:
		return ClassName(item.Finding.Class)
	case item.Finding.Issue.Kind == model.IssueGoesAlong:
		return lostChildren
	default:
		return wholeResource
	}
}

const wholeResource, lostChildren = "Whole resource", "Destroyed with a parent"

// moduleOf names a resource's module, or the types of the components that it lies in.
func moduleOf(resource *model.Resource) string {
	if address, ok := model.ParseAddress(resource.Address); ok {
		return cmp.Or(address.Module(), "Root module")
	}
	return cmp.Or(strings.Join(ParentTypes(resource), " > "), "In no component")
}

// ParentTypes returns the types of a Pulumi resource's parents, outermost first.
func ParentTypes(resource *model.Resource) []string {
	urn, _ := model.ParseURN(resource.Address)
	return urn.Parents
}

type group struct {
	title string
	items []*Item // gravest first
}

// Grouping returns how the findings are grouped.
func (b *Board) Grouping() Grouping { return b.grouping }

// Group lists the findings under other headings.
func (b *Board) Group(grouping Grouping) {
	b.grouping = grouping
	b.list()
}

// regroup has a grouping made anew when it is next needed.
func (b *Board) regroup(grouping Grouping) {
	b.groups[grouping] = sync.OnceValue(func() []group { return b.withWarnings(b.makeGroups(grouping)) })
}

// makeGroups puts the group with the gravest finding first. What is wrong with a whole resource
// comes before its properties, whose differences it may explain.
func (b *Board) makeGroups(grouping Grouping) []group {
	var groups []group
	at := map[string]int{}
	if grouping == ByClass {
		for i, title := range []string{
			wholeResource, ClassName(model.RealChange), ClassName(model.ConflictingPair), ClassName(model.EphemeralSetting), ClassName(model.ProviderDefault),
			lostChildren, // which the decisions on the parent may save
		} {
			groups, at[title] = append(groups, group{title: title}), i
		}
	}
	i, last := 0, &Item{}
	for _, item := range b.findings {
		if item.Resource != last.Resource || grouping == ByClass || grouping == ByFile {
			title, known := grouping.title(item), false
			if i, known = at[title]; !known {
				i, at[title], groups = len(groups), len(groups), append(groups, group{title: title})
			}
		}
		groups[i].items, last = append(groups[i].items, item), item
	}
	groups = slices.DeleteFunc(groups, func(g group) bool { return len(g.items) == 0 })
	for i := range groups {
		groups[i].items = gravestFirst(groups[i].items, (*Item).Effect)
	}
	return gravestFirst(groups, func(g group) model.Effect { return g.items[0].Effect() })
}

// withWarnings puts the warnings last, unless one is a failure or a deletion and graver than any finding.
func (b *Board) withWarnings(groups []group) []group {
	warnings := group{"Warnings", b.warnings}
	if len(groups) > 0 && len(b.warnings) > 0 &&
		b.warnings[0].Effect().Gravity() > max(groups[0].items[0].Effect().Gravity(), model.EffectUpdate.Gravity()) {
		return slices.Insert(groups, 0, warnings)
	}
	return append(groups, warnings)
}

// gravestFirst returns a sorted copy that keeps the order among equals, in linear time.
func gravestFirst[T any](list []T, effect func(T) model.Effect) []T {
	sorted := make([]T, 0, len(list))
	for gravity := model.EffectReplace.Gravity(); gravity >= 0; gravity-- {
		for _, element := range list {
			if effect(element).Gravity() == gravity {
				sorted = append(sorted, element)
			}
		}
	}
	return sorted
}

// warningsOf lists a session's warnings, and adds one for each action that nothing accounts for.
func warningsOf(session *model.Session) []*Item {
	warnings := slices.Clone(session.Warnings)
	for resource, effect := range session.Unexplained() {
		warnings = append(warnings, model.Warning{
			Address: resource.Address,
			Effect:  effect,
			Message: "The engine plans to " + string(resource.Action) + " this resource, and no finding accounts for that.",
		})
	}
	if len(warnings) == 0 {
		return nil
	}
	resources := make(map[string]*model.Resource, len(session.Resources))
	for _, resource := range session.Resources {
		resources[resource.Address] = resource
	}
	items := make([]*Item, len(warnings))
	for i, warning := range warnings {
		words := "warning " + warning.Address + " " + warning.Message + " " + warning.Effect.String()
		items[i] = &Item{Resource: resources[warning.Address], Warning: &warnings[i], Implied: i >= len(session.Warnings), words: strings.ToLower(words)}
	}
	return gravestFirst(items, (*Item).Effect)
}

// ResourceName is a Terraform address, or the type and name from a URN.
func ResourceName(resource *model.Resource) string {
	if resource.HasURN() && resource.Type != "" {
		return resource.Name + " (" + resource.Type + ")"
	}
	return cmp.Or(resource.Address, resource.Name)
}

// ClassName spells a class for people.
func ClassName(class model.Class) string {
	switch class {
	case model.ConflictingPair:
		return "Conflicting pair"
	case model.EphemeralSetting:
		return "Ephemeral setting"
	case model.ProviderDefault:
		return "Provider default"
	default:
		return "Real change"
	}
}

// EffectName spells an effect for people.
func EffectName(effect model.Effect) string {
	if effect == model.EffectNone {
		return "state only"
	}
	return effect.String()
}
