// This provider, made with the plugin framework, serves protocol 6 for the probe's tests.
package main

import (
	"context"
	"log"

	"github.com/hashicorp/terraform-plugin-framework-validators/listvalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/resourcevalidator"
	"github.com/hashicorp/terraform-plugin-framework-validators/stringvalidator"
	"github.com/hashicorp/terraform-plugin-framework/attr"
	"github.com/hashicorp/terraform-plugin-framework/datasource"
	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/provider"
	"github.com/hashicorp/terraform-plugin-framework/providerserver"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/booldefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/dynamicdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/int64default"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/listdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
	"github.com/hashicorp/terraform-plugin-framework/schema/validator"
	"github.com/hashicorp/terraform-plugin-framework/types"
)

func main() {
	options := providerserver.ServeOpts{Address: "example.com/settle/desk", ProtocolVersion: 6}
	if err := providerserver.Serve(context.Background(), func() provider.Provider { return desk{} }, options); err != nil {
		log.Fatal(err)
	}
}

// desk leaves Configure to a nil provider, so that it crashes if it is configured.
type desk struct{ provider.Provider }

func (desk) Metadata(context.Context, provider.MetadataRequest, *provider.MetadataResponse) {}
func (desk) Schema(context.Context, provider.SchemaRequest, *provider.SchemaResponse)       {}
func (desk) DataSources(context.Context) []func() datasource.DataSource                     { return nil }

func (desk) Resources(context.Context) []func() resource.Resource {
	return []func() resource.Resource{func() resource.Resource { return ticket{} }}
}

// ticket likewise crashes if it is created, read, updated or deleted.
type ticket struct{ resource.Resource }

func (ticket) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "desk_ticket"
}

func (ticket) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	replace := []planmodifier.String{stringplanmodifier.RequiresReplace()}
	checked := func(check func(...path.Expression) validator.String, sibling string) schema.StringAttribute {
		return schema.StringAttribute{Optional: true, Validators: []validator.String{check(path.MatchRelative().AtParent().AtName(sibling))}}
	}
	plain := schema.StringAttribute{Optional: true}
	person := schema.NestedBlockObject{Attributes: map[string]schema.Attribute{"name": plain}}
	labels := types.ListValueMust(types.StringType, []attr.Value{types.StringValue("new")})
	response.Schema = schema.Schema{
		Attributes: map[string]schema.Attribute{
			"id":       schema.StringAttribute{Computed: true},
			"queue":    schema.StringAttribute{Required: true, PlanModifiers: replace},
			"priority": schema.Int64Attribute{Optional: true, Computed: true, Default: int64default.StaticInt64(3)},
			"notify":   schema.BoolAttribute{Optional: true, Computed: true, Default: booldefault.StaticBool(false)},
			"labels":   schema.ListAttribute{ElementType: types.StringType, Optional: true, Computed: true, Default: listdefault.StaticValue(labels)},
			"extra": schema.DynamicAttribute{
				Optional: true, Computed: true, Default: dynamicdefault.StaticValue(types.DynamicValue(types.StringValue("none"))),
			},
			"owner":    checked(stringvalidator.ConflictsWith, "owner_id"),
			"owner_id": schema.StringAttribute{Optional: true, DeprecationMessage: "Use owner."},
			"body":     checked(stringvalidator.ExactlyOneOf, "template"),
			"template": plain,
			"pin":      schema.StringAttribute{Optional: true, Sensitive: true, WriteOnly: true},
			"starts":   plain,
			"ends":     plain,
			"watchers": schema.MapNestedAttribute{Optional: true, NestedObject: schema.NestedAttributeObject{
				Attributes: map[string]schema.Attribute{
					"role": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("reader"), PlanModifiers: replace},
				},
			}},
		},
		Blocks: map[string]schema.Block{
			"review": schema.SingleNestedBlock{Blocks: map[string]schema.Block{
				"first": schema.ListNestedBlock{NestedObject: person, Validators: []validator.List{listvalidator.SizeAtMost(1)}},
				"other": schema.ListNestedBlock{NestedObject: person, Validators: []validator.List{listvalidator.SizeAtMost(10)}},
			}},
			"link": schema.SetNestedBlock{NestedObject: schema.NestedBlockObject{Attributes: map[string]schema.Attribute{
				"url":   checked(stringvalidator.AtLeastOneOf, "title"),
				"title": plain,
				"icon":  checked(stringvalidator.AlsoRequires, "url"),
			}}},
		},
	}
}

func (ticket) ConfigValidators(context.Context) []resource.ConfigValidator {
	return []resource.ConfigValidator{
		resourcevalidator.RequiredTogether(path.MatchRoot("starts"), path.MatchRoot("ends")),
		resourcevalidator.Conflicting(path.MatchRoot("pin"), path.MatchRoot("template")),
	}
}
