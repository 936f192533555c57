package tree

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// Excerpt is a declaration that parses without the rest of its file, given a preamble.
type Excerpt struct {
	File *source.File
	Span
	Preamble string
}

// Draft is an excerpt under edit. Edits are made one after another, each on a fresh parse of the
// excerpt alone, so that they compose and cost nothing in the size of the file.
type Draft[Parsed any] struct {
	excerpt Excerpt
	parse   func(*source.File) (Parsed, error)
	text    *source.File
	parsed  Parsed
}

// Drafts are the excerpts that one call of Apply edits. The zero value is ready.
type Drafts[Parsed any] struct {
	open map[Excerpt]*Draft[Parsed]
}

// Get returns the draft of an excerpt, with the edits made so far. Excerpts must not overlap.
func (d *Drafts[Parsed]) Get(excerpt Excerpt, parse func(*source.File) (Parsed, error)) (*Draft[Parsed], error) {
	if draft, ok := d.open[excerpt]; ok {
		return draft, nil
	}
	text := source.NewFile(excerpt.File.Path, []byte(excerpt.Preamble+excerpt.File.Text(excerpt.Start, excerpt.End)))
	parsed, err := parse(text)
	if err != nil {
		return nil, Refuse("settle cannot follow how this part of %s is written.", text.Path)
	}
	if d.open == nil {
		d.open = map[Excerpt]*Draft[Parsed]{}
	}
	d.open[excerpt] = &Draft[Parsed]{excerpt, parse, text, parsed}
	return d.open[excerpt], nil
}

// Edit makes the change that work asks for. It keeps the result only if that parses and work, asked
// again, has nothing more to change, which shows that the values read back as they were meant.
func (d *Draft[Parsed]) Edit(work func(Parsed) (Result, error)) (caveat string, err error) {
	result, err := work(d.parsed)
	if err != nil || len(result.Splices) == 0 {
		return result.Caveat, err
	}
	unsafe := Refuse("The edit would not read back as meant, given how this part of %s is written.", d.text.Path)
	content, err := source.Apply(d.text.Bytes, d.prepare(result.Splices))
	if err != nil {
		return "", unsafe
	}
	text := source.NewFile(d.text.Path, content)
	parsed, err := d.parse(text)
	if err != nil {
		return "", unsafe
	}
	if again, err := work(parsed); err == nil && len(again.Splices) > 0 {
		return "", unsafe
	}
	d.text, d.parsed = text, parsed
	return result.Caveat, nil
}

// prepare gives the splices the file's line ends, and lets deletions share a blank line.
func (d *Draft[Parsed]) prepare(splices []source.Splice) []source.Splice {
	slices.SortStableFunc(splices, func(a, b source.Splice) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
	crlf, deleted := d.excerpt.File.Newline() == "\r\n", 0
	for i := range splices {
		splice := &splices[i]
		if crlf {
			splice.Text = strings.ReplaceAll(strings.ReplaceAll(splice.Text, "\r\n", "\n"), "\n", "\r\n")
		}
		if splice.Text == "" {
			splice.Start = max(splice.Start, deleted)
			splice.End = max(splice.End, deleted)
			deleted = splice.End
		}
	}
	return splices
}

// Files returns the files that the drafts change, by path.
func (d *Drafts[Parsed]) Files() ([]edit.File, error) {
	changes := map[*source.File][]source.Splice{}
	for excerpt, draft := range d.open {
		text := draft.text.Bytes[len(excerpt.Preamble):]
		if !bytes.Equal(text, excerpt.File.Bytes[excerpt.Start:excerpt.End]) {
			splice := source.Splice{Start: excerpt.Start, End: excerpt.End, Text: string(text)}
			changes[excerpt.File] = append(changes[excerpt.File], splice)
		}
	}
	var files []edit.File
	for file, splices := range changes {
		after, err := source.Apply(file.Bytes, splices)
		if err != nil {
			return nil, Refuse("%s: %v", file.Path, err)
		}
		files = append(files, edit.File{Path: file.Path, Before: file.Bytes, After: after})
	}
	slices.SortFunc(files, func(a, b edit.File) int { return strings.Compare(a.Path, b.Path) })
	return files, nil
}

// Check refuses an edit that no editor of code can make.
func Check(e edit.Edit) error {
	switch {
	case e.Resource == nil || e.Op > edit.Ignore:
		return Refuse("This is no edit of code.")
	case len(e.Path) == 0 || e.Path[0].Kind == model.IndexStep || e.Path.Root() == "":
		return Refuse("The diff does not name the property.")
	case slices.ContainsFunc(e.Path, func(s model.Step) bool { return s.Index < 0 || !utf8.ValidString(s.Name) }):
		return Refuse("The property's path is not valid.")
	case e.Op == edit.Set && !e.Value.Known():
		return Refuse("The value is not wholly known.")
	case e.Op == edit.Set && !isText(e.Value):
		return Refuse("The value is not valid UTF-8 text.")
	default:
		return nil
	}
}

func isText(v model.Value) bool {
	return utf8.ValidString(v.Text()) && !slices.ContainsFunc(v.Fields(), func(f model.Field) bool {
		return !utf8.ValidString(f.Name) || !isText(f.Value)
	})
}

// WithoutStandIns returns an object without the members by which providers say "not set": null, and
// empty ones other than the value of a key-value pair. Maps hold data, and stay whole.
func WithoutStandIns(object model.Value) model.Value {
	if object.Kind() != model.Object || object.Has(model.Map) {
		return object
	}
	return object.Transform(func(f model.Field) model.Field {
		if f.Value.Unset() || f.Value.Empty() && f.Name != "value" && !f.Value.Has(model.Block) {
			return model.Field{}
		}
		return f
	})
}
