package hcl

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/internal/base/lazy"
)

// scriptWord matches a word of a script, which may hold a workflow's expression.
const scriptWord = `["']?((?:\$\{\{.*?\}\}|[^\s"';,])+)`

var (
	entersFolder = lazy.Regexp(`(?:\bcd |\bpushd |-chdir=|\b(?:working[-_]dir(?:ectory)?|TF_ROOT|GITLAB_TOFU_ROOT_DIR|dir)[:=]) *` + scriptWord)
	// These match where a script picks a workspace, a state in the backend, another setting of that, and a var file.
	picksWorkspace = lazy.Regexp(`(?:workspace (?:select|new)(?: -or-create\S*)?|TF_WORKSPACE)[ :=]+` + scriptWord)
	picksState     = lazy.Regexp(`(?:-backend-config[ =]+["']?(?:key|prefix|path|address)=|\s-state=|(?:(?:TF|GITLAB_TOFU)_STATE_NAME|\bstate_name|backend(?:AzureRmKey|AWSKey|GCPPrefix))[ :=]+|backend_config: *["']?key=)` + scriptWord)
	picksAccount   = lazy.Regexp(`-backend-config[ =]+` + scriptWord)
	picksVarFile   = lazy.Regexp(`-var-file[ =]+` + scriptWord)
	assigns        = lazy.Regexp(`(?m)(?:^|[;{,]|&&)[ \t-]*(?:export )?(\w+) *(?::?=|:) *["']?([^\r\n"';]*)`)
	// asksForName matches a comparison with one name, or a case for one, and captures that.
	asksForName = lazy.Regexp(`(?m)(?:\s==? +|^\s*|\sin +|;; *)["']?([\w-]+)["']?(?:\)| +\])`)
	// placesStates matches a setting of the backend that says where all its states lie.
	placesStates = lazy.Regexp(`^(?:bucket|storage_account_name|container_name)=`)
	// workspaceKey matches how a pipeline that runs the engine through a tool names a workspace.
	workspaceKey = lazy.Regexp(`(?m)(?:^[ \t-]*|[{,] *)(?:tf_|terraform_)?workspace: `)
	namesEngine  = lazy.Regexp(`(?i)terraform|tofu|atlantis|digger`)
	// deploysTo matches the environment from which a pipeline's job takes its settings and credentials.
	deploysTo = lazy.Regexp(`(?m)^\s*(?:environment|deployment):(?:\s+name:)? +` + scriptWord)
	// usesProfile matches the credentials with which a script runs the engine.
	usesProfile = lazy.Regexp(`\bAWS_PROFILE[ :=]+` + scriptWord)
	// isEnvironment matches a script's variable that by its name or source stands for one environment after another.
	isEnvironment = lazy.Regexp(`(?i)^(?:1|(?:matrix|inputs)\.(?:\w*_)?(?:name|target)|(?:[\w.]*[._])?(?:env|environment|stage|workspace|tenant|customer)(?:_name|_slug)?)$`)
	// isBranch matches a pipeline's variable for the branch that it runs on.
	isBranch = lazy.Regexp(`(?i)branch|(?:^|[._])ref(?:_name|_slug)?$`)
	// isFixed matches what is the same whenever one folder of one repository is run.
	isFixed = lazy.Regexp(`^(?:PWD|pwd|CURDIR|HOME|basename|dirname|notdir|shell|CI_(?:PROJECT|API|SERVER)_\w+|GITHUB_REPOSITORY\w*|github\.(?:event\.)?repository.*|(?:secrets|vars)\..*)$`)
	// namesEnvironment matches a name or path that is one environment's own, and captures that.
	namesEnvironment = lazy.Regexp(`(?i)(?:^|[-_./])((?:pre|non)?prod(?:uction)?|prd|stag(?:e|ing)|stg|dev(?:elopment)?|qa|uat|sandbox)(?:$|[-_./])`)
	loopsOver        = lazy.Regexp(`\bfor (\w+) in `)
	scriptComment    = lazy.Regexp(`(?m)^\s*#.*`)
)

// runs is the text of the scripts and pipelines that may run a root module.
type runs struct {
	text string
	// files has that of each, and own is the root module's folder in the repository.
	files []scriptText
	own   string
	// folders counts those that they enter by name, each of which has a state of its own, and entered has the words that pick one.
	folders int
	entered []string
	// isOwn says that the root module's folder is one environment's own.
	isOwn bool
	// values has what each of their variables is given, by its name without a context.
	values map[string][]string
	// looped has the variables of their loops.
	looped []string
}

// runs leaves out the scripts that lie in another root module, or that enter only other folders.
func (r *repository) runs(folder *source.Folder) runs {
	own, _ := filepath.Rel(folder.Abs(folder.Top()), folder.Abs(".")) // one lies in the other
	own = filepath.ToSlash(own)
	all := runs{own: own, isOwn: namesEnvironment().MatchString(own), values: map[string][]string{}}
	var texts, folders []string
	for _, file := range scriptTexts(folder) {
		text := scriptComment().ReplaceAllString(file.text, "")
		if namesEngine().MatchString(path.Base(file.path) + text) {
			text = workspaceKey().ReplaceAllString(text, " TF_WORKSPACE: ")
		}
		entered := captures(entersFolder(), text)
		isHere := len(entered) == 0 && !all.isOwn || own == "." || slices.ContainsFunc(entered, func(dir string) bool { return mayEnter(dir, own) })
		if owner := r.owner(file.path); owner == "." || owner == "" && isHere {
			texts, folders = append(texts, text), append(folders, entered...)
			all.files = append(all.files, scriptText{file.path, text})
		}
	}
	if all.text = strings.Join(texts, "\n"); own != "." {
		all.entered = slices.Clone(folders)
	}
	for _, match := range assigns().FindAllStringSubmatch(all.text, -1) {
		all.values[match[1]] = append(all.values[match[1]], strings.TrimSpace(match[2]))
	}
	all.looped = captures(loopsOver(), all.text)
	all.folders = max(1, len(literalsOf(folders)))
	all.isOwn = all.isOwn || slices.ContainsFunc(all.variables(all.entered), isEnvironment().MatchString)
	return all
}

// mayEnter reports whether a script's word for a folder may mean own.
func mayEnter(word, own string) bool {
	if !strings.Contains(word, "$") {
		return path.Base(word) == path.Base(own)
	}
	return !slices.ContainsFunc(strings.Split(word, "/"), func(part string) bool {
		return !strings.ContainsAny(part, "$.") && part != "" && !slices.Contains(strings.Split(own, "/"), part) && namesEnvironmentVariable(word)
	})
}

func namesEnvironmentVariable(word string) bool {
	return slices.ContainsFunc(runs{}.variables([]string{word}), isEnvironment().MatchString)
}

// varies reports whether a word reads a variable that stands for an environment, or that a loop gives one value after another.
func (r runs) varies(word string) bool {
	return namesEnvironmentVariable(word) || slices.ContainsFunc(r.variables([]string{word}), func(name string) bool {
		return slices.Contains(r.looped, name)
	})
}

func (r runs) goesByBranch(word string) bool {
	return slices.ContainsFunc(r.variables([]string{word}), isBranch().MatchString)
}

func literalsOf(words []string) []string {
	return slices.DeleteFunc(othersThan("", slices.Clone(words)), func(word string) bool { return strings.Contains(word, "$") })
}

func captures(of *regexp.Regexp, text string) (values []string) {
	for _, match := range of.FindAllStringSubmatch(text, -1) {
		values = append(values, match[1])
	}
	return values
}

func withoutContext(variable string) string { return variable[strings.LastIndexByte(variable, '.')+1:] }

// variables returns those that the words read. One that is made of others stands for these, unless its name says what it is.
func (r runs) variables(words []string) (names []string) {
	seen := map[string]bool{}
	for words = slices.Clone(words); len(words) > 0; words = words[1:] {
		for _, match := range readsShell().FindAllStringSubmatch(words[0], -1) {
			name := match[1] + match[2]
			if seen[name] || isFixed().MatchString(name) {
				continue
			}
			seen[name] = true
			parts := slices.DeleteFunc(slices.Clone(r.values[withoutContext(name)]), func(value string) bool {
				return !strings.Contains(value, "$") || strings.Contains(value, name)
			})
			if words = append(words, parts...); len(parts) == 0 || isEnvironment().MatchString(name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// outnumber reports whether the words that pick a state lead to more states than the environments in sight.
// Each variable in them does, unless something shows that it is the same throughout this environment: it is
// given few enough values, or it also picks the folder, the var file or a variable, for which isInput may vouch too.
func (r runs) outnumber(words []string, inSight int, isInput func(string) bool) bool {
	tied := r.variables(slices.Concat(r.entered, captures(picksVarFile(), r.text), setsVariable().FindAllString(r.text, -1)))
	hasOthers := r.isOwn || inSight > 1
	return !r.isOwn && len(literalsOf(words)) > r.folders*inSight || slices.ContainsFunc(r.variables(words), func(name string) bool {
		if isEnvironment().MatchString(name) {
			return !hasOthers
		}
		given := r.values[withoutContext(name)]
		count := len(literalsOf(given))
		isListed := count > 0 && count <= r.folders*inSight && !slices.ContainsFunc(given, func(value string) bool { return value == "" || value[0] == '[' })
		return !isListed && !slices.Contains(tied, name) && !isInput(withoutContext(name))
	})
}

// workspaces returns their words for those that are not the default one.
func (r runs) workspaces() []string { return othersThan("default", captures(picksWorkspace(), r.text)) }

// states returns their words for the state, a list for each way of choosing one: by its key, by where
// the backend lies, and by the job's environment or credentials if those may set the backend up.
func (r runs) states() [][]string {
	settings := captures(picksAccount(), r.text)
	places := slices.DeleteFunc(slices.Clone(settings), func(word string) bool {
		return !r.varies(word) && !r.goesByBranch(word) && (strings.Contains(word, "$") || !placesStates().MatchString(word))
	})
	var jobs []string
	if strings.Contains(strings.Join(settings, ""), "$") {
		for _, word := range append(captures(deploysTo(), r.text), captures(usesProfile(), r.text)...) {
			if jobs = append(jobs, captures(namesEnvironment(), strings.ToLower(word))...); r.varies(word) {
				jobs = append(jobs, word)
			}
		}
		if len(r.variables(captures(deploysTo(), r.text))) > 0 { // whatever computes a job's environment, it stands for one after another
			jobs = append(jobs, "$environment")
		}
	}
	return [][]string{captures(picksState(), r.text), places, jobs}
}

// useOtherVarFile reports whether they name another in place of those in use, which git may ignore.
func (r runs) useOtherVarFile(used []string) bool {
	return !r.isOwn && slices.ContainsFunc(captures(picksVarFile(), r.text), func(name string) bool {
		if strings.Contains(name, "$") {
			return r.varies(name)
		}
		return len(used) > 0 && !isCommon().MatchString(path.Base(name)) && !slices.ContainsFunc(used, func(own string) bool { return namesake(own) == namesake(name) })
	})
}

// workspacesWith returns the workspaces that they pick and then run with just these var files: by name,
// or as anyName where the word may stand for one after another. Such a word may come with any of the var
// files that follow it, unless a script asks for that file's environment by name.
func (r runs) workspacesWith(varFiles []string) (names []string) {
	namesakes := func(files []string) (names []string) {
		for _, file := range files {
			names = append(names, namesake(file))
		}
		return othersThan("", names)
	}
	own, following, asked := namesakes(varFiles), picksWorkspace().Split(r.text, -1)[1:], captures(asksForName(), r.text)
	for i, word := range captures(picksWorkspace(), r.text) {
		used := namesakes(captures(picksVarFile(), following[i]))
		isAmong := len(own) > 0 && !slices.ContainsFunc(own, func(name string) bool { return !slices.Contains(used, name) || slices.Contains(asked, name) })
		switch isSame := slices.Equal(own, used); {
		case isSame && !strings.Contains(word, "$"):
			names = append(names, word)
		case (isSame || isAmong) && (r.varies(word) || r.outnumber([]string{word}, 1, func(string) bool { return false })):
			names = append(names, anyName)
		}
	}
	return othersThan("", names)
}
