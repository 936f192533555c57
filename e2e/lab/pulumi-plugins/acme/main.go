// Acme is an invented Pulumi provider on the SDKv2 bridge, which most of pulumi-aws uses too. It has
// no cloud: reading a resource always gives the same values.
package main

import (
	"log"

	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"
	shim "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfshim/sdk-v2"

	"example.com/settle/e2e/lab/pulumi-plugins/internal/schemagen"
)

// firstVersion shows a diff for each default that it does not read back. Later versions do not.
const firstVersion = "1.0.0"

// version is set by the linker.
var version = firstVersion

func main() {
	info := tfbridge.ProviderInfo{
		Name:         "acme",
		Version:      version,
		MetadataInfo: tfbridge.NewProviderMetadata(nil),
		P: shim.NewProvider(&schema.Provider{
			Schema:       fields{},
			ResourcesMap: map[string]*schema.Resource{"acme_group": group(), "acme_server": server(), "acme_subnet": subnet()},
		}),
		Resources: map[string]*tfbridge.ResourceInfo{
			"acme_group":  {Tok: "acme:index/group:Group"},
			"acme_server": {Tok: "acme:index/server:Server"},
			"acme_subnet": {Tok: "acme:index/subnet:Subnet"},
		},
	}
	spec, err := schemagen.JSON(info)
	if err != nil {
		log.Fatal(err)
	}
	tfbridge.Main(info.Name, info.Version, info, spec)
}
