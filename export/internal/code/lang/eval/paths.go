package eval

import (
	"maps"
	"path"
	"slices"
	"strings"

	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/internal/base/lazy"
)

// A provider, a library or another process may read any file whose path it is given.

var (
	// packs matches the calls whose arguments may each be a folder.
	packs = lazy.Regexp(`(?i)archive|zip|copy_?tree|\.cp(?:sync)?$`)
	// holdsFolder matches the keys whose value may be one.
	holdsFolder = lazy.Regexp(`(?i)(?:dir|directory|folder|path|source|chart|root)s?$`)
	// describes matches the keys whose texts nothing opens.
	describes = lazy.Regexp(`(?i)(?:tags|labels|description)$`)
	pathWord  = lazy.Regexp(`[\w./*-]*[./][\w./*-]*`)
)

// handed is the arguments of a call that could not be evaluated.
type handed struct {
	arguments  []*Value
	areFolders bool
}

// noteHanded notes a call that may open what its arguments name.
func (e *evaluator) noteHanded(builtin form.Builtin, name string, arguments []*Value) {
	if isPacking := packs().MatchString(name); !e.muted && !onlyLogs().MatchString(name) && (isPacking || hasEffect(builtin, name) || readsNoClass().MatchString(name)) {
		e.result.handed = append(e.result.handed, handed{arguments, isPacking})
	}
}

// Paths are what the texts that a program hands on may name. Most name nothing.
type Paths struct {
	// Words are files or patterns, also inside a command. Folders are whole texts.
	Words, Folders []string
}

// Paths returns those in the inputs of resources, and in the arguments of calls that could not be evaluated.
func (r *Result) Paths() Paths {
	words, folders, seen := map[string]bool{}, map[string]bool{}, map[*Content]bool{}
	var visit func(v *Value, isFolder bool)
	visit = func(v *Value, isFolder bool) {
		if text, ok := v.Text(); ok {
			for _, word := range pathWord().FindAllString(text, -1) {
				if word != "*/*" { // any media type, or any ARN
					words[path.Clean(word)] = true
				}
			}
			if text != "" && isFolder || strings.HasPrefix(text, "./") || strings.HasPrefix(text, "../") {
				folders[path.Clean(text)] = true
			}
		}
		if v.Kind != List && v.Kind != Object || v.declared != nil || seen[v.Content] {
			return
		}
		seen[v.Content] = true
		for _, entry := range v.Entries {
			if !describes().MatchString(entry.Key) {
				visit(entry.Value, v.Kind == List && isFolder || holdsFolder().MatchString(entry.Key))
			}
		}
	}
	for _, d := range r.Declarations {
		visit(d.Inputs, false)
	}
	for _, call := range r.handed {
		for _, argument := range call.arguments {
			visit(argument, call.areFolders)
		}
	}
	return Paths{slices.Sorted(maps.Keys(words)), slices.Sorted(maps.Keys(folders))}
}
