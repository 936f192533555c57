package terraform

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/model"
)

// outline renders a diff with a line for each thing in it.
func outline(d *diff.Diff) string {
	var out []string
	add := func(parts ...any) { out = append(out, strings.Join(strings.Fields(fmt.Sprintln(parts...)), " ")) }
	when := func(condition bool, text string) string {
		if condition {
			return text
		}
		return ""
	}
	problems := func(all []diff.Problem) {
		for _, p := range all {
			add(when(p.Error, "error")+when(!p.Error, "warning"), p.Summary, "|", p.Detail, when(p.Source.File != "", fmt.Sprint("| ", p.Source)), p.Code)
		}
	}
	if d.Failed || d.RefreshOnly {
		add(when(d.Failed, "failed"), when(d.RefreshOnly, "refresh only"))
	}
	if d.Unplanned != "" {
		add("unplanned", d.Unplanned)
	}
	problems(d.Problems)
	for _, r := range d.Resources {
		add(r.Address, r.Action, when(r.Importing, "importing"), r.ReplaceReason, r.ProviderVersion)
		for _, c := range r.Changes {
			add(c.Name+":", c.Live, "->", c.Planned, c.Origin,
				when(c.Forces(), fmt.Sprint("forces ", c.Marks().Replace)), when(c.Marks().Defaulted != nil, fmt.Sprint("defaulted ", c.Marks().Defaulted)))
		}
		for _, c := range r.Drift {
			add("drift", c.Name+":", "live", c.Live, "state", c.Planned)
		}
		if r.State != nil {
			add("state", r.State.Parent, r.State.Provider, r.State.Outputs, r.State.Dependencies, strings.Join(r.Broken, ""))
		}
		problems(r.Problems)
	}
	for _, gap := range d.Gaps {
		add("gap", gap.Effect, gap.Address, gap.Message)
	}
	if d.Secrets != nil {
		add("secrets", d.Secrets)
	}
	return strings.Join(out, "\n")
}

// checkSound checks what every reader promises, whatever its input.
func checkSound(t *testing.T, d *diff.Diff) {
	t.Helper()
	seen := map[string]bool{}
	for _, r := range d.Resources {
		if seen[r.Address] || r.Action == "" || len(r.Changes) > 0 && !modifies(r.Action) {
			t.Fatalf("%q is repeated or has the wrong action in\n%s", r.Address, outline(d))
		}
		seen[r.Address] = true
		for _, c := range r.Changes {
			for _, path := range c.Marks().Replace {
				if path.Root() != c.Name {
					t.Fatalf("%s has the path %s", c.Name, path)
				}
			}
		}
		if r.Context != nil {
			r.Context()
		}
	}
	for _, gap := range d.Gaps {
		if gap.Effect != model.EffectNone && gap.Command == "" && !noFormShows(gap) {
			t.Fatalf("%q has no command", gap.Message)
		}
	}
}
