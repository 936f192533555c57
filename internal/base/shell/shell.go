// Package shell spells the commands that settle asks people to run.
package shell

import (
	"runtime"
	"strings"
)

// Word returns text as one word of a POSIX shell or, on Windows, of PowerShell.
func Word(text string) string { return word(text, runtime.GOOS == "windows") }

func word(text string, powerShell bool) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:"
	switch {
	case !powerShell && text != "" && strings.Trim(text, plain+",") == "":
		return text
	case !powerShell:
		return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
	case text != "" && strings.Trim(text, plain+`\`) == "":
		return text
	}
	var out strings.Builder
	for _, r := range text {
		if strings.ContainsRune("'‘’‚‛", r) { // PowerShell takes all of these for a single quote
			out.WriteRune(r)
		}
		out.WriteRune(r)
	}
	return "'" + out.String() + "'"
}
