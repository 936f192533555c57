package cli

import (
	"fmt"

	"github.com/spf13/cobra"
)

// onceFlags name what a run checks, protects or decides by. A second value would silently take the place of
// the first, and so drop its decisions, its secret rules or its gate. Each has what to do instead.
var onceFlags = map[string]string{
	"session": "merge the two reviews first: open both with settle, and save",
	"rules":   "put the rules in one file",
	"fail-on": "give one level, or run settle once for each",
}

type flagValue interface {
	String() string
	Set(text string) error
	Type() string
}

// onceValue refuses a value that differs from one given before.
type onceValue struct {
	flagValue
	advice string
	given  bool
}

func (v *onceValue) Set(text string) error {
	if v.given && text != v.String() {
		return fmt.Errorf("it takes one value, and has %s already; %s", v.String(), v.advice)
	}
	v.given = text != ""
	return v.flagValue.Set(text)
}

// refuseRepeats guards the onceFlags of a command and of those below it.
func refuseRepeats(command *cobra.Command) {
	for name, advice := range onceFlags {
		if flag := command.Flags().Lookup(name); flag != nil {
			flag.Value = &onceValue{flagValue: flag.Value, advice: advice}
		}
	}
	for _, below := range command.Commands() {
		refuseRepeats(below)
	}
}
