package hcl

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io/fs"
	"path"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/lang/json"
	"example.com/settle/export/internal/code/lang/yaml"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// dataFile is a file that the program reads with file or templatefile.
type dataFile struct {
	text cty.Value
	// node is all of the text, and its Document what decoding gives.
	node     func() *syntax.Node
	template func() (site, error)
}

var plainExtension = lazy.Regexp(`\.\w+$`)

func readsFiles(function string) bool {
	return function == "file" || function == "templatefile" || function == "fileexists" || function == "fileset"
}

// located returns the name of the file that the program means by a path.
func (s *scope) located(name string) string {
	if path.IsAbs(name) {
		return name
	}
	return path.Join(s.workingDir(), name)
}

func (s *scope) dataFile(name cty.Value) (*dataFile, error) {
	if !isString(name) {
		return nil, errArgument
	}
	file, err := s.folder.Read(s.located(name.AsString()))
	if err != nil {
		return nil, err
	}
	return s.data.Get(file, func() (*dataFile, error) {
		if !utf8.Valid(file.Bytes) {
			return nil, errors.New(file.Path + " is not UTF-8 text")
		}
		return &dataFile{
			text:     cty.StringVal(string(file.Bytes)),
			node:     sync.OnceValue(func() *syntax.Node { return wholeFile(file) }),
			template: sync.OnceValues(func() (site, error) { return parseTemplate(file) }),
		}, nil
	})
}

func (s *scope) fromFile(at site, function string, args []result) result {
	want := 1
	if function == "templatefile" || function == "fileset" {
		want = 2
	}
	switch {
	case len(args) != want:
		return at.fault("invalid function argument")
	case !args[0].IsKnown() && function == "fileset": // the loop over it, which reads the files, is not evaluated
		return s.fromAnyFile(at, 1, computed(cty.DynamicVal, function, args...))
	case !args[0].IsKnown() && function != "fileexists":
		return s.fromAnyFile(at, 0, computed(cty.DynamicVal, function, args...))
	case !isString(args[0].Value) || function == "fileset" && !args[1].IsKnown():
		return computed(cty.DynamicVal, function, args...)
	case function == "fileset":
		return s.fileset(at, args[0].AsString(), args[1].Value)
	}
	data, err := s.dataFile(args[0].Value)
	switch {
	case function == "fileexists" && (err == nil || errors.Is(err, fs.ErrNotExist)):
		return result{Value: cty.BoolVal(err == nil)}
	case errors.Is(err, fs.ErrNotExist) && s.name != "":
		return unknown(missingFile{unreadable(err)})
	case errors.Is(err, fs.ErrNotExist):
		return failure(unreadable(err))
	case err != nil:
		return unknown(unreadable(err))
	case function == "file":
		return result{Value: data.text}
	case !args[1].IsKnown():
		return computed(cty.DynamicVal, function, args[1], result{Value: data.text})
	}
	template, inner, err := s.inTemplate(data, at.in(operandsOf(at.expr)[1]))
	if err != nil {
		return unknown(unreadable(err))
	}
	return inner.eval(template)
}

// missingFile is why another environment's value is unknown: its run may fetch or decrypt the file first. Under try, it is optional.
type missingFile struct{ error }

// fromAnyFile is what a function gives for a path that cannot be evaluated. That changes with each
// edited file of data, unless the last text in the given argument ends in another extension.
func (s *scope) fromAnyFile(at site, which int, r result) result {
	extension := ""
	_ = hclsyntax.VisitAll(operandsOf(at.expr)[which], func(node hclsyntax.Node) hcl.Diagnostics { // it finds no faults
		if text, ok := node.(*hclsyntax.LiteralValueExpr); ok && isString(text.Val) {
			extension = plainExtension().FindString(text.Val.AsString())
		}
		return nil
	})
	for name, parsed := range s.edited {
		if (parsed == nil || extension != "") && strings.HasSuffix(name, extension) {
			r.doubt = mix(r.doubt, "edited")
			break
		}
	}
	return r
}

// inTemplate returns a template and the scope in which it sees its variables.
func (s *scope) inTemplate(data *dataFile, variables site) (site, *scope, error) {
	template, err := data.template()
	given := s.eval(variables)
	if err != nil || !isMapping(given.Value) || s.depth() > 50 {
		return template, nil, errors.Join(err, errArgument)
	}
	inner := s
	for key, value := range given.Elements() {
		inner = inner.with(&binding{valueName: key.AsString(), key: result{Value: key}, value: gathered(value, given), collection: variables, of: s})
	}
	return template, inner.with(&binding{valueName: " template", collection: template}), nil
}

// depth counts the templates that are being evaluated around this scope.
func (s *scope) depth() (count int) {
	for ; s.bound != nil; s = s.outer {
		if s.bound.valueName == " template" {
			count++
		}
	}
	return count
}

func (s *scope) fileset(at site, dir string, pattern cty.Value) result {
	resolved, _ := s.folder.Resolve(s.located(dir)) // Walk reports it too
	names, err := s.folder.Walk(s.located(dir), "")
	if err != nil || !isString(pattern) {
		return unknown(unreadable(errors.Join(err, errArgument)))
	}
	var found []cty.Value
	for _, name := range names {
		name = strings.TrimPrefix(name, resolved+"/")
		if matches, _ := doublestar.Match(pattern.AsString(), name); matches { // a bad pattern has failed the plan
			found = append(found, cty.StringVal(name))
		}
	}
	set, err := conform(cty.TupleVal(found), cty.Set(cty.String), nil)
	if err != nil {
		return at.fault("invalid function argument")
	}
	return result{Value: set}
}

func parseTemplate(file *source.File) (site, error) {
	if err := checkNesting(file); err != nil {
		return site{}, err
	}
	expr, diagnostics := hclsyntax.ParseTemplate(file.Bytes, file.Path, hcl.InitialPos)
	if diagnostics.HasErrors() {
		return site{}, syntaxError(file, diagnostics)
	}
	c := newCode(file, &hclsyntax.Block{Body: &hclsyntax.Body{}})
	node := &syntax.Node{File: file, Start: file.Start(), End: len(file.Bytes)}
	node.Document = c.document(expr, json.Span{Start: node.Start, End: node.End})
	put(&c.nodes, expr, node)
	return site{c, expr}, nil
}

func wholeFile(file *source.File) *syntax.Node {
	node := &syntax.Node{Kind: syntax.Literal, File: file, End: len(file.Bytes), Value: model.StringValue(string(file.Bytes))}
	switch node.Document = (json.Text{File: file, Span: json.Span{Start: file.Start(), End: node.End}}).Document(); {
	case node.Document != nil:
	case strings.HasSuffix(file.Path, ".csv"):
		node.Document = parseCSV(file)
	case affix.Ends(file.Path, ".yaml", ".yml"):
		node.Document, _ = yaml.ParseMerging(file) // what does not parse is only text
	}
	if node.Document != nil {
		keepUnquoted(node.Document)
	}
	return node
}

// unquoted prints a data file's number or bool, which the engine converts where it needs a string.
type unquoted struct{ syntax.Printer }

func (u unquoted) Replace(node *syntax.Node, w syntax.Written) ([]source.Splice, error) {
	w.Value = likeWritten(w, node.Value)
	return u.Printer.Replace(node, w)
}

func keepUnquoted(node *syntax.Node) {
	if kind := node.Value.Kind(); kind == model.Number || kind == model.Bool {
		node.Printer = unquoted{node.Printer}
	}
	for _, member := range node.Members {
		keepUnquoted(member.Node)
	}
}

// table prints a CSV file, whose first row names the columns.
type table struct{ columns []string }

// parseCSV returns the rows as csvdecode gives them, or nil.
func parseCSV(file *source.File) *syntax.Node {
	reader := csv.NewReader(bytes.NewReader(file.Bytes))
	columns, err := reader.Read()
	if err != nil {
		return nil
	}
	printer := table{columns}
	rows := &syntax.Node{Kind: syntax.List, File: file, End: len(file.Bytes), Printer: printer}
	for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
		row := &syntax.Node{Kind: syntax.Object, File: file, End: file.LineEnd(int(reader.InputOffset()) - 1)}
		for i, text := range cells {
			line, column := reader.FieldPos(i)
			start, _ := file.Offset(line) // the reader has been there
			cell := &syntax.Node{Kind: syntax.Literal, File: file, Start: start + column - 1, End: row.End, Value: model.StringValue(text), Printer: printer}
			if i > 0 {
				row.Members[i-1].Node.End = cell.Start - len(",")
			}
			row.Members = append(row.Members, syntax.Member{Name: columns[i], Node: cell})
		}
		row.Start = row.Members[0].Node.Start
		rows.Members = append(rows.Members, syntax.Member{Start: row.Start, End: row.End, Node: row})
	}
	return rows
}

func csvRow(cells ...string) string {
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll([][]string{cells}) // a builder takes all
	return strings.TrimSuffix(text.String(), "\n")
}

func (table) Replace(node *syntax.Node, w syntax.Written) ([]source.Splice, error) {
	if node.Kind != syntax.Literal {
		return nil, edit.Refuse("settle does not write all of %s anew.", node.File.Path)
	}
	return node.Overwrite(csvRow(w.Value.Text())), nil
}

func (t table) Rearrange(node *syntax.Node, change syntax.Change) (splices []source.Splice, _ error) {
	for i := range change.Drop {
		splices = append(splices, node.File.Lines(node.Members[i].Start, node.Members[i].End))
	}
	for _, add := range change.Add {
		cells := make([]string, len(t.columns))
		for i, column := range t.columns {
			cells[i] = add.Value.Field(column).Text()
		}
		if add.Before < len(node.Members) {
			splices = append(splices, source.Insert(node.Members[add.Before].Start, csvRow(cells...)+"\n"))
		} else {
			splices = append(splices, source.Insert(len(bytes.TrimRight(node.File.Bytes, "\r\n")), "\n"+csvRow(cells...)))
		}
	}
	return splices, nil
}
