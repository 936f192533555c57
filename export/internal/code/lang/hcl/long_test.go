package hcl

import (
	"strings"
	"testing"

	"example.com/settle/export/internal/code/source"
)

func TestALongStringReadsBackAsWritten(t *testing.T) {
	const block = "b {\n  a = 1\n}"
	want := strings.Repeat("say \"é\" ${x} %{y} $z \\\n", 4000)
	at := strings.IndexByte(block, '1')
	parsed, err := parseEdited("main.tf", []byte(block), []source.Splice{{Start: at, End: at + 1, Text: quote(want)}})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := parsed.blocks[0].block.Body.Attributes["a"].Expr.Value(nil); got.AsString() != want || len(parsed.file.Bytes) > 100 {
		t.Errorf("it reads as %.80q from %d bytes", got.AsString(), len(parsed.file.Bytes))
	}
}
