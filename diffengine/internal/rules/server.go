package rules

import (
	"slices"

	"example.com/settle/model"
)

// A native provider imports all that the server returns, including what no program would write.

// kubernetesDefaults are what the API server fills in, whatever else the object says.
var kubernetesDefaults = map[string]string{
	"dns_policy": "ClusterFirst", "restart_policy": "Always", "scheduler_name": "default-scheduler",
	"termination_grace_period_seconds": "30", "termination_message_path": "/dev/termination-log", "termination_message_policy": "File",
	"progress_deadline_seconds": "600", "revision_history_limit": "10", "pod_management_policy": "OrderedReady",
	"session_affinity": "None", "internal_traffic_policy": "Cluster", "ip_family_policy": "SingleStack", "protocol": "TCP",
}

var kubernetesMetadata = []string{"creation_timestamp", "generation", "managed_fields", "resource_version", "self_link", "uid"}

// serverFills reports whether the server would give p its live value again if the program left it out.
func (p *place) serverFills(live model.Value) bool {
	switch {
	case !p.native || p.data || live.Unset():
		return false
	case p.azure():
		return p.name == "etag" || p.name == "provisioning_state" || p.name == "resource_guid"
	case p.provider != "kubernetes":
		return false
	case p.parent.name == "metadata":
		return slices.Contains(kubernetesMetadata, p.name)
	case p.name == "restart_policy" && p.parent.name != "spec":
		return false // on an init container it has no default, and makes a sidecar
	default:
		// A custom resource has defaults of its own.
		fallback, ok := kubernetesDefaults[p.name]
		return ok && live.Known() && live.Text() == fallback && builtIn().MatchString(p.token)
	}
}

var builtIn = lazily(`^kubernetes:(core|apps)[/:]`)

// filledByServer explains a live value that the program omits and the server supplies.
func filledByServer(_ *subject, d *difference) (verdict, bool) {
	return verdict{model.ProviderDefault, model.EffectNone, model.CauseEqual, model.EvidenceGuess,
		"The server fills this in by itself, and the import copied it. Left out of the program, it stays as it is.",
	}, d.planned.Unset() && d.serverFills(d.live)
}
