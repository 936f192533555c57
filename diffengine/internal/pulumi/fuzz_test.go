package pulumi_test

import (
	"strings"
	"testing"

	"example.com/settle/diffengine/internal/diff"
	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/diffengine/internal/pulumi"
)

func fuzz(f *testing.F, read func(string) (*diff.Diff, error), seeds []example, more ...string) {
	for _, seed := range seeds {
		f.Add(seed.input)
	}
	for _, seed := range more {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		if d, err := read(input); err == nil {
			checkContract(t, d)
		}
	})
}

func fromJSON(read func(*jsonscan.Scanner) (*diff.Diff, error)) func(string) (*diff.Diff, error) {
	return func(input string) (*diff.Diff, error) { return read(jsonscan.New(strings.NewReader(input))) }
}

func FuzzText(f *testing.F) {
	fuzz(f, pulumi.ReadText, textExamples, fixture(f, "pulumi-pasted/bucket-policy-and-tag/input.txt"),
		fixture(f, "pulumi-runs/instance-eni-import-option/more/preview-table.txt"), fixture(f, "pulumi-runs/sdkv2-bridge-after-import/more/import.txt"))
}

func FuzzPreview(f *testing.F) { fuzz(f, fromJSON(pulumi.ReadPreview), previewExamples) }

func FuzzEvents(f *testing.F) {
	const metadata = `{"metadata":{"urn":"` + thingURN + `","old":{"outputs":{"a":1}},"new":{"outputs":{"a":2}},"diffs":["a"],"op":`
	fuzz(f, fromJSON(pulumi.ReadEvents), nil,
		`{"resourcePreEvent":`+metadata+`"refresh"}}}{"resOutputsEvent":`+metadata+`"update"}}}`,
		`{"events":[{"resourcePreEvent":`+metadata+`"replace"}}},{"summaryEvent":{"resourceChanges":{"update":1}}}]}`)
}

func FuzzCalls(f *testing.F) { fuzz(f, fromJSON(pulumi.ReadCalls), callExamples) }

func FuzzSavedPlan(f *testing.F) {
	fuzz(f, fromJSON(pulumi.ReadSavedPlan), nil, `{"resourcePlans":{"`+thingURN+
		`":{"goal":{"custom":true,"inputDiff":{"adds":{"a":1},"updates":{"b":[2]},"deletes":["c"]}},"steps":["update"],"state":{"c":3}}}}`)
}

func FuzzState(f *testing.F) {
	fuzz(f, fromJSON(pulumi.ReadState), nil, `{"version":3,"deployment":{"resources":[`+soundEntries+
		`,{"urn":"`+thingURN+`-child","type":"a:b:C","parent":"`+thingURN+`","dependencies":["gone"]}]}}`)
}
