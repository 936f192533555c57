package pulumi

import (
	"bytes"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// found is the declaration of a diff's resource.
type found struct {
	*eval.Declaration
	inferred bool // it was chosen only because no other name can be the resource's
}

// find returns a resource's declaration. Along with a refusal it returns the likeliest, if any.
func (p *program) find(resource *model.Resource) (found, error) {
	r := p.own()
	if r.Err != nil {
		return found{}, edit.Refuse("settle gave up on the program: %v.", r.Err)
	}
	candidates := p.candidates(resource)
	placed := len(candidates) > 1 || len(candidates) == 1 && candidates[0].Name.Kind != eval.Scalar
	if placed {
		hinted := p.at(candidates, resource.Source)
		if placed = len(hinted) > 0; placed {
			candidates = hinted
		}
	}
	switch {
	case len(candidates) == 0:
		return found{}, p.notFound(resource)
	case len(candidates) > 1 && where(candidates[0]) == where(candidates[1]) && !candidates[0].Name.Known():
		return found{Declaration: candidates[0]}, edit.Refuse("%s declares several resources, which settle cannot tell apart: their name comes from %s.", where(candidates[0]), candidates[0].Name.Reason())
	case len(candidates) > 1:
		return found{Declaration: candidates[0]}, edit.Refuse("Both %s and %s could declare this resource.", where(candidates[0]), where(candidates[1]))
	}
	only := found{candidates[0], !placed && candidates[0].Name.Kind != eval.Scalar}
	if only.inferred && strings.Trim(strings.Join(only.Name.Pieces, ""), "-_./: ") == "" {
		return only, edit.Refuse("The name at %s comes from %s, and the diff does not say that the resource is declared there.", where(only.Declaration), only.Name.Reason())
	}
	r.resources[only.Declaration] = resource
	return only, nil
}

func where(d *eval.Declaration) string { return d.Calls[0].Position().String() }

// candidates returns the declarations that can give a resource's URN: those with its very name, or
// else those whose name is computed and may be it.
func (p *program) candidates(resource *model.Resource) []*eval.Declaration {
	parents, known := parentTypes(resource.Address)
	fitting := func(declarations []*eval.Declaration) []*eval.Declaration {
		return slices.DeleteFunc(slices.Clone(declarations), func(d *eval.Declaration) bool {
			return !p.isOfType(d, resource.Type) || known && !p.hasParents(d, parents) || !mayBeNamed(d, resource.Name)
		})
	}
	if named := fitting(p.own().named[resource.Name]); len(named) > 0 {
		return named
	}
	return fitting(p.own().unnamed)
}

func (p *program) isOfType(d *eval.Declaration, token string) bool {
	if d.Classes == nil {
		return model.SameType(d.Token, token) || d.Token == "" && d.Component
	}
	t := form.ParseType(token)
	return slices.ContainsFunc(d.Classes, func(external string) bool {
		pkg, class := eval.Class(p.language, external)
		return class == t.Class && t.In(pkg)
	})
}

// hasParents reports whether a declaration's parents may be of the types, the outermost first.
func (p *program) hasParents(d *eval.Declaration, types []string) bool {
	for ; d.Parent != nil; d, types = d.Parent, types[:len(types)-1] {
		// A library's component may have any type.
		if len(types) == 0 || d.Parent.Classes == nil && !p.isOfType(d.Parent, types[len(types)-1]) {
			return false
		}
	}
	return d.Orphan || len(types) == 0
}

// parentTypes returns the types of a URN's parents, the outermost first.
func parentTypes(address string) (types []string, known bool) {
	urn, known := model.ParseURN(address)
	return slices.DeleteFunc(urn.Parents, func(token string) bool { return token == model.StackType }), known
}

func mayBeNamed(d *eval.Declaration, name string) bool {
	pieces := d.Name.Pieces
	if pieces == nil {
		return d.Name.Scalar.Text() == name || !d.Name.Known()
	}
	rest, ok := strings.CutPrefix(name, pieces[0])
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, rest, ok = strings.Cut(rest, piece)
		}
	}
	return ok && strings.HasSuffix(rest, pieces[len(pieces)-1])
}

// at returns the declarations that a call at the position leads to.
func (p *program) at(declarations []*eval.Declaration, hint model.Position) []*eval.Declaration {
	hint = p.original(hint)
	return slices.DeleteFunc(slices.Clone(declarations), func(d *eval.Declaration) bool {
		return !slices.ContainsFunc(d.Calls, func(call eval.Site) bool {
			file := call.Unit.File
			return file.Path == hint.File && (hint.Line == 0 || file.Line(call.Node.Start) <= hint.Line && hint.Line <= file.Line(max(call.Node.Start, call.Node.Inside.Start)))
		})
	})
}

// original returns a position in the source, given one that may be in build output.
func (p *program) original(at model.Position) model.Position {
	if at.File = path.Clean(at.File); p.language.Original != nil && at.File != "." {
		return p.language.Original(p.project, at)
	}
	return at
}

func (p *program) notFound(resource *model.Resource) error {
	for _, broken := range p.own().Broken {
		name := strings.TrimSuffix(broken.Name, asProgram)
		switch file, err := p.Read(name); {
		case err == nil && slices.Contains(p.loose, name) && !bytes.Contains(file.Bytes, []byte(form.ParseType(resource.Type).Class)):
		case err == nil:
			return edit.Refuse("%s may declare the resource, but does not parse: %v.", name, broken.Err)
		case !errors.Is(err, fs.ErrNotExist) || len(p.own().Declarations) == 0:
			return edit.Refuse("settle cannot read the program: %v.", broken.Err)
		}
	}
	parents, _ := parentTypes(resource.Address)
	for _, token := range slices.Backward(parents) {
		if t := form.ParseType(token); !t.Bridged && !quirks.Packages.Rows[t.Package].Unbridged && !strings.HasSuffix(t.Package, "-native") &&
			!slices.ContainsFunc(p.own().Declarations, func(d *eval.Declaration) bool { return d.Token == token }) {
			return edit.Refuse("The component %s makes this resource, in code that is not part of the program.", token)
		}
	}
	return edit.Refuse("The program has no declaration of the type %s with the name %q.", resource.Type, resource.Name)
}

// resourceOf returns the diff's resource that a declaration of the stack under review gives, or nil.
func (p *program) resourceOf(d *eval.Declaration) *model.Resource {
	if p.byName == nil && p.session != nil {
		p.byName = map[string][]*model.Resource{}
		for _, resource := range p.session.Resources {
			p.byName[resource.Name] = append(p.byName[resource.Name], resource)
		}
	}
	for _, resource := range p.byName[d.Name.Scalar.Text()] {
		if p.own().resources[d] == nil {
			_, _ = p.find(resource) // it notes what it finds
		}
	}
	return p.own().resources[d]
}
