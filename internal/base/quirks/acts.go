package quirks

// Neither a provider's code nor its requests say what a write does to the service.
const actsSource = "each provider's Update, with the service's reference for the request"

// Acting has the types whose every update in place does more than repeat the live values.
var Acting = Table[map[string]string]{actsSource, map[string]string{
	"aws_batch_job_definition":                      "registers a new revision",
	"aws_servicecatalog_provisioned_product":        "provisions the product again",
	"aws_ssm_association":                           "makes a new version of the association, and runs it",
	"aws_synthetics_canary":                         "stops the canary to update it, and starts it again only with start_canary",
	"azuredevops_git_repository_file":               "pushes a commit",
	"github_actions_environment_secret":             writesSecret,
	"github_actions_organization_secret":            writesSecret,
	"github_actions_secret":                         writesSecret,
	"github_dependabot_organization_secret":         writesSecret,
	"github_dependabot_secret":                      writesSecret,
	"github_repository_file":                        "makes a commit",
	"google_app_engine_flexible_app_version":        "deploys the version again",
	"google_app_engine_standard_app_version":        "deploys the version again",
	"google_compute_per_instance_config":            "applies updates to the instance",
	"google_compute_region_per_instance_config":     "applies updates to the instance",
	"google_dataflow_job":                           "launches the job again",
	"google_dataflow_flex_template_job":             "launches the job again",
	"grafana_dashboard":                             "saves a new version of the dashboard",
	"helm_release":                                  "upgrades the release, which makes a new revision",
	"ovh_cloud_project_database_clickhouse_user":    resetsPassword,
	"ovh_cloud_project_database_mongodb_prometheus": resetsPassword,
	"ovh_cloud_project_database_prometheus":         resetsPassword,
	"ovh_cloud_project_database_user":               resetsPassword,
	"postgresql_function":                           "replaces the function, without the settings and the cost that it does not read",
	"vault_generic_endpoint":                        "writes the whole endpoint again, and erases what was not read",
	"vault_generic_secret":                          "writes the whole secret again",
	"vault_kv_secret_v2":                            "writes a new version of the secret",
}}

const (
	resetsPassword = "resets the password"
	writesSecret   = "writes the secret again, as an empty one if the state has no value"
)

// Remaking is a property whose live members every update takes away and makes again, with what it does to them.
type Remaking struct{ Property, Does string }

// Remade has the types whose update loses what the provider does not read of such members.
var Remade = Table[map[string]Remaking]{actsSource, map[string]Remaking{
	"postgresql_role": {"roles", "revokes its memberships and grants them again, without any ADMIN OPTION"},
}}

// Payloads has the attributes that are never read, and go out with a change of others, as empty if the state lacks them.
var Payloads = Table[map[string][]string]{actsSource, map[string][]string{
	"aws_s3_bucket_object":                  objectPayload,
	"aws_s3_object":                         objectPayload,
	"digitalocean_spaces_bucket_object":     objectPayload,
	"github_actions_organization_secret":    secretPayload,
	"github_dependabot_organization_secret": secretPayload,
	"linode_object_storage_object":          objectPayload,
}}

var (
	objectPayload = []string{"acl", "content", "content_base64", "source"}
	secretPayload = []string{"encrypted_value", "plaintext_value", "value", "value_encrypted"}
)

// ActingSwitches has the attributes whose change makes a write do more, in a type or in all of a provider's.
var ActingSwitches = Table[map[[2]string]string]{actsSource, map[[2]string]string{
	{"aws", "apply_immediately"}:         "applies the pending modifications too",
	{"aws", "force_new_deployment"}:      "starts a new deployment",
	{"aws_ebs_volume", "final_snapshot"}: "starts a modification of the volume, which may fail",
}}

// LateUpdates has the types that got an Update only in the release given. Few have that yet.
var LateUpdates = Table[map[string]string]{"the provider's source", map[string]string{"azurerm_role_assignment": "5.2.0"}}

// Upserts has, by the prefix of a provider's types, the calls that are named as creations but put the object under its id.
var Upserts = Table[map[string][]string]{"the source of azurerm 5.2.0", map[string][]string{"azurerm": {"Create", "CreateThenPoll", "CreateCallbackThenPoll"}}}
