package engine

import (
	"bytes"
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

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// pulumiPreview asks for both forms: the digest has the places in the source, and the events have
// the planned outputs.
func (r *runner) pulumiPreview(ctx context.Context, stack string) (*Run, error) {
	r.say("Running pulumi preview")
	events := filepath.Join(r.scratch, "events.jsonl")
	if err := os.RemoveAll(events); err != nil { // an earlier preview's must not pass for this one's
		return nil, err
	}
	args := []string{"preview", "--json", "--show-sames", "--non-interactive", "--event-log", events}
	if stack != "" {
		args = append(args, "--stack="+stack)
	}
	digest, err := r.output(ctx, args...)

	run := &Run{Engine: pulumi, Outputs: []Output{{"pulumi preview", digest}}, Summary: summaryOf(digest), listsAll: err == nil}
	if failure, failed := errors.AsType[*exitFailure](err); failed {
		messages, aboutResource := errorsIn(digest)
		failure.account = cmp.Or(accountOf(strings.Join(messages, "\n")), failure.account)
		if !aboutResource {
			return nil, failure
		}
		run.Failure = failure.Error()
	} else if err != nil {
		return nil, err
	}
	if data, err := os.ReadFile(events); err == nil && len(data) > 0 {
		run.Outputs = append(run.Outputs, Output{"pulumi events", data})
	}
	return run, nil
}

// distortsPreview reports whether a variable of the environment stands for a flag with which Pulumi
// would pass over resources, unmask secrets or fail on any difference. Its output shows no sign of that.
func distortsPreview(variable string) bool {
	option, ok := strings.CutPrefix(variable, "PULUMI_OPTION_")
	return ok && affix.Starts(option, "TARGET", "EXCLUDE", "SHOW_SECRETS", "EXPECT_NO_CHANGES")
}

// Stacks are those of a Pulumi project in the backend, which need have no file.
type Stacks struct {
	Names []string
	// Failure says, in a sentence, why the backend did not list them. It is empty if it did.
	Failure string
}

// ListStacks asks the backend. A failure is no error, as a state can be tried offline.
func ListStacks(ctx context.Context, dir string) *Stacks {
	stacks := &Stacks{}
	if tool, _ := Project(dir); tool != model.Pulumi {
		return stacks
	}
	asker := &runner{engine: pulumi, dir: dir, env: []string{"PULUMI_SKIP_UPDATE_CHECK=true"}}
	answer, err := asker.output(ctx, "stack", "ls", "--json", "--non-interactive")
	if err == nil && !gjson.ParseBytes(answer).IsArray() {
		err = errors.New("`pulumi stack ls` gave no list")
	}
	if err != nil {
		stacks.Failure = "The backend did not list its stacks, so there may be others that run this code: " + err.Error()
	}
	for _, name := range gjson.GetBytes(answer, "#.name").Array() {
		stacks.Names = append(stacks.Names, lastPart(name.Str))
	}
	return stacks
}

// ToSpare returns the stacks that an edit must leave as they are. s may be nil.
func (s *Stacks) ToSpare() []string {
	switch {
	case s == nil:
		return nil
	case s.Failure != "":
		return []string{model.UnlistedStack}
	default:
		return s.Names
	}
}

// summaryOf spells the digest's counts as Pulumi's own last lines do.
func summaryOf(digest []byte) string {
	var parts []string
	gjson.GetBytes(digest, "changeSummary").ForEach(func(step, count gjson.Result) bool {
		if step.Str == "same" {
			parts = append(parts, fmt.Sprintf("%d unchanged", count.Int()))
		} else {
			parts = append(parts, fmt.Sprintf("%d to %s", count.Int(), step.Str))
		}
		return true
	})
	if parts == nil {
		return ""
	}
	return accountOf("Resources: " + strings.Join(parts, ", "))
}

// errorsIn also reports whether the preview got past the set-up, as far as a resource.
func errorsIn(digest []byte) (messages []string, aboutResource bool) {
	if !gjson.ValidBytes(digest) {
		return []string{string(digest)}, false
	}
	urns := gjson.GetBytes(digest, "steps.#.urn").Array()
	for _, diagnostic := range gjson.GetBytes(digest, "diagnostics").Array() {
		// A compiler's errors arrive as what the program printed.
		if severity := diagnostic.Get("severity").Str; severity == "error" || strings.HasPrefix(severity, "info") {
			messages = append(messages, strings.TrimSpace(diagnostic.Get("message").Str))
			urns = append(urns, diagnostic.Get("urn"))
		}
	}
	return messages, slices.ContainsFunc(urns, func(address gjson.Result) bool {
		urn, _ := model.ParseURN(address.Str)
		return address.Str != "" && urn.Type != model.StackType && !model.IsProvider(urn.Type)
	})
}

// pulumiTrial is a copy of a Pulumi program.
type pulumiTrial struct {
	*runner
	original string
	reviewed string // the stack that the review is of; only ever compared
	named    string // the stack that the user named, if any
	stack    string // the one that is previewed, once it is known
	local    bool   // it lies in a backend of the copy's own
}

func (*pulumiTrial) prepare(context.Context) error { return nil }

// ownerOf returns the stack and project of a state, or nothing if they are not names that Pulumi allows.
func ownerOf(state []byte) (stack, project string) {
	urn, ok := model.ParseURN(gjson.GetBytes(state, "deployment.resources.0.urn").Str)
	if allowed := regexp.MustCompile(`^\w[\w.-]*$`); ok && allowed.MatchString(urn.Stack) && allowed.MatchString(urn.Project) {
		return urn.Stack, urn.Project
	}
	return "", ""
}

func (t *pulumiTrial) whyNotLocal(state []byte) string {
	stack, _ := ownerOf(state)
	settings, _ := os.ReadFile(filepath.Join(t.original, "Pulumi."+stack+".yaml")) // a stack need not have any
	switch {
	case stack == "":
		return "the state does not say which stack it is of"
	case gjson.GetBytes(state, "deployment.secrets_providers.type").Str == "service":
		return "Pulumi Cloud holds the key to the stack's secrets"
	case bytes.Contains(state, []byte("pulumi:pulumi:StackReference")):
		return "the program reads other stacks"
	case bytes.Contains(append([]byte("\n"), settings...), []byte("\nenvironment:")):
		return "the stack takes settings from an environment in Pulumi Cloud"
	default:
		return ""
	}
}

func (t *pulumiTrial) pullState(ctx context.Context, asker *runner, given []byte) ([]byte, error) {
	own, _ := ownerOf(given)
	stack := t.named
	if stack == "" {
		stack, _ = t.selectedStack(ctx) // for its organization; none need be selected
	}
	if lastPart(stack) != own {
		stack = own
	}
	return asker.output(ctx, "stack", "export", "--non-interactive", "--stack="+stack)
}

// useState imports state into a file backend. That happens in an empty project, since making a
// stack rewrites its settings, and with credentials of its own, so that the user's login stays.
func (t *pulumiTrial) useState(ctx context.Context, state []byte) error {
	stack, project := ownerOf(state)
	if t.named != "" && lastPart(t.named) != stack {
		return fmt.Errorf("the state is of the stack %q, but --stack names %q", stack, t.named)
	}
	home := filepath.Join(t.scratch, "backend")
	stateFile := filepath.Join(home, "state.json")
	err := errors.Join(
		writePrivate(stateFile, state),
		writePrivate(filepath.Join(home, "Pulumi.yaml"), fmt.Appendf(nil, "name: %q\nruntime: yaml\n", project)),
	)
	if err != nil {
		return err
	}
	t.say("Importing the state into a local backend")
	setUp := &runner{engine: pulumi, dir: home}
	if !t.local {
		t.env = append(t.env, "PULUMI_BACKEND_URL=file://"+filepath.ToSlash(home), "PULUMI_CREDENTIALS_PATH="+home)
		t.stack, t.local = stack, true
		// The new stack needs some passphrase until the import brings the state's own secrets provider.
		setUp.env = append(slices.Clip(t.env), "PULUMI_CONFIG_PASSPHRASE=unused")
		if _, err := setUp.output(ctx, "stack", "init", "--non-interactive", "--no-select", "--stack="+stack); err != nil {
			return err
		}
	}
	setUp.env = t.env
	_, err = setUp.output(ctx, "stack", "import", "--non-interactive", "--stack="+stack, "--file", stateFile)
	return err
}

func (t *pulumiTrial) preview(ctx context.Context) (*Run, error) {
	if t.named != "" && t.reviewed != "" && lastPart(t.named) != lastPart(t.reviewed) {
		return nil, fmt.Errorf("the review is of the stack %q, but --stack names %q", t.reviewed, t.named)
	}
	if t.stack = cmp.Or(t.stack, t.named); t.stack == "" {
		var err error
		if t.stack, err = t.selectedStack(ctx); err != nil {
			return nil, err
		}
	}
	return t.pulumiPreview(ctx, t.stack)
}

// selectedStack asks in the user's folder, since Pulumi remembers the selection by the project's path.
func (t *pulumiTrial) selectedStack(ctx context.Context) (string, error) {
	asker := &runner{engine: pulumi, dir: t.original, env: t.env}
	answer, err := asker.output(ctx, "stack", "--show-name", "--fully-qualify-stack-names", "--non-interactive")
	if failure, failed := errors.AsType[*exitFailure](err); failed && strings.Contains(failure.account, "no stack selected") {
		return "", fmt.Errorf("no stack is selected in %s; run `pulumi stack select` there, or pass --stack", t.original)
	} else if err != nil {
		return "", err
	}
	stack := strings.TrimSpace(string(answer))
	if t.reviewed != "" && lastPart(stack) != lastPart(t.reviewed) {
		return "", fmt.Errorf("the review is of the stack %q, but %q is selected in %s; change that with `pulumi stack select`, or pass --stack",
			t.reviewed, stack, t.original)
	}
	return stack, nil
}

func lastPart(stack string) string { return stack[strings.LastIndex(stack, "/")+1:] }
