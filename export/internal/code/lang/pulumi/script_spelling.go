package pulumi

import (
	"strings"

	"example.com/settle/internal/base/lazy"
)

var (
	// engineVariable matches a variable of the shell or of make that stands for the engine.
	engineVariable = lazy.Regexp(`"?\$[({]?PULUMI(?:_BIN|_CMD|_CLI)?[)}]?"? `)
	// startsEngine matches a program's call that deploys, and listedCommand captures the words of a command that is a list.
	startsEngine  = lazy.Regexp("[(\\[]\\s*f?[\"'`]pulumi(?: |[\"']\\s*,\\s*\\[?[\"'])up\\b")
	listedCommand = lazy.Regexp(`["']pulumi["']\s*,\s*\[?([^\])]*)`)
	// imageStep captures the arguments of a step that runs the engine's image, as a list in brackets or one item a line.
	imageStep = lazy.Regexp(`\b(?:name|image): *["']?\S*pulumi/pulumi.*\n(?:[ \t]+[a-z].*\n)*?[ \t]+args:\s*(?:\[([^\]]*)\]|((?:[ \t]*- +[^\n]*\n[ \t]+)*- +[^\n]*))`)
	// taskStep captures the inputs of Azure Pipelines' task, and taskInput one of those that make its command.
	taskStep  = lazy.Regexp(`\btask: *Pulumi@\d.*((?:\n[ \t]+[^\s-].*)*)`)
	taskInput = lazy.Regexp(`(?m)^\s*(command|args): *["']?(.*?)["']?\r?$`)
	// setsOption captures the keys and values that the engine takes from its environment in place of -c.
	setsOption = lazy.Regexp(`\bPULUMI_OPTION_CONFIG(?:=|: *)["']?([^\s"']+)`)
	listedWord = lazy.Regexp(`"[^"\n]*"|'[^'\n]*'|[^\s,]+`)
	namesTest  = lazy.Regexp(`(?i)(?:^|[/_.])(?:tests?|spec)(?:_*/|[_.])`)
)

// spelledOut returns a script with its commands as a shell would spell them. What it gives in other ways follows at the end.
func spelledOut(text string) string {
	text = engineVariable().ReplaceAllString(text, "pulumi ")
	lines := []string{text}
	for _, match := range listedCommand().FindAllStringSubmatch(text, -1) {
		lines = append(lines, commandOf(match[1], true))
	}
	for _, match := range imageStep().FindAllStringSubmatch(text, -1) {
		lines = append(lines, commandOf(match[1]+match[2], false))
	}
	for _, step := range taskStep().FindAllStringSubmatch(text, -1) {
		inputs := map[string]string{}
		for _, match := range taskInput().FindAllStringSubmatch(step[1], -1) {
			inputs[match[1]] = match[2]
		}
		lines = append(lines, "pulumi "+inputs["command"]+" "+inputs["args"])
	}
	for _, match := range setsOption().FindAllStringSubmatch(text, -1) {
		lines = append(lines, "pulumi preview -c "+strings.ReplaceAll(match[1], ",", " -c "))
	}
	return strings.Join(lines, "\n")
}

// commandOf returns the engine's command for a list of arguments. In a program, a word without quotes is computed.
func commandOf(list string, isCode bool) string {
	words := []string{"pulumi"}
	for _, word := range listedWord().FindAllString(list, -1) {
		switch bare := strings.Trim(word, `"'`); {
		case isCode && !strings.ContainsAny(word[:1], `"'`):
			key, _, assigns := strings.Cut(word[strings.IndexAny(word, "\"'`")+1:], "=")
			if !assigns {
				key = "$key"
			}
			words = append(words, key+"=$value")
		case strings.Contains(bare, " "):
			words = append(words, word)
		case bare != "-":
			words = append(words, bare)
		}
	}
	return strings.Join(words, " ")
}
