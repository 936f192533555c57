// Package hcl edits Terraform and OpenTofu programs in place, leaving every other byte alone.
package hcl

import (
	"errors"
	"slices"
	"sync"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/code/tree"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

type editor struct {
	folder   *source.Folder
	parse    func(*source.File) (*parsedFile, error)
	files    source.Memo[*source.File, *parsedFile]
	modules  source.Memo[string, *module]
	fileUses func() (map[*source.File]int, error)
}

// Open returns the editor of the root module in folder. Modules are parsed when first needed.
func Open(folder *source.Folder) (edit.Editor, error) {
	names, err := folder.List(".", suffixes...)
	if err != nil {
		return nil, err
	}
	if len(names) == 0 {
		return nil, errors.New("it has no .tf or .tofu files; give --program the folder in which you run the plan")
	}
	e := &editor{folder: folder, parse: parseFile}
	e.fileUses = sync.OnceValues(e.countFileUses)
	return e, nil
}

func (e *editor) Configured(resource *model.Resource) (model.Value, bool) {
	at, _, err := e.locate(resource.Address)
	if err != nil {
		return model.Value{}, false
	}
	var fields []model.Field
	for _, part := range at.declaration {
		for _, field := range readBlock(part.file, part.block, part, at.module).root.Given().Fields() {
			if !slices.Contains(metaArguments, field.Name) {
				fields = append(fields, field)
			}
		}
	}
	return model.ObjectValue(fields...), true
}

// applying is one call of Apply.
type applying struct {
	*editor
	originals map[part]*code
	drafts    tree.Drafts[*code]
}

func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	a := &applying{editor: e, originals: map[part]*code{}}
	outcomes := make([]edit.Outcome, len(edits))
	var jobs []*job
	for i, wanted := range edits {
		if j, err := a.plan(wanted, &outcomes[i]); err != nil {
			outcomes[i].Refusal, outcomes[i].Caveat = err.Error(), ""
		} else if j != nil {
			jobs = append(jobs, j)
		}
	}
	for _, batch := range batches(jobs) {
		if err := a.run(batch); err != nil {
			for _, j := range batch {
				j.refuse(err)
			}
		}
	}
	files, err := a.drafts.Files()
	return files, outcomes, err
}

// original returns a block as it was read.
func (a *applying) original(p part, in *module) *code {
	if a.originals[p] == nil {
		a.originals[p] = readBlock(p.file, p.block, p, in)
	}
	return a.originals[p]
}

// batches groups the jobs that can share passes over their block: those for the whole block, and
// those that do one thing to different instances.
func batches(jobs []*job) [][]*job {
	type task struct {
		part part
		op   edit.Op
		path string
	}
	type instance struct {
		batch int
		key   string
	}
	var all [][]*job
	open, taken := map[task]int{}, map[instance]bool{}
	for _, j := range jobs {
		t := task{part: j.part}
		if !j.key.Unset() {
			t.op, t.path = j.op, j.path.String()
		}
		batch, ok := open[t]
		if !ok || taken[instance{batch, j.key.Text()}] {
			batch, all = len(all), append(all, nil)
		}
		open[t], taken[instance{batch, j.key.Text()}] = batch, !j.key.Unset()
		all[batch] = append(all[batch], j)
	}
	return all
}

// run makes a batch's edits. An error refuses them all.
func (a *applying) run(batch []*job) error {
	first := batch[0]
	draft, err := a.draft(first.part, first.module)
	if err != nil {
		return err
	}
	if !first.key.Unset() {
		return a.runOnInstances(draft, batch)
	}
	works := make([]tree.Work[*code], len(batch))
	for i, j := range batch {
		works[i] = j.apply
	}
	draft.EditAll(works, func(i int, caveat string, err error) {
		if batch[i].note(caveat); err != nil {
			batch[i].refuse(err)
		}
	})
	return nil
}

func (a *applying) runOnInstances(draft *tree.Draft[*code], batch []*job) error {
	first := batch[0]
	if a.isForAll(batch) {
		if caveat, err := draft.Edit(first.apply); err == nil {
			for _, j := range batch {
				j.note(caveat)
				j.note(everyInstance(j.part))
			}
			return nil
		}
	}
	checking := false // the draft asks a second time, to see that nothing is left to do
	_, err := draft.Edit(func(c *code) (tree.Result, error) {
		instances := c.editInstances(first.key, first.unset)
		for _, j := range batch {
			if err := instances.edit(j); err != nil && !checking {
				j.refuse(err)
			}
		}
		checking = true
		return instances.finish()
	})
	return err
}

// isForAll reports whether the batch does the same to every instance that the block has.
func (a *applying) isForAll(batch []*job) bool {
	first, keys := batch[0], map[string]bool{}
	for _, j := range batch {
		if !j.removes() && (!j.value.Equal(first.value) || j.old.String() != first.old.String()) {
			return false
		}
		keys[j.key.Text()] = true
	}
	overridden := len(first.module.parts[first.part.id]) > 1
	return !overridden && a.original(first.part, first.module).covers(keys)
}

// draft returns the block under edit. Top-level blocks parse apart from each other, so a file parses
// if each of its edited blocks does.
func (a *applying) draft(p part, in *module) (*tree.Draft[*code], error) {
	start := p.start
	if p.file.StartsLine(start) {
		start = p.file.LineStart(start)
	}
	excerpt := tree.Excerpt{File: p.file, Span: tree.Span{Start: start, End: p.block.Range().End.Byte}}
	return a.drafts.Get(excerpt, func(text *source.File) (*code, error) {
		body, err := parseBody(text)
		if err != nil {
			return nil, err
		}
		if len(body.Blocks) != 1 || len(body.Attributes) > 0 {
			return nil, errors.New("the block has come apart")
		}
		return readBlock(text, body.Blocks[0], p, in), nil
	})
}

func (e *editor) Use(*model.Session) {}
