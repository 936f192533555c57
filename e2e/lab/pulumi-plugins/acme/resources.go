package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/hashicorp/terraform-plugin-sdk/v2/diag"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
)

type (
	fields = map[string]*schema.Schema
	values = map[string]any
)

// group has defaults that are read back, and defaults that are not.
func group() *schema.Resource {
	return resource(fields{
		"max_size":                  {Type: schema.TypeInt, Required: true},
		"health_check_grace_period": {Type: schema.TypeInt, Optional: true, Default: 300},
		"tags":                      {Type: schema.TypeMap, Optional: true, Elem: &schema.Schema{Type: schema.TypeString}},
		"launch_template": {Type: schema.TypeList, Optional: true, MaxItems: 1, Elem: &schema.Resource{Schema: fields{
			"template": {Type: schema.TypeString, Required: true},
			"version":  {Type: schema.TypeString, Optional: true, Default: "$Default"},
		}}},
		"force_delete":                     neverRead(schema.TypeBool, false),
		"force_delete_warm_pool":           neverRead(schema.TypeBool, false),
		"ignore_failed_scaling_activities": neverRead(schema.TypeBool, false),
		"wait_for_capacity_timeout":        neverRead(schema.TypeString, "10m"),
	}, values{
		"max_size":                  2,
		"health_check_grace_period": 45,
		"tags":                      values{"kubernetes.io/cluster": "owned"},
		"launch_template":           []any{values{"template": "lt-heron", "version": "$Latest"}},
	})
}

// server reads back neither its password nor the interfaces, which force a replacement.
func server() *schema.Resource {
	return resource(fields{
		"admin_password": {Type: schema.TypeString, Optional: true, Sensitive: true},
		"network_interface": {Type: schema.TypeSet, Optional: true, Computed: true, ForceNew: true, Elem: &schema.Resource{Schema: fields{
			"network_interface_id":  {Type: schema.TypeString, Required: true, ForceNew: true},
			"device_index":          {Type: schema.TypeInt, Required: true, ForceNew: true},
			"delete_on_termination": {Type: schema.TypeBool, Optional: true, Default: false, ForceNew: true},
		}}},
	}, nil)
}

// subnet reads back both members of a pair that it refuses together.
func subnet() *schema.Resource {
	excluding := func(partner string) *schema.Schema {
		return &schema.Schema{Type: schema.TypeString, Optional: true, Computed: true, ForceNew: true, ConflictsWith: []string{partner}}
	}
	return resource(
		fields{"availability_zone": excluding("availability_zone_id"), "availability_zone_id": excluding("availability_zone")},
		values{"availability_zone": "us-east-1a", "availability_zone_id": "use1-az4"},
	)
}

func neverRead(kind schema.ValueType, byDefault any) *schema.Schema {
	field := &schema.Schema{Type: kind, Optional: true, Default: byDefault}
	if version != firstVersion {
		field.DiffSuppressFunc = func(name, _, planned string, data *schema.ResourceData) bool {
			state := data.GetRawState()
			return !state.IsNull() && state.GetAttr(name).IsNull() && planned == fmt.Sprint(byDefault)
		}
	}
	return field
}

// resource makes an importable type whose id is its name, and which always reads as live.
func resource(declared fields, live values) *schema.Resource {
	declared["name"] = &schema.Schema{Type: schema.TypeString, Required: true, ForceNew: true}
	succeed := func(context.Context, *schema.ResourceData, any) diag.Diagnostics { return nil }
	return &schema.Resource{
		Schema:   declared,
		Importer: &schema.ResourceImporter{StateContext: schema.ImportStatePassthroughContext},
		CreateContext: func(_ context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			data.SetId(data.Get("name").(string))
			return nil
		},
		ReadContext: func(_ context.Context, data *schema.ResourceData, _ any) diag.Diagnostics {
			err := data.Set("name", data.Id())
			for name, value := range live {
				err = errors.Join(err, data.Set(name, value))
			}
			return diag.FromErr(err)
		},
		UpdateContext: succeed,
		DeleteContext: succeed,
	}
}
