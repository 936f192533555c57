package hcl

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
)

// scriptWord matches a word of a script, which may hold a workflow's expression.
const scriptWord = `["']?((?:\$\{\{.*?\}\}|[^\s"';,])+)`

var (
	entersFolder = pattern(`(?:\bcd |\bpushd |-chdir=|\b(?:working[-_]dir(?:ectory)?|TF_ROOT|GITLAB_TOFU_ROOT_DIR|dir)[:=]) *` + scriptWord)
	// These three match where a script picks a workspace, a state in the backend, and a var file.
	picksWorkspace = pattern(`(?:workspace (?:select|new)(?: -or-create\S*)?|TF_WORKSPACE)[ :=]+` + scriptWord)
	picksState     = pattern(`(?:-backend-config[ =]+["']?(?:key|prefix|path|address)=|TF_STATE_NAME[ :=]+|GITLAB_TOFU_STATE_NAME[ :=]+)` + scriptWord)
	picksVarFile   = pattern(`-var-file[ =]+` + scriptWord)
	// picksAccount matches the backend's other settings, of which one run gives several.
	picksAccount = pattern(`-backend-config[ =]+` + scriptWord)
	// variesByEnvironment matches a reference to what by its name or source stands for one environment after another.
	variesByEnvironment = pattern(`(?i)\$[{(\s]*(?:1\b|(?:matrix|inputs)\.(?:\w*_)?(?:name|target)\b|` +
		`(?:[\w.]*[._])?(?:env|environment|stage|workspace|tenant|customer)(?:_name|_slug)?(?:[^\w.]|$))`)
	// namesEnvironment matches the path of a folder that is one environment's own.
	namesEnvironment = pattern(`(?i)(?:^|[-_./])(?:(?:pre|non)?prod(?:uction)?|prd|stag(?:e|ing)|stg|dev(?:elopment)?|qa|uat|sandbox)(?:$|[-_./])`)
	listsRegions     = pattern(`(?i)region:\s*(?:\[[^\]]*,|-\s.*\s+-\s)`)
	readsRegion      = pattern(`(?i)\$.*region`)
	scriptComment    = pattern(`(?m)^\s*#.*`)
)

// runs is the text of the scripts and pipelines that may run a root module.
type runs struct {
	text string
	// folders counts those that they enter, each of which has a state of its own.
	folders int
}

// runs leaves out the scripts that lie in another root module, or that enter only other folders.
// The folder of one environment has none, since what picks the environment picks the folder.
func (r *repository) runs(folder *source.Folder) runs {
	own, _ := filepath.Rel(folder.Abs(folder.Top()), folder.Abs(".")) // one lies in the other
	if own = filepath.ToSlash(own); namesEnvironment().MatchString(own) {
		return runs{}
	}
	var texts, folders []string
	for _, file := range folder.Scripts() {
		text := scriptComment().ReplaceAllString(string(file.Bytes[file.Start():]), "")
		entered := captures(entersFolder(), text)
		isHere := len(entered) == 0 || own == "." || slices.ContainsFunc(entered, func(dir string) bool {
			return strings.Contains(dir, "$") && !variesByEnvironment().MatchString(dir) || path.Base(dir) == path.Base(own)
		})
		if owner := r.owner(file.Path); owner == "." || owner == "" && isHere {
			texts, folders = append(texts, text), append(folders, entered...)
		}
	}
	folders = slices.DeleteFunc(othersThan("", folders), func(dir string) bool { return strings.Contains(dir, "$") })
	return runs{strings.Join(texts, "\n"), max(1, len(folders))}
}

func captures(of *regexp.Regexp, text string) (values []string) {
	for _, match := range of.FindAllStringSubmatch(text, -1) {
		values = append(values, match[1])
	}
	return values
}

// vary reports whether the scripts give a setting a value for each environment.
func (r runs) vary(values []string) bool {
	literals := slices.DeleteFunc(slices.Clone(values), func(value string) bool { return strings.Contains(value, "$") })
	return slices.ContainsFunc(values, variesByEnvironment().MatchString) || len(othersThan("", literals)) > r.folders
}

// useWorkspaces reports whether they run the root module in a workspace that is not the default one.
func (r runs) useWorkspaces() bool {
	return len(othersThan("default", captures(picksWorkspace(), r.text))) > 0
}

// useStates reports whether they set the backend up for more than one state.
func (r runs) useStates() bool {
	return r.vary(captures(picksState(), r.text)) ||
		slices.ContainsFunc(captures(picksAccount(), r.text), variesByEnvironment().MatchString)
}

// repeatInRegions reports whether a matrix of regions picks the state, and nothing that the code can tell them apart by.
func (r runs) repeatInRegions() bool {
	byRegion := func(setting *regexp.Regexp) bool {
		return slices.ContainsFunc(captures(setting, r.text), readsRegion().MatchString)
	}
	return listsRegions().MatchString(r.text) && byRegion(picksState()) && !byRegion(picksVarFile()) && !byRegion(entersFolder()) &&
		!slices.ContainsFunc(setsVariable().FindAllString(r.text, -1), readsRegion().MatchString)
}

// useOtherVarFile reports whether they name another in place of those in use, which git may ignore.
func (r runs) useOtherVarFile(used []string) bool {
	return len(used) > 0 && slices.ContainsFunc(captures(picksVarFile(), r.text), func(name string) bool {
		if strings.Contains(name, "$") {
			return variesByEnvironment().MatchString(name)
		}
		return !isCommon().MatchString(path.Base(name)) && !slices.ContainsFunc(used, func(own string) bool { return namesake(own) == namesake(name) })
	})
}
