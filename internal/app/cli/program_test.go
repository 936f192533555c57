package cli

import (
	"strings"
	"testing"

	"example.com/settle/internal/base/secret"
	"example.com/settle/model"
)

func TestAFailureWithholdsWhatItsReviewDoes(t *testing.T) {
	const refusal = "expected pin to be at most 9999, got "
	for shown, wantKept := range map[string]bool{secret.Placeholder: false, "771177": true} {
		finding := &model.Finding{Effect: model.EffectBlocks, Reason: refusal + shown}
		session := &model.Session{
			Run:       model.Run{Secrets: secret.NewKnown([]string{"kq83-ppzx"}, nil)},
			Resources: []*model.Resource{{Findings: []*model.Finding{finding}}},
		}
		got := withheldLike(session, "no licence kq83-ppzx\n"+refusal+"771177")
		if strings.Contains(got, "771177") != wantKept || strings.Contains(got, "kq83") {
			t.Errorf("beside a reason with %s: got %q", shown, got)
		}
	}
}
