package diffengine_test

import (
	"testing"

	"example.com/settle/model"
)

func TestTheLogAroundAnOutputShowsThatItIsPartial(t *testing.T) {
	const (
		preview = "Previewing update (dev):\n  pulumi:pulumi:Stack: (same)\n    [urn=urn:pulumi:dev::p::pulumi:pulumi:Stack::p-dev]\nResources:\n    3 unchanged\n"
		shown   = "No changes. Your infrastructure matches the configuration.\n"
	)
	for input, partial := range map[string]bool{
		"$ pulumi preview --diff\n" + preview:                                                false,
		"$ pulumi preview --diff --target '**::a'\n" + preview:                               true,
		"+ pulumi -C infra preview -t urn:pulumi:dev::p::a:b:C::d\n" + preview:               true,
		"##[group]Run pulumi preview \\\n    --diff \\\n    --exclude=**::a\n" + preview:     true,
		"with:\n  command: preview\n  target: urn:pulumi:dev::p::a:b:C::d\n" + preview:       true,
		"export PULUMI_OPTION_TARGET=**::a\n" + preview:                                      true,
		"$ docker build -t app --target final .\n$ pulumi preview\n" + preview:               false,
		"$ pulumi preview --exclude-protected\n" + preview:                                   false,
		preview + "##[error]Process completed with exit code 255.\n":                         true,
		preview + "make: *** [Makefile:3: preview] Error 255\n":                              true,
		preview + "##[error]Bash exited with code '255'.\n":                                  true,
		preview + "Process completed with exit code 0.\n":                                    false,
		preview + "Outputs:\n    hint: \"pulumi up --target x, on exit code 1\"\n":           false,
		"$ tofu plan -out=p -target=acme_box.a >/dev/null\n$ tofu show p\n" + shown:          true,
		"TF_CLI_ARGS_plan=-exclude=acme_box.a\n" + shown:                                     true,
		"$ tofu plan -target acme_box.a -out=p\n" + planOf(unchanged, ""):                    true,
		"$ tofu plan -var target=a -out=p\n" + shown + "Process completed with exit code 2.": false,
	} {
		if session := reviewOf(t, input); session.Verdict().Reaches(model.EffectUpdate) != partial {
			t.Errorf("%q: got %v", input, session.Warnings)
		}
	}
}
