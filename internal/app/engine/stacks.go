package engine

import (
	"context"
	"errors"

	"github.com/tidwall/gjson"

	"example.com/settle/model"
)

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
		stacks.Names = append(stacks.Names, model.StackName(name.Str))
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
