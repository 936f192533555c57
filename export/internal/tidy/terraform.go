package tidy

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"

	language "example.com/settle/export/internal/code/lang/hcl"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// module is the Terraform files of one folder.
type module struct {
	catalog Catalog
	result  *Result
	bodies  map[string]*hclsyntax.Body
	files   map[string]*source.File
	blocks  map[*hclsyntax.Block]*resource
	all     []*resource
	needs   map[string][]string
	// taken has the names of the variables, and imported the id of each resource that an import block names.
	taken    map[string]bool
	imported map[string]string
	// evaluated has the ids that are expressions too, as far as the variables are known.
	evaluated map[string]string
	// overridden has, by address, the arguments and blocks that an override file sets.
	overridden map[string][]string
}

// Terraform tidies the named files, which lie in the folder. The others are read for what they declare.
func Terraform(folder *source.Folder, names, varFiles []string, catalog Catalog, result *Result) error {
	m := &module{
		catalog: catalog, result: result, bodies: map[string]*hclsyntax.Body{}, files: map[string]*source.File{},
		blocks: map[*hclsyntax.Block]*resource{}, needs: map[string][]string{}, taken: map[string]bool{}, imported: map[string]string{},
		overridden: map[string][]string{},
	}
	others, err := folder.List(".", ".tf", ".tofu", ".tf.json", ".tofu.json")
	if err != nil {
		return err
	}
	all := slices.Compact(slices.Sorted(slices.Values(slices.Concat(names, others))))
	for _, name := range all {
		if err := m.read(folder, name); err != nil {
			return err
		}
	}
	// Without var files, a program that cannot be evaluated only gets fewer references.
	if m.evaluated, err = language.ImportIDs(folder, varFiles); err != nil && len(varFiles) > 0 {
		return err
	}
	for _, name := range all {
		if m.bodies[name] != nil && !language.IsOverride(name) {
			m.declare(name)
		}
	}
	markHomeRegion(m.all)
	links := newLinker(m.all, m.needs)
	for _, name := range names {
		if err := m.tidy(name, links); err != nil {
			return err
		}
	}
	return nil
}

var generatedMark = regexp.MustCompile(`^# __generated__ by \w+(?: from (".*"))?\s*$`)

// mark returns the comment in the line before a block, if the engine wrote it, and the id in it.
func mark(file *source.File, block *hclsyntax.Block) (comment source.Splice, id string, found bool) {
	start := file.LineStart(block.Range().Start.Byte)
	if start == file.Start() {
		return comment, "", false
	}
	comment = file.Lines(start-1, start)
	match := generatedMark.FindStringSubmatch(file.Text(comment.Start, comment.End))
	if match == nil {
		return source.Splice{}, "", false
	}
	id, _ = strconv.Unquote(match[1]) // it may have none
	return comment, id, true
}

// declare notes the resources of a file that are being imported. Of no other are the values known to be live.
func (m *module) declare(name string) {
	file := m.files[name]
	for _, block := range m.bodies[name].Blocks {
		if block.Type != "resource" || len(block.Labels) != 2 || block.Body.Attributes["count"] != nil || block.Body.Attributes["for_each"] != nil {
			continue
		}
		r := &resource{address: strings.Join(block.Labels, "."), typ: block.Labels[0], at: file.Position(block.Range().Start.Byte)}
		_, markedID, isMarked := mark(file, block)
		id, isImported := m.imported[r.address]
		r.overridden = m.overridden[r.address]
		if !isMarked && !isImported || slices.Contains(r.overridden, "count") || slices.Contains(r.overridden, "for_each") {
			continue
		}
		r.importID = cmp.Or(id, markedID, m.evaluated[r.address])
		r.id = r.importID
		if provider := block.Body.Attributes["provider"]; provider != nil && strings.Contains(file.Text(provider.Range().Start.Byte, provider.Range().End.Byte), ".") {
			r.scope = string(provider.Expr.Range().SliceBytes(file.Bytes))
		}
		if slices.Contains(r.overridden, "provider") {
			r.scope = r.address
		}
		r.inputs, r.documents = r.withOverrides(bodyValue(block.Body, true)), documentsIn(block.Body)
		r.learn(m.catalog, model.Terraform)
		m.blocks[block], m.all = r, append(m.all, r)
	}
}

// withOverrides makes unknown what an override file sets.
func (r *resource) withOverrides(inputs model.Value) model.Value {
	fields := slices.DeleteFunc(slices.Clone(inputs.Fields()), func(f model.Field) bool { return slices.Contains(r.overridden, f.Name) })
	for _, name := range slices.Compact(slices.Sorted(slices.Values(r.overridden))) {
		if !slices.Contains(metaArguments, name) {
			fields = append(fields, model.Field{Name: name, Value: model.UnknownValue()})
		}
	}
	return model.ObjectValue(fields...)
}

var metaArguments = []string{"provider", "depends_on", "lifecycle", "provisioner", "connection"}

func bodyValue(body *hclsyntax.Body, isTop bool) model.Value {
	var fields []model.Field
	for name, attribute := range body.Attributes {
		fields = append(fields, model.Field{Name: name, Value: valueOf(attribute.Expr)})
	}
	instances := map[string][]model.Value{}
	for _, block := range body.Blocks {
		instances[block.Type] = append(instances[block.Type], bodyValue(block.Body, false))
	}
	for name, items := range instances {
		if name != "dynamic" {
			fields = append(fields, model.Field{Name: name, Value: model.ListValue(items...).With(model.Block)})
		}
	}
	for _, block := range body.Blocks {
		if block.Type == "dynamic" && len(block.Labels) == 1 {
			fields = append(fields, model.Field{Name: block.Labels[0], Value: model.UnknownValue()})
		}
	}
	return model.ObjectValue(slices.DeleteFunc(fields, func(f model.Field) bool { return isTop && slices.Contains(metaArguments, f.Name) })...)
}

// documentsIn returns the argument of each property in and below a body that is a call with just one.
func documentsIn(body *hclsyntax.Body) (documents []model.Field) {
	for _, name := range slices.Sorted(maps.Keys(body.Attributes)) {
		if call, ok := body.Attributes[name].Expr.(*hclsyntax.FunctionCallExpr); ok && len(call.Args) == 1 {
			documents = append(documents, model.Field{Name: name, Value: valueOf(call.Args[0])})
		}
	}
	for _, block := range body.Blocks {
		documents = append(documents, documentsIn(block.Body)...)
	}
	return documents
}

// valueOf returns what an expression spells out, with an unknown value for anything else.
func valueOf(expression hclsyntax.Expression) model.Value {
	switch e := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		items := make([]model.Value, len(e.Exprs))
		for i, item := range e.Exprs {
			items[i] = valueOf(item)
		}
		return model.ListValue(items...)
	case *hclsyntax.ObjectConsExpr:
		fields := make([]model.Field, len(e.Items))
		for i, item := range e.Items {
			key := valueOf(item.KeyExpr)
			if key.Kind() != model.String {
				return model.UnknownValue()
			}
			fields[i] = model.Field{Name: key.Text(), Value: valueOf(item.ValueExpr)}
		}
		return model.ObjectValue(fields...)
	}
	if v, problems := expression.Value(nil); !problems.HasErrors() {
		return language.Scalar(v)
	}
	return model.UnknownValue()
}

var header = regexp.MustCompile(`^# __generated__ by \w+\r?\n# Please review these resources[^\n]*\n(?:\r?\n)?`)

func (m *module) tidy(name string, links *linker) error {
	file := m.files[name]
	var splices []source.Splice
	for _, block := range m.bodies[name].Blocks {
		r := m.blocks[block]
		if r == nil {
			if block.Type == "resource" {
				m.result.notef(file.Position(block.Range().Start.Byte), "%s is left as it is, since it is not generated for an import", strings.Join(block.Labels, "."))
			}
			continue
		}
		m.result.count(r)
		e := newBlockEditor(m, file, block, r, links)
		text, err := e.tidied()
		if err != nil {
			return fmt.Errorf("%s:%d: %w", name, r.at.Line, err)
		}
		whole := source.Splice{Start: block.Range().Start.Byte, End: block.Range().End.Byte}
		if text != file.Text(whole.Start, whole.End) {
			text = strings.ReplaceAll(string(hclwrite.Format([]byte(strings.ReplaceAll(e.variables+text, "\r\n", "\n")))), "\n", file.Newline())
		}
		// Without an import block, the comment is the only record of the id.
		if comment, id, found := mark(file, block); found && (id == "" || m.imported[r.address] != "") {
			splices = append(splices, comment)
		} else if found && e.variables != "" { // it stays with the resource
			at := strings.Index(text, file.Newline()+"resource ") + len(file.Newline())
			text, splices = text[:at]+file.Text(comment.Start, comment.End)+text[at:], append(splices, comment)
		}
		whole.Text = text
		splices = append(splices, whole)
	}
	if opening := header.Find(file.Bytes[file.Start():]); opening != nil && len(splices) > 0 {
		splices = append(splices, source.Splice{Start: file.Start(), End: file.Start() + len(opening)})
	}
	after, err := source.Apply(file.Bytes, splices)
	if err == nil {
		_, err = parse(source.NewFile(name, after))
	}
	if err != nil {
		return fmt.Errorf("settle could not tidy %s, and changed nothing: %w", name, err)
	}
	if !bytes.Equal(after, file.Bytes) {
		m.result.Files = append(m.result.Files, edit.File{Path: name, Before: file.Encode(file.Bytes), After: file.Encode(after)})
	}
	return nil
}
