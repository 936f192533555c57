package hcl

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// command is one run of the engine in a script: its words for var files, and for the variables that -var sets.
type command struct {
	varFiles  []string
	variables map[string]string
}

var (
	// continued matches a line's end after which a command goes on, in a shell or in folded YAML.
	continued   = lazy.Regexp("[\\\\`]\\r?\\n|\\n\\s*(-var\\b)")
	endsCommand = lazy.Regexp(`[\n;]|&&|\|\||, `)
	givesValue  = lazy.Regexp(`(?:TF_VAR_(\w+) *[:=] *|-var[= ]+["']?(\w+)=)` + scriptWord)
)

func (r runs) commands() (commands []command) {
	if !strings.Contains(r.text, "-var") {
		return nil
	}
	for _, line := range endsCommand().Split(continued().ReplaceAllString(r.text, " $1"), -1) {
		c := command{varFiles: captures(picksVarFile(), line)}
		for _, match := range givesValue().FindAllStringSubmatch(line, -1) {
			if match[2] != "" {
				put(&c.variables, match[2], match[3])
			}
		}
		if c.varFiles != nil || c.variables != nil {
			commands = append(commands, c)
		}
	}
	return commands
}

// valuesOf returns the literal values that the scripts give a variable.
func (r runs) valuesOf(variable string) (values []string) {
	for _, match := range givesValue().FindAllStringSubmatch(r.text, -1) {
		if match[1]+match[2] == variable {
			values = append(values, match[3])
		}
	}
	return literalsOf(values)
}

// spells reports whether a script's word ends in a file's path, from whichever folder it starts.
func (w *world) spells(word, file string) bool {
	if namesEnvironmentVariable(word) {
		return false
	}
	parts := strings.Split(word, "/")
	for len(parts) > 1 && (strings.Contains(parts[0], "$") || strings.Trim(parts[0], ".") == "") {
		parts = parts[1:]
	}
	return strings.HasSuffix(filepath.ToSlash(w.folder.Abs(file)), "/"+path.Join(parts...))
}

// layersUnder returns the lists in which another environment's var file is used together with this
// one's by a command.
func (w *world) layersUnder(name string, commands []command) (stacks [][]string) {
	for _, c := range commands {
		var stack []string
		for _, word := range c.varFiles {
			if i := slices.IndexFunc(w.varFiles, func(own string) bool { return w.spells(word, own) }); i >= 0 {
				stack = append(stack, w.varFiles[i])
			} else if w.spells(word, name) || strings.Contains(path.Base(word), "$") && path.Ext(word) == path.Ext(name) {
				stack = append(stack, name)
			}
		}
		if slices.Contains(stack, name) && slices.ContainsFunc(stack, func(file string) bool { return file != name && !isCommon().MatchString(path.Base(file)) }) {
			stacks = append(stacks, stack)
		}
	}
	return stacks
}

// scriptedChoices returns the other values that -var gives a selector on top of this environment's var files.
func (w *world) scriptedChoices(selector string, commands []command) (values []string) {
	own := w.root.variable(selector).Value
	for _, c := range commands {
		value, sets := c.variables[selector]
		if !sets || !isString(own) || value == own.AsString() || strings.Contains(value, "$") && len(c.varFiles) == 0 {
			continue
		}
		if slices.ContainsFunc(w.varFiles, func(file string) bool {
			return !isCommon().MatchString(path.Base(file)) && !slices.ContainsFunc(c.varFiles, func(word string) bool { return w.spells(word, file) })
		}) || len(w.varFiles) == 0 && len(c.varFiles) > 0 {
			continue
		}
		if strings.Contains(value, "$") {
			value = anyName
		}
		values = append(values, value)
	}
	return values
}
