package cli

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui"
)

// demoFiles is a program with OpenTofu 1.11's plan and state, captured after `tofu import` of each of
// its five resources from an emulated AWS account.
//
//go:embed demo
var demoFiles embed.FS

func (a *app) demoCommand() *cobra.Command {
	var options reviewOptions
	command := &cobra.Command{
		Use:   "demo",
		Short: "Review a built-in import, with its program and state",
		Long: `Opens the plan that OpenTofu made after a role, two queues, an instance and a secret were imported
from an emulated AWS account into a program with modules. The plan, program and state are unpacked
into a temporary folder, which is kept if you save or export. No engine, credentials or network
are needed.`,
		Example: `  settle demo
  settle demo --theme light --out demo-export`,
		Args: usageArgs(cobra.NoArgs),
		RunE: func(command *cobra.Command, _ []string) error { return a.runDemo(command.Context(), options) },
	}
	options.addScreenFlags(command)
	return command
}

func (a *app) runDemo(ctx context.Context, options reviewOptions) error {
	dir, err := os.MkdirTemp("", "settle-demo-")
	if err != nil {
		return fmt.Errorf("cannot unpack the demo: %w", err)
	}
	files, _ := fs.Sub(demoFiles, "demo") // the name is valid
	var result ui.Result
	defer func() {
		if result.Saved || result.ExportedTo != "" {
			a.sayf("The demo's files are in %s", dir)
			return
		}
		_ = os.RemoveAll(dir) // it is temporary anyway
	}()
	if err := os.CopyFS(dir, files); err != nil {
		return fmt.Errorf("cannot unpack the demo: %w", err)
	}
	options.demoDir = dir
	options.inputs = []string{filepath.Join(dir, "plan.json")}
	options.program, options.state = filepath.Join(dir, "program"), filepath.Join(dir, "state.json")
	if options.out == "" {
		options.out = filepath.Join(dir, export.DefaultFolder)
	}
	result, err = a.runReview(ctx, options)
	return err
}

// verifyDemo keeps the demo's program from being planned with the user's credentials.
func verifyDemo(context.Context, *model.Session, *export.Workspace, func(string)) (*ui.Verification, error) {
	return nil, errors.New("the demo's cloud is not there to plan against; in your own program's folder, v runs your engine on a copy with the edits made")
}
