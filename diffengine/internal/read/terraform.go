package read

var (
	terraformJSONForms []jsonForm
	terraformTextForms []textForm
)
