package eval

import (
	"maps"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// readsKey matches a comment, or a call that may read the config, with the quoted key.
var readsKey = lazy.Regexp(`(?m)(?:^|\s)(?://|#\s|\*\s).*|\.\s*(?i:get|require)\w*(?:<[^()]*>)?\(\s*(["'][\w:.-]+["'])`)

var isGetter = lazy.Regexp(`^(?i:get|require)`)

// blindCalls is what calls may do whose function or receiver is not known.
type blindCalls struct {
	// anyFunction is set if one may run a function that was not evaluated.
	anyFunction bool
	// keys has the texts that they may look up in the config.
	keys map[string]Site
}

func (b *blindCalls) noteKey(at site, a arguments) {
	if at.node == nil {
		return
	}
	for _, entry := range slices.Concat(a.positional.Entries[:min(1, len(a.positional.Entries))], a.keywords.Entries) {
		if v := entry.Value; v.Kind == Scalar && v.Scalar.Kind() == model.String {
			if b.keys == nil {
				b.keys = map[string]Site{}
			}
			b.keys[v.Scalar.Text()] = Site{at.node, at.scope.unit}
		}
	}
}

func keyReader(at Site, key string) Reader {
	return Reader{Site: at, Names: []string{"the config key " + key}, key: key}
}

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
				readers = append(readers, keyReader(Site{at, unit}, key))
			}
		}
	}
	for _, key := range slices.Sorted(maps.Keys(e.blind.keys)) {
		if key != "" {
			readers = append(readers, keyReader(e.blind.keys[key], key))
		}
	}
	return readers
}

// followedLiterals returns where those of a file start that lie in no method or static value which was never evaluated,
// nor in such a function if a call may mean any.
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
			return !idle[n] && (n.Op != form.Func || e.called[n] || !e.blind.anyFunction)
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
