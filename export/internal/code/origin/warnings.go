package origin

import "slices"

// warning returns the caveat for a move that only Warns.
func (m Move) warning() string {
	return "An assertion of " + m.subject() + " fails with this value, so plans will warn of it."
}

// warn gives a caveat to the edits that bring it about: those that do so alone, or else all.
func (s *solver) warn(groups [][]*aim, warning string) {
	found := false
	for _, half := range halves(groups) {
		aims := slices.Concat(half...)
		if files, clashes := compose(aims); len(clashes) == 0 && slices.Contains(s.judge(aims, files, false).warnings, warning) {
			s.warn(half, warning)
			found = true
		}
	}
	if !found {
		for _, a := range slices.Concat(groups...) {
			a.job.note(warning)
		}
	}
}
