package eval

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// readsKey matches a comment, or a call that may read the config, with the quoted key.
var readsKey = lazy.Regexp(`(?m)(?:^|\s)(?://|#\s|\*\s).*|\.\s*(?i:get|require)\w*(?:<[^()]*>)?\(\s*(["'][\w:.-]+["'])`)

// keyReaders returns the uses of config keys by code that was not evaluated. It goes by the text, as such
// code may make a Config of its own.
func (e *evaluator) keyReaders() (readers []Reader) {
	for _, name := range slices.Sorted(maps.Keys(e.homes)) {
		unit, err := e.files.Unit(name)
		if err != nil {
			continue
		}
		followed := e.followedLiterals(unit)
		for _, match := range readsKey().FindAllSubmatchIndex(unit.File.Bytes, -1) {
			if start, end := match[2], match[3]; start >= 0 && !followed[start] {
				key, at := unit.File.Text(start+1, end-1), &form.Node{Op: form.Literal, Span: form.Span{Start: start, End: end}}
				readers = append(readers, Reader{Site: Site{at, unit}, Names: []string{"the config key " + key}, key: key})
			}
		}
	}
	return readers
}

// followedLiterals returns where those of a file start that lie in no method or static value which was never evaluated.
func (e *evaluator) followedLiterals(unit *form.Unit) map[int]bool {
	starts, idle := map[int]bool{}, map[*form.Node]bool{}
	for _, code := range []*form.Node{unit.Body, unit.Start} {
		code.Walk(func(n *form.Node) bool {
			if n.Op == form.Literal {
				starts[n.Start] = true
			}
			for _, m := range n.Members {
				if n.Op == form.Class && m.Value != nil && m.Value.Op != form.Class && !e.called[m.Value] {
					idle[m.Value] = true
				}
			}
			return !idle[n]
		})
	}
	return starts
}

// printKey returns a fingerprint of what a key has, in any namespace.
func (e *evaluator) printKey(key string) uint64 {
	sum := e.print(e.setting(e.stack.Project, key))
	for _, entry := range e.settings(e.stack.File).Entries {
		if strings.HasSuffix(entry.Key, ":"+key) {
			sum = mix(sum, e.print(entry.Value))
		}
	}
	return sum
}
