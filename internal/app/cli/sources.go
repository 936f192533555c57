package cli

import (
	"github.com/spf13/cobra"

	"example.com/settle/internal/app/engine"
)

// sources names what a review is made from.
type sources struct {
	inputs                  []string
	program, state, session string
	root, stack, rules      string
	varFiles                []string
	stacks                  *engine.Stacks // the backend's, where the engine makes the first diff
	located                 bool           // varFiles are relative to the program
	startsSession           bool           // the screen is to save to session, so that need not exist
	schemas                 []string
	// activity is told what the engine does, if settle has to run a preview. It may be nil.
	activity func(line string)
}

func (s *sources) addFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.program, "program", "", "the `DIR` of the Pulumi or Terraform program")
	s.addProgramFlags(command)
	flags.StringVar(&s.state, "state", "", "the state `FILE`, from pulumi stack export or terraform state pull")
	flags.StringVar(&s.session, "session", "", "the review `FILE` to take decisions from; the screen saves to it")
	s.addKnowledgeFlags(command)
}

// addProgramFlags adds those that go with --program.
func (s *sources) addProgramFlags(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&s.root, "root", "", "a `DIR` around the program, in which shared modules and components may be edited too")
	flags.StringVar(&s.stack, "stack", "", "the Pulumi stack's `NAME` (default: the diff's, or the selected one)")
	flags.StringArrayVar(&s.varFiles, "var-file", nil, "a variables `FILE` that the plan is made with (repeatable)")
	// Both fail only for a flag that does not exist.
	_ = command.MarkFlagDirname("program")
	_ = command.MarkFlagDirname("root")
}

func (s *sources) addKnowledgeFlags(command *cobra.Command) {
	command.Flags().StringVar(&s.rules, "rules", "", "the team's rules `FILE` (default: the nearest "+rulesName+")")
	command.Flags().StringArrayVar(&s.schemas, "schema", nil, "a provider or package schema `FILE` to learn from (repeatable)")
}
