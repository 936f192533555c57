package model

import (
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/naming"
)

// HoldsEntryValue reports whether a member may be the value of an entry that another member names.
func HoldsEntryValue(key string) bool {
	return affix.Ends(key, "alue", "alues", "search_string", "searchString") || key == "content"
}

// EntryNames returns the names in an entry such as {name = "DB_PASSWORD", value = "..."}, given its value's key.
func (v Value) EntryNames(valueKey string) (names []string) {
	stem := strings.TrimSuffix(strings.TrimSuffix(naming.Fold(valueKey), "s"), "value")
	for _, f := range v.Fields() {
		switch key := strings.TrimPrefix(naming.Fold(f.Name), stem); {
		case stem == "searchstring" && f.Value.Kind().Nested(): // the header that is searched lies deeper
			names = append(names, f.Value.EntryNames(valueKey)...)
		case stem == "content" && key != "key": // a script's name says what it is about
		case key == "name", key == "key", key == "header", affix.Ends(key, "headername", "variablename", "parametername"):
			names = append(names, f.Value.Text())
		}
	}
	return names
}
