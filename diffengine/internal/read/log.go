package read

import (
	"regexp"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/internal/base/affix"
	"example.com/settle/model"
)

// planCommand matches the start of the arguments of Terraform's plan.
const planCommand = `(?:\b(?:terraform|tofu|terragrunt|atlantis)(?:\.exe)?\s(?:.*\s)?(?:plan|apply)\s|\bTF_CLI_ARGS(?:_plan)?[=:])`

var (
	plans = regexp.MustCompile(planCommand)
	// namesVarFile captures a var file that is spelled out.
	namesVarFile = regexp.MustCompile(`-var-file["']?[ =]+["']?([\w./\\:-]+\.tfvars(?:\.json)?)(?:$|[\s"'])`)
	// narrowed matches a command that plans only some resources, or a setting that makes one do so.
	narrowed = map[model.Tool]*regexp.Regexp{
		model.Pulumi: regexp.MustCompile(`\bpulumi(?:\.exe)?\s(?:.*\s)?(?:preview|pre|up|update)\s(?:.*\s)?["']?(?:--target|--exclude|--target-replace|-t)["']?[\s=]` +
			`|\bPULUMI_OPTION_(?:TARGET|EXCLUDE)(?:=|: )\S|^\s*(?:target|exclude): ["']?(?:urn:pulumi:|\*\*)`),
		model.Terraform: regexp.MustCompile(planCommand + `(?:.*[\s"'])?--?(?:target|exclude)(?:-file)?["']?[\s=]`),
	}
	// exited matches what shells, make and CI systems say of a command that failed or was interrupted.
	exited = regexp.MustCompile(`(?i)\b(?:exit (?:code|status)|exited with(?: code| status)?):? '?-?[1-9]|^g?make.*\*\*\* .*Error [1-9]|\^C received`)
)

// log is what the lines around an engine's output show, and that output need not. It holds no part of
// the text, which can then be freed while it is read.
type log struct {
	targeted  map[model.Tool]bool
	varFiles  []string
	workspace string
	failed    bool
}

func readLog(text string) log {
	const mostVarFiles = 100
	l := log{targeted: map[model.Tool]bool{}}
	var command strings.Builder
	var choice workspaceChoice
	for line := range strings.Lines(text) {
		if affix.Starts(line, "Plan: ", "No changes.", "{") { // what is selected after the plan does not count
			l.workspace = choice.name()
		}
		// The engines indent values and a program's own output.
		if command.Len() == 0 && affix.Starts(line, "    ", "  + ", "  - ", "  ~ ", "{") {
			continue
		}
		line = strings.TrimRight(line, " \t\n")
		if start, continues := strings.CutSuffix(line, `\`); continues {
			command.WriteString(start + " ")
			continue
		}
		line = command.String() + line
		command.Reset()
		// Most lines have neither sign, and a search for words is much quicker than a pattern.
		lower := strings.ToLower(line)
		if strings.Contains(lower, "target") || strings.Contains(lower, "exclude") || strings.Contains(line, " -t") {
			for tool, pattern := range narrowed {
				l.targeted[tool] = l.targeted[tool] || pattern.MatchString(line)
			}
		}
		if strings.Contains(line, "-var-file") && plans.MatchString(line) {
			l.varFiles = nil // an earlier command was another attempt
			for _, match := range namesVarFile.FindAllStringSubmatch(line, mostVarFiles) {
				l.varFiles = append(l.varFiles, strings.ReplaceAll(strings.Clone(match[1]), `\`, "/"))
			}
		}
		choice.read(line, lower)
		l.failed = l.failed || (strings.Contains(lower, "exit") || strings.ContainsAny(line, "*^")) && exited.MatchString(line)
	}
	return l
}

// addTo marks a diff. Pulumi prints a summary even if it fails, and its errors to standard error.
func (l log) addTo(d *diff.Diff) {
	if d.Form == diff.State {
		return
	}
	d.Targeted, d.VarFiles = d.Targeted || l.targeted[d.Tool], l.varFiles
	if d.Tool == model.Terraform {
		d.Workspace = l.workspace
	}
	if l.failed && d.Tool == model.Pulumi && (d.Form == diff.Text || d.Form == diff.Table) && !d.Failed {
		d.Gaps = append(d.Gaps, model.Warning{Effect: model.EffectUpdate, Command: "pulumi preview --json > preview.json",
			Message: "The log shows that a command failed. If that was the preview, it did not reach every resource: Pulumi prints its errors to standard error."})
	}
}
