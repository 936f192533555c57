package pulumi_test

import (
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"example.com/settle/export/internal/code/lang/csharp"
	"example.com/settle/export/internal/code/lang/form"
	"example.com/settle/export/internal/code/lang/golang"
	"example.com/settle/export/internal/code/lang/java"
	"example.com/settle/export/internal/code/lang/pulumi"
	"example.com/settle/export/internal/code/lang/python"
	"example.com/settle/export/internal/code/lang/typescript"
	"example.com/settle/export/internal/code/source"
	"example.com/settle/export/internal/edit"
	"example.com/settle/model"
)

var languages = map[string]*form.Language{
	"typescript": typescript.Language(),
	"python":     python.Language(),
	"go":         golang.Language(),
	"csharp":     csharp.Language(),
	"java":       java.Language(),
}

var tokens = map[string]string{
	"Queue":         "aws:sqs/queue:Queue",
	"Group":         "aws:autoscaling/group:Group",
	"Bucket":        "aws:s3/bucket:Bucket",
	"NativeBucket":  "aws-native:s3:Bucket",
	"Function":      "aws:lambda/function:Function",
	"SecurityGroup": "aws:ec2/securityGroup:SecurityGroup",
	"Alarm":         "aws:cloudwatch/metricAlarm:MetricAlarm",
	"Table":         "aws:dynamodb/table:Table",
	"Ingress":       "kubernetes:networking.k8s.io/v1:Ingress",
	"Account":       "azure-native:storage:StorageAccount",
}

// failer is what the tests of testing and of rapid have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func check(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

// open writes the files into dir and returns their editor.
func open(t failer, language *form.Language, dir string, files map[string]string) edit.Editor {
	t.Helper()
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Join(dir, path.Dir(name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	folder, err := source.Open(dir, "")
	check(t, err)
	return pulumi.Open(folder, pulumi.Settings{Name: "shop", Main: ".", Stacks: []string{"dev"}}, language, "")
}

// resourceOf reads [PARENT_TYPE$]Class/name[@file:line].
func resourceOf(text string) *model.Resource {
	text, hint, _ := strings.Cut(text, "@")
	parents := text[:strings.LastIndex(text, "$")+1]
	class, name, _ := strings.Cut(text[len(parents):], "/")
	file, line, _ := strings.Cut(hint, ":")
	number, _ := strconv.Atoi(line)
	return &model.Resource{
		Address: "urn:pulumi:dev::shop::" + parents + tokens[class] + "::" + name,
		Type:    tokens[class], Name: name, Source: model.Position{File: file, Line: number},
	}
}

// editOf reads `set|remove|ignore RESOURCE PATH [VALUE] [OLD]`, with the values in JSON.
func editOf(t testing.TB, line string) edit.Edit {
	t.Helper()
	words := strings.SplitN(line+" ", " ", 4)
	at, err := model.ParsePath(words[2])
	check(t, err)
	e := edit.Edit{Resource: resourceOf(words[1]), Path: at, Op: map[string]edit.Op{"remove": edit.Remove, "ignore": edit.Ignore}[words[0]]}
	values := []*model.Value{&e.Value, &e.Old}
	if e.Op != edit.Set {
		values = values[1:]
	}
	for decoder := json.NewDecoder(strings.NewReader(words[3])); decoder.More(); values = values[1:] {
		var raw json.RawMessage
		check(t, decoder.Decode(&raw))
		*values[0], err = model.ParseValue(string(raw))
		check(t, err)
	}
	return e
}

func apply(t failer, editor edit.Editor, edits ...edit.Edit) (map[string]string, []edit.Outcome) {
	t.Helper()
	files, outcomes, err := editor.Apply(edits)
	check(t, err)
	after := map[string]string{}
	for _, file := range files {
		after[file.Path] = string(file.After)
	}
	return after, outcomes
}
