package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/settle/internal/base/paths"
)

// terraformTrial is a copy of a Terraform program.
type terraformTrial struct {
	*runner
	original string
	local    bool // the backend has been overridden
}

// prepare gives the copy a data folder of its own, with links to the installed providers and modules.
func (t *terraformTrial) prepare(ctx context.Context) error {
	from, to := paths.DataDir(t.original), filepath.Join(t.dir, defaultDataDir)
	// The user's arguments for init may name the backend, or ask to move the state.
	t.env = append(t.env, "TF_DATA_DIR="+defaultDataDir, "TF_CLI_ARGS_init=")
	if !exists(from) {
		t.say("Running " + t.engine + " init in the copy")
		_, err := t.output(ctx, "init", "-backend=false", "-input=false", "-no-color")
		return err
	}
	if err := linkEntries(ctx, from, to); err != nil {
		return err
	}
	// init rewrites the list of modules, so that must be the copy's own too.
	if modules := filepath.Join(to, "modules"); exists(modules) {
		return errors.Join(os.RemoveAll(modules), linkEntries(ctx, filepath.Join(from, "modules"), modules))
	}
	return nil
}

func (t *terraformTrial) whyNotLocal([]byte) string {
	if t.remote {
		return "the program's variables and runs may live in its remote workspace"
	}
	return ""
}

func (*terraformTrial) pullState(ctx context.Context, asker *runner, _ []byte) ([]byte, error) {
	return asker.output(ctx, "state", "pull")
}

// useState overrides the copy's backend with a local one that holds state, under the workspace's
// name, as programs may read that.
func (t *terraformTrial) useState(ctx context.Context, state []byte) error {
	data := filepath.Join(t.dir, defaultDataDir)
	if !filepath.IsLocal(t.workspace) {
		return fmt.Errorf("%q is not a workspace name", t.workspace)
	}
	stateFile := filepath.Join(data, "settle", t.workspace, "terraform.tfstate")
	if t.local {
		return writePrivate(stateFile, state)
	}
	t.local = true
	const override = `terraform {
  backend "local" {
    path          = ".terraform/settle/default/terraform.tfstate"
    workspace_dir = ".terraform/settle"
  }
}
`
	// Of several override files, the last by name counts. States that lie in the folder must go, or
	// init would offer to move them to the new backend.
	err := errors.Join(
		os.RemoveAll(filepath.Join(data, "settle")),
		writePrivate(filepath.Join(t.dir, "zzzz_settle_override.tf"), []byte(override)),
		writePrivate(stateFile, state),
		os.RemoveAll(filepath.Join(data, backendRecord)),
		os.RemoveAll(filepath.Join(t.dir, "terraform.tfstate")),
		os.RemoveAll(filepath.Join(t.dir, "terraform.tfstate.d")),
	)
	if err != nil {
		return err
	}
	args := []string{"init", "-reconfigure", "-get=false", "-input=false", "-no-color"}
	if installed := filepath.Join(paths.DataDir(t.original), "providers"); exists(installed) {
		// With the link gone, init can install nothing into the user's folder, and needs no registry.
		if err := os.RemoveAll(filepath.Join(data, "providers")); err != nil {
			return err
		}
		args = append(args, "-plugin-dir="+installed)
	}
	t.say("Running " + t.engine + " init in the copy, with a local backend")
	_, err = t.output(ctx, args...)
	return err
}

func (t *terraformTrial) preview(ctx context.Context) (*Run, error) { return t.plan(ctx) }
