package origin

import (
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/internal/base/lazy"
)

// Kept is the error of a Back that leads into a file which is not edited. Such a file is someone's work
// in its own right, and a difference from the cloud is most likely a change that is yet to be deployed.
type Kept struct {
	error
	file *source.File
}

// KeepText returns the Kept for a file whose text is the value, such as a script.
func KeepText(file *source.File) error {
	return Kept{edit.Refuse("The value is the text of %s, which may hold a change that is not deployed yet. Accept that, or put the live text there yourself.", file.Path), file}
}

// KeepTemplate returns the Kept for a template that gives the value. The difference may lie in its variables, and others may use it too.
func KeepTemplate(file *source.File) error {
	return Kept{edit.Refuse("The value is the text of %s with its variables filled in, which may hold a change that is not deployed yet. "+
		"Accept that, or change the variables yourself, or the template if all that use it are to change.", file.Path), file}
}

var isManifest = lazy.Regexp(`(?i)(?:^|/)(?:package(?:-lock)?|composer|deno|lerna|tsconfig|version|\.release-please-manifest|chart|pubspec|serverless|` +
	`(?:docker-)?compose[\w.-]*|openapi[\w.-]*|swagger[\w.-]*|(?:helm|charts?)/(?:.*/)?values[\w.-]*)\.(?:json|ya?ml)$`)

// keepManifest returns the Kept for a file that belongs to another tool, or nil.
func keepManifest(file *source.File) error {
	if file == nil || !isManifest().MatchString(file.Path) {
		return nil
	}
	return Kept{edit.Refuse("The value comes from %s, which is another tool's and may be ahead of the cloud. Accept the change, or put the live value there yourself.", file.Path), file}
}
