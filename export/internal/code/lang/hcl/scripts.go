package hcl

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// scripts is what the repository's scripts and pipelines do with the root module's variables.
type scripts struct {
	// set has those that they set. Varied has those of them that come from a matrix, or from what also chooses the state.
	set, varied map[string]bool
}

// shellValue matches a reference of the shell, of make or of a workflow.
const shellValue = `\$(?:\{\{\s*([\w.-]+)|[${(]*(\w+))`

var (
	setsVariable = lazy.Regexp(`(?:TF_VAR_(\w+)|-var[= ]+["']?(\w+)=)[ :="']*(?:` + shellValue + `)?`)
	readsShell   = lazy.Regexp(shellValue)
	// variablesInput matches the input of an action that takes the text of a var file, with its indentation and any variable on its own line.
	variablesInput = lazy.Regexp(`(?m)^( +)variables:[ \t]*(?:[|>][-+]?[ \t]*\r?$|["']?(\w+)[ \t]*=)`)
	assignsInput   = lazy.Regexp(`^\s*(\w+)\s*=`)
)

// overrides returns the variables that the scripts set, each with whether that is by -var, which beats a var file too.
func (r runs) overrides() map[string]bool {
	set := map[string]bool{}
	for _, match := range setsVariable().FindAllStringSubmatch(r.text, -1) {
		set[match[1]+match[2]] = set[match[1]+match[2]] || match[2] != ""
	}
	for _, name := range inputVariables(r.text) {
		set[name] = true
	}
	return set
}

// inputVariables returns the variables that a workflow gives an action as HCL, as dflook/terraform-apply takes them.
func inputVariables(text string) (names []string) {
	for _, at := range variablesInput().FindAllStringSubmatchIndex(text, -1) {
		if at[4] >= 0 {
			names = append(names, text[at[4]:at[5]])
			continue
		}
		deeper := text[at[2]:at[3]] + " "
		for line := range strings.Lines(text[at[1]:]) {
			if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, deeper) {
				break
			}
			names = append(names, captures(assignsInput(), line)...)
		}
	}
	return names
}

func (s *sources) scripted() scripts {
	all := scripts{map[string]bool{}, map[string]bool{}}
	for _, file := range s.folder.Scripts() {
		all.read(string(file.Bytes))
	}
	return all
}

func (s scripts) read(text string) {
	if !strings.Contains(text, "TF_VAR_") && !strings.Contains(text, "-var") {
		return
	}
	choosers := runs{}.variables(slices.Concat(captures(picksWorkspace(), text), captures(picksState(), text), captures(picksAccount(), text)))
	for _, match := range setsVariable().FindAllStringSubmatch(text, -1) {
		variable, source := match[1]+match[2], match[3]+match[4]
		s.set[variable] = true
		s.varied[variable] = s.varied[variable] || slices.Contains(choosers, source) || strings.HasPrefix(source, "matrix.")
	}
}
