//go:build unix

package engine

import "testing"

func TestOpenTofusMessagesComeWithItsPlan(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "disabled"}, tofu)
	run := must(Preview(t.Context(), Program{Dir: w.dir}, nil))
	if len(run.Outputs) != 2 || string(run.Outputs[0].Data) != "disabled" {
		t.Fatalf("got %q", run.Outputs)
	}
	wantIn(t, string(run.Outputs[1].Data), `"type":"version"`)
}
