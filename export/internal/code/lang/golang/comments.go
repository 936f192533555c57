package golang

import (
	"go/scanner"
	"go/token"
	"strings"
)

// comments returns those in a piece of code, which need not be valid alone.
func comments(code string) (found []string) {
	var s scanner.Scanner
	s.Init(token.NewFileSet().AddFile("", -1, len(code)), []byte(code), nil, scanner.ScanComments)
	for _, kind, text := s.Scan(); kind != token.EOF; _, kind, text = s.Scan() {
		if kind == token.COMMENT {
			found = append(found, strings.TrimSpace(text))
		}
	}
	return found
}
