package pulumi

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"strings"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/model"
)

// providerOf returns the URN in a reference to a provider, or "".
func providerOf(reference string) string {
	address, _ := model.SplitProvider(reference)
	return address
}

// notePlugin records what the inputs of a provider tell of its plugin. Any other resource is passed over.
func (r *run) notePlugin(address string, inputs jsonscan.Raw) {
	if !strings.Contains(address, model.ProviderType("")) || !hasMembers(inputs) {
		return
	}
	plugin := diff.Plugin{
		Version: strings.TrimPrefix(inputs.Get("version").Text(), "v"),
		Source:  publishedAt(cmp.Or(inputs.Get("__internal", "pluginDownloadURL").Text(), inputs.Get("pluginDownloadURL").Text())),
	}
	var bridged struct {
		Remote struct{ URL, Version string }
	}
	parameter, err := base64.StdEncoding.DecodeString(inputs.Get("__internal", "parameterization").Text())
	if err == nil && json.Unmarshal(parameter, &bridged) == nil && bridged.Remote.URL != "" {
		plugin = diff.Plugin{Version: cmp.Or(bridged.Remote.Version, plugin.Version), Source: bridged.Remote.URL, Unwrapped: true}
	}
	r.diff.Plugins[address] = plugin
}

// notePluginsByName adds the download addresses that end the names of default providers, as in default_1_0_0_github_/host/owner.
func (r *run) notePluginsByName() {
	for _, e := range r.entries {
		if _, known := r.diff.Plugins[e.Plugin]; !known && strings.Contains(e.Plugin, model.ShortAddress("", "default_")) {
			if _, location, found := strings.Cut(e.Plugin, "_/"); found {
				r.diff.Plugins[e.Plugin] = diff.Plugin{Source: publishedAt(location)}
			}
		}
	}
}

// publishedAt turns a pluginDownloadURL into host/owner/name, as Terraform spells a provider's source. Pulumi's own host gives "".
func publishedAt(url string) string {
	if _, rest, found := strings.Cut(url, "://"); found {
		url = rest
	}
	host, path, _ := strings.Cut(strings.TrimLeft(url, "/"), "/")
	if host == "" || host == "get.pulumi.com" {
		return ""
	}
	owner, _, _ := strings.Cut(path, "/")
	return host + "/" + owner + "/plugin"
}
