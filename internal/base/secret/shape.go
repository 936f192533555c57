package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// Placeholder stands where Scrub took a secret out.
const Placeholder = "(secret)"

// shape is one way to spot a secret. The pattern runs only on text that holds a clue, and its last
// group that matched is the secret. With named set, its first group must also be a secret's name.
type shape struct {
	clues   []string // in lower case
	pattern func() *regexp.Regexp
	named   bool
}

func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var nameClues = []string{"pass", "pwd", "secret", "token", "cred", "key", "psk", "authoriz", "connection"}

var shapes = []shape{
	{clues: []string{"private key"}, pattern: lazily(`(?s)(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----.*?(?:-----END [A-Z ]*-----|$))`)},
	{clues: []string{"akia", "asia"}, pattern: lazily(`\b((?:AKIA|ASIA)[A-Z0-9]{16})\b`)},
	{
		clues:   []string{"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xox", "_live_", "aiza", "pul-", "hvs.", "npm_", "sk-"},
		pattern: lazily(`\b((?:gh[pousr]_|github_pat_|glpat-|xox[abprs]-|[sr]k_live_|AIza|hvs\.|npm_)[\w-]{16,}|pul-[0-9a-f]{40}|sk-[\w-]{32,})`),
	},
	{clues: []string{".atlasv1."}, pattern: lazily(`(\w+\.atlasv1\.[\w-]{20,})`)},
	{clues: []string{"eyj"}, pattern: lazily(`\b(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)`)},
	{clues: []string{"@"}, pattern: lazily(`\w://[^\s/:@"]*:([^\s/@"$]+)@`)},
	{clues: []string{"hooks.slack.com"}, pattern: lazily(`hooks\.slack\.com/services/([\w/]+)`)},
	{clues: []string{"sig="}, pattern: lazily(`[?&]sig=([^\s&"']+)`)},
	{clues: []string{"bearer "}, pattern: lazily(`\bBearer ([\w.~+/=-]{12,})`)},
	// NAME=value, name = "value", "name": "value" and name: value.
	{clues: nameClues, named: true, pattern: lazily(
		`([\w.-]+)\\?["']?(?:[ \t]*[=:][ \t]*(?:\\"([^"\\]+)|"((?:[^"\\\n]|\\.)+)|'([^'\n]+))|=([^\s;&"',]+)|:[ \t]+([^\s"',]+)[ \t\r]*(?:\n|$))`)},
	// {"name": "DB_PASSWORD", "value": "..."}, as container definitions have it.
	{clues: nameClues, named: true, pattern: lazily(`"[nN]ame"\s*:\s*"([\w.-]+)"\s*,\s*"[vV]alue"\s*:\s*"((?:[^"\\]|\\.)+)"`)},
}

// In reports whether text holds something shaped like a secret.
func In(text string) bool { return len(find(text)) > 0 }

// Scrub returns text with everything shaped like a secret replaced by Placeholder.
func Scrub(text string) string {
	spans := find(text)
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	var out strings.Builder
	done := 0
	for _, span := range spans {
		if span[0] >= done {
			out.WriteString(text[done:span[0]] + Placeholder)
		}
		done = max(done, span[1])
	}
	return out.String() + text[done:]
}

func find(text string) (spans [][2]int) {
	const shortest = len("pwd=abc")
	if len(text) < shortest {
		return nil
	}
	lower := strings.ToLower(text)
	for _, s := range shapes {
		if !slices.ContainsFunc(s.clues, func(clue string) bool { return strings.Contains(lower, clue) }) {
			continue
		}
		for _, match := range s.pattern().FindAllStringSubmatchIndex(text, -1) {
			last := len(match) - 2
			for match[last] < 0 {
				last -= 2
			}
			start, end := match[last], match[last+1]
			if !s.named || isNamedSecret(text[match[2]:match[3]], text[start:end]) {
				spans = append(spans, [2]int{start, end})
			}
		}
	}
	return spans
}

func isNamedSecret(name, value string) bool {
	return Name(name) && !isReference(value) && !Option(name, value)
}

// isReference reports whether a value under a secret's name only points at one, or stands in for one.
func isReference(value string) bool {
	for _, prefix := range []string{"$", "{", "[", "(", "var.", "local.", "data.", "conflicts ", "all of ", "only one of "} {
		if strings.HasPrefix(value, prefix) {
			return true
		}
	}
	return Handle(value) || value == "true" || value == "false" || value == "null" || value == "|" || value == ">"
}
