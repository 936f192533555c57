package export

import (
	"bytes"
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"example.com/settle/export/internal/code"
	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/report"
	"example.com/settle/model"
)

// Next returns the NEXT.md that Write would make with the same arguments.
func (b *Bundle) Next(outDir string, inPlace bool) string {
	w := b.workspace
	outDir = cmp.Or(outDir, DefaultFolder)
	if absolute, err := filepath.Abs(outDir); err == nil {
		outDir = absolute
	}
	next := report.Next{
		Session: b.session, Engine: b.engine(), ProgramDir: w.programDir, OutDir: outDir,
		Patched: b.patchText(inPlace) != "", Written: inPlace && len(b.files) > 0, State: b.state, StateRefusal: b.StateRefusal,
		Misaligned: code.Misaligned(w.tool, b.files), Undoable: b.earlierEdits(outDir, inPlace),
	}
	if b.territory.program != "." {
		next.PatchRoot = b.territory.root
	}
	if b.state != nil {
		next.Fingerprint = w.given.Fingerprint()
	}
	next.Settle, next.Stack, next.VarFiles, next.Diffs = ownCommand(), w.options.Stack, w.varFiles(), b.diffs
	if w.programDir != "" {
		if program, ok := (*w.program.Load()).(edit.Targeter); ok {
			if err := program.CheckTarget(); err != nil {
				next.OffTarget = b.secrets.Scrub(err.Error())
			}
		}
	}
	next.SharedImports = b.SharedImports()
	for tasks := range byResource(slices.Concat(b.earlier, b.tasks)) {
		b.describe(&next, tasks, inPlace)
	}
	next.Live = onceEach(next.Live)
	return next.Markdown()
}

// SharedImports says which import blocks hold in another environment too and what to do, or returns "".
func (b *Bundle) SharedImports() string {
	if b.workspace.programDir == "" {
		return ""
	}
	return b.secrets.Scrub(sharedImports(*b.workspace.program.Load()))
}

func sharedImports(program edit.Editor) string {
	if importer, ok := program.(edit.Importer); ok {
		return importer.SharedImports()
	}
	return ""
}

// onceEach joins the items of one finding from several rounds: the last knows the effect, and an earlier one the edit.
func onceEach(items []report.NextItem) (joined []report.NextItem) {
	index := map[[2]string]int{}
	for _, item := range items {
		key := [2]string{item.Resource.Address, item.Finding.Title()}
		if i, seen := index[key]; seen {
			item.Place, item.Why = cmp.Or(item.Place, joined[i].Place), cmp.Or(item.Why, joined[i].Why)
			joined[i] = item
		} else {
			index[key], joined = len(joined), append(joined, item)
		}
	}
	return joined
}

// varFiles returns those to plan with. Without one that the user forgot to name, the plan would be of another environment.
func (w *Workspace) varFiles() []string {
	if w.programDir != "" {
		if program, ok := (*w.program.Load()).(edit.VarFiler); ok {
			if files := program.VarFiles(); len(files) > len(w.options.VarFiles) {
				return files
			}
		}
	}
	return w.options.VarFiles
}

// ownCommand returns how the user's shell can run settle.
func ownCommand() string {
	if _, err := exec.LookPath("settle"); err != nil {
		if self, err := os.Executable(); err == nil {
			return self
		}
	}
	return "settle"
}

// engine names the command that the user runs. A review file may say anything, so it only picks.
// A plan's JSON does not tell OpenTofu from Terraform, but the lock file says which wrote it.
func (b *Bundle) engine() string {
	if b.session.Tool == model.Pulumi {
		return "pulumi"
	}
	if _, err := os.Stat(filepath.Join(b.workspace.programDir, "terragrunt.hcl")); err == nil && b.workspace.programDir != "" {
		return "terragrunt"
	}
	var lock []byte
	if dir := b.workspace.programDir; dir != "" && b.session.Engine == "" {
		lock, _ = os.ReadFile(filepath.Join(dir, ".terraform.lock.hcl")) // there need not be one
	}
	if b.session.Engine == "tofu" || bytes.Contains(lock, []byte(`"tofu init"`)) {
		return "tofu"
	}
	return "terraform"
}

// describe adds the tasks of one resource to NEXT.md.
func (b *Bundle) describe(next *report.Next, tasks []*task, inPlace bool) {
	var byHand report.Handwork
	var pasted []*task
	for _, t := range tasks {
		item := report.NextItem{Resource: t.resource, Finding: t.finding, Place: t.place}
		if t.ended {
			item.Decision = "ignored along with another instance of its block"
			next.Made = append(next.Made, item)
			continue
		}
		if t.endsWith(tasks, inPlace) {
			item.Decision = "ended by the edit for another finding of this resource"
			next.Made = append(next.Made, item)
			continue
		}
		if t.decision.Method == "" {
			item.Why = whyOpen(t.finding)
			next.Undecided = append(next.Undecided, item)
			continue
		}
		subject := b.workspace.subject(t.resource, t.finding)
		item.Decision, _ = subject.Describe(t.decision)
		item.Guess = t.finding.Evidence == model.EvidenceGuess && t.decision.Method != model.Accept
		switch {
		case t.already:
			item.Why = t.refusal
			next.Already = append(next.Already, item)
		case t.changesNothing && !t.isRefused():
			item.Why = "If the program has not been edited since, something that settle does not see overrides it, and this is still to do."
			next.Already = append(next.Already, item)
		case t.isRefused() || t.inPlaceOnly && !inPlace:
			item.Why = cmp.Or(t.refusal, "The patch would have to show a secret. Export with --write to have it made in place.")
			if item.Why == noProgram {
				item.Why = "" // said once, above the list
			}
			byHand.Items = append(byHand.Items, item)
			if !t.editsState() && len(t.edits) > 0 {
				pasted = append(pasted, t)
			}
		case t.touchesCloud():
			next.Live = append(next.Live, item)
		case t.decision.Method == model.Accept:
			next.Harmless = append(next.Harmless, item)
		default:
			next.Made = append(next.Made, item)
		}
		if t.waitsForImport() {
			next.Unrecorded = append(next.Unrecorded, item)
		}
		if item.Why = t.notLive(); item.Why != "" {
			next.Live = append(next.Live, item)
		}
		for _, item.Why = range []string{subject.Plan(t.decision).Warning, t.caveat, t.claim()} {
			if item.Why != "" && !t.touchesCloud() {
				next.Caveats = append(next.Caveats, item)
			}
		}
	}
	if len(pasted) > 0 {
		byHand.Snippet, byHand.Language = b.workspace.snippet(pasted, b.secrets.Of(pasted[0].resource))
	}
	if len(byHand.Items) > 0 {
		next.ByHand = append(next.ByHand, byHand)
	}
}

// whyOpen tells of an undecided finding that someone may take for decided.
func whyOpen(f *model.Finding) string {
	switch {
	case len(f.Disputed()) > 0:
		return "The reviews disagree on it: choose on the screen."
	case f.Stale != nil:
		return "Its decision was made on another diff: choose again on the screen."
	case f.Cause == model.CauseFollows:
		return "That holds only while the resource that it names is replaced: an edit that ends that ends this too."
	default:
		return ""
	}
}

// waitsForImport reports whether the value belongs in a state entry that does not exist yet.
func (t *task) waitsForImport() bool {
	standsIn := t.decision.Method == model.Suppress && t.finding.Class == model.EphemeralSetting &&
		t.finding.Properties[0].Planned.Known()
	return t.resource.Importing && (t.editsState() || standsIn)
}

// claim warns of a recorded value that applying would have sent to the cloud.
func (t *task) claim() string {
	if t.editsState() && !t.isRefused() && t.edits[0].Op == edit.Record && t.finding.Effect != model.EffectNone {
		return "The state then claims that the live resource has this value, and a later update may send it unseen: check that it does."
	}
	return ""
}

// notLive tells of an edit after which applying still touches the cloud. Someone else may have chosen it.
func (t *task) notLive() string {
	decided := *t.finding
	decided.Decision = &t.decision
	switch effect, left := decided.Left(); {
	case !left || effect == model.EffectNone:
		return ""
	case t.decision.Method == model.SetValue:
		return "What was typed is not the live value."
	case t.decision.Method == model.Remove:
		return "It is taken out of the program, and the cloud has a value or the provider a default."
	default:
		return ""
	}
}
