package program_test

import "testing"

// Go wants a comma before a closing bracket on another line, where a comment may leave it.
func TestRemovingTheLastFieldBelowAComment(t *testing.T) {
	const alpha, beta = `Alpha: pulumi.String("a")`, `Beta: pulumi.String("b")`
	f := frames["go"]
	for before, want := range map[string]string{
		alpha + ",\n// why\n" + beta: alpha + ",\n// why\n",
		alpha + ", // why\n" + beta:  alpha + ", // why\n",
		alpha + ",\n" + beta:         alpha,
	} {
		editor := open(t, languages["go"], t.TempDir(), map[string]string{f.file: f.before + before + f.after})
		files, outcomes := apply(t, editor, editOf(t, "remove Queue/q beta"))
		if got := files[f.file]; got != f.before+want+f.after {
			t.Errorf("%q: %s\n%s", before, outcomes[0].Refusal, got)
		}
	}
}
