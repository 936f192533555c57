package tidy

import (
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// blockEditor tidies one resource block.
type blockEditor struct {
	*module
	file     *source.File
	block    *hclsyntax.Block
	resource *resource
	links    *linker

	pruner  *pruner
	removed map[string]bool // by path
	splices []source.Splice
	// variables holds the blocks that declare the resource's secrets.
	variables string
}

func newBlockEditor(m *module, file *source.File, block *hclsyntax.Block, r *resource, links *linker) *blockEditor {
	e := &blockEditor{module: m, file: file, block: block, resource: r, links: links, removed: map[string]bool{}}
	pinned := map[string]bool{}
	e.findPinned(block.Body, nil, pinned)
	e.pruner = prune(r, func(path model.Path) bool { return pinned[path.String()] })
	for _, path := range e.pruner.removals() {
		e.removed[path.String()] = true
	}
	return e
}

var (
	engineComment = regexp.MustCompile(`^\s*(?:# (?:sensitive|write-only|sensitive write-only))?\s*$`)
	commentLine   = regexp.MustCompile(`^\s*(?:#|//)|\*/\s*$`)
)

// standsAlone reports whether a piece of code has its lines to itself, with no comment of the user's on it.
func (e *blockEditor) standsAlone(r hcl.Range) bool {
	start := e.file.LineStart(r.Start.Byte)
	return e.file.StartsLine(r.Start.Byte) && engineComment.MatchString(e.file.Text(r.End.Byte, e.file.LineEnd(r.End.Byte))) &&
		!commentLine.MatchString(e.file.Text(e.file.LineStart(max(start-1, 0)), start)) && !e.holdsComment(r)
}

func (e *blockEditor) holdsComment(r hcl.Range) bool {
	text := r.SliceBytes(e.file.Bytes)
	if !strings.ContainsAny(string(text), "#/") {
		return false
	}
	tokens, _ := hclsyntax.LexConfig(text, "", hcl.InitialPos) // the file has parsed
	return slices.ContainsFunc(tokens, func(t hclsyntax.Token) bool { return t.Type == hclsyntax.TokenComment && !engineComment.Match(t.Bytes) })
}

// findPinned notes what someone has commented on and, for a type without facts, the secrets: one of
// them may be required.
func (e *blockEditor) findPinned(body *hclsyntax.Body, path model.Path, pinned map[string]bool) {
	for name, attribute := range body.Attributes {
		end := attribute.Range().End.Byte
		isSecret := e.resource.facts == nil && strings.TrimSpace(e.file.Text(end, e.file.LineEnd(end))) == "# sensitive"
		pinned[slices.Clip(path).Name(name).String()] = isSecret || !e.standsAlone(attribute.Range())
		e.findPinnedInside(attribute.Expr, slices.Clip(path).Name(name), pinned)
	}
	for path, block := range blocksIn(body, path) {
		pinned[path.String()] = !e.standsAlone(block.Range())
		e.findPinned(block.Body, path, pinned)
	}
}

// findPinnedInside notes the members of objects whose value holds a comment, which a null in its place would erase.
func (e *blockEditor) findPinnedInside(expression hclsyntax.Expression, path model.Path, pinned map[string]bool) {
	switch x := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, item := range x.Exprs {
			e.findPinnedInside(item, slices.Clip(path).Index(i), pinned)
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range x.Items {
			if e.holdsComment(item.ValueExpr.Range()) {
				below := slices.Clip(path).Name(valueOf(item.KeyExpr).Text())
				pinned[below.String()] = true
				e.findPinnedInside(item.ValueExpr, below, pinned)
			}
		}
	}
}

// blocksIn yields each nested block that sets properties, with its path.
func blocksIn(body *hclsyntax.Body, path model.Path) iter.Seq2[model.Path, *hclsyntax.Block] {
	return func(yield func(model.Path, *hclsyntax.Block) bool) {
		seen := map[string]int{}
		for _, block := range body.Blocks {
			if block.Type == "dynamic" || len(path) == 0 && slices.Contains(metaArguments, block.Type) {
				continue
			}
			if seen[block.Type]++; !yield(slices.Clip(slices.Clip(path).Name(block.Type)).Index(seen[block.Type]-1), block) {
				return
			}
		}
	}
}

// tidied returns the block's new text, not yet formatted.
func (e *blockEditor) tidied() (string, error) {
	e.body(e.block, nil, "")
	e.result.Spelled = append(e.result.Spelled, e.pruner.literals...)
	for _, left := range e.pruner.left {
		e.result.notef(e.resource.at, "%s: %s", e.resource.address, left)
	}
	whole := e.block.Range()
	for i := range e.splices {
		e.splices[i].Start -= whole.Start.Byte
		e.splices[i].End -= whole.Start.Byte
	}
	text, err := source.Apply(whole.SliceBytes(e.file.Bytes), e.splices)
	return string(text), err
}

func (e *blockEditor) replace(r hcl.Range, text string) {
	e.splices = append(e.splices, source.Splice{Start: r.Start.Byte, End: r.End.Byte, Text: text})
}

// remove takes out a piece of code with its lines, if it has them to itself.
func (e *blockEditor) remove(r hcl.Range) {
	if e.result.Removed++; e.file.StartsLine(r.Start.Byte) && engineComment.MatchString(e.file.Text(r.End.Byte, e.file.LineEnd(r.End.Byte))) {
		e.splices = append(e.splices, e.file.Lines(r.Start.Byte, r.End.Byte))
	} else {
		e.replace(r, "")
	}
}

// body tidies a block whose members have keys that start with prefix.
func (e *blockEditor) body(block *hclsyntax.Block, path model.Path, prefix string) {
	first, kept := len(e.splices), 0
	for _, name := range slices.Sorted(maps.Keys(block.Body.Attributes)) {
		attribute, path := block.Body.Attributes[name], slices.Clip(path).Name(name)
		switch kept++; {
		case len(path) == 1 && (slices.Contains(metaArguments, name) || slices.Contains(e.resource.overridden, name)):
		case slices.Contains(e.pruner.secrets, prefix+name) && valueOf(attribute.Expr).Empty():
			end := attribute.Expr.Range()
			if engineComment.MatchString(e.file.Text(end.End.Byte, e.file.LineEnd(end.End.Byte))) {
				end.End.Byte = e.file.LineEnd(end.End.Byte)
			}
			e.replace(end, "var."+e.declare(path))
		case e.removed[path.String()]:
			e.remove(attribute.Range())
			kept--
		case !e.asBlocks(attribute, path):
			e.expression(attribute.Expr, path)
		}
	}
	kept += len(block.Body.Blocks)
	for path, nested := range blocksIn(block.Body, path) {
		if e.removed[path.String()] {
			e.remove(nested.Range())
			kept--
		} else if !slices.Contains(e.resource.overridden, path.Root()) {
			e.body(nested, path, prefix+nested.Type+".")
		}
	}
	if inside := hcl.RangeBetween(block.OpenBraceRange, block.CloseBraceRange); kept == 0 && len(path) > 0 && !e.holdsComment(inside) {
		e.splices = e.splices[:first]
		e.replace(inside, "{}")
	}
}

// declare adds a variable for a secret, and returns its name.
func (e *blockEditor) declare(path model.Path) string {
	stem := e.block.Labels[1] + "_" + path[len(path)-1].Name
	name := stem
	for n := 2; e.taken[name]; n++ {
		name = stem + "_" + strconv.Itoa(n)
	}
	e.taken[name], e.result.Secrets = true, append(e.result.Secrets, "var."+name)
	e.variables += fmt.Sprintf("variable %q {\ndescription = %q\ntype = string\nsensitive = true\n}\n\n",
		name, "The "+path.String()+" that "+e.resource.address+" has now. Any other value changes it.")
	return name
}

// asBlocks rewrites a list of objects as blocks, in which members can be left out. The engines allow
// that for the older SDK's types. It reports false if the attribute is no such list.
func (e *blockEditor) asBlocks(attribute *hclsyntax.Attribute, path model.Path) bool {
	list, ok := attribute.Expr.(*hclsyntax.TupleConsExpr)
	if !ok || len(list.Exprs) == 0 || e.resource.facts == nil || !e.resource.facts.zeroIsUnset() || !e.standsAlone(attribute.Range()) {
		return false
	}
	for _, item := range list.Exprs {
		object, ok := item.(*hclsyntax.ObjectConsExpr)
		if !ok || slices.ContainsFunc(object.Items, func(m hclsyntax.ObjectConsItem) bool {
			value := valueOf(m.ValueExpr)
			return hcl.ExprAsKeyword(m.KeyExpr) == "" || value.Kind() == model.List && !value.Empty() && value.Fields()[0].Value.Kind() == model.Object
		}) {
			return false
		}
	}
	if key, _ := e.resource.facts.Resolve(path); !e.resource.facts.Attributes[key].IsBlock {
		return false
	}
	var blocks []string
	for i, item := range list.Exprs {
		text := attribute.Name + " {\n"
		for _, m := range item.(*hclsyntax.ObjectConsExpr).Items {
			name := hcl.ExprAsKeyword(m.KeyExpr)
			path := slices.Clip(slices.Clip(path).Index(i)).Name(name)
			if value := valueOf(m.ValueExpr); e.removed[path.String()] || value.Empty() && name != "value" {
				e.result.Removed++
				continue
			}
			text += name + " = " + e.withReferences(m.ValueExpr, path) + "\n"
		}
		blocks = append(blocks, text+"}")
	}
	e.replace(attribute.Range(), strings.Join(blocks, "\n"))
	return true
}

// withReferences returns the text that expression would leave.
func (e *blockEditor) withReferences(expression hclsyntax.Expression, path model.Path) string {
	first, whole := len(e.splices), expression.Range()
	e.expression(expression, path)
	text, done := "", whole.Start.Byte
	for _, splice := range e.splices[first:] {
		text, done = text+e.file.Text(done, splice.Start)+splice.Text, splice.End
	}
	e.splices = e.splices[:first]
	return text + e.file.Text(done, whole.End.Byte)
}

// expression turns literals into references, from left to right. In an object every member is
// required, so one that is to go becomes null. The path is nil inside a document.
func (e *blockEditor) expression(expression hclsyntax.Expression, path model.Path) {
	below := func(step model.Step) model.Path {
		if path == nil {
			return nil
		}
		return append(slices.Clip(path), step)
	}
	if value := valueOf(expression); path != nil && e.removed[path.String()] && path[len(path)-1].Kind != model.IndexStep {
		if !value.Unset() {
			e.replace(expression.Range(), "null")
		}
		return
	}
	switch x := expression.(type) {
	case *hclsyntax.TupleConsExpr:
		for i, item := range x.Exprs {
			e.expression(item, below(model.Step{Kind: model.IndexStep, Index: i}))
		}
	case *hclsyntax.ObjectConsExpr:
		for _, item := range x.Items {
			e.expression(item.ValueExpr, below(model.Step{Kind: model.NameStep, Name: valueOf(item.KeyExpr).Text()}))
		}
	case *hclsyntax.FunctionCallExpr:
		// Providers compare these by their meaning. Another document may have to be written out as the cloud spells it.
		if x.Name == "jsonencode" && len(x.Args) == 1 && slices.Contains(e.resource.links.Documents, path.Root()) {
			e.expression(x.Args[0], nil)
		}
	case *hclsyntax.TemplateExpr:
		if t, ok := e.links.link(e.resource, e.resource.named(path), valueOf(x).Text(), func(target) bool { return true }); ok {
			e.replace(x.Range(), t.address+"."+t.attribute)
			e.result.References++
		}
	}
}
