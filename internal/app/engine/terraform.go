package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/settle/internal/base/paths"
)

const (
	lockFile       = ".terraform.lock.hcl"
	defaultDataDir = ".terraform"
	// backendRecord is where init notes the backend, within the data folder.
	backendRecord = "terraform.tfstate"
)

// isRemote reports whether init noted, in a data folder, a backend that runs the plans.
func isRemote(data string) bool {
	record, _ := os.ReadFile(filepath.Join(data, backendRecord)) // there is none without a backend
	kind := gjson.GetBytes(record, "backend.type").Str
	return kind == "cloud" || kind == "remote"
}

// planStream is what the JSON lines of a plan said.
type planStream struct {
	errors        []string
	summary       string
	byTofu        bool
	aboutResource bool // the plan got past the set-up, as far as a resource
}

func (s *planStream) read(line gjson.Result) {
	s.aboutResource = s.aboutResource || line.Get("type").Str == "planned_change"
	s.byTofu = s.byTofu || line.Get("tofu").Exists()
	if line.Get("type").Str == "change_summary" {
		s.summary = line.Map()["@message"].Str
	}
	diagnostic := line.Get("diagnostic")
	if diagnostic.Get("severity").Str != "error" {
		return
	}
	s.errors = append(s.errors, strings.TrimSuffix(diagnostic.Get("summary").Str+": "+diagnostic.Get("detail").Str, ": "))
	address := diagnostic.Get("address").Str
	s.aboutResource = s.aboutResource || address != "" && !strings.Contains(address, `provider["`) ||
		strings.HasPrefix(diagnostic.Get("snippet.context").Str, "resource ")
}

// plan takes no lock, as that would write to the backend. The plan's JSON has the values, and only
// the stream has the errors.
func (r *runner) plan(ctx context.Context) (*Run, error) {
	r.say("Running " + r.engine + " plan")
	args := []string{"-input=false", "-lock=false"}
	for _, name := range r.varFiles {
		args = append(args, "-var-file="+filepath.Join(r.dir, name)) // Terragrunt runs the engine elsewhere
	}
	if r.remote {
		return r.speculate(ctx, args)
	}
	var stream planStream
	lines := lineWriter{each: func(text []byte) {
		line := gjson.ParseBytes(text)
		stream.read(line)
		if kind := line.Get("type").Str; kind == "change_summary" || !r.quiet && (kind == "refresh_start" || kind == "planned_change") {
			message := line.Map()["@message"].Str
			if kind != "change_summary" { // or what follows an address such as a_secret.b would pass for a secret
				message = strings.Replace(message, ": ", "  ", 1)
			}
			r.say(message)
		}
	}}
	planFile := filepath.Join(r.scratch, "plan")
	if err := os.RemoveAll(planFile); err != nil { // an earlier plan's must not pass for this one's
		return nil, err
	}
	err := r.run(ctx, &lines, slices.Concat([]string{"plan", "-json"}, args, []string{"-out=" + planFile})...)

	run := &Run{Engine: r.maker(), Workspace: r.workspace, Summary: accountOf(stream.summary), listsAll: err == nil}
	if failure, failed := errors.AsType[*exitFailure](err); failed {
		failure.account = cmp.Or(accountOf(strings.Join(stream.errors, "\n")), failure.account)
		if !stream.aboutResource {
			return nil, failure
		}
		run.Failure, run.Outputs = failure.Error(), []Output{{r.engine + " plan", lines.data}}
		if !exists(planFile) {
			return run, nil
		}
	} else if err != nil {
		return nil, err
	} else if stream.byTofu { // its JSON does not tell a disabled resource from one that -target left out
		run.Outputs = []Output{{r.engine + " plan", lines.data}}
	}
	data, err := r.output(ctx, "show", "-json", planFile)
	if err == nil {
		run.Outputs = append([]Output{{r.engine + " show", data}}, run.Outputs...)
	} else if run.Failure == "" || ctx.Err() != nil {
		return nil, err
	}
	return run, nil
}

// speculate plans without -out, which on HCP Terraform would leave a run that someone can apply.
// Only the plan's text has the values then.
func (r *runner) speculate(ctx context.Context, args []string) (*Run, error) {
	text, err := r.output(ctx, append([]string{"plan", "-no-color"}, args...)...)
	run := &Run{Engine: r.maker(), Workspace: r.workspace}
	if failure, failed := errors.AsType[*exitFailure](err); failed {
		if text = append(text, r.stderr...); !regexp.MustCompile(`(?m)^\W*with [\w-]+\.|, in resource "`).Match(text) {
			return nil, failure
		}
		run.Failure = failure.Error()
	} else if err != nil {
		return nil, err
	}
	run.Summary = accountOf(string(regexp.MustCompile(`(?m)^(Plan: |No changes\.).*`).Find(text)))
	run.Outputs = []Output{{r.engine + " plan", text}}
	return run, nil
}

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
