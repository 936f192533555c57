package ui

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the key table")

func keyReference() string {
	var out strings.Builder
	out.WriteString("# Keys\n\n`?` shows these on the screen, and the footer shows those that work at the moment. " +
		"[The screen](screen.md) explains what they act on.\n\n" +
		"This page is made from `ui/keys.go` by `go test ./ui -run KeyReference -update`.\n")
	for _, group := range keyTable() {
		fmt.Fprintf(&out, "\n## %s\n\n| Keys | Action |\n|---|---|\n", group.title)
		for _, b := range group.bindings {
			fmt.Fprintf(&out, "| `%s` | %s |\n", strings.Join(b.names(), "` `"), b.help)
		}
	}
	return out.String()
}

func TestKeyReferenceIsCurrent(t *testing.T) {
	const page = "../docs/keys.md"
	if *update {
		if err := os.WriteFile(page, []byte(keyReference()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readFile(t, page) != keyReference() {
		t.Error("docs/keys.md is stale; run: go test ./ui -run KeyReference -update")
	}
}

func TestNoKeyHidesAnother(t *testing.T) {
	for m := modeFindings; m <= modeRunning; m++ {
		seen := map[string]bool{}
		for _, b := range bindingsIn(m) {
			for _, name := range b.names() {
				if seen[name] {
					t.Errorf("%s is bound twice in mode %d", name, m)
				}
				seen[name] = true
			}
		}
	}
}

func TestHelpListsTheKeysOfTheView(t *testing.T) {
	open(t, shop()).press("?").sees("Take the suggestion").lacks("Fold").press("G").sees("it is a guess").press("?").sees("Real change (2)")
	open(t, stack(t)).press("?").sees("Fold, or go to the parent").lacks("Take the suggestion")
}
