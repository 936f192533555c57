package program

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"example.com/settle/model"
)

// declaration is the site of a resource, and how far it can be trusted.
type declaration struct {
	*site
	several  string // why it may declare further resources, as the start of a sentence
	byLine   bool   // only its line sets it apart from others
	inferred bool   // it was chosen only because no other name can be the resource's
}

// find returns the resource's declaration. Along with a refusal it returns the likeliest site, if any.
func (x *index) find(resource *model.Resource) (declaration, error) {
	candidates := x.candidates(resource.Name)
	parents := parentTypes(resource.Address)
	hinted := filter(candidates, func(s *site) bool { return s.isAt(resource.Source) })
	if len(hinted) == 1 && !hinted[0].Name.literal() {
		// Lines move. One that has come to hold a computed name must not win over the name itself.
		hinted = append(hinted, filter(x.named[resource.Name], func(s *site) bool { return s.fitsParents(parents) })...)
	}
	if len(hinted) == 1 {
		only := hinted[0]
		return declaration{site: only, several: only.several(parents), byLine: len(candidates) > 1 && !only.Name.literal()}, nil
	}
	for _, broken := range x.broken {
		if len(candidates) == 0 || bytes.Contains(broken.file.Bytes, []byte(resource.Name)) {
			return declaration{}, Refuse("%s may declare the resource, but does not parse: %v.", broken.file.Path, broken.err)
		}
	}
	switch candidates = narrow(candidates, parents); {
	case len(candidates) == 0 && component(parents) != "":
		return declaration{}, Refuse("The component %s makes this resource, in code that is not in the program's folder.", component(parents))
	case len(candidates) == 0:
		return declaration{}, Refuse("The program has no declaration of the type %s with the name %q.", resource.Type, resource.Name)
	case len(candidates) > 1:
		return declaration{site: candidates[0]}, Refuse("Both %s and %s could declare this resource.", candidates[0], candidates[1])
	}
	only := candidates[0]
	if !only.Name.literal() && only.Name.blank() {
		return declaration{site: only}, Refuse("The name at %s is computed, and the diff does not say that the resource is declared there.", only)
	}
	return declaration{site: only, several: only.several(parents), inferred: !only.Name.literal()}, nil
}

func filter(sites []*site, keep func(*site) bool) []*site {
	return slices.DeleteFunc(slices.Clone(sites), func(s *site) bool { return !keep(s) })
}

func (s *site) isAt(hint model.Position) bool {
	return path.Clean(hint.File) == s.file.Path && s.position().Line <= hint.Line && hint.Line <= s.file.Line(s.Open)
}

// narrow drops the sites that cannot give the resource's URN, which is made of its type, its name
// and its parents' types, and is unique in a stack.
func narrow(sites []*site, parents []string) []*site {
	if len(parents) == 0 && len(sites) < 2 {
		return sites
	}
	fitting := filter(sites, func(s *site) bool { return s.fitsParents(parents) })
	if len(parents) > 0 {
		return fitting
	}
	if len(fitting) > 0 {
		sites = fitting
	}
	if named := filter(sites, func(s *site) bool { return s.Name.literal() }); len(named) > 0 {
		return named
	}
	return sites
}

// fitsParents reports whether the site's options agree with a URN on whether there is a parent.
func (s *site) fitsParents(parents []string) bool {
	given, complete := s.parent()
	if len(parents) == 0 {
		return !given
	}
	return given || !complete
}

func (e *editor) parentOption(at *site) (given, complete bool) {
	s, err := e.original(at).begin(Type{})
	if err != nil {
		return false, false
	}
	found, complete := s.options(s.context.Call.Options, "parent")
	return len(found) > 0, complete
}

// several says why the site may declare more than one resource, or returns "". With a literal
// name a function cannot, since a second call would repeat the URN.
func (s *site) several(parents []string) string {
	switch {
	case s.Scope == Loop:
		return "The resource is declared in a loop"
	case s.Scope == Function && component(parents) != "":
		return "The resource is declared in the component " + component(parents)
	case s.Scope == Function && !s.Name.literal():
		return "The resource is declared in a function"
	default:
		return ""
	}
}

// parentTypes returns the types of a URN's parents, the outermost first.
func parentTypes(urn string) []string {
	parts := strings.SplitN(urn, "::", 4)
	if len(parts) < 4 {
		return nil
	}
	types := strings.Split(parts[2], "$")
	return slices.DeleteFunc(types[:len(types)-1], func(token string) bool { return token == "pulumi:pulumi:Stack" })
}

// component returns the innermost parent that is not a provider's own resource, or "".
func component(parents []string) string {
	for _, token := range slices.Backward(parents) {
		if t := parseType(token); !t.Bridged && t.Package != "kubernetes" && !strings.HasSuffix(t.Package, "-native") {
			return token
		}
	}
	return ""
}
