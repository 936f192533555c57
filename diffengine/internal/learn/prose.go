package learn

import (
	"regexp"
	"slices"
	"strings"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/internal/base/affix"
)

// prose is what a provider's docs and changelogs say.
type prose struct {
	examples map[string]string // of import ids, by type
	version  string            // the latest release
	entries  []entry
	// unreleased is set if the changelog lists changes since then.
	unreleased bool
}

// entry is a line of a changelog that concerns import or a lasting diff.
type entry struct{ version, text string }

var (
	importCommand = regexp.MustCompile(`(?m)terraform import +['"]?([a-z0-9_]+)\.\S+ +(?:"([^"\n]+)"|'([^'\n]+)'|(\S+))`)
	heading       = regexp.MustCompile(`^#{1,3} +\W{0,2}(?:[Vv]ersion |[Rr]elease )?v?(\d+\.\d+\.\d+)\b`)
	aboutImport   = regexp.MustCompile(`(?i)\bimport(s|ed|ing|er)?\b`)
	aboutDiff     = regexp.MustCompile(`(?i)perma-?diff|\b(perpetual|permanent|persistent|spurious|constant|continuous|unexpected|unnecessary|erroneous|false|phantom|non-empty)\W+(\w+ )?(diff|drift|plan|change)|\bdrift\b|\b(set|saved?|stored?|written|read)( \w+)? (in|into|to) (the )?state`)
	aboutMending  = regexp.MustCompile(`(?i)\b(fix|prevent|correct|resolv|ensur|suppress|avoid|no longer|now |properly)`)
	quotedName    = regexp.MustCompile("`([a-z0-9_.]+)`")
	snakeName     = regexp.MustCompile(`[a-z0-9]+(?:_[a-z0-9]+)*`)
)

const maxExample = 400

func (p *prose) readDoc(text []byte) {
	for rest := string(text); ; {
		at := strings.Index(rest, "terraform import ")
		if at < 0 {
			return
		}
		line, after, _ := strings.Cut(rest[at:], "\n")
		if match := importCommand.FindStringSubmatch(line); match != nil && p.examples[match[1]] == "" && len(line) < 2*maxExample {
			if id := strings.TrimRight(match[2]+match[3]+match[4], "`\\"); len(id) <= maxExample {
				p.examples[strings.Clone(match[1])] = strings.Clone(id)
			}
		}
		rest = after
	}
}

func (p *prose) readChangelog(text []byte) {
	version, isNext := "", false
	for line := range strings.Lines(string(text)) {
		switch match := heading.FindStringSubmatch(line); {
		case strings.HasPrefix(line, "#") && strings.Contains(strings.ToLower(line), "unreleased"):
			version, isNext = "", true
		case isNext && match == nil:
			p.unreleased = p.unreleased || affix.Starts(line, "- ", "* ")
		case match != nil:
			isNext = false
			if version = strings.Clone(match[1]); p.version == "" || catalog.CompareVersions(version, p.version) > 0 {
				p.version = version
			}
		case version != "" && strings.Contains(line, "`") && aboutMending.MatchString(line) && (aboutImport.MatchString(line) || aboutDiff.MatchString(line)):
			p.entries = append(p.entries, entry{version, line})
		}
	}
}

// addFixes keeps the entries that name a type and one of its attributes.
func (p *prose) addFixes(prefix string, types map[string]*catalog.Facts) {
	for _, e := range p.entries {
		for _, name := range snakeName.FindAllString(e.text, -1) {
			f := types[name]
			if f == nil && (strings.Contains(e.text, "resource/"+name) || strings.Contains(e.text, "r/"+name)) {
				f = types[prefix+"_"+name]
			}
			if f == nil {
				continue
			}
			for _, quoted := range quotedName.FindAllStringSubmatch(e.text, -1) {
				key := indexes.ReplaceAllString(strings.TrimPrefix(quoted[1], name+"."), "")
				fix := catalog.Fix{Attribute: key, Version: e.version, Import: aboutImport.MatchString(e.text)}
				if a, ok := f.Attributes[key]; ok && !a.ReadOnly && !slices.Contains(f.Fixes, fix) {
					f.Fixes = append(f.Fixes, fix)
				}
			}
		}
	}
	for _, f := range types {
		slices.SortStableFunc(f.Fixes, func(a, b catalog.Fix) int { return catalog.CompareVersions(a.Version, b.Version) })
	}
}
