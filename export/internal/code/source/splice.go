package source

import (
	"cmp"
	"errors"
	"slices"
)

// Splice replaces the bytes from Start up to End by Text. With Start equal to End it inserts.
type Splice struct {
	Start, End int
	Text       string
}

// ErrOverlap says that two splices want the same bytes, or that one lies outside the file.
var ErrOverlap = errors.New("two edits change the same text")

// Apply returns a copy of content with all the splices made. Their offsets refer to content as
// given. Insertions at one offset keep their order, and go before a replacement that starts there.
func Apply(content []byte, splices []Splice) ([]byte, error) {
	sorted := slices.Clone(splices)
	slices.SortStableFunc(sorted, func(a, b Splice) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.End, b.End))
	})
	size := len(content)
	for _, splice := range sorted {
		size += len(splice.Text)
	}
	result, done := make([]byte, 0, size), 0
	for _, splice := range sorted {
		if splice.Start < done || splice.End < splice.Start || splice.End > len(content) {
			return nil, ErrOverlap
		}
		result = append(append(result, content[done:splice.Start]...), splice.Text...)
		done = splice.End
	}
	return append(result, content[done:]...), nil
}

// Insert returns the splice that adds text at offset.
func Insert(offset int, text string) Splice { return Splice{Start: offset, End: offset, Text: text} }

// Lines returns the splice that deletes the lines on which the bytes from start up to end lie.
func (f *File) Lines(start, end int) Splice {
	return Splice{Start: f.LineStart(start), End: f.NextLine(max(start, end-1))}
}
