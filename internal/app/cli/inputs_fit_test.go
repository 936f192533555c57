package cli_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

const (
	queueChanges = "Terraform will perform the following actions:\n\n  # aws_sqs_queue.a will be updated in-place\n" +
		"  ~ resource \"aws_sqs_queue\" \"a\" {\n      ~ delay_seconds = 60 -> 30\n        id = \"one\"\n    }\n\nPlan: 0 to add, 1 to change, 0 to destroy.\n"
	nothingChanges = "No changes. Your infrastructure matches the configuration.\n"
)

func partyWith(t *testing.T, files map[string]string) party {
	t.Helper()
	p := newParty(t, "")
	for name, text := range files {
		p.check(os.WriteFile(p.path(name), []byte(text), 0o600))
	}
	return p
}

func TestEveryCommandRefusesAStateWithOtherIDs(t *testing.T) {
	for _, state := range []string{
		`{"version": 4, "terraform_version": "1.9.0", "serial": 1, "lineage": "l", "resources": [{"mode": "managed", "type": "aws_sqs_queue", "name": "a",
			"instances": [{"attributes": {"id": %q, "delay_seconds": 60}}]}]}`,
		`{"format_version": "1.0", "terraform_version": "1.9.0", "values": {"root_module": {"resources": [{"address": "aws_sqs_queue.a",
			"mode": "managed", "type": "aws_sqs_queue", "name": "a", "values": {"id": %q, "delay_seconds": 60}}]}}}`,
	} {
		for _, id := range []string{"one", "two"} {
			p := partyWith(t, map[string]string{"plan.txt": queueChanges, "state.json": fmt.Sprintf(state, id)})
			for _, command := range [][]string{{"report"}, {"share", "--out", p.path("shared.json")}, {"export", "--suggested", "--out", p.path("out")}} {
				code, output := p.try(append(command, p.path("plan.txt"), "--state", p.path("state.json"))...)
				if refused := code == 1 && strings.Contains(output, "another id"); refused != (id == "two") || code == 2 {
					t.Errorf("%s with the id %s in %.20s: exit %d\n%s", command[0], id, state, code, output)
				}
			}
		}
	}
}

func TestAPlanWithoutChangesDoesNotGoWithOneThatHasSome(t *testing.T) {
	const plan = `{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {}, "resource_changes": [{"address": "aws_sqs_queue.a",
		"mode": "managed", "type": "aws_sqs_queue", "name": "a",
		"change": {"actions": [%q], "before": {"id": "one", "delay_seconds": 60}, "after": {"id": "one", "delay_seconds": %d}}}]}`
	p := partyWith(t, map[string]string{
		"some.txt": queueChanges, "none.txt": nothingChanges, "some.json": fmt.Sprintf(plan, "update", 30), "none.json": fmt.Sprintf(plan, "no-op", 60),
	})
	for _, structured := range []string{"some", "none"} {
		for _, text := range []string{"some", "none"} {
			code, output := p.try("report", p.path(structured+".json"), p.path(text+".txt"))
			if refused := strings.Contains(output, "of different runs"); refused != (structured != text) || refused == (code == 0) {
				t.Errorf("%s.json with %s.txt: exit %d\n%s", structured, text, code, output)
			}
		}
	}
}

func TestMessagesThatUpdateDoNotGoWithAPlanThatDoesNot(t *testing.T) {
	const plan = `{"format_version": "1.2", "terraform_version": "1.9.0", "planned_values": {}, "resource_changes": [{"address": "aws_sqs_queue.a",
		"mode": "managed", "type": "aws_sqs_queue", "name": "a",
		"change": {"actions": [%q], "before": {"id": "one", "delay_seconds": 60}, "after": {"id": "one", "delay_seconds": %d}}}]}`
	const messages = `{"@level":"info","@message":"Terraform 1.9.0","@module":"terraform.ui","terraform":"1.9.0","type":"version","ui":"1.2"}
{"@level":"info","@message":"aws_sqs_queue.a: Plan to update","@module":"terraform.ui","change":{"resource":{"addr":"aws_sqs_queue.a","resource_type":"aws_sqs_queue","resource_name":"a"},"action":"update"},"type":"planned_change"}
{"@level":"info","@message":"Plan: 0 to add, 1 to change, 0 to destroy.","@module":"terraform.ui","changes":{"add":0,"change":1,"remove":0,"operation":"plan"},"type":"change_summary"}
`
	p := partyWith(t, map[string]string{"run.jsonl": messages, "some.json": fmt.Sprintf(plan, "update", 30), "none.json": fmt.Sprintf(plan, "no-op", 60)})
	for name, want := range map[string]int{"some.json": 3, "none.json": 1} {
		code, output := p.try("report", p.path(name), p.path("run.jsonl"), "--fail-on", "update")
		if code != want || strings.Contains(output, "of different runs") != (want == 1) {
			t.Errorf("%s: exit %d\n%s", name, code, output)
		}
	}
}

func TestACommitsSubjectIsNoSummary(t *testing.T) {
	for prefix, want := range map[string]int{"HEAD is now at 1a2b3c4 ": 0, "HEAD is now at 1a2b3c4 Add a queue. ": 0, "1a2b3c4 > ": 3} {
		p := partyWith(t, map[string]string{"log.txt": prefix + "Plan: 1 to add, 0 to change, 0 to destroy.\n" + nothingChanges})
		if code, output := p.try("report", p.path("log.txt"), "--fail-on", "update"); code != want {
			t.Errorf("after %q: exit %d\n%s", prefix, code, output)
		}
	}
}
