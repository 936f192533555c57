package read

import "example.com/settle/diffengine/internal/terraform"

var terraformTextForms = []textForm{
	{owns: terraform.IsPlanLine, hints: terraform.IsEngineLine, read: terraform.ReadText},
}

func terraformJSONForms() (forms []jsonForm) {
	for _, form := range terraform.JSONForms() {
		forms = append(forms, jsonForm{owns: form.Owns, read: form.Read})
	}
	return forms
}
