package lex

// endsValue reports whether tokens end in a value, after which a slash divides. Anywhere else it
// starts a regular expression. opened is the index of the bracket that was closed last.
func endsValue(tokens []Token, opened int) bool {
	last := len(tokens) - 1
	for last > 0 && tokens[last].Is("!") && !tokens[last].NewLine { // TypeScript's a! / b
		last--
	}
	isKeyword := func(i int, words ...string) bool {
		return i >= 0 && tokens[i].Is(words...) && (i == 0 || !tokens[i-1].Is(".", "?."))
	}
	switch {
	case last < 0:
		return false
	case tokens[last].Is(")"):
		return !isKeyword(opened-1, "if", "while", "for")
	case tokens[last].Kind == Mark:
		return tokens[last].Is("]", "++", "--")
	default:
		return !isKeyword(last, "await", "case", "default", "do", "else", "return", "throw", "typeof", "void", "yield")
	}
}

// patternEnd returns the end of the regular expression that starts here, with its flags.
func (s *scanner) patternEnd() int {
	inClass := false
	for at := s.at + 1; at < len(s.text) && s.text[at] != '\n'; at++ {
		switch s.text[at] {
		case '\\':
			at++
		case '[', ']':
			inClass = s.text[at] == '['
		case '/':
			if !inClass {
				return s.wordEnd(at + 1)
			}
		}
	}
	fail(s.text, s.at, "a regular expression is never closed")
	return 0
}
