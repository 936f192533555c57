package source

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"example.com/settle/internal/base/charset"
	"example.com/settle/model"
)

// BOM is the byte order mark with which some editors start a UTF-8 file.
const BOM = charset.BOM

// File is a file's content and layout. Offsets count bytes of Bytes, any BOM included.
type File struct {
	Path  string // relative to the program's folder, with slashes
	Bytes []byte // never modified

	// saved is the content as it is on disk, if that is not UTF-8.
	saved []byte

	lineStarts func() []int
	indent     func() string
}

// NewFile returns the file with the given content.
func NewFile(path string, content []byte) *File {
	f := &File{Path: path, Bytes: content}
	f.lineStarts = sync.OnceValue(f.findLineStarts)
	f.indent = sync.OnceValue(f.findIndent)
	return f
}

// Decode returns the file that is saved as content: in UTF-8, or in UTF-16 behind a byte order mark.
func Decode(path string, content []byte) *File {
	if utf8.Valid(content) {
		return NewFile(path, content)
	}
	f := NewFile(path, charset.Decode(content))
	f.saved = content
	return f
}

// Encode returns text in the encoding in which the file is saved.
func (f *File) Encode(text []byte) []byte { return charset.Encode(text, f.saved) }

// Start returns the offset of the text, which is past the BOM if there is one.
func (f *File) Start() int {
	if bytes.HasPrefix(f.Bytes, []byte(BOM)) {
		return len(BOM)
	}
	return 0
}

// Text returns the bytes from start up to end.
func (f *File) Text(start, end int) string { return string(f.Bytes[start:end]) }

// Newline returns "\r\n" if the first line ends so, and otherwise "\n".
func (f *File) Newline() string {
	if i := bytes.IndexByte(f.Bytes, '\n'); i > 0 && f.Bytes[i-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// Indent returns one level of indentation: that of the first indented line of code, or two spaces.
func (f *File) Indent() string { return f.indent() }

func (f *File) findIndent() string {
	for line := range bytes.Lines(f.Bytes) {
		code := bytes.TrimLeft(line, " \t")
		indent := string(line[:len(line)-len(code)])
		switch {
		case indent == "" || len(code) == 0 || strings.ContainsRune("\r\n*#/", rune(code[0])):
		case indent[0] == '\t':
			return "\t"
		case len(indent) > 1:
			return indent
		}
	}
	return "  "
}

func (f *File) findLineStarts() []int {
	starts := []int{f.Start()}
	for i, c := range f.Bytes {
		if c == '\n' {
			starts = append(starts, i+1)
		}
	}
	return starts
}

// Line returns the number, from 1, of the line that holds offset.
func (f *File) Line(offset int) int {
	line, _ := slices.BinarySearch(f.lineStarts(), offset+1)
	return max(line, 1)
}

// Position returns the place of offset.
func (f *File) Position(offset int) model.Position {
	return model.Position{File: f.Path, Line: f.Line(offset)}
}

// Offset returns where a line, counted from 1, starts. It reports false if there is no such line.
func (f *File) Offset(line int) (int, bool) {
	starts := f.lineStarts()
	if line < 1 || line > len(starts) {
		return 0, false
	}
	return starts[line-1], true
}

// LineStart returns the start of the line that holds offset.
func (f *File) LineStart(offset int) int { return f.lineStarts()[f.Line(offset)-1] }

// NextLine returns the start of the line after the one that holds offset, or the file's end.
func (f *File) NextLine(offset int) int {
	if start, ok := f.Offset(f.Line(offset) + 1); ok {
		return start
	}
	return len(f.Bytes)
}

// LineEnd returns the end of the line that holds offset, before its "\n" or "\r\n".
func (f *File) LineEnd(offset int) int {
	end := f.NextLine(offset)
	for _, c := range []byte("\n\r") {
		if end > f.LineStart(offset) && f.Bytes[end-1] == c {
			end--
		}
	}
	return end
}

// IndentAt returns the indentation of the line that holds offset.
func (f *File) IndentAt(offset int) string {
	start := f.LineStart(offset)
	return f.Text(start, f.SkipBlanks(start))
}

// SkipBlanks returns the first offset from the given one on that holds no space or tab.
func (f *File) SkipBlanks(offset int) int {
	for offset < len(f.Bytes) && (f.Bytes[offset] == ' ' || f.Bytes[offset] == '\t') {
		offset++
	}
	return offset
}

// StartsLine reports whether only indentation comes before offset on its line.
func (f *File) StartsLine(offset int) bool { return f.SkipBlanks(f.LineStart(offset)) >= offset }
