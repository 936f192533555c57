package catalog

import (
	"cmp"
	"slices"

	"example.com/settle/internal/base/quirks"
)

// addActs marks the writes that act. f may be nil.
func (f *Facts) addActs() {
	if f == nil {
		return
	}
	does, acts := quirks.Acting.Rows[f.Type]
	if acts {
		f.Update = UpdateActs
	}
	if since, ok := quirks.LateUpdates.Rows[f.Type]; ok && CompareVersions(f.Version, since) <= 0 {
		f.Update = UpdateFails
	}
	f.Clears = slices.Concat(f.Clears, quirks.Payloads.Rows[f.Type])
	switches := quirks.ActingSwitches.Rows
	for key, a := range f.Attributes {
		switch more := cmp.Or(switches[[2]string{f.Type, key}], switches[[2]string{TypePrefix(f.Type), key}]); {
		case a.ForceNew || a.ReadBack:
			continue
		case acts && (a.Call != CallUnknown || a.NeverRead != ""):
			a.Call, a.CallDetail = CallActs, does
		case more != "" && a.Call != CallSilent:
			a.Call, a.CallDetail = CallActs, more
		case f.Update == UpdateFails && a.NeverRead != "":
			a.Call = CallFails
		}
		f.Attributes[key] = a
	}
}
