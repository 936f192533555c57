//go:build unix

package engine

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestMain makes the test binary play an engine when it is run under an engine's name.
func TestMain(m *testing.M) {
	if name := filepath.Base(os.Args[0]); name == tofu || name == terraform || name == pulumi || name == terragrunt {
		os.Exit(playEngine(name, os.Args[1:]))
	}
	if dir := os.Getenv("FAKE_OWNS"); dir != "" {
		check(writePrivate(filepath.Join(dir, "state"), nil))
		sweepAfterKill(dir)
		engine := exec.CommandContext(context.Background(), tofu, "plan", "-json")
		engine.Stdout = os.Stdout
		must(startTree(engine))
		check(engine.Wait())
	}
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func read(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// playEngine logs its call, and answers a preview with the files that it sees.
func playEngine(name string, args []string) int {
	log := must(os.OpenFile(os.Getenv("FAKE_LOG"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600))
	fmt.Fprintln(log, name, strings.Join(args, " "))
	last, backend := args[len(args)-1], strings.TrimPrefix(os.Getenv("PULUMI_BACKEND_URL"), "file://")
	switch call := strings.Join(args[:2], " "); {
	case strings.HasPrefix(name+" "+call+" ", os.Getenv("FAKE_FAILS")+" "), last == os.Getenv("FAKE_LOCKED"):
		fmt.Fprintln(os.Stderr, "\x1b[31mno access with password=hunter22\x1b[0m")
		return 1
	case call == "plugin hang":
		fmt.Printf(`{"type":"refresh_start","@message":"plugin %d"}`+"\n", os.Getpid())
		time.Sleep(time.Hour)
	case call == "plan -json":
		return playPlan(strings.TrimPrefix(last, "-out="))
	case call == "plan -no-color":
		fmt.Print(read("main.tf"), " ", read("../modules/m.tf"), " ", read(".terraform/modules/remote/r.tf"))
	case call == "show -json":
		fmt.Print(read(last))
	case call == "stack --show-name":
		fmt.Println("org/shop/dev")
	case call == "stack ls":
		fmt.Println(`[{"name":"dev"},{"name":"org/prod"},{"name":"pr-7"}]`)
	case call == "stack import":
		check(os.Rename(last, filepath.Join(backend, "imported")))
	case call == "preview --json":
		fmt.Print(read("index.ts"), " ", read("node_modules/sdk"), " ", read(filepath.Join(backend, "imported")))
		fmt.Print(os.Getenv("PULUMI_OPTION_TARGET"), os.Getenv("PULUMI_OPTION_EXCLUDE"), os.Getenv("PULUMI_OPTION_SHOW_SECRETS"), os.Getenv("PULUMI_OPTION_REFRESH"))
		events := "events"
		if exists("outputs.json") {
			outputs := strings.ReplaceAll(read("outputs.json"), "PID", fmt.Sprint(os.Getpid()))
			events = `{"resOutputsEvent":{"metadata":{"type":"pulumi:pulumi:Stack","new":{"outputs":` + outputs + "}}}}\n"
		}
		check(os.WriteFile(args[slices.Index(args, "--event-log")+1], []byte(events), 0o600))
	}
	return 0
}

func playPlan(planFile string) int {
	switch program := read("main.tf"); program {
	case "conflict":
		fmt.Println(`{"diagnostic":{"severity":"error","summary":"Conflicting arguments","address":"a_b.c"}}`)
		return 1
	case "hang":
		signal.Ignore(os.Interrupt)
		plugin := exec.Command(os.Args[0], "plugin", "hang")
		plugin.Stdout, plugin.SysProcAttr = os.Stdout, &syscall.SysProcAttr{Setpgid: true}
		check(plugin.Run())
	case "disabled":
		fmt.Println(`{"type":"version","tofu":"1.11.5"}`)
		fallthrough
	default:
		seen := []string{program, read("../modules/m.tf"), read(".terraform/modules/remote/r.tf"), read(".terraform/settle/prod/terraform.tfstate")}
		check(os.WriteFile(planFile, []byte(strings.TrimSpace(strings.Join(seen, " "))), 0o600))
	}
	return 0
}

// world is a folder of files, with fake engines on the PATH and an empty temporary folder.
type world struct{ dir, temp, log string }

func newWorld(t *testing.T, files map[string]string, engines ...string) world {
	bin := t.TempDir()
	w := world{dir: t.TempDir(), temp: t.TempDir(), log: filepath.Join(bin, "log")}
	for _, engine := range engines {
		check(os.Symlink(must(os.Executable()), filepath.Join(bin, engine)))
	}
	for name, content := range files {
		check(writePrivate(filepath.Join(w.dir, name), []byte(content)))
	}
	for name, value := range map[string]string{
		"PATH": bin, "TMPDIR": w.temp, "FAKE_LOG": w.log, choiceVariable: "", "TF_DATA_DIR": "", "TF_WORKSPACE": "", "PULUMI_BACKEND_URL": "",
	} {
		t.Setenv(name, value)
	}
	t.Cleanup(func() {
		if left := namesIn(w.temp); len(left) > 0 {
			t.Errorf("temporary files are left: %v", left)
		}
		count := 0
		check(filepath.WalkDir(w.dir, func(path string, entry os.DirEntry, err error) error {
			if name := must(filepath.Rel(w.dir, path)); !entry.IsDir() {
				if count++; read(path) != files[name] {
					t.Errorf("the user's %s changed", name)
				}
			}
			return err
		}))
		if count != len(files) {
			t.Errorf("the user has %d files, not %d", count, len(files))
		}
	})
	return w
}
