package ui

import (
	"slices"
	"strings"

	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/ui/internal/text"
)

func editParas(language string, lines []string) []text.Para {
	return text.Edit(text.Space(keyWidth), language, dedent(lines))
}

// editSection shows an option's edit whole if there is room, and otherwise its gist.
func editSection(o option, rank int) text.Section {
	s := text.Section{Paras: o.edit, Brief: gist(o.preview), Rank: rank, RestRank: rankExtra}
	if rank == rankOtherEdit {
		s.Indivisible, s.Paras = true, s.Brief
	}
	return s
}

// gist returns the changed lines of an edit. Of many, it keeps the first that go and the first that come.
func gist(preview export.Preview) []text.Para {
	const most = 6
	changed := slices.DeleteFunc(slices.Clone(preview.Lines), func(line string) bool {
		return line == "" || line[0] == ' ' || strings.TrimSpace(line[1:]) == ""
	})
	var kept []string
	shown := map[byte]int{}
	for _, line := range changed {
		if shown[line[0]]++; len(changed) <= most || shown[line[0]] < most/2 {
			kept = append(kept, line)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	paras := editParas(preview.Language, kept)
	if left := len(changed) - len(kept); left > 0 {
		paras = append(paras, text.Para{Lead: text.Space(keyWidth), Body: text.Muted.Of("… " + english.Count(left, "more changed line"))})
	}
	return paras
}

// dedent takes the indentation that all lines share out from behind their signs.
func dedent(lines []string) []string {
	shared := far
	for _, line := range lines {
		if code := line[min(len(line), 1):]; strings.TrimSpace(code) != "" {
			shared = min(shared, len(code)-len(strings.TrimLeft(code, " \t")))
		}
	}
	dedented := make([]string, len(lines))
	for i, line := range lines {
		dedented[i] = line[:min(len(line), 1)] + line[min(len(line), 1+shared):]
	}
	return dedented
}
