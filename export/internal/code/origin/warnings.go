package origin

import "slices"

// mostProbes bounds the search for the edits that fail a check, as each probe evaluates the program.
const mostProbes = 48

const untracedWarning = "An assertion of a check block fails with this value or with others of this export, so plans will warn of it."

// warning returns the caveat for a move that only Warns.
func (m Move) warning() string {
	return "An assertion of " + m.Subject() + " fails with this value, so plans will warn of it."
}

// warn gives each caveat to the edits that bring it about: those that do so alone, or else all. It returns how many probes are left.
func (s *solver) warn(groups [][]*aim, warnings []string, probes int) int {
	if len(warnings) == 0 {
		return probes
	}
	found := map[string]bool{}
	if probes <= 0 && len(groups) > 1 {
		warnings = []string{untracedWarning}
	} else {
		for _, half := range halves(groups) {
			aims := slices.Concat(half...)
			if files, clashes := compose(aims); len(clashes) == 0 {
				own := slices.DeleteFunc(s.judge(aims, files, false).warnings, func(w string) bool { return !slices.Contains(warnings, w) })
				for _, warning := range own {
					found[warning] = true
				}
				probes = s.warn(half, own, probes-1)
			}
		}
	}
	for _, warning := range warnings {
		if !found[warning] {
			for _, a := range slices.Concat(groups...) {
				a.job.note(warning)
			}
		}
	}
	return probes
}
