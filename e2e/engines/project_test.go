//go:build e2e

package engines

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// A project is a user's working copy of a case, with its engine set up and its state in the backend.
type project struct {
	*testing.T
	recordedCase
	engine
	// root holds the program's folder and the backend; scratch holds all other files of a test.
	root, program, scratch string
}

// An engine drives one tool in the program's folder.
type engine interface {
	// start sets up the backend, with the given state file unless that is "".
	start(state string)
	plan() plan
	// apply carries out the last plan.
	apply()
	// pullState returns the backend's state.
	pullState() string
}

// withProject runs body in the lab, on a new project for the named case.
func withProject(t *testing.T, name string, body func(*project)) {
	t.Helper()
	c := loadCase(t, name)
	isolated(t, c.account(), func() { body(newProject(t, c)) })
}

func newProject(t *testing.T, c recordedCase) *project {
	p := &project{T: t, recordedCase: c, root: t.TempDir(), scratch: t.TempDir()}
	p.program = filepath.Join(p.root, "my program") // the space tests the quoting of exported commands
	p.engine = terraform{p, c.command()}
	if c.Tool == "pulumi" {
		p.engine = pulumi{p}
	}

	ids := p.forThisLab()
	source := os.DirFS(filepath.Join(c.dir, "program"))
	for _, name := range p.filesIn(source) {
		p.write(filepath.Join(p.program, name), ids.Replace(string(must(fs.ReadFile(source, name))(t))))
	}
	state := ""
	if c.has("state.json") {
		state = p.save("recorded-state.json", ids.Replace(p.read(filepath.Join(c.dir, "state.json"))))
	}
	p.start(state)
	return p
}

// forThisLab turns the ids with which the case was recorded into those of the running emulator.
// It also lets the provider try a call again: on a busy machine, the AWS SDK now and then drops a connection.
func (p *project) forThisLab() *strings.Replacer {
	var ids map[string]string
	if p.account() != noAccount {
		p.decode(p.read(labFile("ids.json")), &ids)
	}
	pairs := []string{"max_retries                 = 1", "max_retries                 = 4"}
	for recorded, present := range ids {
		pairs = append(pairs, recorded, present)
	}
	return strings.NewReplacer(pairs...)
}

type result struct {
	stdout, stderr string
	code           int
}

// try runs a command in the program's folder. What it prints is shown if the test fails.
func (p *project) try(name string, args ...string) result {
	p.Helper()
	// Files, not pipes: a plugin that outlives its engine would hold a pipe open.
	stdout := must(os.CreateTemp(p.scratch, "stdout"))(p.T)
	defer stdout.Close()
	stderr := must(os.CreateTemp(p.scratch, "stderr"))(p.T)
	defer stderr.Close()

	command := exec.CommandContext(p.Context(), name, args...)
	command.Dir, command.Stdout, command.Stderr = p.program, stdout, stderr
	var exit *exec.ExitError
	if err := command.Run(); !errors.As(err, &exit) {
		check(p.T, err)
	}
	r := result{p.read(stdout.Name()), p.read(stderr.Name()), command.ProcessState.ExitCode()}
	p.Logf("$ %s %s (exit %d)\n%.6000s%.6000s", filepath.Base(name), strings.Join(args, " "), r.code, r.stdout, r.stderr)
	return r
}

// run is try for a command that must succeed, and returns its standard output.
func (p *project) run(name string, args ...string) string {
	p.Helper()
	r := p.try(name, args...)
	if r.code != 0 {
		p.Fatalf("%s exited with %d: %.600q", filepath.Base(name), r.code, r.stderr)
	}
	return r.stdout
}

func (p *project) settle(args ...string) string {
	p.Helper()
	return p.run(*settleBinary, args...)
}

// exportSuggested exports the suggestions for a plan, and returns the folder that was written.
func (p *project) exportSuggested(of plan, flags ...string) string {
	p.Helper()
	out := filepath.Join(p.TempDir(), "export")
	p.settle(append([]string{"export", of.file, "--suggested", "--program", ".", "--out", out}, flags...)...)
	p.Log(p.read(filepath.Join(out, "NEXT.md")))
	return out
}

// follow runs the commands of an export's NEXT.md as they are written.
func (p *project) follow(export string) {
	p.Helper()
	p.run("bash", "-exc", p.commandsOf(export))
}

func (p *project) commandsOf(export string) string {
	p.Helper()
	script := "cd /\n"
	for _, block := range regexp.MustCompile("(?ms)^```sh\n(.*?)^```").FindAllStringSubmatch(p.read(filepath.Join(export, "NEXT.md")), -1) {
		script += block[1]
	}
	return script
}

// stateFile saves the backend's state as a user would for --state.
func (p *project) stateFile() string {
	p.Helper()
	return p.save("state.json", p.pullState())
}

// edit replaces text in a file of the program.
func (p *project) edit(name, old, replacement string) {
	p.Helper()
	file := filepath.Join(p.program, name)
	content := p.read(file)
	if !strings.Contains(content, old) {
		p.Fatalf("%s does not hold %q", name, old)
	}
	p.write(file, strings.Replace(content, old, replacement, 1))
}

// leavingAllUntouched runs work, which must change neither the program's folder, the backend nor the
// cloud, and must remove its temporary files.
func (p *project) leavingAllUntouched(work func()) {
	p.Helper()
	before := p.checksums()
	work()
	after := p.checksums()
	if !maps.Equal(before, after) {
		maps.DeleteFunc(after, func(name string, sum [sha256.Size]byte) bool {
			same := before[name] == sum
			delete(before, name)
			return same
		})
		p.Errorf("files were written: %v, or removed: %v", slices.Sorted(maps.Keys(after)), slices.Sorted(maps.Keys(before)))
	}
	p.wantNoWrites()
	if left := must(filepath.Glob(filepath.Join(os.TempDir(), "settle-*")))(p.T); len(left) > 0 {
		p.Errorf("temporary files were left: %v", left)
	}
}

func (p *project) checksums() map[string][sha256.Size]byte {
	sums := map[string][sha256.Size]byte{}
	for _, name := range p.filesIn(os.DirFS(p.root)) {
		file := filepath.Join(p.root, name)
		content, err := os.Readlink(file)
		if err != nil {
			content = p.read(file)
		}
		sums[name] = sha256.Sum256([]byte(content))
	}
	return sums
}

// wantNoWrites checks that the cloud has only been read so far, but for calls that begin as one of allowed.
func (p *project) wantNoWrites(allowed ...string) {
	p.Helper()
	if p.account() == noAccount {
		return
	}
	for line := range strings.Lines(p.read(labFile("calls.log"))) {
		call, writes := strings.CutPrefix(line, "write ")
		if writes && !slices.ContainsFunc(allowed, func(start string) bool { return strings.HasPrefix(call, start) }) {
			p.Errorf("the cloud was called to %s", call)
		}
	}
}

// filesIn lists all but the folders.
func (p *project) filesIn(tree fs.FS) []string {
	var names []string
	check(p.T, fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	return names
}

// save writes a scratch file and returns its path.
func (p *project) save(name, content string) string {
	p.Helper()
	file := filepath.Join(p.scratch, name)
	p.write(file, content)
	return file
}

func (p *project) write(file, content string) {
	p.Helper()
	check(p.T, os.MkdirAll(filepath.Dir(file), 0o755))
	check(p.T, os.WriteFile(file, []byte(content), 0o644))
}

func (p *project) read(file string) string {
	p.Helper()
	return string(must(os.ReadFile(file))(p.T))
}

func (p *project) decode(text string, into any) {
	p.Helper()
	check(p.T, json.Unmarshal([]byte(text), into))
}

// wantLine checks that some line of text has all the words, in order.
func (p *project) wantLine(text string, words ...string) {
	p.Helper()
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	if !regexp.MustCompile(strings.Join(quoted, ".*")).MatchString(text) {
		p.Errorf("no line of the output has %q", words)
	}
}
