package read

var (
	pulumiJSONForms []jsonForm
	pulumiTextForms []textForm
)
