package secret

import (
	"strings"

	"example.com/settle/internal/base/lazy"
)

var (
	// configSet matches the command that sets one of Pulumi's config values, and its arguments.
	configSet = lazy.Regexp(`\bpulumi(?: +-\S+(?: +[^\s-]\S*)?)* +config +set((?:[ \t]+(?:"[^"\n]*"|'[^'\n]*'|[^\s"';|&` + "`" + `]+))+)`)
	shellWord = lazy.Regexp(`"([^"\n]*)"|'([^'\n]*)'|(\S+)`)
	// configOptions are the options of that command that take the next word.
	configOptions = lazy.Set(`-s --stack -C --cwd --config-file --type --color`)
)

// findInConfigSet finds the secrets that "pulumi config set" is given. Unlike elsewhere, its --secret takes
// no value: the first word that is no option is the key, and the second is the secret.
func findInConfigSet(text string) (spans []Span) {
	if !strings.Contains(text, "config set") {
		return nil
	}
	for _, command := range configSet().FindAllStringSubmatchIndex(text, -1) {
		var words []Span
		marked, optionsEnded, taken := false, false, false
		for _, match := range shellWord().FindAllStringSubmatchIndex(text[command[2]:command[3]], -1) {
			span := lastGroup(match, command[2])
			switch word := text[span.Start:span.End]; {
			case taken:
				taken = false
			case optionsEnded || !strings.HasPrefix(word, "-"):
				words = append(words, span)
			default:
				marked, optionsEnded, taken = marked || strings.HasPrefix(word, "--secret"), word == "--", configOptions()[word]
			}
		}
		if len(words) < 2 {
			continue
		}
		key, value := text[words[0].Start:words[0].End], text[words[1].Start:words[1].End]
		if !continuesSentence(key) && !continuesSentence(value) && (marked && !isReference(value) || Under(key, value)) {
			spans = append(spans, words[1])
		}
	}
	return spans
}

// continuesSentence tells the words that follow a command in a sentence from its arguments.
func continuesSentence(word string) bool {
	word = strings.TrimRight(word, ".,")
	return connectives()[word] || objects()[word] || word != "secret" && grammar()[word]
}

// marksConfig reports whether the name is the --secret of "pulumi config set".
func (n named) marksConfig() bool {
	if n.name != "--secret" {
		return false
	}
	commands := configSet().FindAllStringIndex(n.lead()+n.name, -1)
	return commands != nil && commands[len(commands)-1][1] == len(n.lead())+len(n.name)
}
