package box

import "example.com/settle/diffengine/internal/catalog/generate/readback/testdata/helper/schema"

type Registration struct {
	Factory  func() *schema.Resource
	TypeName string
}

func register(factory func() *schema.Resource, name string) *Registration {
	return &Registration{factory, name}
}

//go:noinline
func SDKResources() []*Registration {
	return []*Registration{register(resourceBox, "acme_box"), register(resourceBoxTable, "acme_box_table")}
}

func resourceBox() *schema.Resource {
	return &schema.Resource{
		Create: resourceBoxCreate, Read: resourceBoxRead, Update: resourceBoxUpdate, Delete: resourceBoxDelete,
		Import: func(d *schema.ResourceData) { d.Set("force_destroy", false) },
	}
}

func resourceBoxCreate(d *schema.ResourceData) {
	d.Get("password")
	resourceBoxRead(d)
}

func resourceBoxRead(d *schema.ResourceData) {
	d.Get("parent")
	d.Set("name", "x")
	d.Set("echoed", d.Get("echoed"))
	flatten(d)
}

//go:noinline
func flatten(d *schema.ResourceData) { d.Set("size", 1) }

func resourceBoxUpdate(d *schema.ResourceData) { d.Get("password") }
func resourceBoxDelete(d *schema.ResourceData) { d.Get("force_destroy") }

var table = []string{"name", "size"}

func resourceBoxTable() *schema.Resource {
	return &schema.Resource{Read: resourceBoxTableRead, Delete: resourceBoxDelete}
}

func resourceBoxTableRead(d *schema.ResourceData) {
	for _, key := range table {
		d.Set(key, 1)
	}
}
