package cli

import (
	"os"
	"path/filepath"
	"testing"
)

func TestAStateAlonePassesNoGate(t *testing.T) {
	t.Setenv("SETTLE_CACHE_DIR", t.TempDir())
	shown := filepath.Join(t.TempDir(), "plan.json")
	if err := os.WriteFile(shown, []byte(`{"format_version": "1.0", "terraform_version": "1.9.0", "values": {"root_module": {"resources": [
		{"address": "terraform_data.a", "mode": "managed", "type": "terraform_data", "name": "a", "values": {"id": "a"}}]}}}`), 0o600); err != nil {
		t.Fatal(err)
	}
	expectOutput(t, []string{"report", shown}, exitDone)
	for _, level := range gateLevels[1:] {
		expectOutput(t, []string{"report", shown, "--fail-on", level}, exitGate, "a state does not show")
	}
}
