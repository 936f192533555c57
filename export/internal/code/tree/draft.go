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

// Work finds out what one edit has to change in the code as it is now.
type Work[Parsed any] func(Parsed) (Result, error)

// Edit makes the change that work asks for. It keeps the result only if that parses and work, asked
// again, has nothing more to change, which shows that the values read back as they were meant.
func (d *Draft[Parsed]) Edit(work Work[Parsed]) (caveat string, err error) {
	result, err := work(d.parsed)
	if err != nil || len(result.Splices) == 0 {
		return result.Caveat, err
	}
	settled := func(parsed Parsed) bool {
		again, _ := work(parsed)
		return len(again.Splices) == 0
	}
	if !d.try(result.Splices, settled) {
		return "", Refuse("The edit would not read back as meant, given how this part of %s is written.", d.text.Path)
	}
	return result.Caveat, nil
}

// fewEdits is how many edits are made one at a time, which lays them out best.
const fewEdits = 64

// EditAll makes edits in order and tells done about each. To spare a parse for each of very many, it
// tries them at once, and halves the lot if they get in each other's way.
func (d *Draft[Parsed]) EditAll(works []Work[Parsed], done func(i int, caveat string, err error)) {
	if len(works) <= fewEdits {
		for i, work := range works {
			caveat, err := d.Edit(work)
			done(i, caveat, err)
		}
		return
	}
	var splices []source.Splice
	caveats, errs := make([]string, len(works)), make([]error, len(works))
	for i, work := range works {
		var result Result
		if result, errs[i] = work(d.parsed); errs[i] == nil {
			splices, caveats[i] = append(splices, result.Splices...), result.Caveat
		}
	}
	settled := func(parsed Parsed) bool {
		for i, work := range works {
			if again, err := work(parsed); errs[i] == nil && (err != nil || len(again.Splices) > 0) {
				return false
			}
		}
		return true
	}
	if d.try(splices, settled) {
		for i := range works {
			done(i, caveats[i], errs[i])
		}
		return
	}
	half := len(works) / 2
	d.EditAll(works[:half], done)
	d.EditAll(works[half:], func(i int, caveat string, err error) { done(half+i, caveat, err) })
}

func (d *Draft[Parsed]) try(splices []source.Splice, accept func(Parsed) bool) bool {
	content, err := source.Apply(d.text.Bytes, d.prepare(splices))
	if err != nil {
		return false
	}
	text := source.NewFile(d.text.Path, content)
	parsed, err := d.parse(text)
	if err != nil || !accept(parsed) {
		return false
	}
	d.text, d.parsed = text, parsed
	return true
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
