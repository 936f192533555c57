package eval

import (
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// affect notes something that the program does with values, whose consequences cannot be told.
func (e *evaluator) affect(at site, what string, operands ...*Value) {
	if !e.muted {
		v := e.unknown(at, what, operands...)
		e.result.Effects = append(e.result.Effects, Effect{what, mix(v.Print, e.doubt.print), Site{v.Node, v.Unit}})
	}
}

// takesFiles matches the calls that pack, list or digest files, in any of the languages.
var takesFiles = lazy.Regexp(`(?i)(file(asset|archive|base64\w*|sha\w*|md5)|(read|list|scan|iter|walk)dir|glob|walk|(get|enumerate)files)(sync|output)?$`)

// noteTaken notes the path that such a call is given: a folder and a pattern in it, or either alone.
func (e *evaluator) noteTaken(operation string, arguments []*Value) {
	var parts []string
	for _, argument := range arguments {
		if text, ok := argument.Text(); ok && (len(parts) == 0 || strings.Contains(text, "*")) {
			parts = append(parts, text)
		}
	}
	if len(parts) > 0 && takesFiles().MatchString(operation) {
		if strings.HasSuffix(operation, "rglob") {
			parts = slices.Insert(parts, 1, "**")
		}
		e.result.Taken = append(e.result.Taken, path.Join(parts...))
	}
}

// writes matches the calls of the standard libraries that put their arguments into a file, a buffer, the environment or a process.
var writes = lazy.Regexp(`(?i)(write\w*|appendfile\w*|\.dump|fprint\w*|(set|put)env|os\.system|popen|setproperty)$|subprocess|child_process`)

// callsBack matches the modules of the standard libraries that may call a class or an instance that they are given.
var callsBack = lazy.Regexp(`^(itertools|functools|operator|asyncio|concurrent|threading|multiprocessing|Reflect)\.`)

// onlyLogs matches the calls that do no more than to report something, or to wait.
var onlyLogs = lazy.Regexp(`(?i)(^|[./])(s?log(ging)?|console|warnings)\.|print\w*$|sleep$`)

// hasEffect reports whether a call that could not be evaluated may hand its arguments on, other than in its result.
func hasEffect(builtin form.Builtin, name string) bool {
	switch builtin {
	case "", form.Update, form.Put, form.PutNew, form.Push, form.Extend:
		return true
	default:
		return builtin == form.Pure && writes().MatchString(name)
	}
}
