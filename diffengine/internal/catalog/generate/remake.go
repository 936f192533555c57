package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/semver"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/learn"
)

// sourceless is the provider whose facts all come from its binary, unless its source is given too.
const sourceless = "aws"

type generator struct {
	dataDir, probedDir string
	log                io.Writer
}

// remake replaces the archives of the providers whose source is given. What it writes depends only on
// those folders and on the facts from binaries.
func (g generator) remake(ctx context.Context, sources []string) error {
	aws, err := readProvider(filepath.Join(g.probedDir, sourceless+".zip"))
	if err == nil && len(aws.Types) > 0 {
		err = aws.Write(filepath.Join(g.dataDir, sourceless+".zip"))
	}
	if err != nil {
		return err
	}
	byPrefix := map[string][]*catalog.Provider{}
	for _, dir := range sources {
		learned, err := learn.Source(ctx, dir, "")
		if err != nil {
			return err
		}
		if learned.Version == "" {
			return fmt.Errorf("%s: the facts need a version; name the folder NAME@VERSION", dir)
		}
		learned.Namespace = "" // quirks.Publishers has all those of a built-in provider
		fmt.Fprintf(g.log, "%s: %s\n", learned, learned.Tally())
		prefix := catalog.TypePrefix(slices.Min(slices.Collect(maps.Keys(learned.Types))))
		byPrefix[prefix] = append(byPrefix[prefix], &learned.Provider)
	}
	for prefix, builds := range byPrefix {
		probed, err := readProvider(filepath.Join(g.probedDir, prefix+".zip"))
		if err != nil {
			return err
		}
		slices.SortFunc(builds, func(a, b *catalog.Provider) int { return cmp.Compare(a.Name, b.Name) }) // google, then google-beta
		if err := combine(builds[0], append(builds[1:], probed)).Write(filepath.Join(g.dataDir, prefix+".zip")); err != nil {
			return err
		}
	}
	return nil
}

// combine completes a provider's facts with those of its other builds and releases.
func combine(p *catalog.Provider, others []*catalog.Provider) *catalog.Provider {
	for _, other := range others {
		if other.Version != "" && semver.Major("v"+other.Version) != semver.Major("v"+p.Version) {
			p.Earlier = other.Version
		}
		for typ, facts := range other.Types {
			if p.Types[typ] == nil {
				p.Types[typ] = facts
			} else {
				p.Types[typ].Complete(facts)
			}
		}
	}
	maps.DeleteFunc(p.Types, func(_ string, f *catalog.Facts) bool { return len(f.Attributes) == 0 })
	return p
}

// readProvider reads an archive. One that does not exist has no types.
func readProvider(path string) (*catalog.Provider, error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &catalog.Provider{}, nil
	}
	if err != nil {
		return nil, err
	}
	p, err := catalog.ReadArchive(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}
