package hcl

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"example.com/settle/export/internal/code/source"
)

func TestLongHeredocsReadAsTheParserReadsThem(t *testing.T) {
	lines := strings.Repeat("    a: é\n\n \n      b: 50%\n\t\tc: $x\n", longHeredoc/4)
	for _, text := range []string{
		"v = <<EOT\n" + lines + "EOT\n",
		"v = [<<-EOT\n" + lines + "  EOT\n, 1]\n",
		"v = <<-EOT\n" + lines + "  $${a} ${1}\n  EOT\n",
		strings.ReplaceAll("v = <<-EOT\n"+lines+"  EOT\n", "\n", "\r\n"),
	} {
		ours, _ := parseConfig(source.NewFile("", []byte(text)))
		theirs, _ := hclsyntax.ParseConfig([]byte(text), "", hcl.InitialPos)
		a, b := ours.Body.(*hclsyntax.Body).Attributes["v"].Expr, theirs.Body.(*hclsyntax.Body).Attributes["v"].Expr
		got, _ := a.Value(nil)
		if want, _ := b.Value(nil); !got.RawEquals(want) || a.Range().End.Byte != b.Range().End.Byte {
			t.Errorf("%.30q: got %.80s, want %.80s", text, got.GoString(), want.GoString())
		}
	}
	if _, faults := parseConfig(source.NewFile("", []byte("v = <<EOT\n"+lines+"EOT\n!\n"))); faults[0].Subject.Start.Line != strings.Count(lines, "\n")+3 {
		t.Errorf("the fault is said to be at %v", faults[0].Subject)
	}
}
