package solve

import (
	"strings"
	"testing"
)

func TestGistLeavesOutTheFrames(t *testing.T) {
	for failure, want := range map[string]string{
		`the preview failed: Traceback (most recent call last):
  File "/p/__main__.py", line 9, in <module>
    make("a")
  File "/p/lib.py", line 4, in make
    size = limits.size
           ^^^^^^^^^^^
AttributeError: 'dict' object has no attribute 'size'`: "the preview failed: AttributeError: 'dict' object has no attribute 'size'",
		"TypeError: x is not a function\n    at make (/p/index.ts:4:3)\n    at /p/index.ts:9:1": "TypeError: x is not a function",
		"first" + strings.Repeat(" w", 200) + " last":                                           "first" + strings.Repeat(" w", 29) + " [...]" + strings.Repeat(" w", 29) + " last",
	} {
		if got := gist(failure); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
