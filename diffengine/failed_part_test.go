package diffengine_test

import (
	"testing"

	"example.com/settle/model"
)

func TestOneFoldersCleanPlanDoesNotHideThatAnotherHasNone(t *testing.T) {
	const (
		clean    = "No changes. Your infrastructure matches the configuration.\n"
		atlantis = "Ran Plan for 2 projects:\n\n### 1. dir: `a` workspace: `default`\n```diff\n" + clean + "```\n"
		second   = "### 2. dir: `b` workspace: `default`\n"
		split    = "**Warning**: Output length greater than max comment size. Continued in next comment.\n"
		units    = "03:00:01.037 INFO   [b] Downloading Terraform configurations\n03:00:01.357 STDOUT [a] tofu: " + clean
	)
	for input, partial := range map[string]bool{
		atlantis + second + clean: false,
		atlantis + second + "**Plan Failed**: This project is currently locked by an unapplied plan.\n": true,
		atlantis + second + "**Plan Error**\n```\nrunning \"tflint\": exit status 2\n```\n":             true,
		atlantis + "2. dir: b workspace: default\nPlan Error\n":                                         true,
		atlantis + split: true,
		atlantis + split + "Continued plan output from previous comment.\n" + second + clean: false,
		units: false,
		units + "03:00:01.382 ERROR  Run failed: error occurred:\n\n* stat gone: no such file or directory\n": true,
		units + "03:00:01.382 ERROR  2 errors occurred:\n\n* stat gone: no such file or directory\n":          true,
		units + "03:00:01.382 ERROR  [b] Unit b has finished with an error\n":                                 true,
	} {
		if session := reviewOf(t, input); session.Verdict().Reaches(model.EffectUpdate) != partial {
			t.Errorf("%q: got %v", input, session.Warnings)
		}
	}
}
