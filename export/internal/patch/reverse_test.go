package patch

import (
	"testing"

	"example.com/settle/export/internal/edit"
)

func TestAPatchIsTakenBackOnlyFromFilesThatHaveIt(t *testing.T) {
	const name = "my módule/main.tf"
	for about, c := range map[string]struct{ before, after string }{
		"a change":             {"a\nb\nc\n", "a\nB\nc\n"},
		"an addition":          {"a\n", "a\n++ b\n"},
		"a removal at the top": {"a\nb\nc\n", "b\nc\n"},
		"no last newline":      {"a\nb", "a\nc"},
		"carriage returns":     {"a\r\nb\r\n", "a\r\nc\r\n"},
		"two hunks":            {"a\n1\n2\n3\n4\n5\n6\n7\n8\nb\n", "A\n1\n2\n3\n4\n5\n6\n7\n8\nB\n"},
		"a new file":           {"", "a\n"},
	} {
		text, _ := Compare(edit.File{Path: name, Before: []byte(c.before), After: []byte(c.after)}, &Secrets{}).Unified()
		holding := func(content string) *Files {
			return &Files{Read: func(asked string) string { return map[string]string{name: content}[asked] }}
		}
		if edited := holding(c.after); !edited.Reverse(text) || edited.reversed[name] != c.before || edited.Reverse(text) {
			t.Errorf("%s: the file became %q", about, edited.reversed)
		}
		if holding(c.before).Reverse(text) {
			t.Errorf("%s: it was taken back from a file that never had it", about)
		}
	}
}

func TestAHunkIsFoundAwayFromItsLineButNotInATwin(t *testing.T) {
	const patch = "--- a/f\n+++ b/f\n@@ -1,2 +1,3 @@\n {\n+x\n }\n"
	for text, want := range map[string]bool{"# new\n{\nx\n}\n": true, "{\nx\n}\n{\n}\n": true, "{\n}\n{\nx\n}\n": false} {
		if files := (&Files{Read: func(string) string { return text }}); files.Reverse(patch) != want {
			t.Errorf("%q: want %v", text, want)
		}
	}
}
