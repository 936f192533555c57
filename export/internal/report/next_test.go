package report

import (
	"strings"
	"testing"

	"example.com/settle/model"
)

func TestASnippetIsShownOnce(t *testing.T) {
	n := Next{Session: &model.Session{Tool: model.Terraform}}
	for _, c := range [][2]string{{"t.a", "wait = 20"}, {"t.b", "wait = 30"}, {"t.c", "wait = 20"}} {
		item := NextItem{Resource: &model.Resource{Address: c[0]}, Finding: &model.Finding{Properties: []model.Property{{Path: model.Path{}.Name("wait")}}}}
		n.ByHand = append(n.ByHand, Handwork{Items: []NextItem{item}, Snippet: c[1]})
	}
	if text := n.Markdown(); strings.Count(text, "wait = 20") != 1 || !strings.Contains(text, "wait = 30") || !strings.Contains(text, "The snippet is that of `t.a`.") {
		t.Error(text)
	}
}
