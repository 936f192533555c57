package equal

import (
	"slices"
	"strings"

	"example.com/settle/internal/base/affix"
	"example.com/settle/internal/base/quirks"
)

func (c Context) isID(text string) bool {
	return len(c.Cloud.IDs) > 0 && affix.Starts(strings.ToLower(text), c.Cloud.IDs...)
}

func sameReference(full, short string, c Context) bool {
	if len(full) < len(short) {
		full, short = short, full
	}
	if c.Name == "" || short == "" || !strings.ContainsAny(full, "/:") {
		return false
	}
	names := func(r quirks.Shortening) bool { return isShortFor(short, full, r) }
	return slices.ContainsFunc(quirks.References.Rows, names) || slices.ContainsFunc(c.Cloud.References, names)
}

func isShortFor(short, full string, r quirks.Shortening) bool {
	whole := r.Full().FindStringSubmatch(full)
	if whole == nil || r.Not != nil && r.Not().MatchString(full) || r.NotShort != nil && r.NotShort().MatchString(short) {
		return false
	}
	parts := r.Short().FindStringSubmatch(short)
	for i := 1; i < len(parts); i++ {
		a, b := whole[r.Full().SubexpIndex(r.Short().SubexpNames()[i])], parts[i]
		if a != b && (!r.AnyCase || !strings.EqualFold(a, b)) && (!r.Tail || !strings.HasSuffix(a, "/"+b)) {
			return false
		}
	}
	return parts != nil
}
