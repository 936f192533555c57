package export

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"example.com/settle/export/internal/report"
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
	}
	if places := workspace.Places(session); places != nil {
		review.Places = make(map[*model.Finding]report.Placement, len(places))
		for finding, p := range places {
			review.Places[finding] = report.Placement{Place: p.Place, Trail: p.Trail, ByHand: p.ByHand}
		}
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

// folderFromTop spells a folder as a forge does, from the top of its repository, or else from the
// current folder if it lies in that. Otherwise it returns "".
func folderFromTop(folder string) string {
	if folder == "" {
		return ""
	}
	top, _ := os.Getwd() // without one, no path is relative to it
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			top = dir
			break
		}
	}
	relative, err := filepath.Rel(top, folder)
	if err != nil || !filepath.IsLocal(relative) {
		return ""
	}
	return filepath.ToSlash(relative)
}
