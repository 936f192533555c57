package pulumi

import (
	"cmp"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// Declared is a resource that a file declares, found without a diff.
type Declared struct {
	// Resource stands for it in edits. Its type is as the code spells it: aws:ec2:Subnet.
	Resource *model.Resource
	Inputs   model.Value
	// Marked names the properties whose text is spelled out and wrapped as a secret.
	Marked []string
	// Start and End bound the declaration in the file.
	Start, End int
	// HasProvider is set if it names a provider or a parent, which may bring one.
	HasProvider bool
	// Bindings has the offsets at which the file gives each name a meaning.
	Bindings map[string][]int
	// IsCommented reports whether a property has a comment on one of its lines, or on the line above.
	IsCommented func(model.Path) bool
}

func (in *inputs) isCommented(path model.Path) bool {
	_, links := in.respell(in.given, reconcile.Goal{Op: reconcile.Remove, Path: path})
	if len(links) == 0 || links[len(links)-1].entry == nil {
		return false
	}
	file, span := placeOf(links[len(links)-1].entry)
	if file == nil {
		return false
	}
	start := file.LineStart(span.Start)
	above := strings.TrimSpace(file.Text(file.LineStart(max(start-1, 0)), start))
	own := file.Text(start, file.LineEnd(max(span.Start, span.End-1)))
	return strings.HasPrefix(above, cmp.Or(in.language.Comment, "#")) || strings.HasSuffix(above, "*/") || len(in.Comments(own)) > 0
}

// placeOf returns the text of an entry with its key, or else that of its value, or nil.
func placeOf(entry *eval.Entry) (*source.File, form.Span) {
	for entry.In == nil && entry.Before != nil {
		entry = entry.Before
	}
	if holder := entry.In; holder != nil && holder.Node.Written() && holder.Unit != nil {
		if text := holder.Node.Syntax; text != nil && entry.Member < len(text.Members) {
			return text.File, form.Span{Start: text.Members[entry.Member].Start, End: text.Members[entry.Member].End}
		} else if text == nil && entry.Member < len(holder.Node.Members) {
			return holder.Unit.File, holder.Node.Members[entry.Member].Span
		}
	}
	if value := entry.Value; value.Node.Written() && value.Unit != nil {
		return value.Unit.File, value.Node.Span
	}
	return nil, form.Span{}
}

// bindingsIn returns for each name the offsets at which a file makes it a variable or a parameter, or assigns to it.
func bindingsIn(unit *form.Unit) map[string][]int {
	offsets := map[string][]int{}
	bind := func(target, in *form.Node) {
		target.Walk(func(n *form.Node) bool {
			if n.Op == form.Name {
				offsets[n.Name] = append(offsets[n.Name], max(n.Start, in.Start))
			}
			return n.Op != form.Field && n.Op != form.Index
		})
	}
	unit.Body.Walk(func(n *form.Node) bool {
		switch n.Op {
		case form.Declare, form.Assign, form.For:
			bind(n.Kid(0), n)
		case form.Func:
			for _, parameter := range n.Members {
				bind(parameter.Value, n)
			}
		}
		return true
	})
	return offsets
}

// OpenGenerated returns the editor of one file as a program by itself, as pulumi import writes
// them, and the resources that the file declares one by one.
func OpenGenerated(folder *source.Folder, language *form.Language, name string) (edit.Editor, []Declared, error) {
	alone, entry := *language, name
	if form.IsDocument(name) {
		entry += asProgram
	}
	alone.Entry = func(form.Project) ([]string, error) { return []string{entry}, nil }
	p := newProgram(newProject(folder, Settings{Main: ".", file: paths.PulumiFiles[0]}, &alone), "")
	p.stacks, p.others = map[string]string{}, []*program{}
	unit, err := p.Unit(entry)
	if err != nil {
		return nil, nil, err
	}
	run := p.own()
	if run.Err != nil {
		return nil, nil, run.Err
	}
	var all []Declared
	bindings := bindingsIn(unit)
	for _, d := range run.Declarations {
		call := d.Calls[0]
		own, isNamed := d.Name.Text()
		token := p.tokenOf(d)
		if !isNamed || token == "" || d.Component || d.Many || len(run.atCall[call.Node]) > 1 || call.Unit.File.Path != name {
			continue
		}
		resource := &model.Resource{Address: model.ShortAddress(token, own), Type: token, Name: own, Source: call.Position()}
		if id := d.Option("import"); id != nil {
			resource.ImportID, _ = id.Text()
		}
		var marked []string
		if d.Inputs != nil {
			for _, entry := range d.Inputs.Entries {
				if text, _ := entry.Value.Text(); entry.Value.Secret && text != "" {
					marked = append(marked, entry.Key)
				}
			}
		}
		inputs := p.inputs(d, resource, d.Inputs)
		all = append(all, Declared{
			Resource: resource, Inputs: inputs.At(nil), IsCommented: inputs.isCommented, Start: call.Node.Start, End: call.Node.End,
			HasProvider: d.Option("provider") != nil || d.Parent != nil || d.Orphan, Marked: marked, Bindings: bindings,
		})
	}
	e := &editor{program: p}
	e.inner = origin.NewEditor(folder, e)
	return e, all, nil
}

// tokenOf returns a declaration's type, going by the package of its class if it spells none.
func (p *program) tokenOf(d *eval.Declaration) string {
	if d.Classes == nil {
		if t, ok := model.ParseToken(d.Token); ok {
			return t.String()
		}
		return d.Token
	}
	for _, external := range d.Classes {
		pkg, class := eval.Class(p.language, external)
		pkg = strings.ToLower(pkg)
		if at := strings.LastIndex(pkg, "/go/"); at >= 0 {
			pkg = "pulumi" + pkg[at+len("/go"):]
		}
		_, rest, found := strings.Cut(pkg, "pulumi")
		parts := strings.FieldsFunc(strings.TrimLeft(rest, "_"), func(r rune) bool { return r == '.' || r == '/' })
		if !found || len(parts) == 0 || parts[len(parts)-1] == "inputs" {
			continue
		}
		module := "index"
		if len(parts) > 1 {
			module = strings.TrimSuffix(strings.Join(parts[1:], "/"), "_")
		}
		if token := strings.ReplaceAll(parts[0], "_", "-") + ":" + module + ":" + class; p.isOfType(d, token) {
			return token
		}
	}
	return ""
}
