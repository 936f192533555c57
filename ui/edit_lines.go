package ui

import (
	"strings"

	"example.com/settle/ui/internal/text"
)

// editSection shows an option's edit whole if there is room, and otherwise its gist.
func editSection(o option, rank int) text.Section {
	lines, isSnippet := o.preview.Lines, o.preview.Snippet
	var telling []int
	for i, line := range lines {
		if code := strings.TrimSpace(line[min(len(line), 1):]); code != "" && line[0] != ' ' && (!isSnippet || !isFrame(code)) {
			telling = append(telling, i)
		}
	}
	wholeRank := rankExtra
	if isSnippet {
		wholeRank = rankChoices
	}
	return text.Section{
		Paras: o.edit, Brief: gist(o, telling),
		Rank: rank, RestRank: max(rank, wholeRank), Indivisible: rank == rankOtherEdit,
	}
}

// isFrame reports whether a line of code only opens or closes a block.
func isFrame(code string) bool {
	return strings.Trim(code, "}]),;") == "" || strings.ContainsAny(code[len(code)-1:], "{[(:")
}

// gist returns the telling lines of an edit. Of many, it keeps the first that go and the first that come.
func gist(o option, telling []int) []text.Para {
	const most = 6
	var paras []text.Para
	shown := map[byte]int{}
	for _, i := range telling {
		sign := o.preview.Lines[i][0]
		if shown[sign]++; len(telling) <= most || shown[sign] < most/2 {
			paras = append(paras, o.edit[i])
		}
	}
	if left := len(telling) - len(paras); left > 0 {
		paras = append(paras, text.Para{Lead: text.Space(keyWidth), Body: text.Muted.Of("… " + text.Count(left, "more changed line"))})
	}
	return paras
}
