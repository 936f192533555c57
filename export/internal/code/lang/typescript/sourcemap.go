package typescript

import (
	"bytes"
	"encoding/base64"
	"path"
	"strings"

	"github.com/go-sourcemap/sourcemap"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

const mapComment = "\n//# sourceMappingURL="

func isCompiled(file *source.File) bool {
	return bytes.Contains(file.Bytes, []byte(mapComment)) || bytes.Contains(file.Bytes, []byte("\nObject.defineProperty(exports, \"__esModule\""))
}

// mapped returns where a line of build output, or the nearest before it, comes from by the source map.
func mapped(project form.Project, file *source.File, line int) model.Position {
	at := bytes.LastIndex(file.Bytes, []byte(mapComment))
	if at < 0 {
		return model.Position{}
	}
	link, dir := strings.TrimSpace(string(file.Bytes[at+len(mapComment):])), path.Dir(file.Path)
	var content []byte
	if _, inline, ok := strings.Cut(link, ";base64,"); ok {
		content, _ = base64.StdEncoding.DecodeString(inline)
	} else if separate, err := project.Read(path.Join(dir, link)); err == nil {
		content, dir = separate.Bytes[separate.Start():], path.Dir(separate.Path)
	}
	consumer, err := sourcemap.Parse("", content)
	for ; err == nil && line > 0; line-- {
		start, _ := file.Offset(line)
		if name, _, from, _, ok := consumer.Source(line, file.SkipBlanks(start)-start); ok {
			return model.Position{File: path.Join(dir, name), Line: from}
		}
	}
	return model.Position{}
}

// original maps a position by the source map. Without one, only the file can be told.
func original(project form.Project, at model.Position) model.Position {
	file, err := project.Read(at.File)
	if err == nil {
		if found := mapped(project, file, min(at.Line, file.Line(len(file.Bytes)))); found.File != "" {
			return found
		}
	}
	if name, ok := sourceOf(project, at.File); ok && (err != nil || name != file.Path) {
		return model.Position{File: name}
	}
	return at
}
