package paste_test

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/internal/base/charset"
)

func scan(r io.Reader) (lines []paste.Line, err error) {
	s := paste.NewScanner(charset.Reader(r))
	for s.Scan() {
		lines = append(lines, s.Line())
	}
	return lines, s.Err()
}

func clean(t *testing.T, input string) string {
	t.Helper()
	lines, err := scan(strings.NewReader(input))
	if err != nil {
		t.Fatal(err)
	}
	var texts []string
	for _, line := range lines {
		texts = append(texts, line.Text)
	}
	return strings.Join(texts, "\n")
}

var damage = []struct{ name, input, want string }{
	{"byte order mark", "\ufeffa\n\ufeffb", "a\nb"},
	{"CRLF", "a\r\nb\r\r\n", "a\nb"},
	{"carriage returns alone", "a\rb\rc\r", "a\nb\nc"},
	{"colour", "  \x1b[33m~\x1b[0m\x1b[m a = \x1b[38;5;2m1", "  ~ a = 1"},
	{"colour without its escape", "\ufffd[0m\ufffd[1m  # a\ufffd[0m\n  \ufffd[33m~\ufffd[0m b", "  # a\n  ~ b"},
	{"colour with nothing for its escape", "  [33m~[0m[0m b[0]", "  ~ b[0]"},
	{"Pulumi's tags", "<{%fg 3%}><{%bold%}>~ a<{%reset%}>", "~ a"},
	{"redrawn rows", "\x1b[?25l\rone\x1b[K\r\nlong two\x1b[K\r\n\r\x1b[2A1\x1b[K\r\n2\x1b[K\r\n3\r\n", "1\n2\n3"},
	{"a row redrawn in place", "a\nb\n\x1b[2A\x1b[2K\rA\r\x1b[2Bc", "A\nb\nc"},
	{"titles and queries", "\x1b]0;title\a\x1b]11;?\x1b\\\x1b[6ntext", "text"},
	{"GitLab's sections", "section_start:1:plan\r\x1b[0Ktext", "text"},
	{"fences", "see:\n```hcl\na\n```\nthanks", "see:\n\na\n\nthanks"},
	{"quote marks", "> a\n>\n> >   b", "a\n\n  b"},
	{"GitHub Actions", "2025-03-11T14:02:51.0311433Z   ~ a\n2025-03-11T14:02:51.0311433Z\n2025-03-11T14:02:51.0311433Z ##[error]b", "  ~ a\n\nb"},
	{"GitHub's command line", "plan\tRun tofu\t2025-03-11T14:02:51.0311433Z   ~ a", "  ~ a"},
	{"a wrapper's repeat", "a\n::debug::stdout: a%0A", "a"},
	{"GitLab", "2025-03-11T14:02:51.031143Z 01O   ~ a", "  ~ a"},
	{"Jenkins", "[2025-03-11T14:02:51.031Z]   ~ a\n14:02:51    ~ b\n[14:02:51]   ~ c", "  ~ a\n  ~ b\n  ~ c"},
	{"Terragrunt in CI", "2025-03-11T14:02:51.03Z \x1b[90m14:07:31.118\x1b[0m STDOUT [db] tofu:   ~ a", "  ~ a"},
	{"non-breaking spaces after a plain indentation", "  #\u00a0a.b\u00a0will\u00a0be", "  # a.b will be"},
	{"non-breaking spaces", "\u00a0 \u00a0 ~ a\u00a0 = \"x\u00a0y\"\n~\u00a0b\u00a0=\u00a0\"x\u00a0y\"", "    ~ a  = \"x\u00a0y\"\n~ b = \"x y\""},
	{"a prefixed heredoc", "> a = <<-EOT\n> > 12:00:00 x\n> ```\n> EOT\n> b", "a = <<-EOT\n> 12:00:00 x\n```\nEOT\nb"},
}

func TestDamageIsUndone(t *testing.T) {
	for _, test := range damage {
		if got := clean(t, test.input); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		}
	}
}

func TestLookalikesAreLeftAlone(t *testing.T) {
	for _, text := range []string{
		`  + a = "2025-03-11T14:02:51Z x"`,
		"    2025-03-11T14:02:51Z indented",
		"a = <<-EOT\n2025-03-11T14:02:51Z started\n> quoted\n```\n[section] x\n##[group]x\nEOT",
		"[id=a b]\n[0]: 1\n[secret]\n[unknown] => 1\n[provider: a => b]\n[section]\n[1, 2] x",
		`+ a: "<{%other%}> \x1b[0m[0m"`,
		`+ a = "Γöé"`,
		"+ a = \"x\u00a0y\" # one\u00a0word",
		"+ a = \"x\ry\"\n>= 1.2",
		"~~~ not: a fence",
		"│ Error: é",
	} {
		if got := clean(t, text); got != text {
			t.Errorf("%q became %q", text, got)
		}
	}
}

func TestGarbledBoxesAreRedrawnAndValuesLeft(t *testing.T) {
	const boxes = "╷\n│ Error: no\n│     ├────\n╵\n =  └─ a:b:C\n"
	for _, page := range []*charmap.Charmap{charmap.CodePage437, charmap.CodePage850, charmap.CodePage866, charmap.Windows1252} {
		frame, _ := page.NewDecoder().String(boxes)
		values, _ := page.NewDecoder().String("+ name = \"Zoë│\"\n+ text = <<-EOT\n  │\nEOT")
		if got := clean(t, frame+values); got != boxes+values {
			t.Errorf("%v: got %q", page, got)
		}
	}
}

func TestUTF16(t *testing.T) {
	const text = "│ first\n🔒 second"
	for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
		encoded, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		if got := clean(t, encoded); err != nil || got != text {
			t.Errorf("order %v: got %q, %v", order, got, err)
		}
	}
}

func TestUnitsAndNumbers(t *testing.T) {
	got, err := scan(strings.NewReader(`14:07:31.118 STDOUT [data/sql] terraform:   a
##[debug]dropped
14:07:31.119 STDOUT tofu: b
[/live/vpc]   c
[/live/vpc]
time=2025-01-02T14:07:31Z level=stdout prefix=app tf-path=tofu msg=  d
e`))
	want := []paste.Line{{"  a", 1, "data/sql"}, {"b", 3, ""}, {"  c", 4, "/live/vpc"}, {"", 5, "/live/vpc"}, {"  d", 6, "app"}, {"e", 7, ""}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v, %v\nwant %v", got, err, want)
	}
}

func TestLongInputsKeepEveryLine(t *testing.T) {
	want := strings.Repeat("a line\n", 100_000) + strings.Repeat("x", 1<<20) + "\nlast"
	if got := clean(t, strings.ReplaceAll(want, "\n", "\x1b[0m\r\n")); got != want {
		t.Errorf("got %d bytes, want %d", len(got), len(want))
	}
}

type endless struct{}

func (endless) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte{'x'}, len(p))), nil }

func TestErrors(t *testing.T) {
	if _, err := scan(io.MultiReader(strings.NewReader("a\n"), endless{})); !errors.Is(err, paste.ErrLongLine) || !strings.Contains(err.Error(), "line 2 ") {
		t.Errorf("an endless line gave %v", err)
	}
	for _, broken := range []error{errors.New("broken"), io.ErrUnexpectedEOF} {
		for _, start := range []string{"", "a start that is longer\n"} {
			if _, err := scan(io.MultiReader(strings.NewReader(start), iotest.ErrReader(broken))); !errors.Is(err, broken) {
				t.Errorf("%v after %q gave %v", broken, start, err)
			}
		}
	}
}

func FuzzScanner(f *testing.F) {
	for _, test := range damage {
		f.Add(test.input)
	}
	f.Fuzz(func(t *testing.T, input string) {
		lines, err := scan(strings.NewReader(input))
		if err != nil {
			t.Fatal(err)
		}
		for _, line := range lines {
			if line.Number < 1 || strings.ContainsAny(line.Text, "\n\x1b") {
				t.Errorf("line %d is %q", line.Number, line.Text)
			}
		}
	})
}

func BenchmarkScanner(b *testing.B) {
	for name, line := range map[string]string{
		"plain":  "      ~ instance_type = \"t3.micro\" -> \"t3.small\"\n",
		"CI log": "2025-03-11T14:02:51.0311433Z       \x1b[33m~\x1b[0m instance_type = \"t3.micro\" -> \"t3.small\"\r\n",
	} {
		text := strings.Repeat(line, 200_000)
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			b.ReportAllocs()
			for b.Loop() {
				for s := paste.NewScanner(charset.Reader(strings.NewReader(text))); s.Scan(); {
				}
			}
		})
	}
}
