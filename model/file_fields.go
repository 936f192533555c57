package model

import (
	"maps"
	"slices"
	"time"
)

// This file lists what a review file holds of each type, once for both writing and reading. A new
// field needs a line here and one in docs/review-file.schema.json.

func (s *Session) fields(f *fields) {
	word(f, "tool", &s.Tool)
	word(f, "engine", &s.Engine)
	texts(f, "inputs", &s.Inputs)
	text(f, "project", &s.Project)
	text(f, "stack", &s.Stack)
	text(f, "lineage", &s.Lineage)
	flag(f, "state_only", &s.StateOnly)
	optional(f, "shared", &s.Shared, (*Sharing).fields)
	objects(f, "warnings", &s.Warnings, (*Warning).fields)
	pointers(f, "resources", &s.Resources, (*Resource).fields)
	objects(f, "retired", &s.Retired, (*Retired).fields)
	objects(f, "mentions", &s.Mentions, (*Mention).fields)
	s.Run.fields(f)
}

func (r *Run) fields(f *fields) {
	text(f, "workspace", &r.Workspace)
	text(f, "selected_workspace", &r.Selected)
	value(f, "variables", &r.Variables)
	texts(f, "var_files", &r.VarFiles)
	texts(f, "addresses", &r.Addresses)
	texts(f, "masked", &r.Masked)
	byAddressField(f, "ids", &r.IDs)
	byAddressField(f, "arns", &r.ARNs)
}

func byAddressField(f *fields, name string, target *map[string]string) {
	field(f, name, target, len(*target) > 0, func(w *fileWriter, ids map[string]string) {
		w.open('{')
		for _, address := range slices.Sorted(maps.Keys(ids)) {
			w.key(address)
			w.string(ids[address])
		}
		w.close('}')
	}, func(r *fileReader) map[string]string {
		ids := map[string]string{}
		r.object(func(address []byte) { name := string(address); ids[name] = r.text() })
		return ids
	})
}

func (s *Sharing) fields(f *fields) {
	number(f, "scheme", &s.Scheme, s.Scheme > 0)
	text(f, "diff_seal", &s.DiffSeal)
	text(f, "state_seal", &s.StateSeal)
	text(f, "object_seal", &s.ObjectSeal)
	number(f, "objects", &s.Objects, s.Objects > 0)
	text(f, "id_seal", &s.IDSeal)
	texts(f, "kept", &s.Kept)
}

func (w *Warning) fields(f *fields) {
	text(f, "address", &w.Address)
	choice(f, "effect", &w.Effect)
	word(f, "message", &w.Message)
	word(f, "command", &w.Command)
}

func (r *Resource) fields(f *fields) {
	text(f, "address", &r.Address)
	word(f, "type", &r.Type)
	text(f, "name", &r.Name)
	objects(f, "notes", &r.Notes, (*Note).fields)
	word(f, "action", &r.Action)
	flag(f, "importing", &r.Importing)
	text(f, "import_id", &r.ImportID)
	word(f, "provider_version", &r.ProviderVersion)
	word(f, "file", &r.Source.File)
	number(f, "line", &r.Source.Line, r.Source.Line > 0)
	texts(f, "knock_on", &r.KnockOn)
	texts(f, "remarks", &r.Remarks)
	pointers(f, "findings", &r.Findings, (*Finding).fields)
	optional(f, "state", &r.State, (*StateEntry).fields)
}

func (e *StateEntry) fields(f *fields) {
	text(f, "id", &e.ID)
	word(f, "parent", &e.Parent)
	word(f, "provider", &e.Provider)
	word(f, "provider_version", &e.ProviderVersion)
	word(f, "cli_version", &e.CLIVersion)
	flag(f, "protected", &e.Protected)
	flag(f, "tainted", &e.Tainted)
	flag(f, "deposed", &e.Deposed)
	flag(f, "retain_on_delete", &e.RetainOnDelete)
	word(f, "pending", &e.Pending)
	text(f, "import_id", &e.ImportID)
	texts(f, "ignore_changes", &e.IgnoreChanges)
	texts(f, "init_errors", &e.InitErrors)
	texts(f, "aliases", &e.Aliases)
	value(f, "inputs", &e.Inputs)
	value(f, "outputs", &e.Outputs)
	texts(f, "dependencies", &e.Dependencies)
}

// fields ends with one that is always there, so that deciding only adds lines.
func (g *Finding) fields(f *fields) {
	objects(f, "properties", &g.Properties, (*Property).fields)
	optional(f, "issue", &g.Issue, (*Issue).fields)
	optional(f, "decision", &g.Decision, (*Decision).fields)
	optional(f, "stale", &g.Stale, (*Decision).fields)
	disputed, dropped := g.Disputed(), g.Dropped()
	objects(f, "disputed", &disputed, (*Decision).fields)
	objects(f, "dropped", &dropped, (*Dropped).fields)
	if len(disputed) != len(g.Disputed()) || len(dropped) != len(g.Dropped()) { // one was read
		g.setRivals(disputed, dropped)
	}
	objects(f, "notes", &g.Notes, (*Note).fields)
	sides, relations := g.Sides(), g.Relations()
	objects(f, "sides", &sides, (*Side).fields)
	objects(f, "relations", &relations, (*Relation).fields)
	if len(sides) != len(g.Sides()) || len(relations) != len(g.Relations()) { // one was read
		g.Tie(sides, relations)
	}
	word(f, "reason", &g.Reason)
	choice(f, "cause", &g.Cause)
	choice(f, "evidence", &g.Evidence)
	choice(f, "class", &g.Class)
	choice(f, "call", &g.Call)
	choice(f, "effect", &g.Effect)
}

func (i *Issue) fields(f *fields) {
	word(f, "kind", &i.Kind)
	text(f, "id", &i.ID)
	text(f, "from", &i.From)
	texts(f, "related", &i.Related)
}

func (p *Property) fields(f *fields) {
	field(f, "path", &p.Path, true, (*fileWriter).path, (*fileReader).path)
	value(f, "live", &p.Live)
	value(f, "planned", &p.Planned)
	choice(f, "origin", &p.Origin)
	flag(f, "ordered", &p.Ordered)
	flag(f, "required", &p.Required)
	flag(f, "has_default", &p.HasDefault)
	flag(f, "read_only", &p.ReadOnly)
	flag(f, "steers", &p.Steers)
	flag(f, "erased", &p.Erased)
}

func (r *Relation) fields(f *fields) {
	word(f, "kind", &r.Kind)
	list(f, "members", &r.Members, (*fileWriter).path, (*fileReader).path)
	list(f, "given", &r.Given, (*fileWriter).path, (*fileReader).path)
}

func (s *Side) fields(f *fields) {
	list(f, "remove", &s.Remove, (*fileWriter).path, (*fileReader).path)
	objects(f, "set", &s.Set, (*Property).fields)
}

func (d *Decision) fields(f *fields) {
	word(f, "method", &d.Method)
	value(f, "value", &d.Value)
	number(f, "side", &d.Side, d.Method == KeepSide)
	flag(f, "everywhere", &d.Everywhere)
	text(f, "note", &d.Note)
	signature(f, &d.Author, &d.Time)
}

func (d *Dropped) fields(f *fields) {
	word(f, "method", &d.Method)
	field(f, "time", &d.Time, !d.Time.IsZero(), (*fileWriter).time, (*fileReader).time)
}

func (n *Note) fields(f *fields) {
	text(f, "text", &n.Text)
	signature(f, &n.Author, &n.Time)
}

func signature(f *fields, author *string, at *time.Time) {
	word(f, "author", author)
	field(f, "time", at, !at.IsZero(), (*fileWriter).time, (*fileReader).time)
}

func (m *Mention) fields(f *fields) {
	text(f, "text", &m.Text)
	field(f, "path", &m.Path, len(m.Path) > 0, (*fileWriter).path, (*fileReader).path)
}

func (r *Retired) fields(f *fields) {
	text(f, "address", &r.Address)
	text(f, "title", &r.Title)
	objects(f, "dropped", &r.Dropped, (*Dropped).fields)
	objects(f, "notes", &r.Notes, (*Note).fields)
}
