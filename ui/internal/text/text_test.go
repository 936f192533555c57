package text

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func anyLine(t *rapid.T) Line {
	pieces := rapid.SampledFrom([]string{"a", "word", " ", "  ", "東京", "e\u0301", "👩‍👩‍👧", "\x1b[2J", "\n", strings.Repeat("x", 30)})
	var line Line
	for i, piece := range rapid.SliceOfN(pieces, 0, 30).Draw(t, "pieces") {
		line = append(line, Role(i%3).Of(piece)...)
	}
	return line
}

func TestWrappingFitsAndLosesOnlySpaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		para, width := Para{Lead: Space(rapid.IntRange(0, 12).Draw(t, "lead")), Body: anyLine(t)}, rapid.IntRange(4, 60).Draw(t, "width")
		rows := Wrap([]Para{para}, width)
		if slices.ContainsFunc(rows, func(row Line) bool { return row.Width() > width }) {
			t.Fatalf("a row is wider than %d: %q", width, rows)
		}
		if got, want := Join(rows...).String(), para.Body.String(); strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(want, " ", "") {
			t.Fatalf("got %q from %q", got, want)
		}
	})
}

func TestClippingFits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line, width := anyLine(t), rapid.IntRange(0, 40).Draw(t, "width")
		if max(line.Clip(width).Width(), line.ClipStart(width).Width(), line.ClipMiddle(width).Width()) > width || line.Fit(width).Width() != width {
			t.Fatalf("%q does not fit %d", line.String(), width)
		}
	})
}

func TestAGlanceKeepsTheLowestRanksInTheirOrder(t *testing.T) {
	pane := NewPane([]Section{
		{Paras: Plain.Paras(nil, "a1\na2\na3"), Rank: 0, Keep: 1, RestRank: 2},
		{Paras: Plain.Paras(nil, "b"), Rank: 3},
		{Paras: Plain.Paras(nil, "c"), Rank: 1},
	})
	for height, want := range map[int]string{2: "a1 …c", 3: "a1a2 …c", 4: "a1a2a3c", 9: "a1a2a3bc"} {
		if rows, more := pane.Glance(20, height); Join(rows...).String() != want || more != (height < 5) {
			t.Errorf("at %d: %q, more %v; want %q", height, Join(rows...).String(), more, want)
		}
	}
}

func TestAddedCodeIsHighlighted(t *testing.T) {
	for _, language := range []string{"terraform", "hcl", "yaml", "typescript", "python", "go", "csharp", "java", "json"} {
		body := Edit(nil, language, []string{`+"name": "web"`})[0].Body
		if body.String() != `"name": "web"` || !slices.ContainsFunc(body, func(s span) bool { return s.role == String }) {
			t.Errorf("%s: %v", language, body)
		}
	}
}

func TestABriefStandsInForWhatDoesNotFitWhole(t *testing.T) {
	pane := NewPane([]Section{{Paras: Plain.Paras(nil, "{\nx\n}"), Brief: Plain.Paras(nil, "x"), RestRank: 1}})
	for height, want := range map[int]string{2: "x", 3: "{x}"} {
		if rows, more := pane.Glance(20, height); Join(rows...).String() != want || more != (height == 2) {
			t.Errorf("at %d: %q, more %v", height, Join(rows...).String(), more)
		}
	}
}
