package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/settle/diffengine"
	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
)

func (a *app) probeCommand() *cobra.Command {
	var options diffengine.ProbeOptions
	command := &cobra.Command{
		Use:   "probe PROVIDER_BINARY",
		Short: "Learn a provider's defaults, conflicts and replacement from its binary",
		Long: `Probe runs a Terraform or OpenTofu provider and asks it to validate and plan made-up
resources. The provider gets no credentials, an empty home folder and a proxy that refuses.
It is still a program that runs as you, so probe only a binary that you trust.

Later reviews use the result, also for Pulumi packages that wrap the provider. It is kept in
your cache folder, or in $SETTLE_CACHE_DIR.`,
		Example: `  settle probe .terraform/providers/*/gitlabhq/gitlab/*/*/terraform-provider-*
  settle probe ./terraform-provider-acme_v1.2.0 --types acme_server,acme_subnet
  settle probe ./terraform-provider-acme_v1.2.0 --types acme:index/server:Server --fresh`,
		Args: usageArgs(cobra.ExactArgs(1)),
		RunE: func(command *cobra.Command, args []string) error {
			if err := checkProbeOptions(command, &options); err != nil {
				return err
			}
			progress := &probeProgress{app: a}
			options.Progress = progress.show
			a.sayf("Probing %s", args[0])
			result, err := diffengine.Probe(command.Context(), args[0], options)
			progress.clear()
			if err != nil && (len(result.Types) == 0 || command.Context().Err() == nil) {
				return err
			}
			return cmp.Or(err, a.print(probeSummary(result, options.CacheDir)))
		},
	}
	flags := command.Flags()
	flags.StringSliceVar(&options.Types, "types", nil, "probe only this comma-separated `LIST` of Terraform types or Pulumi tokens")
	flags.BoolVar(&options.Fresh, "fresh", false, "ask again about types that were probed before")
	flags.DurationVar(&options.Timeout, "timeout", 30*time.Second, "how long the provider may take over a type's relations, its defaults or its replacement")
	return command
}

// checkProbeOptions tidies the flags' values and adds the cache folder.
func checkProbeOptions(command *cobra.Command, options *diffengine.ProbeOptions) error {
	options.Types = strings.Fields(strings.Join(options.Types, " "))
	options.CacheDir = cacheDir()
	switch {
	case command.Flags().Changed("types") && len(options.Types) == 0:
		return usageErrorf("--types names no type; leave it out to probe all of them")
	case options.Timeout <= 0:
		return usageErrorf("--timeout must be more than zero, such as 30s")
	case options.CacheDir == "":
		return errors.New("there is no cache folder for the result; set SETTLE_CACHE_DIR")
	default:
		return nil
	}
}

// probeProgress rewrites one line on a terminal, and adds a line every few seconds to a log.
type probeProgress struct {
	app     *app
	inPlace bool
	logged  time.Time
}

func (p *probeProgress) show(typ string, done, total int) {
	const logEvery = 5 * time.Second
	line := fmt.Sprintf("[%d/%d] %s", done+1, total, printable.Line(typ))
	if file, ok := p.app.stderr.(*os.File); ok {
		if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 1 {
			p.inPlace = true
			p.rewrite(ansi.Truncate(line, width-1, ""))
			return
		}
	}
	if now := p.app.now(); now.Sub(p.logged) >= logEvery {
		p.logged = now
		p.app.sayf("%s", line)
	}
}

func (p *probeProgress) clear() {
	if p.inPlace {
		p.rewrite("")
	}
}

func (p *probeProgress) rewrite(line string) {
	_, _ = fmt.Fprint(p.app.stderr, "\r"+ansi.EraseLineRight+line) // progress is not worth failing for
}

func probeSummary(result diffengine.ProbeResult, cacheDir string) string {
	if len(result.Types) == 0 {
		return result.Provider + " has no resource types.\n"
	}
	var out strings.Builder
	fmt.Fprintf(&out, "Resource types of %s: %d probed, %d already known from an earlier probe.\n",
		result.Provider, len(result.Types)-result.Reused, result.Reused)
	if len(result.Gaps) > 0 {
		fmt.Fprintf(&out, "Known only in part: %d.\n", len(result.Gaps))
	}
	for _, typ := range slices.Sorted(maps.Keys(result.Gaps)) {
		for _, gap := range result.Gaps[typ] {
			fmt.Fprintf(&out, "  %s: %s\n", typ, gap)
		}
	}
	fmt.Fprintf(&out, "Reviews now use these facts, which are kept in %s.\n", cacheDir)
	fmt.Fprintf(&out, "To see some, run: settle explain %s\n", shell.Word(result.Types[0]))
	return out.String()
}

// probeOffer tells how to learn the session's unknown types from the providers that the program has
// installed. It returns "" if there is nothing to offer, and runs nothing.
func (a *app) probeOffer(session *model.Session, programDir string) string {
	unknown := diffengine.Unprobed(session, cmp.Or(programDir, "."), cacheDir())
	var commands []string
	for _, binary := range slices.Sorted(maps.Keys(unknown)) {
		types := shell.Word(strings.Join(unknown[binary], ","))
		if strings.HasPrefix(binary, "-") { // it would pass for a flag
			binary = "./" + binary
		}
		commands = append(commands, "settle probe "+shell.Word(binary)+" --types "+types)
	}
	if len(commands) == 0 {
		return ""
	}
	return "settle does not know some of these resource types in the provider version that the program has " +
		"installed. To learn them, with no cloud access, run: " + strings.Join(commands, " ; ")
}
