//go:build e2e

package engines

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestProbeOfAWSProvider(t *testing.T) {
	notInQuickPart(t)
	isolated(t, noAccount, func() {
		p := &project{T: t, program: t.TempDir(), scratch: t.TempDir()}
		pattern := filepath.Join(os.Getenv("SETTLE_LAB"), "env/plugins/*/hashicorp/aws/*/*/terraform-provider-aws*")
		binaries := must(filepath.Glob(pattern))(t)
		if len(binaries) != 1 {
			t.Fatalf("%s matches %d files, want one; run e2e/lab/install", pattern, len(binaries))
		}
		facts := []struct{ typ, property, fact string }{
			{"aws_autoscaling_group", "wait_for_capacity_timeout", `"10m"`},
			{"aws_instance", "security_groups", "replace"},
			{"aws_secretsmanager_secret", "recovery_window_in_days", "30"},
			{"aws_sqs_queue", "name", "name_prefix"},
			{"aws_subnet", "availability_zone", "availability_zone_id"},
		}
		var types []string
		for _, f := range facts {
			types = append(types, f.typ)
		}

		summary := p.settle("probe", binaries[0], "--types", strings.Join(types, ","), "--timeout", "5m")

		p.wantLine(summary, "5 probed")
		for _, f := range facts {
			known := p.settle("explain", f.typ, f.property)
			p.wantLine(known, "probed")
			p.wantLine(known, f.fact)
		}
	})
}
