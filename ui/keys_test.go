package ui

import (
	"context"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

var update = flag.Bool("update", false, "rewrite docs/keys.md from the key table")

// everyMode tells a story that passes through each mode, and returns their keys.
func everyMode(t *testing.T) (modes [][]keyGroup) {
	session := shop()
	session.Resources[2].State = &model.StateEntry{}
	st := open(t, session, func(o *Options) {
		o.Recovery = &Recovery{Restore: func(*model.Session) {}}
		o.Verify = func(context.Context, *model.Session, *export.Workspace, func(string)) (*Verification, error) {
			return nil, nil
		}
		o.Solve = o.Verify
	})
	recovery := st.screen.top().keys()
	for _, keys := range []string{"enter", "t", "t r", "esc /", "esc E", "esc x", "esc V", "esc q", "esc ?"} {
		modes = append(modes, st.press(strings.Fields(keys)...).screen.top().keys())
	}
	return append(modes, recovery, st.press("esc").hold().press("v").screen.top().keys())
}

// keyReference gives each key of the two lists a line, and each other mode one.
func keyReference(t *testing.T) string {
	var lists, others strings.Builder
	seen := map[string]bool{}
	for i, groups := range everyMode(t) {
		for _, group := range groups {
			keys := func(b binding) string { return "`" + strings.Join(b.names(), "` `") + "`" }
			switch {
			case seen[group.title]:
			case i < 2 && group.title != "Moving" && group.title != "Anywhere":
				fmt.Fprintf(&lists, "\n## %s\n\n| Keys | Action |\n|---|---|\n", group.title)
				for _, b := range group.bindings {
					fmt.Fprintf(&lists, "| %s | %s |\n", keys(b), b.help)
				}
			default:
				fmt.Fprintf(&others, "| %s | %s |\n", group.title, strings.Join(mapped(group.bindings, func(b binding) string { return keys(b) + " " + b.help + "." }), " "))
			}
			seen[group.title] = true
		}
	}
	return "# Keys\n\n`?` shows these, and the footer those that work at the moment. [The screen](screen.md) explains what they act on.\n" +
		"`go test ./ui -run KeyReference -update` makes this page.\n" +
		lists.String() + "\n## Elsewhere\n\n| Where | Keys |\n|---|---|\n" + others.String()
}

func TestKeyReferenceIsCurrent(t *testing.T) {
	const page = "../docs/keys.md"
	if *update {
		if err := os.WriteFile(page, []byte(keyReference(t)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if readFile(t, page) != keyReference(t) {
		t.Error("docs/keys.md is stale; run: go test ./ui -run KeyReference -update")
	}
}

func TestNoKeyHidesAnother(t *testing.T) {
	for _, groups := range everyMode(t) {
		seen := map[string]bool{}
		for _, group := range groups {
			for _, name := range strings.Fields(strings.Join(mapped(group.bindings, func(b binding) string { return b.keys }), " ")) {
				if seen[name] {
					t.Errorf("%s is bound twice in %s", name, groups[0].title)
				}
				seen[name] = true
			}
		}
	}
}

func TestHelpListsTheKeysOfTheView(t *testing.T) {
	open(t, shop()).press("?").sees("Take the suggestion").lacks("go to the parent").press("G").sees("it is a guess").press("?").sees("Real change (2)")
	open(t, stack(t)).press("?").sees("Fold, or go to the parent").lacks("Take the suggestion")
}
