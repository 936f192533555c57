package pulumi

import (
	"bytes"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/code/lang/eval"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/origin"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
	"example.com/settle/internal/base/naming"
	"example.com/settle/model"
)

// An edit may reach a resource without changing any value that the evaluator sees: by an option that
// they share, by a file that is taken whole, or by an output of the edited resource or of its stack.

// AlsoIgnores implements origin.Program.
func (p *program) AlsoIgnores(e *edit.Edit, other *model.Resource) model.Path {
	own, _ := p.find(e.Resource)
	there, _ := p.find(other) // the likeliest declaration counts
	if own.Declaration == nil || there.Declaration == nil || e.Value.Equal(noLonger) {
		return nil
	}
	if call, _ := optionsOf(own.Declaration); there.Calls[0] != own.Calls[0] || !slices.Contains(there.Calls, call) {
		return nil
	}
	return e.Path
}

// takenFiles reports an edited file that an asset or an image holds, that is among those that the program lists,
// or whose path it hands on.
func (c *comparison) takenFiles(drafts []draft.File) {
	all := slices.Clone(c.before.Taken)
	for _, d := range c.before.Declarations {
		if slices.ContainsFunc(d.Classes, func(class string) bool { return strings.HasSuffix(class, "Image") }) {
			all = append(all, buildContexts(d.Inputs)...)
		}
	}
	for _, d := range drafts {
		if name := d.Before.Path; slices.ContainsFunc(all, func(taken string) bool { return c.takes(path.Clean(taken), name) }) || c.handsOn(name) {
			c.add(origin.Move{Address: "what else is made of " + name, Unsure: true})
			return
		}
	}
}

// handsOn reports whether a resource or a library is given the path of a data file, or of the folder of any file.
// A text that fits the engine's own files means a namesake, as a function's index.js does.
func (c *comparison) handsOn(file string) bool {
	if entry, _ := c.language.Entry(c.project); slices.Contains(entry, file) || strings.HasPrefix(path.Base(file), "Pulumi.") {
		return false
	}
	if c.before.paths == nil {
		c.before.paths = new(c.before.Paths())
	}
	fits := func(word string) bool { ok, _ := doublestar.Match(word, file); return ok }
	return form.IsDocument(file) && slices.ContainsFunc(c.before.paths.Words, fits) ||
		slices.ContainsFunc(c.before.paths.Folders, func(folder string) bool { return folder != ".." && strings.HasPrefix(file, folder+"/") })
}

// buildContexts returns the folders from which an image is built: its context, also as build.context or context.location.
func buildContexts(inputs *eval.Value) (folders []string) {
	for _, entry := range inputs.Entries {
		if !slices.Contains([]string{"build", "context", "location"}, naming.Fold(entry.Key)) {
			continue
		}
		if folder, ok := entry.Value.Text(); ok {
			folders = append(folders, folder)
		}
		folders = append(folders, buildContexts(entry.Value)...)
	}
	return folders
}

// takes reports whether a file, a folder or a pattern covers a file. What goes through the project's own
// folder is taken to look for data, and not for the program or its config.
func (c *comparison) takes(taken, file string) bool {
	if taken == file || strings.HasPrefix(file, taken+"/") {
		return true
	}
	matches, _ := doublestar.Match(taken, file)
	return (matches || taken == ".") && form.IsDocument(file) && !strings.HasPrefix(path.Base(file), "Pulumi.")
}

// outputRole is what an output is to those who read it.
type outputRole int

const (
	aSetting   outputRole = iota + 1
	anIdentity            // says which object is meant, so a new resource must have the live value
)

// outputMoves notes that the output which repeats an input is no longer what the diff rests on.
func (c *comparison) outputMoves(d *eval.Declaration, resource *model.Resource, key string) {
	has := func(effect model.Effect) bool {
		return slices.ContainsFunc(resource.Findings, func(f *model.Finding) bool { return f.Effect == effect && isAbout(f, key) })
	}
	output := eval.Output{Of: d.Identity, Key: naming.Fold(key)}
	switch {
	case resource == nil, resource.Importing && has(model.EffectBlocks): // an import that fails has no planned outputs
	case output.Key == "name" || has(model.EffectReplace):
		c.edited[output] = anIdentity
	default:
		c.edited[output] = aSetting
	}
}

// outputs reports a property that is as it is live or is new, and comes from an output that moves.
func (c *comparison) outputs() {
	c.stackOutputs()
	if len(c.edited) == 0 {
		return
	}
	for _, d := range c.before.Declarations {
		for _, entry := range d.Inputs.Entries {
			reads := func(role outputRole) bool {
				return slices.ContainsFunc(c.before.Outputs(entry.Value), func(o eval.Output) bool { return c.edited[o] == role })
			}
			setting := reads(aSetting)
			if !setting && !reads(anIdentity) {
				continue
			}
			reader := c.resource(d)
			if mayFollow := reader != nil && (reader.Action == model.ActionCreate && !setting || differsAt(reader, entry.Key)); !mayFollow {
				c.add(origin.Move{Address: c.address(d), Property: entry.Key, Unsure: true})
			}
		}
	}
}

// stackOutputs reports an output that changes: any of another stack, and one that a stack reference in the repository reads.
func (c *comparison) stackOutputs() {
	if c.environment != "" {
		before, after := c.before.StackOutputs(), c.after.StackOutputs()
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if before[name] != after[name] {
				c.add(origin.Move{Address: "the output " + name})
			}
		}
		if len(after) > len(before) {
			c.add(origin.Move{Address: "which outputs there are"})
		}
	}
	if c.stack == "" { // a project next door
		return
	}
	readers := c.referencedOutputs()
	for _, name := range slices.Sorted(maps.Keys(readers)) {
		if c.before.StackOutput(name) != c.after.StackOutput(name) {
			c.add(origin.Move{Address: "the output " + name + ", which the project " + readers[name] + " reads"})
		}
	}
}

// readsOutput matches how each language asks a stack reference for an output.
var readsOutput = lazy.Regexp(`(?i)(?:(?:get|require)\w*output\w*\(\s*(?:[\w.]+\()?["']|\.outputs(?:\[["']|\.))([\w-]+)`)

var (
	// picksOutput matches such a request by a name that is not written out, which any of the project's texts may give.
	picksOutput = lazy.Regexp(`(?i)\.(?:get|require)_?(?:string|int|float64|id)?_?output(?:_?(?:value|details|async))*\(\s*(?:[\w.]+\()?[\w.\[\]]+\s*[,)]`)
	quotedWord  = lazy.Regexp(`["']([\w-]+)["']`)
)

// referencedOutputs returns the outputs that are asked for by a project which names this one, and that project.
func (p *program) referencedOutputs() map[string]string {
	if p.referenced != nil {
		return p.referenced
	}
	p.referenced = map[string]string{}
	named := regexp.MustCompile(`\b` + regexp.QuoteMeta(p.projectName) + `/|/` + regexp.QuoteMeta(p.projectName) + `\b`)
	for _, other := range append([]*program{p}, p.neighbours()...) {
		refers, asked, texts := other == p, map[string]string{}, other.texts()
		for _, text := range texts {
			if refers = refers || named.Match(text); !bytes.Contains(text, []byte("utput")) {
				continue
			}
			for _, match := range readsOutput().FindAllSubmatch(text, -1) {
				asked[string(match[1])] = other.projectName
			}
		}
		if !refers {
			continue
		}
		if maps.Copy(p.referenced, asked); other != p && slices.ContainsFunc(texts, picksOutput().Match) {
			for _, match := range quotedWord().FindAllSubmatch(bytes.Join(texts, nil), -1) {
				p.referenced[string(match[1])] = other.projectName
			}
		}
	}
	return p.referenced
}

// differsAt reports whether the diff does not leave a resource's property as it is anyway.
func differsAt(resource *model.Resource, key string) bool {
	return slices.ContainsFunc(resource.KnockOn, func(name string) bool { return naming.Fold(name) == naming.Fold(key) }) ||
		slices.ContainsFunc(resource.Findings, func(f *model.Finding) bool { return !edit.IsWanted(f) && isAbout(f, key) })
}

func isAbout(f *model.Finding, key string) bool {
	return slices.ContainsFunc(f.Properties, func(p model.Property) bool { return naming.Fold(p.Path.Root()) == naming.Fold(key) })
}
