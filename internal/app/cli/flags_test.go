package cli

import (
	"io"
	"strings"
	"testing"
)

func TestSlipsOnTheCommandLineAreExplained(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, c := range []struct {
		line, want string
		code       int
	}{
		{"solve --session mine.json --session answer.json", "has mine.json already", exitUsage},
		{"share plan.json --out t.json --rules secrets.yaml --rules team.yaml", "has secrets.yaml already", exitUsage},
		{"report plan.json --fail-on update --fail-on replace", "has update already", exitUsage},
		{"report plan.json --stack dev --stack prod", "no such file", exitFailed},
		{"report plan.json --fail-on update --fail-on update --format html --format json", "no such file", exitFailed},
		{"report plan.json --session= --session mine.json", "no such file", exitFailed},
		{"solve answer.json", "--session answer.json", exitUsage},
	} {
		var stderr strings.Builder
		if code := Main(strings.Fields(c.line), strings.NewReader(""), io.Discard, &stderr); code != c.code || !strings.Contains(stderr.String(), c.want) {
			t.Errorf("%s: exit code %d, %s", c.line, code, &stderr)
		}
	}
}
