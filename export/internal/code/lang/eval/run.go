package eval

import (
	"errors"
	"fmt"
	"slices"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

// The limits. Past MaxSteps the whole run fails; past the others, one value is unknown.
const (
	MaxSteps  = 2_000_000
	MaxCalls  = 100    // inside each other
	MaxRounds = 10_000 // of one loop
	// The limits of a hurried run.
	hurriedSteps, hurriedFiles = 200_000, 200
	maxText                    = 1 << 20
	// bytesPerStep is how much text counts as one step.
	bytesPerStep = 16
)

// Files is the program, as the evaluator reads it.
type Files interface {
	// Resolve returns the files of a module that the file from imports.
	Resolve(from, name string) (files []string, found bool)
	// Unit returns a lowered file. That of a JSON or YAML document has its value as the Body.
	Unit(name string) (*form.Unit, error)
	Read(name string) (*source.File, error)
}

// Stack is what a run depends on beside the code.
type Stack struct {
	Name, Project string
	// File and ProjectFile are the lowered Pulumi.STACK.yaml, which may be nil, and Pulumi.yaml.
	File, ProjectFile *form.Unit
	// Elsewhere says, as a phrase, where a key that the files lack may come from, if it may.
	Elsewhere string
	// Scripted has the script that sets a key, whatever the files say, under NAMESPACE:KEY or AnyKey.
	Scripted map[string]string
	// Given has the values that a command gives in place of the files', under NAMESPACE:KEY.
	Given map[string]Given
}

// Given is a command's value for a key, or for a path below it such as ".size". Known says that it is Text, and Removed that there is none.
type Given struct {
	Below, Text    string
	Known, Removed bool
}

// AnyKey stands for keys of the config that cannot be told.
const AnyKey = "*"

// Program is what to run.
type Program struct {
	Language *form.Language
	Files    Files
	Entry    []string
	// Loose names further files. They are run after the entry, and so is, with unknown arguments, each
	// function in them that nothing has called.
	Loose []string
	// Hurried makes the run fail at far lower limits.
	Hurried bool
}

// Result is what a run found.
type Result struct {
	Declarations []*Declaration
	// Effects are the calls that could not be evaluated, and so may do anything with their arguments.
	Effects []Effect
	// Misses are the reads of a member that an object is not written with, where a compiler infers types.
	Misses []*Value
	// Units are the files that were run, and Broken those that could not be.
	Units  []*form.Unit
	Broken []Broken
	// Data holds the JSON and YAML files that were read as such.
	Data map[string]bool
	// Taken holds the files, folders and patterns whose content is used in ways that cannot be followed.
	Taken  []string
	handed []handed // see Paths
	// Secrets holds the strings that the program marks as secret.
	Secrets []string
	// Mentions holds what the stack's name was tested against.
	Mentions map[Mention]bool
	// Err is set if the run was cut short.
	Err error

	evaluator *evaluator
}

// UnknownImport is the effect of loading a module whose name cannot be told.
const UnknownImport = "an import"

// Effect is a call that could not be evaluated.
type Effect struct {
	What  string
	Print uint64
	Site
}

// Site is a piece of code.
type Site struct {
	Node *form.Node
	Unit *form.Unit
}

// Position returns where the code starts, if it is known.
func (s Site) Position() model.Position {
	if s.Unit == nil || !s.Node.Written() {
		return model.Position{}
	}
	return s.Unit.File.Position(s.Node.Start)
}

// Broken is a file that cannot be read or parsed.
type Broken struct {
	Name string
	Err  error
}

// signal is why the statements that follow do not run.
type signal uint8

const (
	running signal = iota
	breaking
	continuing
	returning
	throwing
)

type evaluator struct {
	language *form.Language
	files    Files
	stack    Stack
	result   *Result

	doubt
	regions     int
	muted       bool // nothing is declared
	signal      signal
	attempts    []*attempt // whose handlers are waiting
	risks       int        // how many steps so far might have failed
	untold      []*Value   // the unknown results of steps in an attempt that risks does not count yet
	promises    promises
	met         []Output // see outputsMet
	metInstance bool     // by the fingerprints that are being taken
	steps       int
	hurried     bool
	none        *Value // what a statement gives

	calls      []*frame
	modules    map[string]*Value
	homes      map[string]*Value // the module of each file
	scopes     map[string]*scope // of each file
	documents  map[*form.Unit]*Value
	closures   []*Value
	undeclared map[string]bool     // the names that were read and found nowhere
	called     map[*form.Node]bool // the functions, classes and static values that were evaluated
	blind      blindCalls
	statement  *form.Node // the latest, whose value nothing takes
	transforms []*Value
	entry      *Value            // the module that the engine starts
	exports    map[string]*Value // the stack's outputs, where calls make them
	classes    []*classOf
	instances  []*Content
	memos      map[memo]*Value
	pending    []sighting // what code that runs later has seen
	atEnd      []func()
	returned   *Value // what the program's main function gives: in C#, a map of the outputs or the stack that holds them
}

type tooLong struct{}

// ErrFault ends a run that the evaluator itself has gone wrong in.
var ErrFault = errors.New("settle's evaluator failed, which is a bug")

func (e *evaluator) spend(steps int) {
	if e.steps += steps; e.steps > MaxSteps {
		panic(tooLong{})
	}
}

// limited runs job, and returns an error if it takes too many steps. A program is bad input like
// any other, so it cannot make settle panic.
func limited(job func()) (err error) {
	defer func() {
		if cause := recover(); cause == (tooLong{}) {
			err = fmt.Errorf("evaluating it takes more than %d steps", MaxSteps)
		} else if cause != nil {
			err = fmt.Errorf("%w: %v", ErrFault, cause)
		}
	}()
	job()
	return nil
}

// Run evaluates the program for a stack.
func Run(program Program, stack Stack) *Result {
	e := &evaluator{
		language: program.Language, files: program.Files, stack: stack, result: &Result{Data: map[string]bool{}}, none: missing(),
		modules: map[string]*Value{}, homes: map[string]*Value{}, documents: map[*form.Unit]*Value{}, called: map[*form.Node]bool{},
		undeclared: map[string]bool{},
		exports:    map[string]*Value{}, scopes: map[string]*scope{}, memos: map[memo]*Value{}, promises: promises{began: map[*Value]int{}},
	}
	if e.result.evaluator, e.hurried = e, program.Hurried; e.hurried {
		e.steps = MaxSteps - hurriedSteps
	}
	e.result.Err = limited(func() {
		e.entry = e.load("", "", program.Entry)
		e.sweep(program.Loose)
		e.readInputsLater()
		for _, hold := range e.atEnd {
			hold()
		}
		e.holdChanged(e.pending)
		e.holdUnfollowed()
	})
	return e.result
}

// sweep runs the code in the files that the program does not reach by any way that can be followed.
func (e *evaluator) sweep(files []string) {
	for _, name := range files {
		if e.homes[name] == nil {
			e.load(name, name, []string{name})
		}
		if home := e.homes[name]; home != nil {
			e.exportsOf(home) // which makes the functions that nothing has read
		}
	}
	cause := e.unknown(nowhere, "a caller that settle did not find")
	for i := 0; i < len(e.closures); i++ {
		if callee := e.closures[i]; !e.called[callee.Node] && slices.Contains(files, callee.Unit.File.Path) {
			before := e.doubtful(cause, len(callee.Node.Members) > 0)
			instance := e.callBlind(callee, cause)
			if callee.Kind == class {
				for _, name := range callee.class.names() {
					if method := e.field(nowhere, instance, name); method.Kind == function && !e.called[method.closure.node] {
						e.callBlind(method, cause)
					}
				}
			}
			e.doubt = before
		}
	}
}
