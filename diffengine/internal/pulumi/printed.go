package pulumi

import (
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/model"
)

// printed takes a line that the program may have written to standard error. The YAML host rejects a program there,
// with "Error: ..." and mostly "on Pulumi.yaml line 25:", and the engine adds no error of its own. Other programs print
// errors that they go on from, so one counts only with such a place, or if no resource was reached.
func (r *run) printed(line string) {
	line = strings.TrimSpace(paste.Uncolour(line))
	if summary, ok := strings.CutPrefix(line, "Error: "); ok {
		r.printedError = summary
	} else if r.printedError != "" && isTemplatePlace(line) {
		r.report(nil, diff.Problem{Error: true, Summary: r.printedError + ", " + strings.TrimSuffix(line, ":")})
		r.printedError = ""
	}
}

func isTemplatePlace(line string) bool {
	place, ok := strings.CutPrefix(line, "on ")
	file, _, hasLine := strings.Cut(place, " line ")
	return ok && hasLine && (strings.HasSuffix(file, ".yaml") || strings.HasSuffix(file, ".yml") || strings.HasSuffix(file, ".json"))
}

// heedPrintedError fails a run that printed an error and got no further than its stack.
func (r *run) heedPrintedError() {
	if r.printedError == "" || r.diff.Failed || r.counted(opSame) > 1 {
		return
	}
	if !slices.ContainsFunc(r.entries, func(e *entry) bool { return e.Type != model.StackType && !model.IsProvider(e.Type) }) {
		r.report(nil, diff.Problem{Error: true, Summary: r.printedError})
	}
}
