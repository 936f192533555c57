package cli

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
)

type exportOptions struct {
	sources
	suggested, write bool
	out              string
}

func (a *app) exportCommand() *cobra.Command {
	var options exportOptions
	command := &cobra.Command{
		Use:   "export INPUT...",
		Short: "Turn a review's decisions into a patch, a state and the next steps",
		Long: `Writes a folder with code.patch (for git apply), state.json if the state changes, and
NEXT.md, which has the commands to run and whatever is left to do by hand.

Only --write touches the program. The given state is never changed, and nothing is applied.`,
		Example: `  # Export a saved review
  settle export review.json --program . --state state.json

  # Take every suggestion and edit the program in place
  settle export plan.json --suggested --program . --write

  # Without a program, NEXT.md has snippets to paste
  pulumi preview --json | settle export - --suggested`,
		RunE: func(command *cobra.Command, args []string) error {
			options.inputs = args
			return a.runExport(command.Context(), options)
		},
	}
	options.addFlags(command)
	command.Flags().BoolVar(&options.suggested, "suggested", false, "take the suggestion for whatever is undecided")
	options.addOutputFlags(command)
	return command
}

func (o *exportOptions) addOutputFlags(command *cobra.Command) {
	command.Flags().StringVar(&o.out, "out", export.DefaultFolder, "the `DIR` to write")
	command.Flags().BoolVar(&o.write, "write", false, "edit the program in place")
	_ = command.MarkFlagDirname("out") // fails only for a flag that does not exist
}

func (a *app) runExport(ctx context.Context, options exportOptions) error {
	if options.write && options.program == "" && len(options.inputs) > 0 {
		return usageErrorf("--write edits the program, so it needs --program DIR")
	}
	l, err := a.loadDecided(ctx, options.sources, options.suggested)
	if err != nil {
		return err
	}
	var bundle *export.Bundle
	if err := interruptibly(ctx, func() (err error) {
		bundle, err = l.workspace.Bundle(l.session)
		return cmp.Or(err, ctx.Err())
	}); err != nil {
		return err
	}
	if err := bundle.Write(options.out, options.write); err != nil {
		return err
	}
	if bundle.StateRefusal != "" {
		a.sayf("%s: %s", l.sources.state, bundle.StateRefusal)
	}
	toCheck := slices.DeleteFunc(bundle.Made(), func(e export.Entry) bool { return !e.NeedsCheck() })
	return a.print(listing("Check these edits", entryLines(toCheck)) + listing("Why by hand", reasonLines(bundle.ByHand())) +
		exportSummary(l.session, bundle, options))
}

// reasonLines gives the commonest reasons for which edits were not made. A wrong workspace, var file or folder is the reason for all.
func reasonLines(byHand []export.Entry) (lines []string) {
	const most = 3
	counts := map[string]int{}
	for _, entry := range byHand {
		counts[entry.ByHand]++
	}
	reasons := slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	for _, reason := range reasons[:min(len(reasons), most)] {
		lines = append(lines, english.Count(counts[reason], "edit")+": "+reason)
	}
	if len(reasons) > most {
		lines = append(lines, "The rest are in NEXT.md.")
	}
	return lines
}

// loadDecided loads a review, and with suggested takes the suggestion for what is undecided.
func (a *app) loadDecided(ctx context.Context, src sources, suggested bool) (*loaded, error) {
	l, err := a.load(ctx, src, nil)
	if err != nil {
		return nil, err
	}
	a.sayEach(l.notices)
	if suggested {
		err = interruptibly(ctx, func() error { return l.workspace.TakeSuggestions(ctx, l.session) })
	}
	return l, err
}

func exportSummary(session *model.Session, bundle *export.Bundle, options exportOptions) string {
	counts, in := bundle.Counts, func(name string) string { return filepath.Join(options.out, name) }
	edited, left := "in "+in("code.patch"), counts.InPlaceOnly
	if options.write {
		edited, counts.Code, left = "written to the program", counts.Code+left, 0
	}
	if len(bundle.Files()) == 0 {
		edited = "already in the program"
	}
	recorded := "in " + in("state.json")
	if _, changed := bundle.State(); !changed {
		recorded = "already in the state"
	}
	undecided := "undecided"
	if !options.suggested {
		undecided += " (--suggested takes the suggestions)"
	}
	unexplained := 0
	for range session.Unexplained() {
		unexplained++
	}

	var out strings.Builder
	for _, row := range []struct {
		count int
		what  string
	}{
		{counts.Code - counts.Changing, edited},
		{counts.Changing, edited + ", and NOT harmless"},
		{counts.Already, "not edited: the files have the value and the diff has not. Make the diff again; if it stays, -var or the like overrides it"},
		{counts.State, recorded},
		{counts.Harmless, "accepted, leaving the cloud as it is"},
		{counts.Presumed, "accepted, leaving the cloud as it is as far as known"},
		{counts.Live, "accepted, and NOT harmless"},
		{counts.ByHand, "to do by hand"},
		{left, "left out of the patch, which would show a secret (--write makes them)"},
		{counts.Undecided - counts.Contested, undecided},
		{counts.Contested, "undecided, with a stale or disputed decision (choose on the screen)"},
		{len(session.Warnings) + unexplained, "with a warning"},
	} {
		if row.count > 0 {
			fmt.Fprintf(&out, "%5d %s\n", row.count, row.what)
		}
	}
	if out.Len() == 0 {
		out.WriteString("There is nothing to decide.\n")
	}
	return out.String() + "Next: read " + in("NEXT.md") + "\n"
}
