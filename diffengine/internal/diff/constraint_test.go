package diff

import "testing"

func TestAConstraintGivesAVersionOrItsLatestMajor(t *testing.T) {
	for constraint, want := range map[string]string{
		"6.46.0": "6.46.0", "= 6.46": "6.46.0", ">= 5.0.0, 5.31.0": "5.31.0", "~> 6.0": "6", ">= 4.0, < 6.0.0": "5", "< 7.2,~> 5.1": "5",
		">= 6.0.0": "", "!= 6.1.0": "", "": "",
	} {
		if got := Required(constraint); got != want {
			t.Errorf("%q requires %q, want %q", constraint, got, want)
		}
	}
}
