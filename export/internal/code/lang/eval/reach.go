package eval

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// Output is a property that is read from a resource.
type Output struct {
	Of  uint64 // the resource's Identity
	Key string // folded
}

// maxOutputs is how many of them one value is known to be made of.
const maxOutputs = 64

// outputsMet returns the outputs in the values whose fingerprints a job takes.
func (e *evaluator) outputsMet(job func()) (met []Output) {
	outer := e.met
	e.met = nil
	job()
	met, e.met = e.met, outer
	return met
}

func (e *evaluator) meet(outputs []Output) {
	for _, output := range outputs {
		if len(e.met) < maxOutputs && !slices.Contains(e.met, output) {
			e.met = append(e.met, output)
		}
	}
}

// Outputs returns the outputs of resources that a value is made of. It is not safe for concurrent use.
func (r *Result) Outputs(v *Value) []Output { return r.evaluator.outputsMet(func() { r.Print(v) }) }

func export(e *evaluator, at site, args []*Value) *Value {
	if len(args) == 2 {
		e.exports[args[0].Scalar.Text()] = e.copyOf(args[1], true, 0)
	}
	return at.scalar(null)
}

// StackOutput returns a fingerprint of the stack's output of that name. It is not safe for concurrent use.
func (r *Result) StackOutput(name string) (sum uint64) {
	e := r.evaluator
	e.steps, e.muted = 0, true
	_ = limited(func() { // what is too large is so before an edit too
		v := e.exports[name]
		if v == nil && len(e.exports) == 0 && e.entry.Kind == module { // a module's own exports are the outputs
			if whole := e.entry.top.variables[form.Exports]; whole != nil && whole.value.Find(name) != nil {
				v = whole.value.Find(name).Value
			} else {
				v = e.exported(e.entry, name, 0)
			}
		}
		if whole := e.returned; v == nil && whole != nil {
			if entry := whole.FindFolded(name); entry != nil {
				v = entry.Value
			} else if whole.class != nil || whole.opaque() { // an attribute may give any property that name
				v = whole
			}
		}
		if v != nil {
			sum = e.print(v)
		}
	})
	return sum
}

// takesFiles matches the calls that pack, list or digest files, in any of the languages.
var takesFiles = regexp.MustCompile(`(?i)(file(asset|archive|base64\w*|sha\w*|md5)|(read|list|scan|iter|walk)dir|glob|walk|(get|enumerate)files)(sync|output)?$`)

// noteTaken notes the path that such a call is given: a folder and a pattern in it, or either alone.
func (e *evaluator) noteTaken(operation string, arguments []*Value) {
	var parts []string
	for _, argument := range arguments {
		if text, ok := argument.Text(); ok && (len(parts) == 0 || strings.Contains(text, "*")) {
			parts = append(parts, text)
		}
	}
	if len(parts) > 0 && takesFiles.MatchString(operation) {
		if strings.HasSuffix(operation, "rglob") {
			parts = slices.Insert(parts, 1, "**")
		}
		e.result.Taken = append(e.result.Taken, path.Join(parts...))
	}
}

// writes matches the calls of the standard libraries that put their arguments into a file, a buffer, the environment or a process.
var writes = regexp.MustCompile(`(?i)(write\w*|appendfile\w*|\.dump|fprint\w*|(set|put)env|os\.system|popen|setproperty)$|subprocess|child_process`)

// onlyLogs matches the calls that do no more than to report something, or to wait.
var onlyLogs = lazy.Regexp(`(?i)(^|[./])(s?log(ging)?|console|warnings)\.|print\w*$|sleep$`)

// hasEffect reports whether a call that could not be evaluated may hand its arguments on, other than in its result.
func hasEffect(builtin form.Builtin, name string) bool {
	switch builtin {
	case "", form.Update, form.Put, form.PutNew, form.Push, form.Extend:
		return true
	default:
		return builtin == form.Pure && writes.MatchString(name)
	}
}

// exposeMethods notes that a base class from a library may call the methods of an instance.
func (e *evaluator) exposeMethods(at site, instance *Value, base string) {
	for c := instance.class; c != nil; c = c.parent() {
		for _, name := range slices.Sorted(maps.Keys(c.members)) {
			if m := c.members[name]; name != form.Constructor && m.Value != nil && m.Value.Op == form.Func {
				e.affect(at, base, e.eval(m.Value, c.inside(c.value)))
			}
		}
	}
}
