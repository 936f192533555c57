package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/settle/diffengine/internal/catalog"
)

// factSet holds a provider's facts by kind, then by subject: "default", "aws_sqs_queue delay_seconds", "0".
type factSet map[string]map[string]string

func factsOf(p *catalog.Provider) factSet {
	set := factSet{}
	for typ, facts := range p.Types {
		add := func(kind string, holds bool, subject, value string) {
			if !holds {
				return
			}
			if set[kind] == nil {
				set[kind] = map[string]string{}
			}
			set[kind][strings.TrimSpace(typ+" "+subject)] = value
		}
		add("type", true, "", "")
		add("type with gaps", len(facts.Gaps) > 0, "", "")
		add("update", facts.Update != catalog.UpdateUnknown, "", string(facts.Update))
		add("resends", len(facts.Resends) > 0, "", strings.Join(facts.Resends, ","))
		add("filtered", len(facts.Filtered) > 0, "", strings.Join(facts.Filtered, ","))
		add("id form", len(facts.Import.Forms) > 0, "", facts.Import.Shown())
		for key, a := range facts.Attributes {
			add("default", !a.Default.Unset(), key, a.Default.String())
			add("replaces", a.ForceNew, key, "")
			add("required", a.Required, key, "")
			add("optional and computed", a.OptionalComputed, key, "")
			add("sensitive", a.Sensitive, key, "")
			add("write-only", a.WriteOnly, key, "")
			add("deprecated", a.Deprecated != "", key, "")
			add("read back", a.ReadBack, key, "")
			add("never read", a.NeverRead != "", key, a.NeverRead)
			add("call", a.Call != catalog.CallUnknown, key, string(a.Call))
		}
		for _, pair := range facts.Conflicts {
			add("conflict", true, strings.Join(pair[:], ","), "")
		}
		for kind, groups := range map[string][][]string{"exactly one of": facts.ExactlyOneOf, "at least one of": facts.AtLeastOneOf} {
			for _, group := range groups {
				add(kind, true, strings.Join(group, ","), "")
			}
		}
		for key, needed := range facts.RequiredWith {
			for _, other := range needed {
				add("required with", true, key+","+other, "")
			}
		}
	}
	return set
}

// difference is how the facts of one kind have changed.
type difference struct {
	same                 int
	changed, lost, added []string
}

func differ(before, after map[string]string) difference {
	var d difference
	for _, subject := range keysOfBoth(before, after) {
		was, had := before[subject]
		is, has := after[subject]
		switch {
		case !has:
			d.lost = append(d.lost, strings.TrimSpace(subject+" "+was))
		case !had:
			d.added = append(d.added, strings.TrimSpace(subject+" "+is))
		case was != is:
			d.changed = append(d.changed, subject+" "+was+" to "+is)
		default:
			d.same++
		}
	}
	return d
}

func keysOfBoth[V any](a, b map[string]V) []string {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(a)), maps.Keys(b))
	slices.Sort(keys)
	return slices.Compact(keys)
}

// compareFolders writes a table of counts for each provider, or else every difference.
func compareFolders(out io.Writer, oldDir, newDir string, list bool) error {
	before, err := readFolder(oldDir)
	if err != nil {
		return err
	}
	after, err := readFolder(newDir)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	if !list {
		fmt.Fprintln(table, "provider\tfact\tsame\tchanged\tlost\tadded")
	}
	for _, name := range keysOfBoth(before, after) {
		for _, kind := range keysOfBoth(before[name], after[name]) {
			d := differ(before[name][kind], after[name][kind])
			if !list {
				fmt.Fprintf(table, "%s\t%s\t%d\t%d\t%d\t%d\n", name, kind, d.same, len(d.changed), len(d.lost), len(d.added))
				continue
			}
			writeEach(table, "changed "+kind, d.changed)
			writeEach(table, "lost "+kind, d.lost)
			writeEach(table, "added "+kind, d.added)
		}
	}
	return table.Flush()
}

func writeEach(out io.Writer, label string, lines []string) {
	for _, line := range lines {
		fmt.Fprintf(out, "%s: %s\n", label, line)
	}
}

// readFolder returns the facts of each archive in a folder, by provider.
func readFolder(dir string) (map[string]factSet, error) {
	names, _ := fs.Glob(os.DirFS(dir), "*.zip") // the pattern is well formed
	if len(names) == 0 {
		return nil, fmt.Errorf("%s holds no archive of facts; name a copy of the catalog's data folder", dir)
	}
	sets := map[string]factSet{}
	for _, name := range names {
		p, err := readProvider(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		sets[p.Name] = factsOf(p)
	}
	return sets, nil
}
