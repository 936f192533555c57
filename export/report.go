package export

import (
	"fmt"
	"io"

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
)

// Report writes a review with its verdict first. The suggestions in it are those of workspace.
func Report(w io.Writer, format Format, session *model.Session, workspace *Workspace) error {
	review := report.Review{
		Session: session,
		Suggest: workspace.Suggest,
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
	default:
		return fmt.Errorf("%q is not a report format: use text, json, markdown or html", format)
	}
}
