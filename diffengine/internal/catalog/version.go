package catalog

import (
	"slices"
	"strconv"
	"strings"

	"golang.org/x/mod/semver"

	"example.com/settle/internal/base/quirks"
)

// Fit says how well facts suit the release of the provider that the user has.
type Fit uint8

// The fits.
const (
	FitUnknown     Fit = iota // a version is unknown, or the two cannot be compared
	FitCovers                 // the same major version, and the facts are no older
	FitOlder                  // the same major version, but the facts are of an earlier release
	FitFork                   // the facts are of the provider that the user's is a fork of
	FitOtherSource            // the same major version, but all that is known was learned from source that is not this release's
	FitOtherMajor             // another major version
)

// Unreleased ends the version of source that has changed since that release.
const Unreleased = "+unreleased"

// Fit compares the facts with the version that the input names: of the provider or, if f was looked up
// by a token, of the Pulumi package. f may be nil.
func (f *Facts) Fit(version string) Fit {
	if f == nil {
		return FitUnknown
	}
	known := f.Version // what can clear a change is known from the code, so its release counts
	if _, ofCode, ok := strings.Cut(f.ReadBackSource, " "); ok {
		known = ofCode
	}
	// Nothing but the same number shows that the source was that of a Pulumi package.
	otherSource := f.OnlyLearned() && (CompareVersions(f.learnedRelease, version) != 0 || strings.HasSuffix(f.learnedRelease, Unreleased))
	if isVersion(version) && otherSource && (f.wrapper != "" || !isVersion(f.learnedRelease)) {
		return FitOtherSource
	}
	if !isVersion(version) || !isVersion(known) {
		return FitUnknown
	}
	covered := func(n int) bool { return n == major(known) || isVersion(f.Earlier) && n == major(f.Earlier) }
	if f.wrapper != "" && !f.Native {
		offset := quirks.Packages.Rows[f.wrapper].MajorAhead
		if offset > 0 && !covered(major(version)-offset) && (!f.dynamicBridge || !covered(major(version))) {
			return FitOtherMajor
		}
		return FitUnknown
	}
	switch {
	case !covered(major(version)):
		return FitOtherMajor
	case otherSource:
		return FitOtherSource
	case CompareVersions(known, version) < 0:
		return FitOlder
	default:
		return FitCovers
	}
}

// FitProvider is Fit for a version of the Terraform provider itself, however f was looked up. f may be nil.
func (f *Facts) FitProvider(version string) Fit {
	if f == nil {
		return FitUnknown
	}
	own := *f
	own.wrapper = ""
	return own.Fit(version)
}

// IsFork reports whether the provider at an address such as host/namespace/name, which may be "", has another
// publisher than the code that the facts come from. f may be nil.
func (f *Facts) IsFork(address string) bool {
	parts := strings.Split(strings.ToLower(address), "/")
	if f == nil || len(parts) < 2 {
		return false
	}
	namespace, prefix, publishers := parts[len(parts)-2], TypePrefix(f.Type), quirks.Publishers.Rows
	original := func(name string) bool {
		return name == prefix || slices.Contains(publishers[prefix], name) || slices.Contains(publishers["*"], name)
	}
	switch {
	case f.builtIn: // the host tells nothing, as mirrors have their own
		return !original(namespace)
	case f.namespace == "", namespace == "local", namespace == "-", len(parts) > 2 && !slices.Contains(publicHosts, parts[0]):
		return false // a team names its own provider as it likes
	default:
		return namespace != f.namespace && (!original(namespace) || !original(f.namespace))
	}
}

// publicHosts are those whose namespaces are the owners of repositories.
var publicHosts = []string{"registry.terraform.io", "registry.opentofu.org", "api.github.com", "github.com"}

// BuiltIn reports whether what the provider's code tells comes from the built-in catalog.
func (f *Facts) BuiltIn() bool { return f.builtIn }

// OnlyLearned reports whether the facts rest on source that the user taught, with none built in. f may be nil.
func (f *Facts) OnlyLearned() bool { return f != nil && f.learnedRelease != "" }

// DefaultsHoldFor reports whether the defaults may be those of a version, given as to Fit. They are of
// one release, and a major version is where providers change them. A Pulumi package must be seen to wrap
// that major version, since nothing says that a program without a version gets the latest. A Terraform
// program does get it, and so none of which a later one is known.
func (f *Facts) DefaultsHoldFor(version string) bool {
	if f.wrapper != "" && !f.Native && (!isVersion(version) || quirks.Packages.Rows[f.wrapper].MajorAhead == 0) {
		return false
	}
	if !isVersion(version) && major(f.Version) < f.laterMajor {
		return false
	}
	own := *f
	own.ReadBackSource, own.Earlier = "", ""
	return own.Fit(version) != FitOtherMajor
}

// Fix says that a release of the provider mended the import of an attribute, or a lasting diff in it.
type Fix struct {
	Attribute string `json:"attribute"`
	Version   string `json:"version"`
	Import    bool   `json:"import,omitempty"` // it concerns import; otherwise a lasting diff
}

// FixAfter returns the latest fix of an attribute, or of one that holds it, unless the given version of
// the provider is known to have it. A Pulumi package's version says nothing of that. f may be nil.
func (f *Facts) FixAfter(key, version string) (Fix, bool) {
	if f == nil {
		return Fix{}, false
	}
	for _, fix := range slices.Backward(f.Fixes) {
		if key == fix.Attribute || strings.HasPrefix(key, fix.Attribute+".") {
			return fix, f.wrapper != "" || !isVersion(version) || CompareVersions(version, fix.Version) < 0
		}
	}
	return Fix{}, false
}

// CompareVersions orders two versions, which may begin with a v.
func CompareVersions(a, b string) int { return semver.Compare(withV(a), withV(b)) }

func isVersion(version string) bool { return semver.IsValid(withV(version)) }

func withV(version string) string { return "v" + strings.TrimPrefix(version, "v") }

func major(version string) int {
	n, _ := strconv.Atoi(strings.TrimPrefix(semver.Major(withV(version)), "v")) // 0 for what is no version
	return n
}
