package probe

import (
	"context"

	"example.com/settle/diffengine/internal/probe/tfplugin"
	"example.com/settle/internal/base/quirks"
	"example.com/settle/model"
)

// configure gives the provider placeholders for its required settings, and its offline settings.
func configure(ctx context.Context, client *tfplugin.Client, prefix string) error {
	schema, err := client.Settings()
	if err != nil {
		return err
	}
	settings := rootPart(schema.Block).object(nothing, samples)
	if text, ok := quirks.OfflineSettings.Rows[prefix]; ok {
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
