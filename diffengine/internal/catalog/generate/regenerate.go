package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/catalog/generate/readback"
	"example.com/settle/diffengine/internal/probe"
)

// scanned is the one provider whose resources readback.Scan can find.
const scanned = "aws"

// timeout is enough on a busy machine for all types but the few whose every plan takes minutes.
const timeout = time.Minute

type generator struct {
	dataDir, cacheDir string
	log               io.Writer
}

// regenerate replaces the archive of one provider.
func (g generator) regenerate(ctx context.Context, binary string) error {
	result, err := probe.Run(ctx, binary, probe.Options{CacheDir: g.cacheDir, Timeout: timeout, Progress: g.progress})
	if err != nil {
		return err
	}
	fresh := &result.Provider
	if fresh.Version == "" {
		return fmt.Errorf("%s: the facts need a version; name the file terraform-provider-NAME_vVERSION", binary)
	}
	if fresh.Name == scanned {
		if err := readback.Scan(binary, fresh.Types); err != nil {
			return fmt.Errorf("cannot scan %s: %w", binary, err)
		}
		fresh.ReadBack = fresh.String()
	}
	path := filepath.Join(g.dataDir, catalog.PackagePrefix(fresh.Name)+".zip")
	previous, err := readProvider(path)
	if err != nil {
		return err
	}
	carryOver(fresh, previous)
	if err := fresh.Write(path); err != nil {
		return err
	}
	fmt.Fprintf(g.log, "Wrote %s: %d types of %s.\n", path, len(fresh.Types), fresh)
	if fresh.Name != scanned && fresh.ReadBack != "" {
		fmt.Fprintf(g.log, "What is read back was carried over from %s.\n", fresh.ReadBack)
	}
	return nil
}

func (g generator) progress(typ string, done, total int) {
	if done%50 == 0 {
		fmt.Fprintf(g.log, "[%d/%d] %s\n", done+1, total, typ)
	}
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

// carryOver keeps the previous facts that the binary could not give, where the stamp stays true:
// behaviour only of the same release, and reading back only of the release that the stamp names for it.
func carryOver(fresh, previous *catalog.Provider) {
	if fresh.ReadBack == "" {
		fresh.ReadBack = previous.ReadBack
	}
	for typ, facts := range fresh.Types {
		older, ok := previous.Types[typ]
		if !ok {
			continue
		}
		if len(facts.Gaps) > 0 && fresh.Version == previous.Version {
			facts.KeepBehaviour(older)
		}
		if fresh.ReadBack == previous.ReadBack {
			facts.KeepReadBack(older)
		}
	}
}
