package shell

import "testing"

func TestAWordIsReadAsTheShellWould(t *testing.T) {
	const unknown = "?"
	for text, want := range map[string]string{
		"a=5 -x": "5", `"a=b c"; d`: "b c", `a='["x"]'`: `["x"]`, `a="\"x\""`: `"x"`, "a=\nb": "", `a=5",`: "5",
		"a=$B": unknown, "a='${{ b }}'": unknown, "a={{b}}": unknown, "a=`b`": unknown, "a": unknown,
	} {
		got, known := Assigned(text)
		if !known {
			got = unknown
		}
		if got != want {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}
