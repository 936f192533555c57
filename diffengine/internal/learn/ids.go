package learn

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn/flow"
)

// idClues is what a resource's code tells of its id.
type idClues struct {
	passthrough     bool       // the importer takes the id as Create makes it
	into            string     // the attribute in which the importer puts the whole id
	patterns        []string   // by which the importer takes the id apart
	id              flow.Value // as Create sets it
	parts           []string   // the forms of the arguments from which an Azure id is made
	refusesExisting bool       // Create fails if the resource is there already
}

func (c *idClues) set(id flow.Value) { c.id = id }

var makesID = matcher(`^New\w+ID$`)

// note keeps the arguments of the call that makes the most specific id before the id is set.
func (c *idClues) note(call *flow.Call) {
	if c.id != nil || len(call.Args) <= len(c.parts) || !makesID(call.Name) {
		return
	}
	c.parts = nil
	for _, arg := range call.Args {
		part := flow.Text(arg)
		if u, ok := arg.(*flow.Unknown); ok && u.Form == "" && u.Attribute != "" {
			part = "<" + u.Attribute + ">" // a piece of it
		}
		c.parts = append(c.parts, part)
	}
}

var patternGroup = regexp.MustCompile(`\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)`)

// forms returns the ids that the importer takes, given an example from the docs.
func (c idClues) forms(f *catalog.Facts, example string) (forms []string) {
	for _, pattern := range c.patterns {
		if form := strings.Trim(patternGroup.ReplaceAllString(pattern, "{$1}"), "^$"); !strings.ContainsAny(form, `()[]*+?\|`) {
			forms = append(forms, form)
		}
	}
	switch {
	case len(forms) == 1 && anyPart.FindString(forms[0]) == forms[0] && len(documentedPart.FindAllString(example, 2)) > 1:
		forms = []string{documentedForm(f, example)} // the pattern only catches the whole id, for the importer to split
	case len(forms) > 0:
	case c.into != "" && c.into != "id":
		forms = []string{"{" + c.into + "}"}
	case strings.HasPrefix(example, "/subscriptions/"):
		return c.azureForm(f, example)
	case c.passthrough && c.id != nil && !strings.ContainsAny(flow.Text(c.id), flow.Hole+idForm):
		forms = []string{flow.Text(c.id)}
	default:
		forms = []string{documentedForm(f, example)}
	}
	return slices.DeleteFunc(forms, func(form string) bool { return !isForm(f, form) })
}

var (
	documentedPart = regexp.MustCompile(`\{\{\s*(\w+)\s*\}\}|<(\w+)>|\$?\{(\w+)\}`)
	// The docs of google's IAM types give the role and the member as samples.
	sampleRole, sampleMember = regexp.MustCompile(` roles/\S+`), regexp.MustCompile(` user:\S+`)
	// kinds matches the words between the names in a resource's path: projects/, /topics/.
	kinds   = regexp.MustCompile(`[a-zA-Z]+/\{`)
	anyPart = regexp.MustCompile(`\{\w+\}`)
)

// documentedForm converts an example that consists of placeholders and separators.
func documentedForm(f *catalog.Facts, example string) string {
	form := documentedPart.ReplaceAllString(example, "{$1$2$3}")
	form = sampleMember.ReplaceAllString(sampleRole.ReplaceAllString(form, " {role}"), " {member}")
	if _, ok := f.Attributes["project_id"]; !ok {
		form = strings.ReplaceAll(form, "{project_id}", "{project}")
	}
	rest := form
	if strings.Contains(example, "{{") {
		rest = kinds.ReplaceAllString(rest, "{")
	}
	if strings.Trim(anyPart.ReplaceAllString(rest, ""), "/:,|_-.@ ") != "" {
		return ""
	}
	return form
}

// isForm reports whether a form is made of attributes that a program sets.
func isForm(f *catalog.Facts, form string) bool {
	names := catalog.FormAttributes(form)
	return len(names) > 0 && len(names) == strings.Count(form, "{") && !slices.ContainsFunc(names, func(name string) bool {
		a, ok := f.Attributes[name]
		return !ok || a.ReadOnly || a.Sensitive || a.Shape > catalog.ShapeString
	})
}

// azureForm lays the arguments from which Create makes an id over an example of it, in which kinds and
// names alternate. Those that are pieces of one attribute stand for the parent's id.
func (c idClues) azureForm(f *catalog.Facts, example string) []string {
	segments := strings.Split(example, "/")[1:]
	var names []int
	for i := 1; i < len(segments); i += 2 {
		if segments[i-1] != "providers" {
			names = append(names, i)
		}
	}
	if u, ok := c.id.(*flow.Unknown); ok && len(c.parts) == 0 && strings.HasSuffix(u.Attribute, "_id") {
		return []string{"{" + u.Attribute + "}"}
	}
	extra := len(names) - len(c.parts)
	if len(c.parts) < 2 || strings.ContainsAny(example, "|?") || extra != 0 && (extra != 1 || !strings.EqualFold(segments[len(segments)-1], "default")) {
		return nil
	}
	form, from := "", 0
	for i, part := range c.parts {
		switch {
		case part == c.parts[0] && part[0] == '<':
			form, from = "{"+strings.Trim(part, "<>")+"}", names[i]+1
		case i == 0:
			segments[names[i]] = "{" + catalog.Subscription + "}"
		case strings.ContainsAny(part, flow.Hole+idForm+"<"):
			return nil
		default:
			segments[names[i]] = part
		}
	}
	form = strings.Join(append([]string{form}, segments[from:]...), "/")
	if !isForm(f, strings.Replace(form, "{"+catalog.Subscription+"}", "", 1)) {
		return nil
	}
	return []string{form}
}

// Relate finds the types that are parts of others, from their names and the forms of their ids. A part
// whose id is only its parent's is a setting of it. careful has the types that refuse to overwrite.
func Relate(types map[string]*catalog.Facts, careful map[string]bool) {
	for typ, f := range types {
		if len(f.Import.Forms) == 0 {
			continue
		}
		own := slices.DeleteFunc(catalog.FormAttributes(f.Import.Forms[0]), isPlace)
		for _, attribute := range slices.Backward(own) {
			if parent := parentNamedBy(types, typ, attribute); parent != "" {
				f.Import.Parent, f.Import.ParentType = attribute, parent
			}
		}
		if f.Import.Parent != "project" {
			own = slices.DeleteFunc(own, func(attribute string) bool { return attribute == "project" })
		}
		authoritative := strings.HasSuffix(typ, "_iam_binding") || strings.HasSuffix(typ, "_iam_policy")
		f.Import.Overwrites = f.Import.Parent != "" && (len(own) == 1 || authoritative) && !careful[typ]
		if len(own) > 1 && f.Import.Parent == "" && strings.HasSuffix(own[0], "_id") {
			if parent := catalog.TypePrefix(typ) + "_" + strings.TrimSuffix(own[0], "_id"); types[parent] != nil && parent != typ {
				f.Import.Parent, f.Import.ParentType = own[0], parent
			}
		}
	}
}

// isPlace reports whether an attribute says where a resource is rather than which it is.
func isPlace(attribute string) bool {
	return slices.Contains([]string{catalog.Subscription, "resource_group_name", "region", "zone", "location"}, attribute)
}

var namingSuffix = regexp.MustCompile(`_(id|name|arn|url|identifier)$`)

// parentNamedBy returns the type of which typ's name is an extension, and whose last words are the attribute's.
func parentNamedBy(types map[string]*catalog.Facts, typ, attribute string) string {
	noun := namingSuffix.ReplaceAllString(attribute, "")
	noun = noun[strings.LastIndex(noun, "_")+1:]
	for parent := typ; strings.Contains(parent, "_"); {
		parent = parent[:strings.LastIndex(parent, "_")]
		if types[parent] != nil && (strings.HasSuffix(parent, "_"+noun) || attribute == "arn" || attribute == "resource_arn") {
			return parent
		}
	}
	return ""
}
