package pulumi_test

import (
	"fmt"
	"strings"
	"testing"

	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

// large returns a program of files with ten resources each, half of them rows of a table, and an
// edit for each resource.
func large(files int) (map[string]string, []edit.Edit) {
	program := map[string]string{"Pulumi.prod.yaml": "config: {}\n"}
	var index strings.Builder
	var edits []edit.Edit
	for f := range files {
		fmt.Fprintf(&index, "import \"./parts/part%d\";\n", f)
		code, rows := "import * as aws from \"@pulumi/aws\";\nconst tags = { team: \"shop\" };\n", ""
		for i := range 10 {
			name := fmt.Sprint("thing-", f, "-", i)
			if i%2 == 0 {
				code += fmt.Sprintf("new aws.Thing(%q, {\n    size: 1,\n    tags,\n});\n", name)
			} else {
				rows += fmt.Sprintf("    { name: %q, size: 1 },\n", name)
			}
			edits = append(edits, edit.Edit{Resource: thing(name), Path: model.Path{}.Name("size"), Old: model.NumberValue("1"), Value: model.NumberValue("2")})
		}
		program[fmt.Sprintf("parts/part%d.ts", f)] = code + "[\n" + rows + "].forEach(row => new aws.Thing(row.name, { size: row.size, tags }));\n"
	}
	program["index.ts"] = index.String()
	return program, edits
}

func BenchmarkExport(b *testing.B) {
	for _, files := range []int{50, 500} {
		b.Run(fmt.Sprint(10*files, "-edits"), func(b *testing.B) {
			program, edits := large(files)
			dir := b.TempDir()
			inTypeScript.EditorIn(b, dir, program)
			for b.Loop() {
				if after, outcomes := apply(b, inTypeScript.EditorIn(b, dir, nil), edits...); len(after) != files {
					b.Fatal(len(after), outcomes[0])
				}
			}
		})
	}
}

func BenchmarkPreviewOneEditOf5000(b *testing.B) {
	program, edits := large(500)
	editor := inTypeScript.Editor(b, program)
	apply(b, editor, edits[0])
	for b.Loop() {
		apply(b, editor, edits[2501])
	}
}

// Of all that the editor does, only this comes before the first screen, and only for a resource that a provider refuses.
func BenchmarkConfiguredAmong2000Files(b *testing.B) {
	program, edits := large(2000)
	dir := b.TempDir()
	inTypeScript.EditorIn(b, dir, program)
	for b.Loop() {
		inTypeScript.EditorIn(b, dir, nil).Configured(edits[0].Resource)
	}
}
