package read

import (
	"cmp"
	"regexp"
	"strings"
)

// workspaceName captures a name that is spelled out, and matches one that is not.
const workspaceName = `["']?(?:(\w[\w.-]*)(?:["'\s;]|$))?`

var (
	selectsWorkspace = regexp.MustCompile(`(?:\b(?:terraform|tofu|terragrunt)(?:\.exe)?\s(?:.*\s)?workspace\s+(?:select|new)\s+(?:-\S+\s+)*|witched to workspace )` + workspaceName)
	setsWorkspace    = regexp.MustCompile(`\bunset TF_WORKSPACE\b|\bTF_WORKSPACE(?:=|:(?: |$)| = )` + workspaceName)
	// setsForOne matches a setting of the environment that holds only for the command after it.
	setsForOne = regexp.MustCompile(`\bTF_WORKSPACE=[^;&|]*\s(?:terraform|tofu|terragrunt)\b`)
)

// workspaceChoice is what a log has shown so far of the workspace. A name is "" where it is not known.
type workspaceChoice struct {
	selected, exported string
	// planned is the one that the last plan command set for itself, if isOwn.
	planned string
	isOwn   bool
}

func (c *workspaceChoice) name() string {
	if c.isOwn {
		return c.planned
	}
	return cmp.Or(c.exported, c.selected)
}

// read takes a line, and the same in lower case.
func (c *workspaceChoice) read(line, lower string) {
	isPlan := func() bool { return plans.MatchString(line + " ") }
	if c.isOwn && isPlan() {
		c.isOwn = false
	}
	if !strings.Contains(lower, "workspace") {
		return
	}
	if match := selectsWorkspace.FindStringSubmatch(line); match != nil {
		c.selected = strings.Clone(match[1])
	}
	switch match := setsWorkspace.FindStringSubmatch(line); {
	case match == nil:
	case !setsForOne.MatchString(line):
		if c.exported = strings.Clone(match[1]); c.exported == "" && strings.Contains(line[strings.Index(line, match[0]):], "$") {
			c.selected = "" // a name that is not shown overrules it
		}
	case isPlan():
		c.planned, c.isOwn = strings.Clone(match[1]), true
	}
}
