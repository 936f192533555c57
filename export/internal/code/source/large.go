package source

import (
	"bufio"
	"bytes"
	"io"
	"io/fs"
	"strings"

	"example.com/settle/internal/base/charset"
)

// maxJudged is the size from which a file that is no script was not written by hand. Of such a one,
// judgedStart bytes are read as commands, and in the rest only the paths count.
const maxJudged, judgedStart = 1 << 20, 1 << 16

// searchFile reports the mentions in a text of any size. Known has the last parts that a path of interest may have.
func (f *Folder) searchFile(name, resolved string, known map[string]bool, found func(mention)) {
	_, _ = within(f, resolved, func(root fs.FS, inTop string) (none struct{}, err error) { // what cannot be read shows nothing
		head, err := readHead(root, inTop)
		if head = charset.Decode(head); err != nil || len(head) == 0 || bytes.IndexByte(head, 0) >= 0 {
			return none, err
		}
		file, err := root.Open(inTop)
		if err != nil {
			return none, err
		}
		defer file.Close()
		limit := maxJudged
		if isScript().MatchString(name) || shellLine().Match(head) {
			limit = maxFileSize
		}
		rest := charset.Reader(file)
		start, err := io.ReadAll(io.LimitReader(rest, int64(limit)))
		if len(start) < limit {
			findPaths(name, withoutHarmless(name, string(start)), found)
			return none, err
		}
		end := bytes.LastIndexFunc(start[:judgedStart], endsWord) + 1
		if isRecordOfRun(name, string(start[:end])) {
			return none, nil
		}
		t := findPaths(name, withoutHarmless(name, string(start[:end])), found)
		return none, findWords(io.MultiReader(bytes.NewReader(start[end:]), rest), known, func(word string) {
			found(mention{text: t, path: pathIn(word), hasSlash: strings.Contains(word[1:], "/"), isCut: true})
		})
	})
}

// findWords reports, once each, the words with a dot or a separator that end in a known name and are not cited with a line.
func findWords(r io.Reader, known map[string]bool, found func(word string)) error {
	var ends [256]bool
	for c := range ends {
		ends[c] = endsWord(rune(c))
	}
	seen, words := map[string]bool{}, bufio.NewScanner(r)
	words.Buffer(make([]byte, judgedStart), judgedStart)
	words.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start, isPath := 0, false
		for i, c := range data {
			switch {
			case !ends[c]:
				isPath = isPath || c == '.' || c == '/' || c == '\\'
			case isPath && i+1 == len(data) && !atEOF: // a line's number may follow
			case isPath && (c != ':' && c != '#' || i+1 == len(data) || data[i+1] < '0' || data[i+1] > '9'):
				return i, data[start:i], nil
			default:
				start, isPath = i+1, false
			}
		}
		if atEOF && isPath || len(data)-start > maxCommand {
			return len(data), data[start:], nil
		}
		return start, nil, nil
	})
	for words.Scan() {
		word := words.Text()
		if spelled := pathIn(word); spelled != "" && known[keyOf(spelled)] && !seen[word] {
			seen[word] = true
			found(word)
		}
	}
	return words.Err()
}
