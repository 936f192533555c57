package engine

import (
	"bytes"
	"maps"
	"slices"

	"github.com/tidwall/gjson"

	"example.com/settle/model"
)

// stackOutputs returns the JSON of each output that a Pulumi preview gives its stack. Only the events have them.
func (r *Run) stackOutputs() map[string]string {
	var last gjson.Result
	for _, output := range r.Outputs {
		if output.Name != pulumiEvents {
			continue
		}
		for line := range bytes.Lines(output.Data) {
			if step := gjson.GetBytes(line, "resOutputsEvent.metadata"); step.Get("type").Str == model.StackType {
				last = step
			}
		}
	}
	outputs := map[string]string{}
	for name, value := range last.Get("new.outputs").Map() {
		outputs[name] = value.Raw
	}
	return outputs
}

// changedOutputs names the stack's outputs in which two previews differ.
func changedOutputs(a, b *Run) []string {
	before, after := a.stackOutputs(), b.stackOutputs()
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool { return before[name] == after[name] })
}
