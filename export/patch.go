package export

import (
	"bytes"
	"cmp"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/patch"
)

// patchFor returns the patch for files. It reports false if that would show a secret, or if a file is
// saved as UTF-16, which no patch can carry.
func patchFor(files []edit.File, secrets *patch.Secrets) (string, bool) {
	var out strings.Builder
	learnSecrets(files, secrets)
	for _, file := range slices.SortedFunc(slices.Values(files), func(a, b edit.File) int { return cmp.Compare(a.Path, b.Path) }) {
		text, ok := patch.Compare(file, secrets).Unified()
		if !ok || !bytes.Equal(asText(file).Before, file.Before) {
			return "", false
		}
		out.WriteString(text)
	}
	return out.String(), true
}

func learnSecrets(files []edit.File, secrets *patch.Secrets) {
	for _, file := range files {
		secrets.AddRuled(file.Ruled)
		for _, text := range file.Secrets {
			secrets.Add(text)
		}
	}
}

func asText(file edit.File) edit.File {
	file.Before, file.After = source.Decode(file.Path, file.Before).Bytes, source.Decode(file.Path, file.After).Bytes
	return file
}

// patchWithout returns the patch for the tasks that need show no secret, and marks the others. The
// target names files from the root, in which the program has the given folder.
func patchWithout(target editor, folder string, tasks []*task, secrets *patch.Secrets) (text string) {
	const mostTries = 40 // each takes time in step with the files
	tries := 0
	try := func(tasks []*task) (files []edit.File, ok bool) {
		if tries++; len(tasks) == 0 {
			text = ""
			return nil, true
		}
		files, outcomes, err := target.Apply(editsOf(tasks))
		if err != nil || slices.ContainsFunc(outcomes, func(o edit.Outcome) bool { return o.Refusal != "" }) {
			return nil, false
		}
		text, ok = patchFor(files, secrets)
		return files, ok
	}
	// Halving finds the few tasks at fault that their places did not give away.
	var clean func(tasks []*task) []*task
	clean = func(tasks []*task) []*task {
		if tries >= mostTries {
			return nil
		}
		if _, ok := try(tasks); ok {
			return tasks
		}
		if len(tasks) == 1 {
			return nil
		}
		return slices.Concat(clean(tasks[:len(tasks)/2]), clean(tasks[len(tasks)/2:]))
	}
	files, _ := try(tasks)
	kept := clean(awayFromSecrets(tasks, files, folder, secrets))
	for _, t := range tasks {
		t.inPlaceOnly = true
	}
	if _, ok := try(kept); !ok {
		return ""
	}
	for _, t := range kept {
		t.inPlaceOnly = false
	}
	return text
}

// awayFromSecrets leaves out the tasks whose place is at a change that no patch can carry, or is the last before it.
func awayFromSecrets(tasks []*task, files []edit.File, folder string, secrets *patch.Secrets) []*task {
	byFile, atFault := map[string][]*task{}, map[*task]bool{}
	for _, t := range tasks {
		name := path.Join(folder, t.place.File)
		byFile[name] = append(byFile[name], t)
	}
	for _, file := range files {
		own := byFile[file.Path]
		slices.SortStableFunc(own, func(a, b *task) int { return a.place.Line - b.place.Line })
		exposed := patch.Compare(file, secrets).Exposed()
		if !bytes.Equal(asText(file).Before, file.Before) {
			exposed = [][2]int{{0, len(file.Before)}}
		}
		for _, lines := range exposed {
			end, _ := slices.BinarySearchFunc(own, lines[1]+1, func(t *task, line int) int { return t.place.Line - line })
			for i := end - 1; i >= 0 && own[i].place.Line >= min(lines[0], own[end-1].place.Line); i-- {
				atFault[own[i]] = true
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(tasks), func(t *task) bool { return atFault[t] })
}
