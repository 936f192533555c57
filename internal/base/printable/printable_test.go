package printable

import "testing"

func TestEscapes(t *testing.T) {
	for _, c := range []struct{ in, line, text string }{
		{"plain 日本語", "plain 日本語", "plain 日本語"},
		{"\x1b]0;title\a", `\x1b]0;title\a`, `\x1b]0;title\a`},
		{"a\nb\tc\r", `a\nb\tc\r`, "a\nb    c\\r"},
		{"\u009b31m\u202e\xff", `\u009b31m\u202e\xff`, `\u009b31m\u202e\xff`},
	} {
		if got := Line(c.in); got != c.line {
			t.Errorf("Line(%q) = %q, want %q", c.in, got, c.line)
		}
		if got := Text(c.in); got != c.text {
			t.Errorf("Text(%q) = %q, want %q", c.in, got, c.text)
		}
	}
}
