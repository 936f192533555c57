package source

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// maxSpellings limits the ways in which one command is spelled out, and maxRounds how often P=$P/a is applied in one.
const maxSpellings, maxRounds = 1000, 3

// mark stands on both sides of a variable's name where the variable is read.
const mark = "\x00"

var (
	// reference matches a variable as shells, make, pipelines, templates and format strings read it.
	reference = lazy.Regexp(`\$?\{\{ *(?:\w*\.)*\w+ *\}\}|\$*\{\w+(?::\?|%/|\[[@*]\])?\}|\$+\(\w+\)|\$+(?:env:)?\w+|%\w+%`)
	// definition captures what precedes a variable that gets a value, its name, the operator and the value.
	definition = lazy.Regexp(`^((?:[\s@(-]|(?:export|readonly|local|declare|set|const|let|var|ARG|ENV|for|do|then|else|run:|-\w) )*)["$\x00]?(?:env:)?(\w+)["\x00]?(\s*[:?+]?=|:| in )(.*)`)
	// joinsParts takes the quotes out of "$a"/"$b".
	joinsParts = strings.NewReplacer(mark+`"/"`, mark+"/", mark+`"/`, mark+"/", `/"`+mark, "/"+mark)
)

// variables has the words that a file gives to those of its variables that it reads. It knows no order and no scope.
type variables struct {
	values map[string][]string
	// local has the lines that give a value to such a variable, and hand it to no other program. Of keys, only those of a matrix do.
	local map[string]bool
}

func mayRead(line string) bool {
	return strings.ContainsAny(line, "$%") || strings.Contains(line, "{{") || strings.Contains(line, "}/") || strings.Contains(line, "/{")
}

func nameIn(reference string) string {
	name := strings.Trim(reference, "${}()%[]@*:?/ ")
	return name[strings.LastIndexAny(name, ".:")+1:]
}

func findVariables(content string) variables {
	v := variables{map[string][]string{}, map[string]bool{}}
	isRead, inMatrix := map[string]bool{}, map[string]bool{}
	for line := range strings.Lines(content) {
		if len(line) <= maxCommand && mayRead(line) {
			for _, found := range reference().FindAllString(line, -1) {
				name := nameIn(found)
				isRead[name], inMatrix[name] = true, inMatrix[name] || strings.Contains(found, "matrix.")
			}
		}
	}
	if len(isRead) == 0 {
		return v
	}
	var list []string // the definition to which a list's next item belongs
	for line := range strings.Lines(content) {
		isItem := strings.HasPrefix(line, "- ") && !strings.Contains(line, ": ")
		if !isItem {
			list = nil
		}
		if len(line) > maxCommand || list == nil && !hasWord(line, isRead) {
			continue
		}
		for command := range strings.SplitSeq(strings.ReplaceAll(marked(line, func(string) bool { return true }), "&&", ";"), ";") {
			match := definition().FindStringSubmatch(command)
			if list != nil {
				match = append(list[:4:4], command[min(len("- "), len(command)):])
			}
			if match == nil || !isRead[match[2]] {
				continue
			}
			before, name, isKey, value := match[1], match[2], match[3] == ":", match[4]
			isExported := strings.Contains(before, "export") || strings.Contains(before, "ENV") || isKey && !inMatrix[name]
			v.values[name], v.local[line] = append(v.values[name], wordsOf(value)...), !isExported
			if isKey && strings.TrimSpace(value) == "" {
				list = match
			}
		}
	}
	for name, values := range v.values {
		v.values[name] = slices.Compact(slices.Sorted(slices.Values(values)))
	}
	return v
}

// defines reports whether a prepared command gives a variable its value, and whether that follows in the next, as after "$(".
func (v variables) defines(command string) (defines, follows bool) {
	match := definition().FindStringSubmatch(command)
	if match == nil {
		return strings.HasPrefix(command, "- "), false
	}
	defines = len(v.values[match[2]]) > 0
	return defines, defines && strings.Trim(match[4], ` "`) == ""
}

func hasWord(line string, words map[string]bool) bool {
	for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return endsWord(c) || c == '-' }) {
		if words[word] {
			return true
		}
	}
	return false
}

// wordsOf returns what a value may stand for. Of a command or a call, those are the paths that it is given.
func wordsOf(value string) []string {
	isCall := strings.Contains(strings.TrimLeft(value, " ("), "(")
	words := strings.FieldsFunc(strings.ReplaceAll(value, ":-", " "), func(c rune) bool { return c != 0 && endsWord(c) })
	return slices.DeleteFunc(words, func(word string) bool { return isCall && !strings.Contains(word, "/") })
}

// marked returns a line with marks for the variables that are wanted.
func marked(line string, wanted func(name string) bool) string {
	if len(line) > maxCommand || !mayRead(line) {
		return line
	}
	return joinsParts.Replace(reference().ReplaceAllStringFunc(line, func(found string) string {
		if name := nameIn(found); wanted(name) {
			return mark + name + mark
		}
		return found
	}))
}

// prepare returns a line with marks for the variables that have values, and a * for all else that varies.
func (v variables) prepare(line string) string {
	if len(v.values) > 0 {
		line = marked(line, func(name string) bool { return len(v.values[name]) > 0 })
	}
	if strings.ContainsAny(line, "${%") && strings.ContainsAny(line, "./"+mark) {
		return templateReads(line) + hole().ReplaceAllString(line, "*")
	}
	return line
}

// quotedFile captures a file's name in quotes.
var quotedFile = lazy.Regexp(`["']([\w./*-]*[\w*]\.\w+)["']`)

// templateReads returns a command for each file that a template's expression names, as in Ansible's lookup. A workflow's reads none.
func templateReads(line string) (commands string) {
	if !strings.Contains(line, "{{") {
		return ""
	}
	for _, expression := range hole().FindAllString(line, -1) {
		if strings.HasPrefix(expression, "{{") {
			for _, match := range quotedFile().FindAllStringSubmatch(expression, -1) {
				commands += "read " + match[1] + ";"
			}
		}
	}
	return commands
}

// spell returns a prepared text with each value of its variables. Any may be overridden, so a * is among them, and comes first.
// It reports false if there are too many ways.
func (v variables) spell(text string) (spellings []string, all bool) {
	seen, depth := map[string]bool{}, map[string]int{}
	var fill func(text string) bool
	fill = func(text string) bool {
		if seen[text] {
			return true
		}
		if seen[text] = true; len(spellings) > 0 && (len(seen) > maxSpellings || len(text) > maxCommand) {
			return false
		}
		_, rest, _ := strings.Cut(text, mark)
		name, _, found := strings.Cut(rest, mark)
		if !found {
			spellings = append(spellings, text)
			return true
		}
		fails := func(value string) bool { return !fill(strings.ReplaceAll(text, mark+name+mark, value)) }
		depth[name]++
		defer func() { depth[name]-- }()
		return !fails("*") && (depth[name] > maxRounds || !slices.ContainsFunc(v.values[name], fails))
	}
	all = fill(text)
	return spellings, all
}
