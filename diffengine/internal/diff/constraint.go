package diff

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"
)

// ceiling matches a part of a version constraint that sets an upper limit.
var ceiling = regexp.MustCompile(`(?:^|,)\s*(<=?|~>|=)?\s*v?(\d{1,9})([.\d]*)`)

// Required returns the one version that a constraint such as ">= 5.0.0, 5.31.0" allows. Failing that, it returns
// the latest major version alone, which is the one that the engine installs, or "" if there is no limit.
func Required(constraint string) string {
	for part := range strings.SplitSeq(constraint, ",") {
		if version := strings.TrimLeft(strings.TrimSpace(part), "= "); semver.IsValid("v" + version) {
			return semver.Canonical("v" + version)[1:]
		}
	}
	var majors []int
	for _, limit := range ceiling.FindAllStringSubmatch(constraint, -1) {
		major, _ := strconv.Atoi(limit[2]) // nine digits at most
		if limit[1] == "<" && strings.Trim(limit[3], ".0") == "" {
			major--
		}
		majors = append(majors, major)
	}
	if len(majors) == 0 {
		return ""
	}
	return strconv.Itoa(slices.Min(majors))
}
