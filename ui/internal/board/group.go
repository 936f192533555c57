package board

import (
	"cmp"
	"slices"
	"strings"

	"example.com/settle/model"
)

type group struct {
	heading string
	items   []*Item // gravest first
}

// ByResource reports whether findings are grouped by resource rather than by class.
func (b *Board) ByResource() bool { return b.byResource }

// GroupByResource groups findings by resource, or else by class.
func (b *Board) GroupByResource(byResource bool) {
	b.byResource = byResource
	b.SetFilter(b.filter)
}

func (b *Board) groups() []group {
	if b.byResource {
		return b.resources
	}
	return b.classes
}

// ordered puts the warnings first, and then the group with the gravest finding.
func (b *Board) ordered(groups []group) []group {
	groups = slices.DeleteFunc(groups, func(g group) bool { return len(g.items) == 0 })
	groups = gravestFirst(groups, func(g group) model.Effect { return g.items[0].Effect() })
	return slices.Insert(groups, 0, group{"Warnings", b.warnings})
}

// classGroups sets each class's harmless findings apart, so that they never lie between graver ones.
func (b *Board) classGroups() []group {
	classes := []model.Class{model.RealChange, model.ConflictingPair, model.EphemeralSetting, model.ProviderDefault}
	grave, harmless := make([]group, len(classes)), make([]group, len(classes))
	for _, item := range gravestFirst(b.findings, (*Item).Effect) {
		groups, i := grave, max(slices.Index(classes, item.Finding.Class), 0)
		if item.Effect() == model.EffectNone {
			groups = harmless
		}
		groups[i].items = append(groups[i].items, item)
	}
	for i, class := range classes {
		grave[i].heading, harmless[i].heading = ClassName(class), ClassName(class)
		if len(grave[i].items) > 0 {
			harmless[i].heading += ", " + EffectName(model.EffectNone)
		}
	}
	return append(grave, harmless...)
}

func (b *Board) resourceGroups() []group {
	var groups []group
	for rest := b.findings; len(rest) > 0; {
		resource := rest[0].Resource
		count := len(resource.Findings)
		groups = append(groups, group{ResourceName(resource), gravestFirst(rest[:count], (*Item).Effect)})
		rest = rest[count:]
	}
	return groups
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
		words := "warning " + warning.Address + " " + warning.Message + " " + string(warning.Effect)
		items[i] = &Item{Resource: resources[warning.Address], Warning: &warnings[i], words: strings.ToLower(words)}
	}
	return gravestFirst(items, (*Item).Effect)
}

// ResourceName is a Terraform address, or the type and name from a URN.
func ResourceName(resource *model.Resource) string {
	if strings.HasPrefix(resource.Address, "urn:") && resource.Type != "" {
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
	return string(effect)
}
