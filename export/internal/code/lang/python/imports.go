package python

import (
	"fmt"
	"path"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/internal/lex"
	"example.com/settle/internal/base/lazy"
)

func (p *parser) dotted() string {
	name := p.Identifier().Name
	for links := 0; p.Accept("."); links++ {
		p.Link(links)
		name += "." + p.Identifier().Name
	}
	return name
}

func (p *parser) importing() *form.Node {
	start, inHeader := p.Start(), !p.begun && p.column() == 0
	var steps []*form.Node
	bind := func(name, full string, value *form.Node) {
		if p.imports[name] = full; inHeader {
			p.header[full] = name
		}
		steps = append(steps, p.assign(start, form.Make(form.Name, name), value))
	}
	if p.Next().Is("import") {
		for more := true; more; more = p.Accept(",") {
			module := p.dotted()
			if top, _, _ := strings.Cut(module, "."); p.Accept("as") {
				bind(p.Identifier().Name, module, form.Make(form.Import, module))
			} else {
				steps = append(steps, form.Make(form.Import, module))
				bind(top, top, form.Make(form.Import, top))
			}
		}
	} else {
		module := p.moduleName()
		p.Expect("import")
		one := func() form.Member {
			name := p.Identifier().Name
			bound := name
			if p.Accept("as") {
				bound = p.Identifier().Name
			}
			bind(bound, module+"."+name, form.Make(form.Field, name, form.Make(form.Import, module)))
			return form.Member{}
		}
		switch {
		case p.Accept("*"):
			steps = append(steps, form.Make(form.Expose, "", form.Make(form.Import, module)))
		case p.Is("("):
			p.Members(&form.Node{}, one)
		default:
			for one(); p.Accept(","); {
				one()
			}
		}
	}
	if inHeader && p.Peek(0).Kind == lex.Newline {
		p.headerEnd = p.End()
	}
	return p.Node(form.Sequence, start, "", steps...)
}

// moduleName reads the module of a from clause. A relative one becomes its folder, a slash, and the dotted rest.
func (p *parser) moduleName() string {
	dots := 0
	for p.Is(".", "...") {
		dots += len(p.Next().Text)
	}
	if dots == 0 {
		return p.dotted()
	}
	folder := path.Join(path.Dir(p.file.Path), strings.Repeat("../", dots-1)) + "/"
	if p.Is("import") {
		return folder
	}
	return folder + p.dotted()
}

// expand returns the full name of what the file calls dotted.
func (p *parser) expand(dotted string) string {
	first, _, _ := strings.Cut(dotted, ".")
	if full, imported := p.imports[first]; imported {
		return full + dotted[len(first):]
	}
	return dotted
}

func entry(project form.Project) ([]string, error) {
	name := path.Clean(project.Main())
	if !strings.HasSuffix(name, ".py") {
		name = path.Join(name, "__main__.py")
	}
	file, err := project.Read(name)
	if err != nil {
		return nil, fmt.Errorf("the program starts at %w", err)
	}
	return []string{file.Path}, nil
}

func resolve(project form.Project, from, name string) ([]string, bool) {
	if i := strings.LastIndexByte(name, '/'); i >= 0 {
		return module(project, name[:i], name[i+1:])
	}
	top, _, _ := strings.Cut(name, ".")
	if top == "pulumi" || isStandard(top) {
		return nil, false
	}
	main := path.Clean(project.Main())
	if strings.HasSuffix(main, ".py") {
		main = path.Dir(main)
	}
	// Without running the program, sys.path cannot be known. A module that two folders could give is not followed.
	for _, roots := range [][]string{{main}, namedRoots(project, main, from), likelyRoots(project, main, from)} {
		found := map[string]string{} // by a file of the module, as a folder may have several names
		for _, root := range roots {
			if file := holds(project, root, top); file != "" {
				found[file] = root
			}
		}
		for _, root := range found {
			if len(found) > 1 {
				return nil, false
			}
			return module(project, root, name)
		}
	}
	return nil, false
}

// holds returns a file of the module or package that a folder has by a name. It returns "" if there
// is none, or if that is a generated SDK.
func holds(project form.Project, root, name string) string {
	files, found := module(project, root, name)
	if !found || form.IsGeneratedSDK(project, path.Join(root, name)) {
		return ""
	}
	if len(files) == 0 && !strings.HasPrefix(name, "pulumi") {
		files, _ = project.Walk(path.Join(root, name), ".py") // as module has done
	}
	if len(files) == 0 {
		return ""
	}
	return files[0]
}

func module(project form.Project, root, dotted string) ([]string, bool) {
	stem := path.Join(root, strings.ReplaceAll(dotted, ".", "/"))
	for _, name := range []string{stem + "/__init__.py", stem + ".py"} {
		if file, err := project.Read(name); err == nil {
			return []string{file.Path}, true
		}
	}
	files, err := project.Walk(stem, ".py")
	return nil, err == nil && len(files) > 0
}

// likelyRoots returns the folders that are put on the path as a rule: by an editable install, or by PYTHONPATH.
func likelyRoots(project form.Project, main, from string) []string {
	roots := []string{path.Dir(from)}
	for _, folder := range form.Around(project, main) {
		roots = append(roots, folder, path.Join(folder, "src"))
	}
	return roots
}

var (
	pathChange = lazy.Regexp(`sys\.path\.(?:insert|append)\(\s*.*`)
	quoted     = lazy.Regexp(`["']([\w./-]+)["']`)
	relative   = lazy.Regexp(`[\s"':](\.\.?/[\w./-]*)`)
)

// namedRoots returns the folders that the program adds to sys.path by name, or lists among its dependencies.
func namedRoots(project form.Project, main, from string) (roots []string) {
	read := func(name string) string {
		if file, err := project.Read(name); err == nil {
			return string(file.Bytes)
		}
		return ""
	}
	for _, line := range pathChange().FindAllString(read(path.Join(main, "__main__.py"))+"\n"+read(from), -1) {
		var below string
		for _, match := range quoted().FindAllStringSubmatch(line, -1) {
			below = path.Join(below, match[1])
		}
		if below = strings.TrimLeft(below, "./"); below != "" {
			for _, folder := range form.Around(project, main) {
				roots = append(roots, path.Join(folder, below))
			}
		}
	}
	for _, match := range relative().FindAllStringSubmatch("\n"+read("requirements.txt")+"\n"+read("pyproject.toml"), -1) {
		roots = append(roots, path.Clean(match[1]), path.Join(match[1], "src"))
	}
	return roots
}
