package diffengine_test

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"example.com/settle/model"
)

func TestPublicReports(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/reports.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for pair := range slices.Chunk(archive.Files, 2) {
		t.Run(pair[0].Name, func(t *testing.T) {
			session := reviewOf(t, string(pair[0].Data))
			for label := range strings.Lines(string(pair[1].Data)) {
				if got, ok := meets(session, strings.Fields(label)); !ok {
					t.Errorf("want %s, got %s", strings.TrimSpace(label), got)
				}
			}
		})
	}
}

func meets(session *model.Session, label []string) (got string, ok bool) {
	switch label[0] {
	case "verdict":
		got = session.Verdict().Effect().String()
		return got, got == label[1]
	case "issue":
		got = issuesOf(session)
		return got, strings.Contains(got, label[1])
	}
	for _, f := range session.Findings() {
		if f.Properties[0].Path.Root() == label[0] {
			classed := strings.Contains(label[1], f.Class.String()) || slices.Contains(label, "missed")
			alarm := f.Effect == model.EffectUpdate && slices.Contains(label, "alarm")
			return f.Class.String() + " " + f.Effect.String(), classed && (f.Effect.String() == label[2] || alarm)
		}
	}
	return "no finding", false
}
