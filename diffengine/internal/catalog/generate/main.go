// Generate rebuilds settle's embedded facts from provider binaries. Run it at the top of the checkout:
//
//	go run ./diffengine/internal/catalog/generate PROVIDER_BINARY...
//	go run ./diffengine/internal/catalog/generate -compare OLD_DATA_FOLDER [-list]
//
// docs/providers.md says what it carries over, and why.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"
)

func main() {
	var g generator
	flag.StringVar(&g.dataDir, "data", "diffengine/internal/catalog/data", "the `folder` of the embedded facts")
	flag.StringVar(&g.cacheDir, "cache", "", "a `folder` in which to keep probes, so that an interrupted run can go on")
	oldDir := flag.String("compare", "", "write nothing, and compare the facts with those in this `folder`")
	list := flag.Bool("list", false, "with -compare, list every difference")
	flag.Parse()
	g.log = os.Stderr

	var err error
	switch {
	case *oldDir != "" && flag.NArg() == 0:
		err = compareFolders(os.Stdout, *oldDir, g.dataDir, *list)
	case *oldDir == "" && flag.NArg() > 0:
		ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		for _, binary := range flag.Args() {
			err = errors.Join(err, g.regenerate(ctx, binary))
		}
		stop()
	default:
		fmt.Fprintln(os.Stderr, "Name provider binaries, or give -compare.")
		flag.Usage()
		os.Exit(2)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
