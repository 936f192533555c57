package csharp

import (
	"slices"
	"strings"

	"example.com/settle/export/internal/code/program"
	"example.com/settle/export/internal/code/scan"
	"example.com/settle/export/internal/code/source"
)

// Language returns the front end.
func Language() program.Language {
	return program.Language{
		Suffixes:        []string{".cs"},
		Skipped:         []string{"*Tests.cs"},
		Comment:         "//",
		Indent:          "    ",
		RenamesNamesake: true,
		Parse:           parse,
		Sample:          sample,
	}
}

func sample(t program.Type) string {
	names := slices.Concat([]string{t.Package}, t.Modules, []string{t.Class})
	for i, name := range names {
		names[i] = program.Title(name)
	}
	return `using Pulumi; new ` + strings.Join(names, ".") + `("");`
}

type unit struct {
	sites      []program.Site
	aliases    scan.Aliases
	namespaces []string
}

func parse(file *source.File) (program.Unit, error) {
	tokens, err := syntax.Scan(string(file.Bytes))
	if err != nil {
		return nil, err
	}
	u := &unit{aliases: scan.Aliases{}}
	u.readUsings(tokens)
	scan.Walker{Semicolons: true, Visit: u.noteCall}.Walk(tokens)
	return u, nil
}

func (u *unit) readUsings(r scan.Run) {
	for i, token := range r {
		u.readUsings(token.Inner)
		if !token.Is("using") {
			continue
		}
		name, next := r.Dotted(i + 1)
		if target, end := r.Dotted(next + 1); r.At(next).Is("=") && r.At(end).Is(";") {
			u.aliases[name] = target
		} else if r.At(next).Is(";") {
			u.namespaces = append(u.namespaces, name)
		}
	}
}

func (u *unit) noteCall(r scan.Run, i int, scope program.Scope) {
	site, written, ok := r.Constructed(i, scope, decode)
	if !ok || written == "" {
		return
	}
	var qualifier string
	qualifier, site.Class = scan.CutLast(u.aliases.Expand(written))
	site.Packages = []string{qualifier}
	for _, namespace := range u.namespaces {
		site.Packages = append(site.Packages, namespace+"."+qualifier)
	}
	u.sites = append(u.sites, site)
}

func (u *unit) Sites() []program.Site { return u.sites }

// inSDK returns how the file can name a class of the resource's namespace, or of one below it.
func (u *unit) inSDK(at program.Slot, below, class string) (string, error) {
	qualifier, _ := scan.CutLast(at.Call.Class)
	if qualifier == "" {
		qualifier, _ = scan.CutLast(u.aliases.Expand(at.Call.Class))
	}
	if qualifier != "" {
		return qualifier + below + "." + class, nil
	}
	i := slices.IndexFunc(u.namespaces, at.Type.In)
	if i < 0 {
		return "", at.Untyped()
	}
	// A further using directive could make names ambiguous that the file relies on.
	if namespace := u.namespaces[i] + below; !slices.Contains(u.namespaces, namespace) {
		return namespace + "." + class, nil
	}
	return class, nil
}

const customResourceOptions = "CustomResourceOptions"

func (u *unit) optionsClass() string {
	if slices.Contains(u.namespaces, "Pulumi") {
		return customResourceOptions
	}
	return "Pulumi." + customResourceOptions
}

func (u *unit) Merge(_ program.Slot, options string) (before, after string) {
	return u.optionsClass() + ".Merge(", ", " + options + ")"
}

// Import has nothing to do, as a name that is not in scope is written in full.
func (u *unit) Import([]string) []source.Splice { return nil }

func (u *unit) Finish(edited []byte) ([]byte, error) { return syntax.Check(edited) }
