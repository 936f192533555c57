package main

import (
	"context"

	"github.com/hashicorp/terraform-plugin-framework/path"
	"github.com/hashicorp/terraform-plugin-framework/resource"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/planmodifier"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringdefault"
	"github.com/hashicorp/terraform-plugin-framework/resource/schema/stringplanmodifier"
)

// ticket has a default, change_reason, that Read does not return.
type ticket struct{}

func (ticket) Metadata(_ context.Context, _ resource.MetadataRequest, response *resource.MetadataResponse) {
	response.TypeName = "desk_ticket"
}

func (ticket) Schema(_ context.Context, _ resource.SchemaRequest, response *resource.SchemaResponse) {
	response.Schema.Attributes = map[string]schema.Attribute{
		"id":            schema.StringAttribute{Computed: true, PlanModifiers: []planmodifier.String{stringplanmodifier.UseStateForUnknown()}},
		"title":         schema.StringAttribute{Optional: true},
		"change_reason": schema.StringAttribute{Optional: true, Computed: true, Default: stringdefault.StaticString("DEFAULT")},
	}
}

func (ticket) ImportState(ctx context.Context, request resource.ImportStateRequest, response *resource.ImportStateResponse) {
	resource.ImportStatePassthroughID(ctx, path.Root("id"), request, response)
}

func (ticket) Read(ctx context.Context, _ resource.ReadRequest, response *resource.ReadResponse) {
	response.Diagnostics = response.State.SetAttribute(ctx, path.Root("title"), "rotate keys")
}

func (ticket) Create(ctx context.Context, request resource.CreateRequest, response *resource.CreateResponse) {
	response.State.Raw = request.Plan.Raw
	response.Diagnostics = response.State.SetAttribute(ctx, path.Root("id"), "new")
}

func (ticket) Update(_ context.Context, request resource.UpdateRequest, response *resource.UpdateResponse) {
	response.State.Raw = request.Plan.Raw
}

func (ticket) Delete(context.Context, resource.DeleteRequest, *resource.DeleteResponse) {}
