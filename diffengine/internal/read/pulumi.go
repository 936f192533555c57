package read

import "example.com/settle/diffengine/internal/pulumi"

var pulumiJSONForms = []jsonForm{
	{owns: pulumi.IsPreviewKey, read: pulumi.ReadPreview},
	{owns: pulumi.IsEventKey, read: pulumi.ReadEvents},
	{owns: pulumi.IsCallKey, read: pulumi.ReadCalls},
	{owns: pulumi.IsSavedPlanKey, read: pulumi.ReadSavedPlan},
	{owns: pulumi.IsStateKey, read: pulumi.ReadState},
}

var pulumiTextForms = []textForm{
	{owns: pulumi.OwnsLine, hints: pulumi.HintsLine, read: pulumi.ReadText},
}
