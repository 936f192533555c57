package origin

import (
	"bytes"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/draft"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

// copiedSecret refuses changes that bring a secret into a file, as writing out a map from another may.
// That one may be kept out of git for its sake. A secret that an edit itself asks for is no copy.
func copiedSecret(aims []*aim, files []draft.File) error {
	for _, file := range files {
		for _, splice := range file.Splices {
			for _, span := range secret.Find(splice.Text) {
				text := splice.Text[span.Start:span.End]
				asksFor := func(a *aim) bool {
					return slices.ContainsFunc(a.job.Value.Texts(model.String, model.Number), func(own string) bool { return strings.Contains(own, text) })
				}
				if !bytes.Contains(file.Before.Bytes, []byte(text)) && !slices.ContainsFunc(aims, asksFor) {
					return edit.Refuse("The value would have to be written out in %s, and that would copy a secret there.", file.Before.Path)
				}
			}
		}
	}
	return nil
}
