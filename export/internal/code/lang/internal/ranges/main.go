//go:build e2e

// The command parses the files that its input names, a line each, and prints a line of JSON for each:
// the fault, or the byte ranges of its calls, lists, objects and literals. The tests in e2e/languages
// hold these against those of each language's own parser.
package main

import (
	"bufio"
	"encoding/json"
	"log"
	"os"
	"path"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

type piece struct {
	Start, End int
	Text       *string `json:",omitempty"` // of a string
}

type parsed struct {
	File, Fault string
	Pieces      []piece
}

func main() {
	languages := map[string]*form.Language{".py": python.Language(), ".go": golang.Language(), ".cs": csharp.Language(), ".java": java.Language(), ".ts": typescript.Language()}
	out := json.NewEncoder(os.Stdout)
	for names := bufio.NewScanner(os.Stdin); names.Scan(); {
		code, err := os.ReadFile(names.Text())
		if err == nil {
			err = out.Encode(parse(languages[path.Ext(names.Text())], source.NewFile(names.Text(), code)))
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

func parse(language *form.Language, file *source.File) parsed {
	result := parsed{File: file.Path}
	unit, err := language.Parse(nil, file)
	if err != nil {
		result.Fault = err.Error()
		return result
	}
	form.Make(form.Sequence, "", unit.Body, unit.Start).Walk(func(n *form.Node) bool {
		if n.Written() && !n.Loose && (n.Op == form.Call || n.Op == form.Literal || n.Inside.End > 0 && (n.Op == form.List || n.Op == form.Object)) {
			p := piece{Start: n.Start, End: n.End}
			if n.Value.Kind() == model.String && !n.Fixed {
				p.Text = new(n.Value.Text())
			}
			result.Pieces = append(result.Pieces, p)
		}
		return true
	})
	return result
}
