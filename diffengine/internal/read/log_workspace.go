package read

import (
	"cmp"
	"path"
	"regexp"
	"strings"
)

// workspaceName captures a name that is spelled out, and matches one that is not.
const workspaceName = `["']?(?:(\w[\w.-]*)(?:["'\s;]|$))?`

var (
	selectsWorkspace = regexp.MustCompile(`(?:\b(?:terraform|tofu|terragrunt)(?:\.exe)?\s(?:.*\s)?workspace\s+(?:select|new)\s+(?:-\S+\s+)*|witched to workspace )` + workspaceName)
	// goesOn matches a sentence that only mentions the command, which takes nothing but options and a folder after the name.
	goesOn = regexp.MustCompile(`workspace\s+(?:select|new)\s+[a-z]+ [a-z]+ [a-z]`)
	// changesFolder captures the folder that a command of the engine runs in, if it names one.
	changesFolder = regexp.MustCompile(`\b(?:terraform|tofu)(?:\.exe)?\s+(?:-chdir=["']?([^\s"']+))?`)
	setsWorkspace = regexp.MustCompile(`\bunset TF_WORKSPACE\b|\bTF_WORKSPACE(?:=|:(?: |$)| = )` + workspaceName)
	// setsForOne matches a setting of the environment that holds only for the command after it.
	setsForOne = regexp.MustCompile(`\bTF_WORKSPACE=[^;&|]*\s(?:terraform|tofu|terragrunt)\b`)
)

// workspaceChoice is what a log has shown so far of the workspace. A name is "" where it is not known.
type workspaceChoice struct {
	selected, exported string
	// selectedIn and plannedIn are the -chdir of the last commands that select and plan. Each folder has its own selection.
	selectedIn, plannedIn string
	// planned is the one that the last plan command set for itself, if isOwn.
	planned string
	isOwn   bool
}

func (c *workspaceChoice) name() string {
	switch {
	case c.isOwn:
		return c.planned
	case c.selectedIn != c.plannedIn:
		return c.exported
	default:
		return cmp.Or(c.exported, c.selected)
	}
}

// read takes a line, and the same in lower case.
func (c *workspaceChoice) read(line, lower string) {
	isPlan := (strings.Contains(lower, "plan") || strings.Contains(lower, "apply") || strings.Contains(line, "TF_CLI_ARGS")) && plans.MatchString(line+" ")
	if isPlan {
		c.isOwn, c.plannedIn = false, folderOf(line, c.plannedIn)
	}
	if !strings.Contains(lower, "workspace") {
		return
	}
	if match := selectsWorkspace.FindStringSubmatch(line); match != nil && !goesOn.MatchString(line) {
		c.selected, c.selectedIn = strings.Clone(match[1]), folderOf(line, c.selectedIn)
		c.plannedIn = c.selectedIn // until a command says otherwise
	} else if strings.Contains(line, `Workspace "`+c.selected+`" doesn't exist`) {
		c.selected = ""
	}
	switch match := setsWorkspace.FindStringSubmatch(line); {
	case match == nil:
	case !setsForOne.MatchString(line):
		if c.exported = strings.Clone(match[1]); c.exported == "" && strings.Contains(line[strings.Index(line, match[0]):], "$") {
			c.selected = "" // a name that is not shown overrules it
		}
	case isPlan:
		c.planned, c.isOwn = strings.Clone(match[1]), true
	}
}

// folderOf returns the -chdir of the engine's command in a line, which is "" if it has none, or otherwise if there is no command.
func folderOf(line, otherwise string) string {
	switch match := changesFolder.FindStringSubmatch(line); {
	case match == nil:
		return otherwise
	case path.Clean(match[1]) == ".":
		return ""
	default:
		return strings.Clone(path.Clean(match[1]))
	}
}
