package hcl

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/settle/internal/base/lazy"
)

// This file finds the variables that a platform's resources set for the runs of the program.

var (
	platformVariable = lazy.Regexp(`(?ms)^resource "(?:tfe_variable|scalr_variable|spacelift_environment_variable|env0_configuration_variable)".*?^\}`)
	namesVariable    = lazy.Regexp(`(?m)^\s*(?:key|name)\s*=\s*(.*)`)
	spelledName      = lazy.Regexp(`^"([\w-]+)"`)
	// isForEngine matches a setting by which the variable is the engine's, or may be, and not the shell's.
	isForEngine = lazy.Regexp(`(?m)^\s*(?:category|type)\s*=\s*(?:"terraform"|[^"\s])`)
	namesRun    = lazy.Regexp(`(?m)^\s*(?:workspace|stack)_id\s*=\s*(\w+)\.([\w-]+)`)
	keyOrText   = lazy.Regexp(`([\w-]+)"?\s*[=:]|[\[,=]\s*"([\w-]+)"`)
)

const shellsVariable = "TF_VAR_"

// override is something outside the program's files that sets one of its variables.
type override struct {
	by string
	// overFiles is set if it beats a var file too, and not only the default.
	overFiles bool
}

// overrides returns what scripts and platforms set of the program's variables.
func (r *repository) overrides(scripts runs) map[string]override {
	set := maps.Clone(r.platformSet)
	for name, overFiles := range scripts.overrides() {
		if overFiles || !set[name].overFiles {
			set[name] = override{"A script or pipeline", overFiles}
		}
	}
	return set
}

// platformVariables reads the given files, which declare variables of a platform. All has the names of all configuration.
func (s *sources) platformVariables(r *repository, declaring, all []string) map[string]override {
	set := map[string]override{}
	for _, name := range declaring {
		dir := path.Dir(name)
		around := s.textOf(all, func(other string) bool {
			return path.Dir(other) == dir || path.Dir(other) != "." && slices.Contains(r.uses[path.Dir(other)], dir)
		})
		for _, block := range platformVariable().FindAllString(s.textOf([]string{name}, func(string) bool { return true }), -1) {
			key := namesVariable().FindStringSubmatch(block)
			if key == nil || s.runsElsewhere(block, around) {
				continue
			}
			names := captures(spelledName(), key[1])
			if len(names) == 0 { // it may be any key or text around, but the program's own are mostly its resources' arguments
				text := around
				if dir == "." {
					text = block
				}
				for _, match := range keyOrText().FindAllStringSubmatch(text, -1) {
					names = append(names, cmp.Or(match[1], match[2]))
				}
			}
			for _, variable := range names {
				variable, isShells := strings.CutPrefix(variable, shellsVariable)
				isShells = isShells || strings.Contains(key[1], shellsVariable)
				if (isShells || isForEngine().MatchString(block)) && !set[variable].overFiles {
					set[variable] = override{"A platform's variable in " + name, !isShells}
				}
			}
		}
	}
	return set
}

// runsElsewhere reports whether a variable belongs to a workspace or stack that the code around declares for another folder.
func (s *sources) runsElsewhere(variable, around string) bool {
	run := namesRun().FindStringSubmatch(variable)
	return run != nil && slices.ContainsFunc(platformRun().FindAllString(around, -1), func(block string) bool {
		dir := runsIn().FindStringSubmatch(block)
		return strings.HasPrefix(block, `resource "`+run[1]+`" "`+run[2]+`"`) && dir != nil && !s.isProgram(dir[1])
	})
}

// textOf joins the wanted ones of some files.
func (s *sources) textOf(names []string, wanted func(string) bool) string {
	var text strings.Builder
	for _, name := range names {
		if !wanted(name) {
			continue
		}
		if file, err := s.folder.Read(name); err == nil {
			text.WriteString(string(file.Bytes[file.Start():]) + "\n")
		}
	}
	return text.String()
}
