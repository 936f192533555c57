package read

import "example.com/settle/diffengine/internal/pulumi"

var pulumiJSONForms = []jsonForm{
	{owns: pulumi.IsPreviewKey, read: pulumi.ReadPreview},
	{owns: pulumi.IsEventKey, read: pulumi.ReadEvents},
}

var pulumiTextForms []textForm
