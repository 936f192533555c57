package quirks

// OfflineSettings are the settings, by type prefix and in JSON, with which a provider that cannot plan
// unconfigured is configured without a cloud.
var OfflineSettings = Table[map[string]string]{"the schemas of aws 6.46.0 and google 7.33.0", map[string]string{
	"aws": `{"region": "us-placeholder-1", "access_key": "placeholder", "secret_key": "placeholder", "max_retries": 1,
		"skip_credentials_validation": true, "skip_metadata_api_check": "true", "skip_region_validation": true,
		"skip_requesting_account_id": true}`,
	"google": `{"project": "placeholder", "region": "us-placeholder1", "zone": "us-placeholder1-a", "access_token": "placeholder"}`,
}}
