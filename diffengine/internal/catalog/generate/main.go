// Generate remakes settle's embedded facts. Run it at the top of the checkout:
//
//	go run ./diffengine/internal/catalog/generate SOURCE_DIR...
//	go run ./diffengine/internal/catalog/generate -compare OLD_DATA_FOLDER [-list]
//
// docs/providers.md says where each fact comes from.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"example.com/settle/diffengine/internal/catalog"
)

func main() {
	g := generator{log: os.Stderr}
	flag.StringVar(&g.dataDir, "data", "diffengine/internal/catalog/data", "the `folder` of the embedded facts")
	flag.StringVar(&g.probedDir, "probed", "diffengine/internal/catalog/generate/probed", "the `folder` of the facts from binaries")
	oldDir := flag.String("compare", "", "write nothing, and compare the facts with those in this `folder`")
	binary := flag.String("probe", "", "first probe this provider `binary` again")
	sdk := flag.String("aws-ids", "", "first take the import ids of aws from the `folder` of Pulumi's Go SDK")
	aws := flag.String("aws-calls", "", "first measure the calls of this aws `binary`")
	list := flag.Bool("list", false, "with -compare, list every difference")
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := func() (err error) {
		if *oldDir != "" {
			return compareFolders(os.Stdout, *oldDir, g.dataDir, *list)
		}
		if *binary != "" {
			err = g.reprobe(ctx, *binary)
		}
		if *sdk != "" && err == nil {
			err = g.amend("aws", func(p *catalog.Provider) error { return addImportIDs(os.DirFS(*sdk), p.Types) })
		}
		if *aws != "" && err == nil {
			err = g.amend("aws", func(p *catalog.Provider) error { return measureCalls(ctx, *aws, p.Types, g.log) })
		}
		if err != nil {
			return err
		}
		return g.remake(ctx, flag.Args())
	}()
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
