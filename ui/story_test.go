package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"example.com/settle/export"
	"example.com/settle/model"
)

// story drives the screen by keys, running every command to its end before the next key.
type story struct {
	t        testing.TB
	screen   *screen
	store    *memoryStore
	terminal bytes.Buffer
	env      map[string]string
	inbox    []tea.Msg // sent by running commands
	holding  bool      // commands wait in held until release
	held     []tea.Cmd
	quit     bool
}

type memoryStore struct {
	path               string
	saved, journalled  *model.Session
	theirs             *model.Session // merged in by the next save
	saveErr, recordErr error
}

func (m *memoryStore) Path() string { return m.path }

func (m *memoryStore) Save(path string, session *model.Session) (merged model.Merged, err error) {
	if m.saveErr != nil && path == m.path {
		return merged, m.saveErr
	}
	if m.theirs != nil {
		merged, m.theirs = session.Merge(m.theirs), nil
	}
	m.path, m.saved, m.journalled = path, session.Clone(), nil
	return merged, nil
}

func (m *memoryStore) Journal(session *model.Session) error {
	if m.recordErr == nil {
		m.journalled = session
	}
	return m.recordErr
}

func (m *memoryStore) Discard() error {
	m.journalled = nil
	return nil
}

var storyTime = time.Date(2026, 3, 4, 12, 0, 0, 0, time.Local)

// open starts a story at 80x24. Without a workspace among the options, there is no program.
func open(t testing.TB, session *model.Session, adjust ...func(*Options)) *story {
	t.Helper()
	st := &story{t: t, store: &memoryStore{path: "plan.review.json"}, env: map[string]string{}}
	options := Options{Session: session, Store: st.store, Author: "customer", Now: func() time.Time { return storyTime }}
	options.Workspace, _ = export.Open(session.Tool, export.Options{})
	for _, change := range adjust {
		change(&options)
	}
	getenv := func(name string) string { return st.env[name] }
	st.screen = newScreen(t.Context(), options, newTerminal(&st.terminal, getenv, termenv.TrueColor, options.Theme))
	st.screen.tasks.send = func(msg tea.Msg) { st.inbox = append(st.inbox, msg) }
	st.run(st.screen.Init())
	return st.resize(80, 24)
}

// withProgram gives a story a Terraform program of one file.
func withProgram(t testing.TB, mainTF string) (dir string, adjust func(*Options)) {
	t.Helper()
	dir = t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "main.tf"), []byte(mainTF), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, func(o *Options) {
		o.OutDir = filepath.Join(dir, "out")
		o.Reopen = func() (*export.Workspace, error) { return export.Open(model.Terraform, export.Options{Program: dir}) }
		var err error
		if o.Workspace, err = o.Reopen(); err != nil {
			t.Fatal(err)
		}
	}
}

func (st *story) deliver(msg tea.Msg) {
	switch msg := msg.(type) {
	case nil:
	case tea.QuitMsg:
		st.quit = true
	case tea.BatchMsg:
		for _, cmd := range msg {
			st.run(cmd)
		}
	default:
		_, cmd := st.screen.Update(msg)
		st.run(cmd)
	}
}

func (st *story) run(cmd tea.Cmd) {
	switch {
	case cmd == nil:
	case st.holding:
		st.held = append(st.held, cmd)
	default:
		result := cmd()
		st.readInbox()
		st.deliver(result)
	}
}

func (st *story) readInbox() {
	inbox := st.inbox
	st.inbox = nil
	for _, msg := range inbox {
		st.deliver(msg)
	}
}

func (st *story) hold() *story {
	st.holding = true
	return st
}

func (st *story) release() *story {
	held := st.held
	st.holding, st.held = false, nil
	for _, cmd := range held {
		st.run(cmd)
	}
	return st
}

func (st *story) resize(width, height int) *story {
	st.deliver(tea.WindowSizeMsg{Width: width, Height: height})
	return st
}

var namedKeys = map[string]tea.KeyType{
	"enter": tea.KeyEnter, "esc": tea.KeyEsc, "tab": tea.KeyTab, "up": tea.KeyUp, "down": tea.KeyDown,
	"left": tea.KeyLeft, "right": tea.KeyRight, "pgdown": tea.KeyPgDown, "ctrl+c": tea.KeyCtrlC,
	"ctrl+r": tea.KeyCtrlR, "ctrl+u": tea.KeyCtrlU, "ctrl+o": tea.KeyCtrlO, "ctrl+g": tea.KeyCtrlG,
	"backspace": tea.KeyBackspace,
}

func keyMsg(name string) tea.KeyMsg {
	if keyType, ok := namedKeys[name]; ok {
		return tea.KeyMsg{Type: keyType}
	}
	name, alt := strings.CutPrefix(name, "alt+")
	return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(name), Alt: alt}
}

// press sends each named key. Any other word arrives as its letters, all at once.
func (st *story) press(keys ...string) *story {
	for _, key := range keys {
		st.deliver(keyMsg(key))
		st.screen.View()
	}
	return st
}

// goTo moves to the first finding that the filter matches, and clears the filter.
func (st *story) goTo(filter string) *story {
	return st.press("/", "ctrl+u", filter, "enter", "g", "esc")
}

func (st *story) view() string { return ansi.Strip(st.screen.View()) }

func (st *story) listLength() int {
	rows, _ := st.screen.modes[0].(listing).length()
	return rows
}

// at checks for texts in the row that the cursor is on.
func (st *story) at(texts ...string) *story {
	st.t.Helper()
	_, row, _ := strings.Cut(st.view(), "\n>")
	row, _, _ = strings.Cut(row, "\n")
	for _, want := range texts {
		if !strings.Contains(squeeze(row), want) {
			st.t.Fatalf("the cursor's row lacks %q:\n%s", want, st.view())
		}
	}
	return st
}

func squeeze(s string) string { return strings.Join(strings.Fields(s), " ") }

// sees checks for texts on the screen, however they are spaced or wrapped.
func (st *story) sees(texts ...string) *story {
	st.t.Helper()
	for _, want := range texts {
		if !strings.Contains(squeeze(st.view()), squeeze(want)) {
			st.t.Fatalf("the screen lacks %q:\n%s", want, st.view())
		}
	}
	return st
}

func (st *story) lacks(texts ...string) *story {
	st.t.Helper()
	for _, unwanted := range texts {
		if strings.Contains(squeeze(st.view()), squeeze(unwanted)) {
			st.t.Fatalf("the screen shows %q:\n%s", unwanted, st.view())
		}
	}
	return st
}

func (st *story) close() Result {
	st.t.Helper()
	result, err := st.screen.keeper.close()
	if err != nil {
		st.t.Fatal(err)
	}
	return result
}

func value(t testing.TB, json string) model.Value {
	t.Helper()
	v, err := model.ParseValue(json)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func resource(typ, name string, findings ...*model.Finding) *model.Resource {
	return &model.Resource{Address: typ + "." + name, Type: typ, Name: name, Action: model.ActionUpdate, Findings: findings}
}

func realChange(name string, effect model.Effect, live, planned model.Value) *model.Finding {
	return &model.Finding{
		Properties: []model.Property{{Path: model.Path{}.Name(name), Live: live, Planned: planned, Origin: model.OriginProgram}},
		Class:      model.RealChange, Effect: effect, Cause: model.CauseDiffers, Evidence: model.EvidenceInput,
		Reason: "The program and the cloud disagree about " + name + ".",
	}
}

func neverRead(name string) *model.Finding {
	f := realChange(name, model.EffectNone, model.NullValue(), model.BoolValue(false))
	f.Class, f.Cause, f.Reason = model.EphemeralSetting, model.CauseNeverRead, "The provider never reads it back."
	f.Properties[0].Origin, f.Call = model.OriginProvider, model.CallSilent
	return f
}

const shopProgram = `resource "aws_db_instance" "ledger" {
  engine            = "mysql"
  allocated_storage = 20
}

resource "aws_s3_bucket" "logs" {
  bucket = "logs"
}

resource "aws_subnet" "private" {
  availability_zone    = "us-east-1a"
  availability_zone_id = "use1-az1"
}
`

// shop is a review of shopProgram, in an order that is not the screen's.
func shop() *model.Session {
	zone, zoneID := model.Path{}.Name("availability_zone"), model.Path{}.Name("availability_zone_id")
	pair := &model.Finding{
		Properties: []model.Property{
			{Path: zone, Planned: model.StringValue("us-east-1a"), Origin: model.OriginProgram},
			{Path: zoneID, Planned: model.StringValue("use1-az1"), Origin: model.OriginProgram},
		},
		Class: model.ConflictingPair, Effect: model.EffectBlocks, Cause: model.CauseRefusedTogether,
		Reason: "The provider refuses the two together.",
		Ties:   &model.Ties{Sides: []model.Side{{Remove: []model.Path{zoneID}}, {Remove: []model.Path{zone}}}},
	}
	ledger := resource("aws_db_instance", "ledger",
		neverRead("apply_immediately"),
		realChange("allocated_storage", model.EffectUpdate, model.NumberValue("50"), model.NumberValue("20")),
		realChange("engine", model.EffectReplace, model.StringValue("postgres"), model.StringValue("mysql")),
	)
	ledger.Action, ledger.KnockOn = model.ActionReplace, []string{"arn", "endpoint"}
	ledger.Remarks = []string{"A replacement loses the data."}
	return &model.Session{Tool: model.Terraform, Inputs: []string{"plan.json"}, Resources: []*model.Resource{
		resource("aws_s3_bucket", "logs", neverRead("force_destroy")), resource("aws_subnet", "private", pair), ledger,
	}}
}

func findingIn(t testing.TB, session *model.Session, title string) *model.Finding {
	t.Helper()
	for _, f := range session.Findings() {
		if f.Title() == title {
			return f
		}
	}
	t.Fatalf("no finding %s", title)
	return nil
}

func readFile(t testing.TB, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
