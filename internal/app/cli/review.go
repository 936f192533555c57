package cli

import (
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"example.com/settle/diffengine"
	"example.com/settle/export"
	"example.com/settle/internal/app/store"
	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
	"example.com/settle/themes"
	"example.com/settle/ui"
)

type reviewOptions struct {
	sources
	theme, out string
	// demoDir is where the demo is unpacked, and its review saved. It is empty for any other review.
	demoDir string
}

func (o *reviewOptions) addScreenFlags(command *cobra.Command) {
	names := themes.Names()
	command.Flags().StringVar(&o.theme, "theme", "", "a theme file, or the `NAME` "+strings.Join(names, ", ")+" (default: $SETTLE_THEME, or by the terminal)")
	command.Flags().StringVar(&o.out, "out", "", "the `DIR` that x exports to (default: "+export.DefaultFolder+")")
	// Both fail only for a flag that does not exist.
	_ = command.RegisterFlagCompletionFunc("theme", cobra.FixedCompletions(names, cobra.ShellCompDirectiveDefault))
	_ = command.MarkFlagDirname("out")
}

// chosenTheme returns nil if the theme is to follow the terminal.
func (o *reviewOptions) chosenTheme() (*themes.Theme, error) {
	name := cmp.Or(o.theme, os.Getenv("SETTLE_THEME"), "auto")
	if name == "auto" {
		return nil, nil
	}
	theme, err := themes.Load(name)
	if err != nil {
		return nil, usageErrorf("%w", err)
	}
	return &theme, nil
}

// terminalOf returns stream if it is a terminal that can be drawn on, or else nil.
func terminalOf(stream io.Writer) *os.File {
	if file, ok := stream.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		return file
	}
	return nil
}

// runReview opens the screen, or prints the text report if there is no terminal to open it on.
func (a *app) runReview(ctx context.Context, options reviewOptions) (result ui.Result, err error) {
	theme, err := options.chosenTheme()
	if err != nil {
		return result, err
	}
	options.activity = func(line string) { a.sayf("%s", line) }
	l, err := a.loadShowingProgress(ctx, options.sources)
	if err != nil {
		return result, err
	}
	out := terminalOf(a.stdout)
	if out == nil {
		a.sayEach(l.notices)
		return result, a.printReport(ctx, export.FormatText, l)
	}
	keeper := newKeeper(l, filepath.Join(options.demoDir, reviewName(l.sources.inputs)))
	defer keeper.close()
	screen := a.screenOptions(l, keeper)
	screen.Theme, screen.OutDir = theme, options.out
	if options.demoDir != "" {
		screen.Verify, screen.Solve = verifyDemo, verifyDemo
	}
	result, err = ui.Run(ctx, out, screen)
	a.farewell(result, keeper.Path())
	return result, err
}

// reviewName names a new review after its first input, as plan.review.json after plan.json.
func reviewName(inputs []string) string {
	if len(inputs) == 0 || !isRegularFile(inputs[0]) {
		return "settle.review.json"
	}
	name := filepath.Base(inputs[0])
	return strings.TrimSuffix(name, filepath.Ext(name)) + ".review.json"
}

func (a *app) screenOptions(l *loaded, keeper *keeper) ui.Options {
	src, tool := l.sources, l.session.Tool
	notices := l.notices
	recovery, err := keeper.recovery()
	if err != nil {
		notices = append(notices, "Earlier unsaved work cannot be read: "+err.Error())
	}
	if l.reviewPath == "" && isRegularFile(keeper.Path()) && keeper.takenFrom(keeper.Path()) == nil {
		notices = append(notices, "To go on with the review saved in "+keeper.Path()+", open that file too")
	}
	for i := range notices {
		notices[i] = strings.TrimSuffix(notices[i], ".") + "."
	}
	options := ui.Options{
		Session: l.session, Workspace: l.workspace, Notices: notices,
		Author: store.Author(), Now: a.now, Store: keeper, Recovery: recovery,
		FindProbe: func() *ui.Probe { return a.findProbe(l, keeper) },
		RulesFile: src.rulesFile(), Root: src.root,
		SaveRule: func(resource *model.Resource, finding *model.Finding) error {
			return diffengine.SaveRule(src.rulesFile(), resource, finding)
		},
	}
	if l.session.Shared == nil {
		options.Reopen = func() (*export.Workspace, error) {
			return src.openWorkspace(tool)
		}
	}
	if src.program != "" {
		options.Verify, options.Solve = l.verifyForScreen, l.solveForScreen
	}
	return options
}

// farewell leaves on the terminal what the user needs once the screen is gone.
func (a *app) farewell(result ui.Result, reviewPath string) {
	if result.Saved {
		a.sayf("Saved. To go on: settle %s", shell.Word(reviewPath))
	}
	if result.ExportedTo != "" {
		a.sayf("Exported. The next steps are in %s", filepath.Join(result.ExportedTo, "NEXT.md"))
	}
	if result.Journalled {
		a.sayf("Your unsaved work is kept. Open the same input again to restore it.")
	}
}
