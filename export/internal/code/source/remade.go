package source

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/lazy"
)

// This file finds the scripts that write a file without spelling its path.

var (
	// patternRule captures the target of one of make's pattern rules, static ones too, and its first prerequisite with a stem.
	patternRule = lazy.Regexp(`(?m)^(?:[^\t#=\n][^#=\n]*?[ :])?([^\s:#=%]*%[^\s:#=%]*\.\w+)(?: [^:#=\n]*)?&?::? *(?:[^\s:#=%]+ +)*([^\s:#=%;]*%[^\s:#=%;]*)`)
	// copyCommand captures the sources of a copy, and its destination.
	copyCommand = lazy.Regexp(`(?:^|[\s"'@(])(?:cp|rsync|Copy-Item)\s+(.*)\s(\S+)$`)
)

// remaker returns a script that writes the file anew, or "".
func (f *Folder) remaker(name string) string {
	return cmp.Or(f.renderer(name), f.ruleFor(name), f.copierOf(name))
}

// ruleFor returns a makefile with a pattern rule that fits the file, and whose prerequisite the repository has.
func (f *Folder) ruleFor(name string) string {
	for _, file := range f.Scripts() {
		if !affix.Ends(file.Path, "Makefile", "makefile", ".mk") {
			continue
		}
		for _, rule := range patternRule().FindAllSubmatch(file.Bytes, -1) {
			target, from := hole().ReplaceAllString(string(rule[1]), "**"), hole().ReplaceAllString(string(rule[2]), "**")
			for _, part := range stemsOf(target, f.fromTop(name)) {
				// Where neither side names a folder, the two lie side by side.
				if strings.HasPrefix(target, "%") && strings.HasPrefix(from, "%") && !strings.HasPrefix(f.fromTop(name), part+target[1:]) {
					continue
				}
				if f.hasOther(name, strings.Replace(from, "%", part, 1)) {
					return file.Path
				}
			}
		}
	}
	return ""
}

// stemsOf returns what the % of a pattern may stand for, if the name ends in it.
func stemsOf(pattern, name string) (stems []string) {
	before, after, _ := strings.Cut(pattern, "%")
	rest, found := strings.CutSuffix(name, after)
	for start := 0; found && start < len(rest); start++ {
		if endsIn(rest[:start]+"_", before+"_", 1) {
			stems = append(stems, rest[start:])
		}
	}
	return stems
}

// copierOf returns a script that copies a namesake of the file into its folder. A var file is edited along with its original.
func (f *Folder) copierOf(name string) string {
	if !isCode(name) && IsTerraform(name) {
		return ""
	}
	dir, base, byName := path.Dir(name), path.Base(name), f.mentions().byName
	for _, m := range slices.Concat(byName[anyName], byName[path.Base(f.fromTop(dir))]) {
		match := copyCommand().FindStringSubmatch(m.command)
		if match == nil || pathIn(strings.Trim(match[2], `"'`)) != m.path || hasOneOperand().MatchString(m.command) || !f.mayMean(m, dir, true) {
			continue
		}
		for word := range strings.FieldsFuncSeq(match[1], endsWord) {
			if affix.Ends(word, "/", "/.") { // what is in the folder
				word = path.Join(word, base)
			}
			if folder := path.Dir(word); strings.Trim(folder, "./*") != "" && fits(path.Base(word), base) && f.hasOther(name, path.Join(folder, base)) {
				return m.name
			}
		}
	}
	return ""
}

// hasOther reports whether the path of a file of the repository, other than the named one, ends in a pattern.
func (f *Folder) hasOther(name, pattern string) bool {
	return slices.ContainsFunc(f.mentions().files, func(other string) bool { return other != f.fromTop(name) && endsIn(other, pattern, 1) })
}
