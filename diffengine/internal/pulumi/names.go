// Package pulumi reads the forms in which Pulumi shows a preview or a state, a file per form.
package pulumi

import (
	"net/url"
	"strconv"
	"strings"

	"example.com/settle/internal/base/ascii"
	"example.com/settle/model"
)

// unknownType is that of a resource which a fragment of text does not name.
const unknownType = "unknown:index:Resource"

func isDefaultProvider(typ, name string) bool {
	return model.IsProvider(typ) && (name == "default" || strings.HasPrefix(name, "default_"))
}

// defaultVersion returns the version in the name of the default provider that a reference is to:
// default_6_46_0 gives 6.46.0. The name may go on with a download address or a prerelease.
func defaultVersion(reference string) string {
	_, name, found := strings.Cut(reference, model.ShortAddress("", "default_")) // the rest of a URN may be blanked out
	if !found {
		return ""
	}
	name, _ = model.SplitProvider(name)
	parts := strings.SplitN(name, "_", 4)
	if len(parts) < 3 || !ascii.Digits(parts[0]) || !ascii.Digits(parts[1]) || !ascii.Digits(parts[2]) {
		return ""
	}
	return strings.Join(parts[:3], ".")
}

// isBookkeeping reports whether a key is one that the engine or a provider keeps for itself.
func isBookkeeping(key string) bool {
	return strings.HasPrefix(key, "__") &&
		(key == "__defaults" || key == "__meta" || key == "__internal" || key == "__inputs" || strings.HasPrefix(key, "__pulumi"))
}

// sourcePosition reads project:///index.ts#12,3. It gives nothing for a place in a library.
func sourcePosition(text string) model.Position {
	file, place, _ := strings.Cut(text, "#")
	digits, _, _ := strings.Cut(place, ",")
	line, err := strconv.Atoi(digits)
	if err != nil || line < 1 {
		return model.Position{}
	}
	return userPosition(file, line)
}

func userPosition(uri string, line int) model.Position {
	for _, library := range [...]string{"/pkg/mod/", "/node_modules/", "/site-packages/", "/src/runtime/", "/lib/python", "/sdks/", "/vendor/", "node:"} {
		if strings.Contains(uri, library) {
			return model.Position{}
		}
	}
	file := strings.TrimPrefix(strings.TrimPrefix(uri, "project:///"), "file://")
	if unescaped, err := url.PathUnescape(file); err == nil {
		file = unescaped
	}
	if file == "" {
		return model.Position{}
	}
	return model.Position{File: strings.ReplaceAll(file, `\`, "/"), Line: line}
}
