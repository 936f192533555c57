package export_test

import (
	"testing"

	"example.com/settle/export"
	"example.com/settle/model"
)

func TestRecordingCanBeChosenOnASharedReview(t *testing.T) {
	resource, workspace := reportedReview("").Resources[0], export.OpenShared(model.Terraform)
	resource.Importing = false
	flag := resource.Findings[1]
	if preview := workspace.Preview(resource, flag, model.Decision{Method: model.Record}); preview.Refusal != "" || len(preview.Lines) == 0 {
		t.Errorf("got %+v", preview)
	}
	for want, entry := range map[model.Method]*model.StateEntry{model.Accept: nil, model.Record: {}} {
		resource.State = entry
		if got, _ := workspace.Suggest(resource, flag); got.Method != want {
			t.Errorf("suggested %s, want %s", got.Method, want)
		}
	}
}
