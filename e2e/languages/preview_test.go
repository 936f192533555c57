//go:build e2e

package languages

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"testing"
)

type object = map[string]any

// resource is one of those that the programs in testdata declare.
type resource struct {
	token, name   string
	planned, live object
	// What the edited program must register. Without inputs, those are the live ones.
	inputs        object
	ignoreChanges []string
}

const (
	queue  = "aws:sqs/queue:Queue"
	secret = "aws:secretsmanager/secret:Secret"
	group  = "aws:autoscaling/group:Group"

	awkward = "a \"b\" 'c' `d` ${e} {f} \\u0022\n\t\u2028 é 😀"
)

func shop() []resource {
	zoneTag := object{"key": "zone", "value": "subnet-1", "propagateAtLaunch": true}
	return []resource{{
		token: queue, name: "orders",
		planned: object{"name": "orders", "visibilityTimeoutSeconds": 30, "tags": object{"team": "shop", "stale": "yes"}},
		live: object{
			"name": "orders", "visibilityTimeoutSeconds": 120, "delaySeconds": 5,
			"tags": object{"team": "shop", "costCentre": "7", "app.example/note": awkward},
		},
	}, {
		token: queue, name: "bare",
		planned: object{},
		live:    object{"contentBasedDeduplication": true, "tags": object{"team": "shop"}},
	}, {
		// Made in a loop, with options in a variable.
		token: queue, name: "shard-0",
		planned: object{"delaySeconds": 0}, live: object{"delaySeconds": 9},
		inputs: object{"delaySeconds": 0}, ignoreChanges: []string{"delaySeconds", "policy"},
	}, {
		// The description is an expression.
		token: secret, name: "token",
		planned:       object{"description": "the token"},
		live:          object{"description": "another", "replicas": []any{object{"region": "eu-west-1"}}},
		inputs:        object{"description": "the token", "replicas": []any{object{"region": "eu-west-1"}}},
		ignoreChanges: []string{"description", "kmsKeyId"},
	}, {
		token: group, name: "web",
		planned: object{"minSize": 1, "maxSize": 2, "vpcZoneIdentifiers": []any{"subnet-1", "subnet-2"}, "tags": []any{zoneTag}},
		live: object{
			"minSize": 1, "maxSize": 4, "vpcZoneIdentifiers": []any{"subnet-0", "subnet-1", "subnet-3"},
			"tags":                      []any{zoneTag, object{"key": "team", "value": "shop", "propagateAtLaunch": false}},
			"terminationPolicies":       []any{"OldestInstance", "Default"},
			"instanceMaintenancePolicy": object{"minHealthyPercentage": 90, "maxHealthyPercentage": 120},
			"launchTemplate":            object{"name": "web", "version": "$Latest"},
		},
	}}
}

// preview returns what `pulumi preview --json` prints when the resources are about to be updated.
func preview(t *testing.T, resources []resource) []byte {
	var steps []object
	for _, r := range resources {
		urn := "urn:pulumi:dev::shop::" + r.token + "::" + r.name
		both := maps.Clone(r.live)
		maps.Copy(both, r.planned)
		reasons := slices.DeleteFunc(slices.Sorted(maps.Keys(both)), func(name string) bool {
			return reflect.DeepEqual(r.live[name], r.planned[name])
		})
		steps = append(steps, object{
			"op": "update", "urn": urn, "diffReasons": reasons,
			"oldState": object{"urn": urn, "type": r.token, "custom": true, "id": r.name, "inputs": r.live, "outputs": r.live},
			"newState": object{"urn": urn, "type": r.token, "custom": true, "inputs": r.planned},
		})
	}
	text, err := json.Marshal(object{"steps": steps, "changeSummary": object{"update": len(steps)}})
	if err != nil {
		t.Fatal(err)
	}
	return text
}
