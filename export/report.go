package export

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/export/internal/edit"
	"example.com/settle/export/internal/report"
	"example.com/settle/internal/base/paths"
	"example.com/settle/model"
)

// Format is a kind of report.
type Format string

// The formats.
const (
	FormatText     Format = "text"
	FormatJSON     Format = "json"
	FormatMarkdown Format = "markdown"
	FormatHTML     Format = "html"
	FormatSARIF    Format = "sarif"
)

// Report writes a review with its verdict first. The suggestions in it are those of workspace.
func Report(w io.Writer, format Format, session *model.Session, workspace *Workspace) error {
	review := report.Review{
		Session: session,
		Suggest: workspace.Suggest,
		Folder:  folderFromTop(workspace.ProgramDir()),
		Label: func(resource *model.Resource, finding *model.Finding, decision model.Decision) string {
			label, _ := workspace.subject(resource, finding).Describe(decision)
			return label
		},
		Caveat: func(resource *model.Resource, finding *model.Finding, decision model.Decision) string {
			if decision.Method != model.Suppress { // the effect tells what the others leave
				return ""
			}
			plan := workspace.subject(resource, finding).Plan(decision)
			caveat := cmp.Or(plan.Warning, plan.Caveat)
			if others := workspace.askOfIgnores(resource, finding, edit.Editor.Elsewhere); others != "" {
				caveat = strings.TrimSpace(caveat + " It also holds in " + others + ".")
			}
			return caveat
		},
	}
	if places := workspace.Places(session); places != nil {
		review.Places = make(map[*model.Finding]report.Placement, len(places))
		for finding, p := range places {
			review.Places[finding] = report.Placement{Place: p.Place, Trail: p.Trail, ByHand: p.ByHand, Ended: p.Ended}
		}
		workspace.placeTheRest(session, review.Places)
	}
	switch format {
	case FormatText:
		return report.Text(w, review)
	case FormatJSON:
		return report.JSON(w, review)
	case FormatMarkdown:
		return report.Markdown(w, review)
	case FormatHTML:
		return report.HTML(w, review)
	case FormatSARIF:
		return report.SARIF(w, review)
	default:
		return fmt.Errorf("%q is not a report format: use text, json, markdown, html or sarif", format)
	}
}

// placeTheRest gives each finding that has no edit the place of its resource, which is where ignoring it would go.
func (w *Workspace) placeTheRest(session *model.Session, places map[*model.Finding]report.Placement) {
	var edits []edit.Edit
	for _, resource := range session.Resources {
		if i := slices.IndexFunc(resource.Findings, func(f *model.Finding) bool { return places[f].Place.File == "" }); i >= 0 {
			edits = append(edits, edit.Edit{Resource: resource, Op: edit.Ignore, Path: resource.Findings[i].Properties[0].Path[:1]})
		}
	}
	if len(edits) == 0 {
		return
	}
	_, outcomes, _ := w.code.Apply(edits) // after an error there are none, and Places has told of it
	for i, outcome := range outcomes {
		for _, finding := range edits[i].Resource.Findings {
			if placement := places[finding]; placement.Place.File == "" {
				placement.Place = outcome.Place
				places[finding] = placement
			}
		}
	}
}

// folderFromTop spells a folder as a forge does, from the top of its repository, or else from the
// current folder if it lies in that. Otherwise it returns "".
func folderFromTop(folder string) string {
	if folder == "" {
		return ""
	}
	here, _ := os.Getwd() // without one, no path is relative to it
	relative, ok := paths.Inside(cmp.Or(paths.Repository(folder), here), folder)
	if !ok {
		return ""
	}
	return filepath.ToSlash(relative)
}
