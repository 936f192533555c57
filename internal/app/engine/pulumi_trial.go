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

	"example.com/settle/model"
)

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
	if model.StackName(stack) != own {
		stack = own
	}
	return asker.output(ctx, "stack", "export", "--non-interactive", "--stack="+stack)
}

// useState imports state into a file backend. That happens in an empty project, since making a
// stack rewrites its settings, and with credentials of its own, so that the user's login stays.
func (t *pulumiTrial) useState(ctx context.Context, state []byte) error {
	stack, project := ownerOf(state)
	if t.named != "" && model.StackName(t.named) != stack {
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
	if t.named != "" && t.reviewed != "" && model.StackName(t.named) != model.StackName(t.reviewed) {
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
	if t.reviewed != "" && model.StackName(stack) != model.StackName(t.reviewed) {
		return "", fmt.Errorf("the review is of the stack %q, but %q is selected in %s; change that with `pulumi stack select`, or pass --stack",
			t.reviewed, stack, t.original)
	}
	return stack, nil
}
