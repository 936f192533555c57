package pulumi

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/model"
)

// maxNamed is how many stacks without a file are evaluated.
const maxNamed = 100

// noStack is a name that fails every test, so a run under it meets those that the real names skip.
const noStack = "\x01"

var (
	stackName = lazy.Regexp(`^[\w.-]*\w[\w.-]*$`)
	ofTools   = lazy.Regexp(`^(Pulumi|package|tsconfig|pnpm)\b|schema`)
)

// otherStacks returns the names of the stacks that must not move.
func (p *program) otherStacks() []string {
	names := slices.AppendSeq(slices.Clone(p.namedStacks()), maps.Keys(p.stacks))
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return name == p.stack })
}

// isFallbackRow matches the key of a table's row that serves the stacks which have none.
var isFallbackRow = lazy.Regexp(`^_*(?i:defaults?|fallback)_*$`)

// shown returns what a user is told that a stack is called. A run under the key of a fallback row stands for any stack without a row.
func (p *program) shown(stack string) string {
	if isFallbackRow().MatchString(stack) && p.stacks[stack] == "" && !slices.Contains(p.settings.Stacks, stack) {
		return model.UnlistedStack
	}
	return stack
}

// allShown is shown for several stacks.
func (p *program) allShown(stacks []string) (names []string) {
	for _, stack := range stacks {
		names = append(names, p.shown(stack))
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// namedStacks returns the stacks that have no file: those that the code tests the stack's name for,
// that have data of their own, or that the backend lists. It stops at one more than maxNamed.
func (p *program) namedStacks() []string {
	key := runKey{p.stack, p.looseKey, p.hurried}
	if named, ok := p.named[key]; ok {
		return named
	}
	known := slices.Sorted(maps.Keys(p.stacks))
	if p.stack != "" && p.stacks[p.stack] == "" {
		known = append(known, p.stack)
	}
	first, mentions := len(known), map[eval.Mention]bool{}
	for _, stack := range known {
		maps.Copy(mentions, p.baseline(stack).Mentions)
	}
	tellsApart := mentions[eval.Mention{Text: p.stack}]
	if len(mentions) > 0 {
		maps.Copy(mentions, p.evaluate(p.project, noStack).Mentions)
	}
	for _, stack := range slices.Concat(p.stacksWithData(), p.deployedStacks(), p.checkpointedStacks(), p.referencedStacks(), p.settings.Stacks) {
		mentions[eval.Mention{Text: stack}] = true
	}
	for len(mentions) > 0 {
		done := len(known)
		for _, m := range slices.SortedFunc(maps.Keys(mentions), wholeFirst) {
			if len(known)-first <= maxNamed && stackName().MatchString(m.Text) && !slices.ContainsFunc(known, func(stack string) bool {
				return stack == m.Text || m.Part && strings.Contains(strings.ToLower(stack), strings.ToLower(m.Text))
			}) {
				known = append(known, m.Text)
			}
		}
		clear(mentions)
		for i := done; i < len(known) && len(known)-first <= maxNamed; i++ {
			maps.Copy(mentions, p.baseline(known[i]).Mentions)
		}
	}
	// A test for the only name in sight is made for some other.
	if len(known) == 1 && len(p.settings.Stacks) == 0 && (tellsApart || !p.hurried && p.scriptsChooseAnother(known[0])) {
		known = append(known, model.UnlistedStack)
	}
	p.named[key] = known[first:]
	return p.named[key]
}

// besideStack matches a file that stands for a stack's own, and captures the stack: its settings for Pulumi Deployments,
// an encrypted copy, a template or a sample.
var besideStack = lazy.Regexp(`^Pulumi\.(.+)\.(?:deploy\.yaml|(?:ya?ml|json)\.(?:enc|encrypted|gpg|asc|age|sops|vault|example|sample|template|tm?pl|j2|dist))$`)

// deployedStacks returns the stacks that such a file shows.
func (p *program) deployedStacks() (stacks []string) {
	names, _ := p.List(cmp.Or(p.settings.StackConfigDir, "."), "") // what cannot be listed names no stack
	for _, name := range names {
		if match := besideStack().FindStringSubmatch(path.Base(name)); match != nil {
			stacks = append(stacks, match[1])
		}
	}
	return stacks
}

// referencedStacks returns the stacks to which a project of the repository refers, or that one sets up in Pulumi Cloud.
// A reference by a variable is taken to mean the namesake of each of that project's stacks.
func (p *program) referencedStacks() (stacks []string) {
	if p.hurried || p.stack == "" || len(p.settings.Stacks) > 0 {
		return nil
	}
	project := regexp.QuoteMeta(p.projectName)
	named := regexp.MustCompile(`(?:[\s"'\x60](?:[\w-]+|\$?\{[^}\n]*\}|%s)|\+\s*\$?f?["'\x60])/` + project + `/(?:([\w.-]+)(?:[\s"'\x60]|$)|[${%"'])|` +
		`(?i:project(?:_?name)?)\s*[:=]\s*["']` + project + `["'],\s*(?i:stack(?:_?name)?)\s*[:=]\s*["']([\w.-]+)["']`)
	for _, other := range append([]*program{p}, p.neighbours()...) {
		texts := other.texts()
		if !slices.ContainsFunc(texts, func(text []byte) bool {
			return bytes.Contains(text, []byte("StackReference")) || bytes.Contains(text, []byte("pulumiservice"))
		}) {
			continue
		}
		for _, match := range named.FindAllSubmatch(bytes.Join(texts, []byte("\n")), -1) {
			if stack := string(match[1]) + string(match[2]); stack != "" {
				stacks = append(stacks, stack)
			} else {
				stacks = slices.AppendSeq(stacks, maps.Keys(other.stacks))
			}
		}
	}
	return stacks
}

// checkpoint matches a stack's state in a file backend, and captures the project, which the older layout lacks, and the stack.
var checkpoint = lazy.Regexp(`(?:^|/)\.pulumi/stacks/(?:([^/]+)/)?([^/]+)\.json(?:\.gz)?$`)

// checkpointedStacks returns the project's stacks in the file backends that the repository holds.
func (p *program) checkpointedStacks() (stacks []string) {
	if p.hurried {
		return nil
	}
	names, _ := p.Search(p.Top(), ".json", ".json.gz") // what cannot be listed names no stack
	for _, name := range names {
		match := checkpoint().FindStringSubmatch(name)
		if match != nil && (match[1] == p.settings.Name || match[1] == "" && p.mayBeOwn(name)) {
			stacks = append(stacks, match[2])
		}
	}
	return stacks
}

// mayBeOwn reports whether a state has the project's resources, or cannot be read. It reads through the folder, since what a project reads counts as evaluated.
func (p *program) mayBeOwn(state string) bool {
	file, err := p.Folder.Read(state)
	return err != nil || path.Ext(state) == ".gz" || bytes.Contains(file.Bytes, []byte("::"+p.settings.Name+"::"))
}

// stacksWithData returns the stacks for which there is a file like one that this stack reads, and
// that is called after it: env/prod.json beside env/dev.json.
func (p *program) stacksWithData() (stacks []string) {
	if p.stack == "" {
		return nil
	}
	read, called := p.own().Data, regexp.MustCompile(`^(.*[/._-]|)`+regexp.QuoteMeta(p.stack)+`([/._-].*)$`)
	for file := range read {
		around := called.FindStringSubmatch(file)
		if around == nil || file == p.stacks[p.stack] {
			continue
		}
		names, _ := p.Walk(path.Dir(around[1]), path.Ext(file)) // what cannot be listed names no stack
		for _, name := range names {
			stack, fits := strings.CutPrefix(name, around[1])
			if stack, ends := strings.CutSuffix(stack, around[2]); fits && ends && !read[name] && !ofTools().MatchString(path.Base(name)) {
				stacks = append(stacks, stack)
			}
		}
	}
	return stacks
}

func wholeFirst(a, b eval.Mention) int {
	switch {
	case a.Part == b.Part:
		return strings.Compare(a.Text, b.Text)
	case a.Part:
		return 1
	default:
		return -1
	}
}
