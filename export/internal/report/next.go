package report

import (
	"fmt"
	"strings"

	"example.com/settle/internal/base/english"
	"example.com/settle/internal/base/printable"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// Next is what an export's NEXT.md tells: the commands to run, and what the export did not do.
type Next struct {
	Session *model.Session
	Engine  string // the command to run
	Settle  string // the command that runs settle
	// Stack and VarFiles are as the engine is to be given them.
	Stack    string
	VarFiles []string
	// OffTarget says why the folder, the workspace or VarFiles may not be those of the diff, if so.
	OffTarget string
	// SharedImports says which import blocks hold in another environment too, if any do.
	SharedImports string
	// Diffs are the reviews whose notes are shown.
	Diffs       []*model.Session
	Fingerprint string // of the given state
	// ProgramDir and OutDir are absolute. ProgramDir is empty without a program.
	ProgramDir, OutDir string
	PatchRoot          string // where the patch applies, if not in ProgramDir
	Patched            bool   // there is a code.patch
	Written            bool   // the program has been edited in place
	Misaligned         bool   // a file that was formatted no longer is
	State              []byte // the edited state, if any
	StateRefusal       string // why the given state can take no edits
	// Undoable names, from OutDir, the earlier patches whose edits the program has, the latest first.
	Undoable []string

	ByHand []Handwork
	// Live are the decisions with which applying touches the cloud, and Harmless the other accepted findings.
	// Unrecorded are values for state entries that do not exist yet.
	Made, Live, Harmless, Undecided, Unrecorded, Caveats, Already []NextItem
}

// NextItem is one finding in a list of NEXT.md.
type NextItem struct {
	Resource *model.Resource
	Finding  *model.Finding
	Decision string // its label
	Place    model.Position
	Why      string
	Guess    bool // the edit rests on a guess
}

// Handwork is one resource's decisions that are left to be made by hand.
type Handwork struct {
	Items             []NextItem
	Snippet, Language string
}

// Markdown returns the text of NEXT.md. What needs a second look comes before the commands.
func (n Next) Markdown() string {
	page := nextPage{names: displayNames(n.Session.Resources)}
	page.add("# Next steps", "settle has applied nothing: your cloud and your backend are as they were.")
	page.notes(n.Diffs)
	page.list("Accepted, and not harmless", "Applying does the following.", n.Live, true)
	page.list("Still undecided", "The export leaves these as they are. Applying does the following.", n.Undecided, true)
	page.warnings(n.Session)
	if n.SharedImports != "" {
		page.add("## Imports that other environments share", foreignProse(n.SharedImports))
	}
	if n.StateRefusal != "" {
		page.add("## The state was not edited", "**Note:** "+foreignProse(n.StateRefusal))
	}
	page.list("Caveats", "", n.Caveats, false)
	page.steps(n.steps())
	if len(n.Undoable) > 0 {
		page.add("## To undo earlier exports", "The program has their edits. Undo this export first, if it made any, and then:", fenced("sh", n.undoEarlier()))
	}
	page.harmless(n.Harmless)
	page.byHand(n.ByHand, n.ProgramDir != "", n.Session.Tool)
	page.list("Made already", "The program has these values, and the diff was made with others.", n.Already, false)
	page.list("Values for resources with no state entry yet", twoSteps, n.Unrecorded, false)
	page.list("Edits in this export", "", n.Made, false)
	return strings.Join(page.blocks, "\n\n") + "\n"
}

const twoSteps = `A value can be recorded only once the resource is in the state. That takes two steps:

1. Import it without sending the value: suppress the property, unless applying it is harmless, and apply.
2. Take the suppression out, make the diff and the state again, and record the value with ` + "`settle --state`" + `.`

type nextPage struct {
	blocks []string
	names  names
}

func (p *nextPage) name(address string) string { return code(p.names.of(address)) }

func (p *nextPage) add(blocks ...string) {
	for _, block := range blocks {
		if block != "" {
			p.blocks = append(p.blocks, block)
		}
	}
}

func (p *nextPage) list(heading, lead string, items []NextItem, withEffect bool) {
	if len(items) == 0 {
		return
	}
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = "- " + p.name(item.Resource.Address) + " " + item.describe(withEffect)
	}
	p.add("## "+heading, lead, strings.Join(lines, "\n"))
}

// harmless lists what the new diff is still to show, with a line for each resource.
func (p *nextPage) harmless(items []NextItem) {
	const most = 30
	var lines []string
	for i, item := range items {
		if title := foreignCode(item.Finding.Title()); i > 0 && item.Resource == items[i-1].Resource {
			lines[len(lines)-1] += ", " + title
		} else {
			lines = append(lines, "- "+p.name(item.Resource.Address)+": "+title)
		}
	}
	if left := len(lines) - most; left > 0 {
		lines = append(lines[:most], "- And those of "+english.Count(left, "more resource")+".")
	}
	if len(lines) > 0 {
		p.add("## Expected in the new diff", "These were accepted, and leave the cloud as it is, as far as known.", strings.Join(lines, "\n"))
	}
}

func (i NextItem) describe(withEffect bool) string {
	text := foreignCode(i.Finding.Title()) + ": "
	switch d := i.Finding.Decision; {
	case withEffect && i.Finding.Cause == model.CausePendingOperation:
		text += "**may change the live resource**, as the state may not match the cloud"
	case withEffect:
		effect, _ := i.Finding.Left()
		text += consequenceOf(effect)
	case d != nil && d.Method == model.SetValue:
		text += "set it to " + foreignCode(typedValue(*d))
	default:
		text += foreignProse(i.Decision)
	}
	if i.Guess {
		text += " (rests on a guess)"
	}
	if place := i.Place.String(); place != "" {
		text += ", at " + foreignCode(place)
	}
	return strings.TrimSpace(text + ". " + foreignProse(i.Why))
}

func consequenceOf(effect model.Effect) string {
	switch effect {
	case model.EffectNone:
		return "changes only the state"
	case model.EffectReplace:
		return "**destroys the resource and makes it again**"
	case model.EffectBlocks:
		return "**fails**"
	default:
		return "**changes the live resource**"
	}
}

func (p *nextPage) warnings(session *model.Session) {
	var lines []string
	for resource := range session.Unexplained() {
		lines = append(lines, "- "+p.name(resource.Address)+": the engine plans to **"+prose(string(resource.Action))+
			"** it, and no decision changes that.")
	}
	for _, warning := range session.Warnings {
		line := "- Mind: "
		if warning.Address != "" {
			line = "- " + p.name(warning.Address) + ": "
		}
		line += foreignProse(warning.Message)
		if warning.Command != "" {
			line += " For a better input, the review suggests " + foreignCode(warning.Command) + "."
		}
		lines = append(lines, line)
	}
	if len(lines) > 0 {
		p.add("## Warnings", strings.Join(lines, "\n"))
	}
}

func (p *nextPage) steps(steps []nextStep) {
	p.add("## Commands")
	for i, step := range steps {
		p.add(fmt.Sprintf("**%d.** %s", i+1, step.text))
		if step.command != "" {
			p.add(fenced("sh", step.command))
		}
	}
}

func (p *nextPage) byHand(work []Handwork, hasProgram bool, tool model.Tool) {
	if len(work) == 0 {
		return
	}
	p.add("## To do by hand")
	if !hasProgram {
		p.add("Merge each snippet into its resource, or export with `--program DIR` to get a patch.")
	}
	if tool == model.Pulumi && !hasProgram {
		p.add("A snippet holds for every resource and stack that runs the declaration.")
	}
	shown := map[string]string{} // the first resource with each snippet
	for _, w := range work {
		lines := make([]string, len(w.Items))
		for i, item := range w.Items {
			lines[i] = "- " + item.describe(false)
			if effect, stays := item.Finding.Left(); effect == model.EffectReplace && !stays {
				lines[i] += " Until this is done, applying " + consequenceOf(effect) + "."
			}
		}
		p.add("### "+p.name(w.Items[0].Resource.Address), strings.Join(lines, "\n"))
		if first, repeats := shown[w.Snippet]; repeats {
			p.add("The snippet is that of " + p.name(first) + ".")
		} else if w.Snippet != "" {
			shown[w.Snippet] = w.Items[0].Resource.Address
			p.add(fenced(w.Language, printable.Text(w.Snippet)))
		}
	}
}

// fenced returns a code block that no line of text can end.
func fenced(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += fence
	}
	return fence + language + "\n" + text + "\n" + fence
}

func foreignCode(text string) string { return code(printable.Line(text)) }

// foreignProse is prose for text that may mark commands with backticks.
func foreignProse(text string) string {
	var out strings.Builder
	parts := strings.Split(printable.Text(secret.Scrub(text)), "`")
	for i, part := range parts {
		if i%2 == 1 && i+1 < len(parts) {
			part = code(strings.Join(strings.Fields(part), " "))
		} else {
			part = prose(part)
		}
		// The space keeps the fences of two spans from running together.
		if out.Len() > 0 && part != "" && !strings.ContainsAny(part[:1], ".,;") {
			out.WriteByte(' ')
		}
		out.WriteString(part)
	}
	return out.String()
}
