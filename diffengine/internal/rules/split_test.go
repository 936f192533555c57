package rules

import "testing"

func TestDefaultsBesideAChangeInABlock(t *testing.T) {
	const group = "aws:lb/targetGroup:TargetGroup"
	check(t, knowledge(t, ""), []example{
		{"live defaults", updated(group, change("healthCheck", `{"enabled":true,"interval":30,"port":"traffic-port"}`, `{"interval":15}`)),
			"healthCheck.interval real update"},
		{"a live value that is no default", updated(group, change("healthCheck", `{"interval":30,"port":"8080"}`, `{"interval":15}`)),
			"healthCheck.interval real update; healthCheck.port real update"},
		{"nothing else to account for the change", updated(group, change("healthCheck", `{"interval":30,"port":"traffic-port"}`, `{"interval":30}`)),
			"healthCheck.port real update"},
	})
}
