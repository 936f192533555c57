package main

import (
	"context"
	"fmt"
	"path/filepath"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe"
)

// reprobe replaces the facts from a provider's binary. What the code of the same release told is kept.
func (g generator) reprobe(ctx context.Context, binary string) error {
	result, err := probe.Run(ctx, binary, probe.Options{Timeout: time.Minute})
	if err != nil {
		return err
	}
	if result.Version == "" {
		return fmt.Errorf("%s: the facts need a version; name the file terraform-provider-NAME_vVERSION", binary)
	}
	return g.amend(catalog.PackagePrefix(result.Name), func(p *catalog.Provider) error {
		for typ, facts := range result.Types {
			if older := p.Types[typ]; older != nil && p.Version == result.Version {
				facts.KeepReadBack(older)
			}
		}
		*p = result.Provider
		return nil
	})
}

// amend changes the facts from one provider's binary.
func (g generator) amend(prefix string, change func(*catalog.Provider) error) error {
	path := filepath.Join(g.probedDir, prefix+".zip")
	p, err := readProvider(path)
	if err == nil {
		err = change(p)
	}
	if err != nil {
		return err
	}
	return p.Write(path)
}
