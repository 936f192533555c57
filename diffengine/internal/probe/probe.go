// Package probe learns what a Terraform provider does by asking its binary to validate and plan
// made-up resources. It needs no cloud.
package probe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/internal/base/quirks"
)

// DefaultTimeout is how long a provider may take over one topic of a type, such as its defaults.
const DefaultTimeout = 30 * time.Second

// Options says what to probe, and how.
type Options struct {
	// Types are Terraform types or Pulumi tokens. None means all of the provider's.
	Types []string
	// CacheDir is settle's cache folder. If it is empty, nothing is reused or saved.
	CacheDir string
	// Fresh asks again about the types that the cache holds.
	Fresh   bool
	Timeout time.Duration // DefaultTimeout if zero
	// Progress, if set, is told of each type before it is probed.
	Progress func(typ string, done, total int)
}

// Result is the facts of the types that were asked for.
type Result struct {
	catalog.Provider
	Reused int // how many came from the cache
}

// Run probes a provider binary. If it is interrupted or fails midway, the types already learned are
// still saved, and are returned with the error.
func Run(ctx context.Context, binary string, options Options) (*Result, error) {
	result := &Result{Provider: catalog.Provider{Types: map[string]*catalog.Facts{}}}
	err := run(ctx, binary, options, result)
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok && pathErr.Op == "stat" {
		err = pathErr.Err
	}
	switch {
	case ctx.Err() != nil:
		return result, ctx.Err()
	case err != nil:
		return result, fmt.Errorf("cannot probe %s: %w", binary, err)
	default:
		return result, nil
	}
}

func run(ctx context.Context, binary string, options Options, result *Result) (err error) {
	if binary, err = filepath.Abs(binary); err != nil {
		return err
	}
	if result.Stamp, err = identify(ctx, binary); err != nil {
		return err
	}
	cache := catalog.Cache{Dir: options.CacheDir}
	if err := cache.Prepare(); err != nil {
		return err
	}
	p := &prober{options: options, result: result}
	if !options.Fresh {
		p.cached = cache.Load(result.SHA256)
	}
	if types, missing := selectTypes(slices.Collect(maps.Keys(p.cached)), options.Types); missing == nil && len(options.Types) > 0 {
		p.reuse(types)
	} else {
		err = p.ask(ctx, binary)
	}
	return errors.Join(err, cache.Save(&result.Provider))
}

// selectTypes returns the wanted ones of a provider's types, in order.
func selectTypes(types, wanted []string) ([]string, error) {
	if len(wanted) == 0 {
		return types, nil
	}
	var selected, missing []string
	for _, name := range wanted {
		if typ, ok := catalog.Match(types, name); ok {
			selected = append(selected, typ)
		} else {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		return nil, fmt.Errorf("it has no resource type %s; check the spelling and the provider's version", strings.Join(missing, ", "))
	}
	slices.Sort(selected)
	return slices.Compact(selected), nil
}

// prober is one run over a provider's types.
type prober struct {
	options Options
	cached  map[string]*catalog.Facts
	result  *Result

	client         *tfplugin.Client
	triedConfigure bool
}

// reuse takes what it can from the cache, and returns the other types.
func (p *prober) reuse(types []string) []string {
	return slices.DeleteFunc(types, func(typ string) bool {
		facts, ok := p.cached[typ]
		if ok {
			p.result.Types[typ] = facts
			p.result.Reused++
		}
		return ok
	})
}

func (p *prober) ask(ctx context.Context, binary string) (err error) {
	if p.client, err = tfplugin.Start(ctx, binary, cmp.Or(p.options.Timeout, DefaultTimeout)); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, p.client.Close()) }()
	types, err := selectTypes(p.client.Types(), p.options.Types)
	if err != nil {
		return err
	}
	types = p.reuse(types)
	for done, typ := range types {
		if p.options.Progress != nil {
			p.options.Progress(typ, done, len(types))
		}
		facts, err := p.learn(ctx, typ)
		if err != nil {
			return fmt.Errorf("at %s: %w", typ, err)
		}
		p.result.Types[typ] = facts
	}
	return nil
}

// learn studies one type. What goes wrong with one topic becomes a gap in the facts.
func (p *prober) learn(ctx context.Context, typ string) (*catalog.Facts, error) {
	s, err := newStudy(p.client, typ)
	if err != nil {
		return &catalog.Facts{Type: typ, Gaps: []string{"schema: " + err.Error()}}, nil
	}
	prefix := catalog.TypePrefix(typ)
	if _, ok := quirks.OfflineSettings.Rows[prefix]; ok {
		p.configureOnce(ctx, prefix)
	}
	for _, topic := range []struct {
		name  string
		learn func(context.Context) error
	}{{"relations", s.learnRelations}, {"defaults", s.learnDefaults}, {"replacement", s.learnReplacement}} {
		p.client.NewTopic()
		err := topic.learn(ctx)
		// Configuring may make a provider connect to something, so it waits until a provider needs it.
		if errors.Is(err, tfplugin.ErrCrashed) && p.configureOnce(ctx, prefix) {
			err = topic.learn(ctx)
		}
		if err := s.gap(ctx, topic.name, err); err != nil {
			return nil, err
		}
	}
	return s.facts, nil
}

// configureOnce reports whether this call configured the provider. Many refuse placeholders, and
// answer most questions all the same.
func (p *prober) configureOnce(ctx context.Context, prefix string) bool {
	if p.triedConfigure {
		return false
	}
	p.triedConfigure = true
	return configure(ctx, p.client, prefix) == nil
}
