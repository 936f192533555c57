package text

import "unicode/utf8"

// Apart clips lines to width cells so that those that differ still do, where the width allows it.
func Apart(lines []Line, width int) []Line {
	clipped := make([]Line, len(lines))
	whole, shown := make([]string, len(lines)), make([]string, len(lines))
	for i, line := range lines {
		clipped[i] = line.ClipMiddle(width)
		whole[i], shown[i] = line.String(), clipped[i].String()
	}
	for i, line := range lines {
		shared := -1
		for j := range lines {
			if shown[i] == shown[j] && whole[i] != whole[j] {
				shared = max(shared, SharedStart(whole[i], whole[j]))
			}
		}
		if shared >= 0 {
			rest := line.slice(shared, len(whole[i]))
			room := width / 2
			if rest.Width() < width-1 {
				room = width - rest.Width()
			}
			clipped[i] = Join(line.slice(0, shared).ClipStart(room), rest).Clip(width)
		}
	}
	return clipped
}

// SharedStart returns the length in bytes of the characters that both a and b start with.
func SharedStart(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	for n > 0 && n < len(a) && !utf8.RuneStart(a[n]) {
		n--
	}
	return n
}
