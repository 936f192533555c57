package engine

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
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
	message := strings.TrimSuffix(diagnostic.Get("summary").Str+": "+diagnostic.Get("detail").Str, ": ")
	if !slices.Contains(s.errors, message) { // one for each instance would crowd the others out of the account
		s.errors = append(s.errors, message)
	}
	address := diagnostic.Get("address").Str
	s.aboutResource = s.aboutResource || address != "" && !strings.Contains(address, `provider["`) ||
		strings.HasPrefix(diagnostic.Get("snippet.context").Str, "resource ")
}

// plan takes no lock, as that would write to the backend. The plan's JSON has the values, and only
// the stream has the errors.
func (r *runner) plan(ctx context.Context) (*Run, error) {
	r.say("Running " + r.engine + " plan")
	// TF_CLI_ARGS or Terragrunt may say -refresh=false, and nothing in such a plan shows that its values are not live.
	args := []string{"-input=false", "-lock=false", "-refresh=true"}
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
