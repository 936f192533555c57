package rules

import (
	"testing"

	"example.com/settle/diffengine/internal/diff"
)

// Nothing tells whether the provider reads these back, so only what its Update was seen to send decides.
func TestAMeasuredCallOutranksAName(t *testing.T) {
	for resource, want := range map[*diff.Resource]string{
		updated("aws_sns_topic_subscription", change("confirmation_timeout_in_minutes", "null", "1")): "none silent",
		updated("aws_lb", change("idle_timeout", "null", "60")):                                       "update ",
		updated("aws_lb_target_group", written(change("preserve_client_ip", "null", `"false"`))):      "update ",
	} {
		if f := classify(knowledge(t, ""), resource).Resources[0].Findings[0]; f.Effect.String()+" "+f.Call.String() != want {
			t.Errorf("%s: got %s %s, want %s: %s", resource.Type, f.Effect, f.Call, want, f.Reason)
		}
	}
}
