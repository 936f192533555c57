//go:build e2e

package languages

import (
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"testing"
)

type object = map[string]any

// resource is what a program registers.
type resource struct {
	Name          string
	Inputs        object
	IgnoreChanges []string
}

type resources map[string]*resource

const awkward = `"a \"b\" 'c' ` + "`d`" + ` ${e} {f} \\u0022\n\t\u2028 é 😀"`

// drift holds the properties in which the cloud differs from the programs in testdata.
const drift = `{
	"orders": {"visibilityTimeoutSeconds": 120, "delaySeconds": 5, "tags": {"team": "shop", "costCentre": "7", "app.example/note": ` + awkward + `}},
	"bare": {"contentBasedDeduplication": true, "tags": {"team": "shop"}},
	"audit": {"visibilityTimeoutSeconds": 45, "receiveWaitTimeSeconds": 7, "maxMessageSize": 1024, "messageRetentionSeconds": 900},
	"mail-jobs": {"delaySeconds": 8},
	"shard-south": {"delaySeconds": 9},
	"web": {
		"maxSize": 4, "vpcZoneIdentifiers": ["subnet-0", "subnet-1", "subnet-3"], "terminationPolicies": ["OldestInstance", "Default"],
		"tags": [{"key": "zone", "value": "subnet-1", "propagateAtLaunch": true}, {"key": "team", "value": "shop", "propagateAtLaunch": false}],
		"launchTemplate": {"name": "web", "version": "$Latest"}
	},
	"load": {"targetTrackingConfiguration": {"targetValue": 60}}
}`

// secret is a property whose live value no code can carry, so that it is ignored where hidden says.
const secret = "kmsMasterKeyId"

var hidden = []string{"audit", "bare"}

// drifted returns what the edited program must register.
func drifted(t *testing.T, planned resources) resources {
	var changes map[string]object
	check(t, json.Unmarshal([]byte(drift), &changes))
	live := resources{}
	for name, r := range planned {
		live[name] = &resource{name, maps.Clone(r.Inputs), r.IgnoreChanges}
		if maps.Copy(live[name].Inputs, changes[name]); slices.Contains(hidden, name) {
			live[name].IgnoreChanges = append([]string{secret}, r.IgnoreChanges...)
		}
	}
	return live
}

// previewOf returns what `pulumi preview --json` prints when the resources are about to be updated.
func previewOf(t *testing.T, planned, live resources) string {
	var steps []object
	for _, name := range slices.Sorted(maps.Keys(planned)) {
		token, parent := "aws:sqs/queue:Queue", ""
		if class, ok := map[string]string{"web": "group:Group", "load": "policy:Policy"}[name]; ok {
			token = "aws:autoscaling/" + class
		} else if strings.HasSuffix(name, "-jobs") {
			parent = "shop:index:Worker$"
		}
		urn, old := "urn:pulumi:dev::shop::"+parent+token+"::"+name, maps.Clone(live[name].Inputs)
		if slices.Contains(hidden, name) {
			old[secret] = "[secret]"
		}
		reasons := slices.DeleteFunc(slices.Sorted(maps.Keys(old)), func(property string) bool {
			return reflect.DeepEqual(old[property], planned[name].Inputs[property])
		})
		if len(reasons) > 0 {
			steps = append(steps, object{
				"op": "update", "urn": urn, "diffReasons": reasons,
				"oldState": object{"urn": urn, "type": token, "custom": true, "id": name, "inputs": old, "outputs": old},
				"newState": object{"urn": urn, "type": token, "custom": true, "inputs": planned[name].Inputs},
			})
		}
	}
	return encode(t, object{"steps": steps, "changeSummary": object{"update": len(steps)}})
}
