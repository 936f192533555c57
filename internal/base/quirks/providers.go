package quirks

// entries holds what is known of single providers. In a pattern, a token's slashes are colons.
var entries = []entry{
	{
		types:  []string{"*"},
		says:   "Providers merge their default tags and labels into a second map.",
		source: "the docs of aws and google, whose names other providers have taken over",
		Quirks: Quirks{
			Mirrors: map[string]Mirror{
				"tags_all":              {Source: "tags"},
				"effective_labels":      {Source: "labels"},
				"effective_annotations": {Source: "annotations"},
				"terraform_labels":      {Source: "labels", Bookkeeping: true},
				"pulumi_labels":         {Source: "labels", Bookkeeping: true},
			},
			Shadowed: map[string]Shadow{
				"labels":      {By: "effective_labels", Signs: []string{"terraform_labels", "pulumi_labels"}},
				"annotations": {By: "effective_annotations", Signs: []string{"effective_annotations"}},
			},
		},
	},
	{
		types:  []string{"*-native:*", "awscc_*", "awscc:*", "azapi_*", "azapi:*", "kubernetes:*"},
		says:   "The provider passes the cloud's API through, so false, 0 and \"\" are sent as they are.",
		source: "the provider's docs",
		Quirks: Quirks{Native: true},
	},
	{
		types:  []string{"azure:*", "azure-native:*", "azurerm[_:]*", "azuread[_:]*", "azapi[_:]*"},
		says:   "Ids and regions are compared without case.",
		source: "the docs of Azure Resource Manager",
		Quirks: Quirks{Cloud: azure},
	},
	{
		types:  []string{"azure-native:*", "azapi[_:]*"},
		says:   "The server fills in etag, provisioningState and resourceGuid, and reports unset switches as false.",
		source: "Azure's REST API reference, and public reports of import diffs",
		Quirks: Quirks{ReportsFalse: true, Fills: []Fill{{Name: "etag"}, {Name: "provisioning_state"}, {Name: "resource_guid"}}},
	},
	{
		types:  []string{"kubernetes:*"},
		says:   "The API server fills in an object's bookkeeping metadata.",
		source: "the Kubernetes API reference",
		Quirks: Quirks{Fills: []Fill{
			{Parent: "metadata", Name: "creation_timestamp"}, {Parent: "metadata", Name: "generation"}, {Parent: "metadata", Name: "managed_fields"},
			{Parent: "metadata", Name: "resource_version"}, {Parent: "metadata", Name: "self_link"}, {Parent: "metadata", Name: "uid"},
		}},
	},
	{
		types:  []string{"kubernetes:core:*", "kubernetes:apps:*"}, // a custom resource has defaults of its own
		says:   "The API server fills in defaults such as dnsPolicy: ClusterFirst.",
		source: "the Kubernetes API reference",
		Quirks: Quirks{Fills: []Fill{
			{Name: "dns_policy", Value: "ClusterFirst"},
			{Parent: "spec", Name: "restart_policy", Value: "Always"}, // on an init container it makes a sidecar
			{Name: "scheduler_name", Value: "default-scheduler"},
			{Name: "termination_grace_period_seconds", Value: "30"},
			{Name: "termination_message_path", Value: "/dev/termination-log"},
			{Name: "termination_message_policy", Value: "File"},
			{Name: "progress_deadline_seconds", Value: "600"},
			{Name: "revision_history_limit", Value: "10"},
			{Name: "pod_management_policy", Value: "OrderedReady"},
			{Name: "session_affinity", Value: "None"},
			{Name: "internal_traffic_policy", Value: "Cluster"},
			{Name: "ip_family_policy", Value: "SingleStack"},
			{Name: "protocol", Value: "TCP"},
		}},
	},
	{
		types:  []string{"kubernetes:*:Secret"},
		says:   "All values of data and stringData are secret.",
		source: "the Kubernetes API reference",
		Quirks: Quirks{SecretData: true},
	},
	{
		types:  []string{"aws:index:*:*"},
		says:   "Through the dynamic bridge, Pulumi's text may leave out a change beside those that it shows.",
		source: "previews of the aws provider behind that bridge",
		Quirks: Quirks{HidesChanges: true},
	},
	{
		types:  []string{"kubernetes_manifest"},
		says:   "An import leaves manifest empty. What applying would change shows in object.",
		source: "the provider's docs on importing a manifest",
		Quirks: Quirks{Shadowed: map[string]Shadow{"manifest": {By: "object"}}},
	},
	{
		types:  []string{"helm_release", "helm:*:[rR]elease", "kubernetes:helm.sh:v*:Release"},
		says:   "Any update runs helm upgrade, which makes a revision.",
		source: "the provider's source",
		Quirks: Quirks{Redeploys: true},
	},
	{
		types:  []string{"aws_instance", "aws_spot_instance_request"},
		says:   "Leaving credit_specification or primary_network_interface out keeps the live one.",
		source: "plans of aws 6.46.0",
		Quirks: Quirks{Kept: []string{"credit_specification", "primary_network_interface"}},
	},
	{
		types:  []string{"aws_lb_target_group", "aws_alb_target_group"},
		says:   "An import writes an unset target_control_port as 0, which is refused.",
		source: "plans of aws 6.46.0",
		Quirks: Quirks{Placeholders: map[string]string{"target_control_port": "0"}},
	},
	{
		types:  []string{"aws_kms_key"},
		says:   "An import writes an unset rotation_period_in_days as 0, which is refused.",
		source: "plans of aws 6.46.0",
		Quirks: Quirks{Placeholders: map[string]string{"rotation_period_in_days": "0"}},
	},
	{
		types:  []string{"aws_network_interface"},
		says:   "An import writes an unset interface_type as interface, which is refused.",
		source: "plans of aws 6.46.0",
		Quirks: Quirks{Placeholders: map[string]string{"interface_type": "interface"}},
	},
	{
		types:  []string{"vault_*auth_backend"},
		says:   "An import writes an unset tune.listing_visibility as \"\", which is refused.",
		source: "plans of vault 5.9.0",
		Quirks: Quirks{Placeholders: map[string]string{"tune.listing_visibility": ""}},
	},
	{
		types:  []string{"aws_api_gateway_rest_api"},
		says:   "put_rest_api_mode only says how a later change of body is put.",
		source: "the requests of aws 6.46.0",
		Quirks: Quirks{Roles: map[string]Role{"put_rest_api_mode": Flag}},
	},
	{
		types:  []string{"aws_launch_template"},
		says:   "update_default_version only sets default_version to latest_version.",
		source: "the requests of aws 6.46.0",
		Quirks: Quirks{Copiers: map[string]Copy{"update_default_version": {To: "default_version", From: "latest_version"}}},
	},
	{
		types:  []string{"*_record", "*Record"},
		says:   "allow_overwrite only lets a creation take over a record.",
		source: "the docs of aws, cloudflare and other DNS providers",
		Quirks: Quirks{Roles: map[string]Role{"allow_overwrite": Flag}},
	},
	{
		types:  []string{"google_compute_instance", "google_compute_instance_from_*"},
		says:   "allow_stopping_for_update only lets another change stop the instance.",
		source: "the provider's source",
		Quirks: Quirks{Roles: map[string]Role{"allow_stopping_for_update": Flag}},
	},
	{
		types:  []string{"opsgenie_*_integration"},
		says:   "The service stores ignore_responders_from_payload, and every update sends it.",
		source: "the provider's source",
		Quirks: Quirks{Roles: map[string]Role{"ignore_responders_from_payload": Stored}},
	},
	{
		types:  []string{"newrelic_synthetics_monitor"},
		says:   "The service stores bypass_head_request, and every update sends it.",
		source: "the provider's source",
		Quirks: Quirks{Roles: map[string]Role{"bypass_head_request": Stored}},
	},
	{
		types:  []string{"google_compute_*", "azuread_*", "azapi_resource"},
		says:   "An update leaves alone what was never read and the program does not set.",
		source: "the provider's source",
		Quirks: Quirks{KeepsUnset: true},
	},
	{
		types:  []string{"vault_mount"},
		says:   "A mount of type kv-v2 is read back as kv, with version 2 among its options.",
		source: "Vault 2.0.1",
		Quirks: Quirks{Aliases: []Alias{{Property: "type", Written: "kv-v2", Read: "kv", Implies: "options", ImpliedJSON: `{"version": "2"}`}}},
	},
	{
		types:  []string{"aws_*"},
		source: "the import ids of aws 6.46.0",
		Quirks: Quirks{FlatIDs: true},
	},
	{
		types:  []string{"aws:*"},
		except: []string{"aws:index:*:*"}, // the dynamic bridge carries the Terraform provider's version
		source: "public reports against pulumi-aws 7.27.0",
		Quirks: Quirks{DropsZerosFrom: "7.27.0"},
	},
	{
		types:  []string{"random*"},
		source: "the provider's docs on importing a password",
		Quirks: Quirks{SecretID: true},
	},
	{
		types:  []string{"kubernetes:*.*", "pulumi-nodejs:dynamic:*:*"}, // a custom resource's group is its owner's domain
		except: []string{"kubernetes:*.k8s.io:*"},
		source: "the Kubernetes API reference, and Pulumi's docs on dynamic providers",
		Quirks: Quirks{OwnersName: true},
	},
	{
		types:  []string{"terraform_*"},
		source: "the provider's docs",
		Quirks: Quirks{Dynamic: AllValues, OwnersKeys: true},
	},
	{
		types:  []string{"azapi_*", "restful_*", "msgraph_*", "kubernetes_manifest"},
		source: "the providers' docs",
		Quirks: Quirks{Dynamic: AllButSwitches},
	},
}
