package ui

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"example.com/settle/export"
	"example.com/settle/internal/base/english"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
	"example.com/settle/ui/internal/text"
)

// withBundle reads the program again and works out all edits. show runs in the command too.
func withBundle(s *screen, show func(*export.Bundle, *model.Session) mode) tea.Cmd {
	reopen, mirror := reopener(s), s.review.mirror
	return s.tasks.cancellable("Working out the edits", func(context.Context) done {
		workspace, err := reopen()
		var session *model.Session
		var bundle *export.Bundle
		if err == nil {
			session = mirror.snapshotFor(workspace)
			bundle, err = workspace.Bundle(session)
		}
		if err != nil {
			return func() tea.Cmd { return s.fail("Cannot export", err, "Nothing was written.") }
		}
		m := show(bundle, session)
		return func() tea.Cmd {
			s.review.use(workspace)
			return s.show(m)
		}
	})
}

// showPatch shows the edits of the code so far, and names the decisions that no patch holds.
func showPatch(s *screen) tea.Cmd {
	const most = 200
	var inState, left []text.Para
	for _, item := range s.review.board.Findings() {
		line := func() text.Para { return para(findingName(longName(item.Resource), item.Finding)) }
		switch {
		case item.Progress() == board.ByHand && len(left) < most:
			left = append(append(left, line()), text.Caution.Paras(text.Space(2), text.Shorten(item.Edit.ByHand))...)
		case item.Progress() > board.ByHand && item.Finding.Decision.Method == model.Record && len(inState) < most:
			inState = append(inState, line())
		}
	}
	return withBundle(s, func(bundle *export.Bundle, _ *model.Session) mode {
		paras := patchParas(bundle.Patch)
		if len(paras) == 0 {
			paras = prose("It is empty.")
		}
		if count := bundle.Counts.InPlaceOnly; count > 0 {
			paras = append(paras, para(text.Caution.Of("It leaves out "+english.Count(count, "edit")+", as that would show a secret.")))
		}
		return newPage(s, "The patch so far", slices.Concat(paras, file("By hand", left), file("In a copy of the state", inState)))
	})
}

// exportPage is the mode that previews an export, and writes it.
type exportPage struct {
	*page
	bundle *export.Bundle
	outDir string
}

func previewExport(s *screen) tea.Cmd {
	outDir, warnings := cmp.Or(s.options.OutDir, export.DefaultFolder), len(s.review.board.Warnings())
	return withBundle(s, func(bundle *export.Bundle, _ *model.Session) mode {
		m := &exportPage{bundle: bundle, outDir: outDir}
		m.page = newQuestion(s, "Export to "+outDir, slices.Concat(
			countParas(bundle, warnings),
			file("code.patch", patchParas(bundle.Patch)),
			file("NEXT.md", markdownParas(bundle.Next(outDir, false))),
		), keyGroup{"Exporting", []binding{
			{"enter", "write folder", "Write the export to the folder", with(m.write, false), nil},
			{"f", "other folder", "Name another folder", m.askFolder, nil},
			{"i", "in place", "Edit the program in place too, after confirming", m.askInPlace, m.needsCodeEdits},
			cancelKey(s),
		}})
		return m
	})
}

func (m *exportPage) needsCodeEdits() string {
	return cmp.Or(
		unless(m.screen.review.workspace.ProgramDir() != "", "Editing in place needs the program: pass --program DIR."),
		unless(m.bundle.Counts.Code+m.bundle.Counts.InPlaceOnly > 0, "No decision edits the program."),
	)
}

func (m *exportPage) askFolder() tea.Cmd {
	return askPath(m.screen, "Folder:", m.outDir, func(path string) tea.Cmd {
		m.screen.options.OutDir = path
		return previewExport(m.screen)
	})
}

func (m *exportPage) askInPlace() tea.Cmd {
	s, files := m.screen, slices.Sorted(maps.Keys(m.bundle.Files()))
	return s.show(newConfirmation(s, "Edit "+english.Count(len(files), "file")+" in place?", prose(
		"In "+s.review.workspace.ProgramDir()+":",
		"  "+strings.Join(files, "\n  "),
		"The state that was given stays as it is. The next steps go to "+m.outDir+".",
	), with(m.write, true)))
}

func (m *exportPage) write(inPlace bool) tea.Cmd {
	s := m.screen
	var next []text.Para
	return s.attempt("Exporting", func() error {
		next = markdownParas(m.bundle.Next(m.outDir, inPlace))
		return m.bundle.Write(m.outDir, inPlace)
	}, func() tea.Cmd {
		title := "✓ Exported to " + m.outDir
		if inPlace {
			title = "✓ Edited the program, and exported to " + m.outDir
			s.review.revision++ // the edits shown were for the files as they were
		}
		s.keeper.result.ExportedTo = m.outDir
		return s.show(newPage(s, title, next))
	})
}
