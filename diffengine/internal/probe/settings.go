package probe

import (
	"context"

	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/model"
)

// offlineSettings are the settings, by type prefix, with which a provider that cannot plan
// unconfigured is configured without a cloud.
var offlineSettings = map[string]string{
	"aws": `{"region": "us-placeholder-1", "access_key": "placeholder", "secret_key": "placeholder", "max_retries": 1,
		"skip_credentials_validation": true, "skip_metadata_api_check": "true", "skip_region_validation": true,
		"skip_requesting_account_id": true}`,
	"google": `{"project": "placeholder", "region": "us-placeholder1", "zone": "us-placeholder1-a", "access_token": "placeholder"}`,
}

// configure gives the provider placeholders for its required settings, and its offline settings.
func configure(ctx context.Context, client *tfplugin.Client, prefix string) error {
	schema, err := client.Settings()
	if err != nil {
		return err
	}
	settings := rootPart(schema.Block).object(nothing, samples)
	if text, ok := offlineSettings[prefix]; ok {
		offline, err := model.ParseValue(text)
		if err != nil {
			return err
		}
		for _, setting := range offline.Fields() {
			settings = withMember(settings, setting.Name, setting.Value)
		}
	}
	return client.Configure(ctx, settings)
}
