//go:build e2e

package engines

import (
	"path/filepath"
	"testing"
)

// The first plan fails on a refused pair and hides the rest, so it takes a second round.
func TestSolveWithOpenTofu(t *testing.T) {
	withProject(t, "terraform-runs/asg-import-block", func(p *project) { solveAndFollow(p) })
}

func TestSolveWithPulumiAndItsState(t *testing.T) {
	withProject(t, acmeCase, func(p *project) { solveAndFollow(p, "--state", p.stateFile()) })
}

func solveAndFollow(p *project, flags ...string) {
	out := filepath.Join(p.scratch, "solved")
	p.leavingAllUntouched(func() {
		p.wantLine(p.settle(append([]string{"solve", "--out", out}, flags...)...), "Settled", cloudUnchanged)
	})
	p.follow(out)
	p.wantSafe(p.plan())
}
