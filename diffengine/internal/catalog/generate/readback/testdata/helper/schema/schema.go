// Package schema stands in for the plugin SDK's package of the same name.
package schema

type ResourceData struct{ values map[string]any }

//go:noinline
func (d *ResourceData) Set(key string, value any) { d.values[key] = value }

//go:noinline
func (d *ResourceData) Get(key string) any { return d.values[key] }

type Resource struct{ Create, Read, Update, Delete, Import func(*ResourceData) }
