package catalog

import (
	"testing"

	"example.com/settle/model"
)

func TestAProbeWithGapsTakesNoDefaultOfAnotherMajorVersion(t *testing.T) {
	for version, want := range map[string]string{"6.1.0": "false", "5.100.0": ""} {
		older := &Facts{Version: "6.46.0", Attributes: map[string]Attribute{"public": {Default: model.BoolValue(false), ForceNew: true}}}
		probed := &Facts{Version: version, Gaps: []string{"defaults: refused"}, Attributes: map[string]Attribute{"public": {}}}
		if got := overProbed(probed, older).Attributes["public"]; got.Default.Text() != want || !got.ForceNew {
			t.Errorf("%s: %+v", version, got)
		}
	}
}

func TestAProbeLeavesAnUpdateUnfollowed(t *testing.T) {
	older := &Facts{Gaps: []string{GapUpdating + ": its calls go too deep"}}
	if !overProbed(&Facts{}, older).HasGap(GapUpdating) {
		t.Error("the gap is lost")
	}
}
