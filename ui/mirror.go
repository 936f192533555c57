package ui

import (
	"sync"

	"example.com/settle/export"
	"example.com/settle/model"
	"example.com/settle/ui/internal/board"
)

// mirror gives commands a copy of the session that never changes, while keys go on changing the
// original. The copying is done by the command that asks, so a key pays only for its own changes.
type mirror struct {
	queueing sync.Mutex
	queue    []board.Change // what latest lacks

	copying sync.Mutex
	latest  *model.Session

	telling sync.Mutex
	told    *export.Workspace // the last to be given a copy, and that copy
	toldOf  *model.Session
}

// note takes in the marks that a step's items have now.
func (m *mirror) note(step *board.Step) {
	m.queueing.Lock()
	defer m.queueing.Unlock()
	for _, change := range step.Changes {
		m.queue = append(m.queue, board.Change{Item: change.Item, Marks: change.Item.Marks()})
	}
}

// snapshot returns the session with all changes so far. It is the same one until there are more.
func (m *mirror) snapshot() *model.Session {
	m.copying.Lock()
	defer m.copying.Unlock()
	m.queueing.Lock()
	queue := m.queue
	m.queue = nil
	m.queueing.Unlock()
	if len(queue) > 0 {
		m.latest = m.latest.Clone()
	}
	for _, change := range queue {
		change.Marks.Put(change.Item.In(m.latest))
	}
	return m.latest
}

// snapshotFor is snapshot for questions to a workspace, whose edits must heed the decisions made.
func (m *mirror) snapshotFor(workspace *export.Workspace) *model.Session {
	m.telling.Lock()
	defer m.telling.Unlock()
	if session := m.snapshot(); workspace != m.told || session != m.toldOf {
		workspace.Use(session)
		m.told, m.toldOf = workspace, session
	}
	return m.toldOf
}
