// Desk is an invented Pulumi provider on the Plugin Framework bridge. It has no cloud.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	pfbridge "github.com/pulumi/pulumi-terraform-bridge/v3/pkg/pf/tfbridge"
	"github.com/pulumi/pulumi-terraform-bridge/v3/pkg/tfbridge"

	"example.com/settle/e2e/lab/pulumi-plugins/internal/schemagen"
)

func main() {
	info := tfbridge.ProviderInfo{
		Name:         "desk",
		Version:      "1.0.0",
		MetadataInfo: tfbridge.NewProviderMetadata(nil),
		P:            pfbridge.ShimProvider(desk{}),
		Resources:    map[string]*tfbridge.ResourceInfo{"desk_ticket": {Tok: "desk:index/ticket:Ticket"}},
	}
	spec, err := schemagen.JSON(info)
	if err != nil {
		log.Fatal(err)
	}
	pfbridge.Main(context.Background(), info.Name, info, pfbridge.ProviderMetadata{PackageSchema: spec})
}

type desk struct{}

func (desk) Metadata(_ context.Context, _ provider.MetadataRequest, response *provider.MetadataResponse) {
	response.TypeName = "desk"
}

func (desk) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return ticket{} }}
}

func (desk) DataSources(context.Context) []func() datasource.DataSource { return nil }

func (desk) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse) {}

func (desk) Configure(context.Context, provider.ConfigureRequest, *provider.ConfigureResponse) {}
