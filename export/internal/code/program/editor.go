package program

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

type editor struct {
	language Language
	folder   *source.Folder
	main     string

	files   func() ([]*source.File, error)
	sites   source.Memo[*source.File, []*site]
	indexes source.Memo[string, *index]
}

// Open returns the editor for the program in folder, whose entry point is main. It reads nothing yet.
func (l Language) Open(folder *source.Folder, main string) (edit.Editor, error) {
	e := &editor{language: l, folder: folder, main: main}
	e.files = sync.OnceValues(e.readFiles)
	return e, nil
}

func (e *editor) original(at *site) *draft {
	return newDraft(e.language, at, at.file.Bytes[at.Start:at.End])
}

// job is an edit whose declaration has been found.
type job struct {
	edit.Edit
	declaration
	outcome *edit.Outcome
}

// Apply implements edit.Editor.
func (e *editor) Apply(edits []edit.Edit) ([]edit.File, []edit.Outcome, error) {
	outcomes := make([]edit.Outcome, len(edits))
	byFile := map[string][]job{}
	for i, change := range edits {
		x, err := e.indexOf(change.Resource.Type)
		if err != nil {
			return nil, nil, err
		}
		found, err := x.find(change.Resource)
		if found.site != nil {
			outcomes[i].Place = found.position()
		}
		if err != nil {
			outcomes[i].Refusal = err.Error()
			continue
		}
		byFile[found.file.Path] = append(byFile[found.file.Path], job{change, found, &outcomes[i]})
	}
	var files []edit.File
	for _, name := range slices.Sorted(maps.Keys(byFile)) {
		jobs := byFile[name]
		after, err := e.editFile(jobs)
		if err != nil {
			for _, j := range jobs {
				j.refuse(Refuse("%s would not parse after the edit: %v.", name, err))
			}
		} else if before := jobs[0].file.Bytes; !bytes.Equal(before, after) {
			files = append(files, edit.File{Path: name, Before: before, After: after})
		}
	}
	return files, outcomes, nil
}

// editFile makes the edits of one file. It goes from the last site to the first, so that a site
// inside the arguments of another is done by the time that the outer one is read.
func (e *editor) editFile(jobs []job) ([]byte, error) {
	file, unit := jobs[0].file, jobs[0].unit
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(b.Start, a.Start) })
	var done []source.Splice // the last in the file comes first
	var needs []string
	for len(jobs) > 0 {
		at := jobs[0].site
		var inner []source.Splice
		for len(done) > 0 && done[len(done)-1].Start < at.End {
			splice := done[len(done)-1]
			splice.Start, splice.End = splice.Start-at.Start, splice.End-at.Start
			inner, done = append(inner, splice), done[:len(done)-1]
		}
		call, err := source.Apply(file.Bytes[at.Start:at.End], inner)
		if err != nil {
			return nil, err
		}
		d := newDraft(e.language, at, call)
		for ; len(jobs) > 0 && jobs[0].site == at; jobs = jobs[1:] {
			d = jobs[0].run(d)
		}
		if text := d.text[d.margin:]; !bytes.Equal(text, file.Bytes[at.Start:at.End]) {
			done = append(done, source.Splice{Start: at.Start, End: at.End, Text: string(text)})
			needs = append(needs, d.needs...)
		}
	}
	if len(done) == 0 {
		return file.Bytes, nil
	}
	slices.Sort(needs)
	edited, err := source.Apply(file.Bytes, append(unit.Import(slices.Compact(needs)), done...))
	// Each call has parsed on its own, so only what lies outside the calls is left to check.
	if err != nil || len(needs) == 0 && !e.language.Tidies {
		return edited, err
	}
	return unit.Finish(edited)
}

// run makes one edit and reports its outcome. It returns the draft as it was if the edit is refused.
func (j job) run(d *draft) *draft {
	next, caveat, err := d.with(j.Edit)
	if j.several != "" && j.Op != edit.Ignore && (err != nil || next != d) {
		err = Refuse("%s, so the edit would change every resource that is made there.", j.several)
	}
	if err == nil && next != d && j.byLine && !d.agreesWith(j.Edit) {
		err = Refuse("The code at %s does not give what the diff saw, so it may have moved. Run the preview again.", j.site)
	}
	if err != nil {
		j.refuse(err)
		return d
	}
	caveats := []string{caveat}
	if j.several != "" && j.Op == edit.Ignore {
		caveats = append(caveats, j.several+", so this holds for every resource that is made there.")
	}
	if j.inferred {
		caveats = append(caveats, "The name there is computed; no other declaration can give this one.")
	}
	j.outcome.Caveat = strings.TrimSpace(strings.Join(caveats, " "))
	return next
}

func (j job) refuse(err error) {
	reason := cmp.Or(asRefusal(err), Refuse("The declaration cannot be read: %v.", err))
	j.outcome.Refusal, j.outcome.Caveat = cmp.Or(j.outcome.Refusal, reason.Error()), ""
}

// Configured implements edit.Editor.
func (e *editor) Configured(resource *model.Resource) (model.Value, bool) {
	x, err := e.indexOf(resource.Type)
	if err != nil {
		return model.Value{}, false
	}
	found, err := x.find(resource)
	if err != nil || found.inferred {
		return model.Value{}, false
	}
	s, err := e.original(found.site).begin(parseType(resource.Type))
	if err != nil {
		return model.Value{}, false
	}
	return s.configured(resource)
}

func (e *editor) Use(*model.Session) {}
