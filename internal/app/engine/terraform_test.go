//go:build unix

package engine

import (
	"slices"
	"testing"

	"github.com/tidwall/gjson"
)

func TestOpenTofusMessagesComeWithItsPlan(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "disabled"}, tofu)
	run := must(Preview(t.Context(), Program{Dir: w.dir}, nil))
	if len(run.Outputs) != 2 || string(run.Outputs[0].Data) != "disabled" {
		t.Fatalf("got %q", run.Outputs)
	}
	wantIn(t, string(run.Outputs[1].Data), `"type":"version"`)
}

func TestAPlanReadsTheCloudWhateverTheEnvironmentSays(t *testing.T) {
	w := newWorld(t, map[string]string{"main.tf": "a"}, tofu)
	t.Setenv("TF_CLI_ARGS_plan", "-refresh=false")
	must(Preview(t.Context(), Program{Dir: w.dir}, nil))
	wantIn(t, read(w.log), " -refresh=true ") // the command line's flags come last, and win
}

func TestAnErrorOfManyInstancesIsToldOnce(t *testing.T) {
	var stream planStream
	for _, detail := range []string{"a", "b", "a"} {
		stream.read(gjson.Parse(`{"diagnostic": {"severity": "error", "summary": "Invalid", "detail": "` + detail + `"}}`))
	}
	if want := []string{"Invalid: a", "Invalid: b"}; !slices.Equal(stream.errors, want) {
		t.Errorf("got %q, want %q", stream.errors, want)
	}
}
