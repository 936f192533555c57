package hcl

import (
	"fmt"
	"iter"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/code/reconcile"
	"example.com/settle/export/internal/code/syntax"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/secret"
	"example.com/settle/internal/base/shell"
	"example.com/settle/model"
)

var (
	applies = lazy.Regexp(`(?:^|[\s"'/-])apply\b`)
	// onlyLooks matches a command of the engine that deploys nothing, unless it saves its plan.
	onlyLooks = lazy.Regexp(`(?:terraform|tofu|[})])\s+(?:-chdir=\S+\s+)?(?:plan|destroy|import|test|validate|console|refresh)\b`)
	// passesValue captures a variable of the environment and its sign, or the word after -var and its variable.
	passesValue = lazy.Regexp(`\bTF_VAR_(\w+)["']? *(:=|\?=|=|:)|-var[= ]+(["']?(\w+)=)`)
	endsStep    = lazy.Regexp(`[\n;]|&&|\|\|`)
	// includesJobs matches where a pipeline of GitLab takes in its jobs for the engine.
	includesJobs = lazy.Regexp(`\btemplate: *["']?Terraform\b|/components/opentofu/`)
)

// passing is a value that a script gives a variable when it deploys.
type passing struct {
	script, variable, text string
	known                  bool
	// overFiles is set for -var, and varFiles counts those of its command.
	overFiles bool
	varFiles  int
}

// Overrides implements edit.Overridden.
func (p *program) Overrides() (found []edit.Override) {
	if !slices.ContainsFunc(scriptTexts(p.folder), func(file scriptText) bool {
		return strings.Contains(file.text, shellsVariable) || strings.Contains(file.text, "-var") || strings.Contains(file.text, ".tfvars") || variablesInput().MatchString(file.text)
	}) {
		return nil
	}
	w, err := p.current()
	if err != nil || w.unitFile != "" {
		return nil
	}
	r := p.repository().runs(w.folder)
	found = p.lackedVarFiles(w, r)
	all, done := w.passings(r), map[passing]bool{}
	for _, s := range all {
		d := w.root.module.blocks[blockID{kind: "variable", first: s.variable}]
		if d == nil || done[s] {
			continue
		}
		done[s] = true
		_, giver := w.root.given(d, w.inputs)
		// Whoever gives a value speaks for a script that computes its own, and chooses among those of several scripts.
		isGiven := w.isGivenBesides(s, giver)
		isAnothers := (isGiven || len(p.others["."]) > 0) && slices.ContainsFunc(all, func(other passing) bool {
			return other.variable == s.variable && w.plansWith(d, other)
		})
		if giver != nil && !s.overFiles || isGiven && !s.known || isAnothers || w.plansWith(d, s) {
			continue
		}
		if reached := p.reachedBy(w, map[string]result{s.variable: s.value(d)}); reached != "" {
			step := fmt.Sprintf("Give settle the value that is deployed as TF_VAR_%s.", s.variable)
			if giver != nil {
				step = "Give settle the value that is deployed in one more --var-file, after the script's."
			}
			found = append(found, edit.Override{Script: s.script, Name: "var." + s.variable, Known: s.known, Reached: reached, Step: step})
		}
	}
	return found
}

// deployers returns the scripts that may deploy this environment.
func (w *world) deployers(r runs) []scriptText {
	if !applies().MatchString(r.text) && !slices.ContainsFunc(r.files, appliesUnasked) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.files), func(file scriptText) bool {
		return !applies().MatchString(file.text) && onlyLooks().MatchString(file.text) && !strings.Contains(file.text, "-out") || w.isOfAnother(file.path)
	})
}

// appliesUnasked reports whether a file is for a tool that deploys without a command in it.
func appliesUnasked(file scriptText) bool {
	name := path.Base(file.path)
	return strings.HasPrefix(name, "atlantis.") || includesJobs().MatchString(file.text) || strings.Contains(name, "compose") && namesEngine().MatchString(file.text)
}

// deployingLines yields their commands, without those that show that they deploy nothing or something else.
func (w *world) deployingLines(r runs) iter.Seq2[scriptText, string] {
	return func(yield func(scriptText, string) bool) {
		for _, file := range w.deployers(r) {
			workspace, dir := "$", "$"
			for _, line := range endsStep().Split(continued().ReplaceAllString(file.text, " $1"), -1) {
				workspace, dir = lastOr(workspace, captures(picksWorkspace(), line)), lastOr(dir, captures(entersFolder(), line))
				isElsewhere := r.own != "." && r.folders > 1 && strings.Trim(dir, "./") != "" && !mayEnter(dir, r.own)
				if isElsewhere || !strings.Contains(workspace, "$") && workspace != w.workspace ||
					onlyLooks().MatchString(line) && !strings.Contains(line, "-out") || w.areAnothers(captures(picksVarFile(), line)) {
					continue
				}
				if !yield(file, line) {
					return
				}
			}
		}
	}
}

// passings returns what the scripts pass when they deploy this environment, as far as they show which they deploy.
func (w *world) passings(r runs) (all []passing) {
	for file, line := range w.deployingLines(r) {
		all = append(all, passingsIn(line, passing{script: file.path, varFiles: len(captures(picksVarFile(), line))})...)
	}
	for _, file := range w.deployers(r) {
		for _, variable := range inputVariables(file.text) {
			all = append(all, inputPassing(file, variable))
		}
	}
	return all
}

// passingsIn completes base for each value that one command passes.
func passingsIn(line string, base passing) (all []passing) {
	for _, at := range passesValue().FindAllStringSubmatchIndex(line, -1) {
		s := base
		switch s.overFiles = at[6] >= 0; {
		case s.overFiles:
			s.variable = line[at[8]:at[9]]
			s.text, s.known = shell.Assigned(line[at[6]:])
		case line[at[3]:at[5]] == "=":
			s.variable = line[at[2]:at[3]]
			s.text, s.known = shell.Literal(line[at[1]:])
		case strings.HasSuffix(line[:at[0]], "${"): // it is read, with a default
			continue
		default:
			s.variable = line[at[2]:at[3]]
			s.text, s.known = shell.Rest(line[at[1]:])
		}
		all = append(all, s)
	}
	return all
}

// inputPassing returns what a workflow gives a variable in the HCL of an action's input.
func inputPassing(file scriptText, variable string) passing {
	s := passing{script: file.path, variable: variable, overFiles: true}
	for line := range strings.Lines(file.text) {
		line = strings.TrimPrefix(strings.TrimSpace(line), "variables:")
		if name, value, ok := strings.Cut(line, "="); ok && strings.TrimSpace(name) == variable {
			s.text, s.known = shell.Literal(strings.TrimSpace(value))
			s.known = s.known && !strings.ContainsAny(value, "[{")
		}
	}
	return s
}

func lastOr(fallback string, words []string) string {
	if len(words) == 0 {
		return fallback
	}
	return words[len(words)-1]
}

// isOfAnother reports whether a script is called after another environment than the workspace or the var files are.
func (w *world) isOfAnother(script string) bool {
	own := captures(namesEnvironment(), strings.Join(append([]string{w.workspace}, w.varFiles...), "//"))
	named := captures(namesEnvironment(), path.Base(script))
	return len(own) > 0 && len(named) > 0 && !slices.ContainsFunc(own, func(name string) bool { return strings.EqualFold(name[:2], named[0][:2]) })
}

// areAnothers reports whether a command's var files name one that this environment lacks, and none that is its own.
func (w *world) areAnothers(words []string) bool {
	named := slices.DeleteFunc(literalsOf(words), func(word string) bool { return isCommon().MatchString(path.Base(word)) })
	return len(named) > 0 && len(w.varFiles) > 0 && !slices.ContainsFunc(named, func(word string) bool {
		return slices.ContainsFunc(w.varFiles, func(own string) bool { return w.spells(word, own) })
	})
}

// isGivenBesides reports whether the plan's value comes from the environment, or from a var file after those of the script.
func (w *world) isGivenBesides(s passing, giver layer) bool {
	_, isExported := os.LookupEnv(shellsVariable + s.variable)
	isLast := len(w.varFiles) > s.varFiles && giver == w.inputs[len(w.inputs)-1]
	return giver == nil && isExported || isLast || strings.Contains(os.Getenv("TF_CLI_ARGS")+os.Getenv("TF_CLI_ARGS_plan"), s.variable+"=")
}

// value reads the text as the engine does: as HCL if the variable has a type that is not primitive.
func (s passing) value(d declaration) result {
	at := d.attribute("type")
	if s.known && (at.code == nil || slices.Contains([]string{"string", "number", "bool"}, hcl.ExprAsKeyword(at.expr))) {
		return result{Value: cty.StringVal(s.text)}
	}
	if expr, diagnostics := hclsyntax.ParseExpression([]byte(s.text), s.script, hcl.InitialPos); s.known && !diagnostics.HasErrors() {
		if value, diagnostics := expr.Value(nil); !diagnostics.HasErrors() {
			return result{Value: value}
		}
	}
	return unknown(edit.Refuse("%s sets var.%s.", s.script, s.variable))
}

// plansWith reports whether the plan has the script's value. Without a type, 5 is as good as "5".
func (w *world) plansWith(d declaration, s passing) bool {
	own, passed := w.root.variable(s.variable), converted(d, s.value(d))
	if own.doubt != 0 || passed.doubt != 0 { // a secret is withheld from the plan
		_, giver := w.root.given(d, w.inputs)
		return s.known && s.text != "" && giver == nil && os.Getenv(shellsVariable+s.variable) == s.text
	}
	was, is := toModel(own.Value), toModel(passed.Value)
	return reconcile.Same(was, is) || was.Kind().Scalar() && is.Kind().Scalar() && was.Text() == is.Text()
}

// reachedBy names something that the engine would plan otherwise if variables had these values, or returns "".
func (p *program) reachedBy(w *world, values map[string]result) string {
	deployed := *w.environment
	deployed.outside = maps.Clone(w.outside)
	for name, value := range values {
		put(&deployed.outside, name, value)
	}
	return p.reachedIn(w, &deployed)
}

func (p *program) reachedIn(w *world, deployed *environment) string {
	after, err := p.evaluate(deployed)
	if err != nil {
		return "code that settle cannot evaluate"
	}
	w.steps = 0
	for _, move := range compare(w, after) {
		if !move.Warns && !p.isIdle(w, move) {
			return move.Subject()
		}
	}
	return ""
}

// isIdle reports whether a move is of an output, of a provider's credentials, or of a property that is ignored as a whole.
func (p *program) isIdle(w *world, move origin.Move) bool {
	if strings.HasPrefix(move.Address, "the provider ") {
		return secret.Key(move.Property) || move.Property == "access_key"
	}
	m, _, err := p.locate(w, move.Address)
	if err != nil || move.Property == "" {
		return strings.HasPrefix(move.Address, "the output ")
	}
	return slices.ContainsFunc(m.declaration, func(c *code) bool {
		_, list := c.lifecycle()
		return list != nil && (list.Kind != syntax.List || slices.ContainsFunc(ignoredPaths(list), func(listed model.Path) bool {
			return len(listed) == 0 || len(listed) == 1 && listed.Root() == move.Property
		}))
	})
}
