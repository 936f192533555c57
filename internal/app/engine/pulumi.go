package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

const pulumiEvents = "pulumi events"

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
		run.Outputs = append(run.Outputs, Output{pulumiEvents, data})
	}
	return run, nil
}

// distortsPreview reports whether a variable of the environment stands for a flag with which Pulumi
// would pass over resources, unmask secrets or fail on any difference. Its output shows no sign of that.
func distortsPreview(variable string) bool {
	option, ok := strings.CutPrefix(variable, "PULUMI_OPTION_")
	return ok && affix.Starts(option, "TARGET", "EXCLUDE", "SHOW_SECRETS", "EXPECT_NO_CHANGES")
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
