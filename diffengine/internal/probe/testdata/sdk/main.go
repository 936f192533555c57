// This provider, made with the plugin SDK, serves protocol 5 for the probe's tests.
package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/plugin"
)

type attributes = map[string]*schema.Schema

func main() {
	// A test sees from this file which processes to look for.
	log, err := os.OpenFile(filepath.Join(filepath.Dir(os.Args[0]), "pids"), os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		panic(err)
	}
	fmt.Fprintln(log, os.Getpid())
	if len(os.Args) > 1 {
		time.Sleep(time.Minute)
		return
	}
	plugin.Serve(&plugin.ServeOpts{ProviderFunc: provider})
}

func provider() *schema.Provider {
	return &schema.Provider{
		Schema:        attributes{"region": {Type: schema.TypeString, Required: true}},
		ConfigureFunc: func(d *schema.ResourceData) (any, error) { return d.Get("region"), nil },
		ResourcesMap: map[string]*schema.Resource{
			"acme_server":       server(),
			"acme_surroundings": surroundings(),
			"acme_crash":        planning(func(*schema.ResourceDiff, any) error { panic("on purpose") }),
			"acme_hang":         planning(hang),
			"acme_slow": planning(func(*schema.ResourceDiff, any) error {
				time.Sleep(800 * time.Millisecond)
				return nil
			}),
			"acme_regional": planning(func(d *schema.ResourceDiff, region any) error {
				return d.SetNew("region", region.(string))
			}),
			"acme_picky": planning(func(d *schema.ResourceDiff, _ any) error {
				if d.GetRawConfig().GetAttr("region").IsNull() {
					return errors.New("set the region")
				}
				return nil
			}),
		},
	}
}

func server() *schema.Resource {
	images := []string{"image", "snapshot"}
	contacts := []string{"email", "phone"}
	sizes := []string{"disk.0.size", "disk.0.iops"}
	return &schema.Resource{Schema: attributes{
		"name":     {Type: schema.TypeString, Required: true, ForceNew: true},
		"address":  {Type: schema.TypeString, Computed: true},
		"cores":    {Type: schema.TypeInt, Optional: true, Default: 2},
		"share":    {Type: schema.TypeFloat, Optional: true, Default: 0.1},
		"force":    {Type: schema.TypeBool, Optional: true, Default: false},
		"zone":     {Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true, ConflictsWith: []string{"zone_id", "rack"}},
		"zone_id":  {Type: schema.TypeString, Optional: true},
		"rack":     {Type: schema.TypeString, Optional: true, Deprecated: "Use zone."},
		"image":    {Type: schema.TypeString, Optional: true, ExactlyOneOf: images, ConflictsWith: []string{"tags"}},
		"snapshot": {Type: schema.TypeString, Optional: true, ExactlyOneOf: images},
		"email":    {Type: schema.TypeString, Optional: true, AtLeastOneOf: contacts},
		"phone":    {Type: schema.TypeString, Optional: true, AtLeastOneOf: contacts},
		"password": {Type: schema.TypeString, Optional: true, Sensitive: true, RequiredWith: []string{"email"}},
		"token_wo": {Type: schema.TypeString, Optional: true, WriteOnly: true},
		"tags":     {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"disk": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: attributes{
			"kind": {Type: schema.TypeString, Optional: true, Default: "ssd", ForceNew: true},
			"size": {Type: schema.TypeInt, Optional: true, ExactlyOneOf: sizes},
			"iops": {Type: schema.TypeInt, Optional: true, ExactlyOneOf: sizes},
		}}},
		"rule": {Type: schema.TypeSet, Optional: true, ConfigMode: schema.SchemaConfigModeAttr, Elem: &schema.Resource{Schema: attributes{
			"port": {Type: schema.TypeInt, Required: true},
		}}},
	}}
}

func planning(customize func(*schema.ResourceDiff, any) error) *schema.Resource {
	return &schema.Resource{
		Schema: attributes{
			"region": {Type: schema.TypeString, Optional: true, Computed: true, ConflictsWith: []string{"zone"}},
			"zone":   {Type: schema.TypeString, Optional: true},
			"size":   {Type: schema.TypeInt, Optional: true, Default: 7, ForceNew: true},
		},
		CustomizeDiff: func(_ context.Context, d *schema.ResourceDiff, meta any) error { return customize(d, meta) },
	}
}

// hang starts a process of its own and never answers.
func hang(*schema.ResourceDiff, any) error {
	if err := exec.Command(os.Args[0], "sleep").Start(); err != nil {
		return err
	}
	time.Sleep(time.Minute)
	return nil
}

// surroundings has defaults that tell what the provider can see.
func surroundings() *schema.Resource {
	telling := func(look func() (any, error)) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, DefaultFunc: look}
	}
	return &schema.Resource{Schema: attributes{
		"environment": telling(func() (any, error) { return strings.Join(os.Environ(), " "), nil }),
		"home":        telling(func() (any, error) { return os.UserHomeDir() }),
		"proxy":       telling(askProxy),
	}}
}

// askProxy asks the proxy for its own page, so that the request goes nowhere else in any case.
func askProxy() (any, error) {
	proxy, err := url.Parse(os.Getenv("HTTPS_PROXY"))
	if err != nil || proxy.Hostname() != "127.0.0.1" {
		return "no proxy", nil
	}
	client := http.Client{Transport: &http.Transport{Proxy: http.ProxyURL(proxy)}}
	response, err := client.Get(proxy.String())
	if err != nil {
		return nil, err
	}
	return response.Status, response.Body.Close()
}
