package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/agext/levenshtein"

	"example.com/settle/diffengine/internal/team"
	"example.com/settle/model"
)

// mistypedSecrets warns of the secret rules that match nothing and seem meant to. A rule for a type or a property
// that this diff merely lacks is none of them.
func mistypedSecrets(tool model.Tool, knowledge Knowledge, workers []*worker) (warnings []model.Warning) {
	seen := map[string][]*place{} // each worker's root for a type, which has grown a place for every property that it met
	for _, w := range workers {
		for typ, root := range w.types {
			seen[typ] = append(seen[typ], root)
		}
	}
	types := slices.Sorted(maps.Keys(seen))
	for _, rule := range knowledge.Team.Secret() {
		var matched []*place
		for _, typ := range types {
			if hasRule(seen[typ][0].rules, rule) {
				matched = append(matched, seen[typ]...)
			}
		}
		why := mistypedPath(rule, matched)
		if len(matched) == 0 {
			if i := slices.IndexFunc(types, func(typ string) bool { return meansType(rule.Type, typ, tool, knowledge) }); i >= 0 {
				why = fmt.Sprintf("its type is %q, and the diff has %q", rule.Type, types[i])
			}
		}
		if why != "" {
			warnings = append(warnings, model.Warning{Effect: model.EffectNone,
				Message: "A secret may show. The secret rule at " + rule.Where + " matches nothing: " + why + "."})
		}
	}
	return warnings
}

func hasRule(rules team.Rules, rule team.Rule) bool {
	return slices.ContainsFunc(rules, func(r team.Rule) bool { return r.Where == rule.Where && r.Type == rule.Type && r.Path == rule.Path })
}

// meansType reports whether a pattern that does not match typ is another spelling of it, or no known type and nearly it.
func meansType(pattern, typ string, tool model.Tool, knowledge Knowledge) bool {
	facts := knowledge.Catalog.Lookup(tool, typ)
	for _, of := range []model.Tool{tool, model.Terraform} {
		if named := knowledge.Catalog.Lookup(of, pattern); named != nil {
			return facts != nil && named.Type == facts.Type
		}
	}
	pattern = strings.Trim(pattern, "*")
	return isNear(pattern, typ) || facts != nil && isNear(pattern, facts.Type)
}

// mistypedPath says what is wrong with the path of a rule that matches the types of roots, or "".
func mistypedPath(rule team.Rule, roots []*place) string {
	var all []*place
	for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
		for _, name := range slices.Sorted(maps.Keys(queue[0].children)) {
			child := queue[0].children[name]
			if hasRule(child.taught, rule) {
				return ""
			}
			all, queue = append(all, child), append(queue, child)
		}
	}
	path := rule.PlainPath()
	if len(path) == 0 {
		return ""
	}
	if len(roots) > 0 && !strings.Contains(rule.Type, "*") && roots[0].lacks(path) {
		return fmt.Sprintf("%s has no property %q", rule.Type, dotted(path))
	}
	for _, p := range all {
		if !meansPath(path, p.names) && !meansPath(path, p.keys) {
			continue
		}
		if key, ok := p.facts.Resolve(p.tool, path); !ok || strings.Count(key, ".")+1 < len(path) { // or else it is a property in its own right
			return fmt.Sprintf("its path is %q, and the diff has %q", dotted(path), dotted(p.names))
		}
	}
	return ""
}

// meansPath reports whether a rule's path is nearly that of a property.
func meansPath(path, of model.Path) bool {
	return len(of) == len(path) && isNear(dotted(path), dotted(of))
}

// lacks reports whether the facts list the members of something on a path from the root p, and not the next step.
func (p *place) lacks(path model.Path) bool {
	if p.facts == nil || len(p.facts.Attributes) == 0 {
		return false
	}
	parent := ""
	for i := range path {
		key, ok := p.facts.Resolve(p.tool, path[:i+1])
		if !ok {
			return i == 0 || slices.ContainsFunc(slices.Collect(maps.Keys(p.facts.Attributes)), func(key string) bool { return strings.HasPrefix(key, parent+".") })
		}
		parent = key
	}
	return false
}

func dotted(path model.Path) string {
	names := make([]string, len(path))
	for i, step := range path {
		names[i] = step.Name
	}
	return strings.Join(names, ".")
}

// isNear reports whether two names differ by a slip of the hand, or only in case and underscores.
func isNear(a, b string) bool {
	const lettersPerSlip, mostSlips = 3, 2
	a, b = strings.ToLower(a), strings.ToLower(b)
	slips := min(mostSlips, (len(a)-strings.LastIndexAny(a, "._:")-1)/lettersPerSlip)
	a, b = strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", "")
	return max(len(a)-len(b), len(b)-len(a)) <= slips && levenshtein.Distance(a, b, nil) <= slips
}
