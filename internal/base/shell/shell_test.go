package shell

import "testing"

func TestWord(t *testing.T) {
	for _, test := range []struct{ text, posix, powerShell string }{
		{"dir/file-1.json", "dir/file-1.json", "dir/file-1.json"},
		{"", "''", "''"},
		{"a,b", "a,b", "'a,b'"},
		{`C:\dir`, `'C:\dir'`, `C:\dir`},
		{"a $(b) c", "'a $(b) c'", "'a $(b) c'"},
		{"it's ’", `'it'\''s ’'`, "'it''s ’’'"},
	} {
		if posix, powerShell := word(test.text, false), word(test.text, true); posix != test.posix || powerShell != test.powerShell {
			t.Errorf("%q gives %s and %s, want %s and %s", test.text, posix, powerShell, test.posix, test.powerShell)
		}
	}
}
