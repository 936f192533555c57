package tidy

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// generated is a file that pulumi import wrote.
type generated struct {
	dialect
	folder   *source.Folder
	file     *source.File
	editor   edit.Editor
	declared map[*resource]pulumi.Declared
	// variables has the name by which the code can refer to a resource, if it has one.
	variables map[*resource]string
	// isOwnCode holds those that no import wrote, whose literals are not known to be live values.
	isOwnCode map[*resource]bool
	result    *Result

	removals []edit.Edit
	codes    []code
}

// code is an expression to write. Editors write values, so it goes in as a marker first.
type code struct {
	edit.Edit
	text      string
	configKey string // if it reads a secret
}

// Pulumi tidies a file. The state, which may be nil, tells the ids of the resources.
func Pulumi(folder *source.Folder, name string, state *model.Session, catalog Catalog, result *Result) error {
	d, known := dialectOf(path.Ext(name))
	if !known {
		return fmt.Errorf("%s: tidy takes the .tf, .yaml, .ts, .py, .go, .cs or .java file that an import generated", name)
	}
	g := &generated{dialect: d, folder: folder, declared: map[*resource]pulumi.Declared{}, variables: map[*resource]string{}, isOwnCode: map[*resource]bool{}, result: result}
	var all []pulumi.Declared
	var err error
	if g.file, err = folder.Read(name); err == nil {
		g.editor, all, err = pulumi.OpenGenerated(folder, d.language(), name)
	}
	if err != nil {
		return fmt.Errorf("%s: %s; mend that and run tidy again", name, strings.TrimPrefix(err.Error(), name+": "))
	}
	if len(all) == 0 {
		return fmt.Errorf("%s declares no Pulumi resource that settle can find; name the file that pulumi import --out wrote", name)
	}
	resources, needs := g.resources(all, state, catalog)
	links := newLinker(resources, needs)
	for _, r := range resources {
		if g.isOwnCode[r] {
			result.notef(r.at, "%s is left as it is, since it is not generated for an import", g.declared[r].Resource.Name)
			continue
		}
		result.count(r)
		g.plan(r, links)
	}
	after, err := g.carryOut()
	if err != nil {
		return fmt.Errorf("settle could not tidy %s, and changed nothing: %w", name, err)
	}
	if !bytes.Equal(after, g.file.Bytes) {
		result.Files = append(result.Files, edit.File{Path: name, Before: g.file.Encode(g.file.Bytes), After: g.file.Encode(after)})
	}
	return nil
}

var (
	assigned = regexp.MustCompile(`^\s*(?:export )?(?:const |let |(?:final )?var )?([A-Za-z]\w*)(?:, err)? :?= $`)
	protects = regexp.MustCompile(`(?i)\bprotect\s*[:=(]\s*true\b`)
	keyWords = regexp.MustCompile(`[A-Za-z0-9]+`)
	yamlName = regexp.MustCompile(`^([A-Za-z][\w-]*):`)
)

func (g *generated) resources(all []pulumi.Declared, state *model.Session, catalog Catalog) (resources []*resource, needs map[string][]string) {
	ids := map[string][]string{}
	if state != nil {
		for _, r := range state.Resources {
			if r.State != nil {
				key := form.ParseType(r.Type).Class + " " + r.Name
				ids[key] = append(ids[key], r.State.ID)
			}
		}
	}
	needs, keys := map[string][]string{}, map[int]string{}
	if g.isYAML() { // elsewhere, code names only what comes before it
		for _, d := range pulumi.Definitions(g.file) {
			needs[d.Name], keys[d.Start] = d.Uses, d.Name
		}
	}
	anyProtected := slices.ContainsFunc(all, g.isProtected)
	for _, d := range all {
		known := ids[form.ParseType(d.Resource.Type).Class+" "+d.Resource.Name]
		r := &resource{address: d.Resource.Address, typ: d.Resource.Type, at: d.Resource.Source, inputs: d.Inputs, marked: d.Marked}
		r.id, r.importID = d.Resource.ImportID, d.Resource.ImportID
		if r.learn(catalog, model.Pulumi); d.HasProvider {
			r.scope = r.address
		}
		if len(known) == 1 {
			r.id = known[0]
		}
		for _, f := range r.inputs.Fields() {
			if r.isRenamedID(f.Name) {
				r.id = cmp.Or(r.id, f.Value.Text())
			}
		}
		text, match := g.file.Text(d.Start, d.End), assigned.FindStringSubmatch(g.file.Text(g.file.LineStart(d.Start), d.Start))
		if g.isYAML() {
			match = yamlName.FindStringSubmatch(text)
		}
		if match != nil {
			g.variables[r] = match[1]
		}
		if key, ok := keys[d.Start]; ok { // both stand for the resource
			needs[key], needs[r.address] = append(needs[key], r.address), []string{key}
		}
		g.isOwnCode[r] = r.importID == "" && !g.isProtected(d) && (anyProtected || state != nil && len(known) == 0)
		g.declared[r], resources = d, append(resources, r)
	}
	return resources, needs
}

// isProtected reports whether a declaration has the option that pulumi import gives all resources or none.
func (g *generated) isProtected(d pulumi.Declared) bool {
	return protects.MatchString(g.file.Text(d.Start, d.End))
}

// isVisible reports whether the code of one resource can name another. Outside YAML, the other's
// variable must come earlier in the same block, and its name must still mean it.
func (g *generated) isVisible(other, from *resource) bool {
	if g.variables[other] == "" || g.isYAML() {
		return g.variables[other] != ""
	}
	start, end := g.declared[other].Start, g.declared[from].Start
	isNested := g.file.IndentAt(end) != g.file.IndentAt(start) // such code may run after what follows it
	rebinds := func(at int) bool { return start < at && (at < end || isNested) }
	if start > end || slices.ContainsFunc(g.declared[other].Bindings[g.variables[other]], rebinds) {
		return false
	}
	indent := g.file.IndentAt(start)
	for line := range strings.Lines(g.file.Text(g.file.LineStart(start), g.file.LineEnd(end))) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, indent) {
			return false
		}
	}
	return true
}

func (g *generated) plan(r *resource, links *linker) {
	of := g.declared[r].Resource
	p := prune(r, g.declared[r].IsCommented)
	for _, path := range p.removals() {
		g.removals = append(g.removals, edit.Edit{Resource: of, Op: edit.Remove, Path: path, Old: r.inputs.At(path), Ordered: true})
	}
	g.result.Spelled = append(g.result.Spelled, p.literals...)
	for _, left := range p.left {
		g.result.notef(r.at, "%s: %s", of.Name, left)
	}
	add := func(path model.Path, text, configKey string) {
		marker := model.StringValue("settle-tidy-" + strconv.Itoa(len(g.codes)) + "-marker")
		g.codes = append(g.codes, code{edit.Edit{Resource: of, Op: edit.Set, Path: path, Value: marker, Old: r.inputs.At(path), Ordered: true}, text, configKey})
	}
	for _, key := range p.secrets {
		if strings.Contains(key, ".") {
			g.result.notef(r.at, "%s: give the secret %s its live value, from the config", of.Name, key)
			continue
		}
		configKey := configKeyOf(of.Name + "_" + key)
		add(model.Path{}.Name(r.spelled(key)), fmt.Sprintf(g.secret, configKey), configKey)
	}
	refer := func(path model.Path, value model.Value) {
		if value.Kind() != model.String || r.named(path) == nil {
			return
		}
		if t, ok := links.link(r, r.named(path), value.Text(), func(t target) bool { return g.isVisible(t.resource, r) }); ok {
			add(path, g.output(g.variables[t.resource], t.spelled(t.attribute)), "")
		}
	}
	for _, m := range p.all {
		if m.isGone() || m.members != nil || m.attr.IsText && m.value.Kind() != model.String {
			continue
		}
		refer(m.path, m.value)
		for i, item := range m.value.Fields() {
			if m.value.Kind() == model.List && g.listsTakeOutputs && m.key != "" {
				refer(slices.Clip(m.path).Index(i), item.Value)
			}
		}
	}
}

// configKeyOf makes a key of the config from any text.
func configKeyOf(text string) string {
	return naming.Camel(strings.Join(keyWords.FindAllString(text, -1), "_"))
}

// carryOut makes the edits. If the expressions do not read back as they should, it goes without them.
func (g *generated) carryOut() ([]byte, error) {
	text, outcomes, err := g.apply(g.codes)
	if err != nil {
		return nil, err
	}
	var made []code
	for i, c := range g.codes {
		if outcomes[len(g.removals)+i].Refusal != "" {
			continue
		}
		made = append(made, c)
		text = regexp.MustCompile(fmt.Sprintf(g.literal, c.Value.Text())).ReplaceAllLiteralString(text, c.text)
		if c.configKey != "" && g.declare != nil {
			text = g.declare(text, c.configKey)
		}
	}
	if len(made) > 0 && !g.readsBack(text, made) {
		g.result.notef(model.Position{File: g.file.Path, Line: 1}, "settle could not write references into this code, and left the literals")
		if text, outcomes, err = g.apply(nil); err != nil {
			return nil, err
		}
		made = nil
	}
	for i, removal := range g.removals {
		if refusal := outcomes[i].Refusal; refusal != "" {
			g.result.notef(removal.Resource.Source, "%s: remove %s by hand. %s", removal.Resource.Name, removal.Path, refusal)
		} else {
			g.result.Removed++
		}
	}
	for _, c := range g.codes {
		switch isMade := slices.ContainsFunc(made, func(m code) bool { return m.Value.Equal(c.Value) }); {
		case c.configKey == "" && isMade:
			g.result.References++
		case isMade:
			g.result.Secrets = append(g.result.Secrets, "pulumi config set --secret "+c.configKey)
		case c.configKey != "":
			g.result.notef(c.Resource.Source, "%s: give the secret %s its live value, from the config", c.Resource.Name, c.Path)
		}
	}
	return []byte(text), nil
}

func (g *generated) apply(codes []code) (string, []edit.Outcome, error) {
	edits := slices.Clone(g.removals)
	for _, c := range codes {
		edits = append(edits, c.Edit)
	}
	files, outcomes, err := g.editor.Apply(edits)
	switch {
	case err != nil || len(files) == 0:
		return string(g.file.Bytes), outcomes, err
	case len(files) > 1 || files[0].Path != g.file.Path:
		return "", nil, errors.New("its values come from other files, so it is not as pulumi import wrote it")
	default:
		return string(source.Decode(g.file.Path, files[0].After).Bytes), outcomes, nil
	}
}

// readsBack reports whether the text parses, and has each expression in its place.
func (g *generated) readsBack(text string, codes []code) bool {
	_, all, err := pulumi.OpenGenerated(g.folder.With(source.NewFile(g.file.Path, []byte(text))), g.language(), g.file.Path)
	inputs := map[string]model.Value{}
	for _, d := range all {
		inputs[d.Resource.Address] = d.Inputs
	}
	return err == nil && !slices.ContainsFunc(codes, func(c code) bool {
		now := inputs[c.Resource.Address].At(c.Path)
		return strings.Contains(text, c.Value.Text()) || now.Kind() != model.Unknown && !now.Equal(c.Old)
	})
}
