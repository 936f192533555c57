package diffengine_test

import (
	"os"
	"testing"

	"example.com/settle/diffengine"
)

func TestTheLastClassificationIsLikeAnyOtherAndHasNoSuccessor(t *testing.T) {
	inputs := glob(t, cases+"/*/*/input.*")
	if len(inputs) == 0 {
		t.Fatal("there are no cases")
	}
	if len(inputs) == 0 {
		t.Fatal("there are no cases")
	}
	for _, name := range inputs {
		file, err := os.Open(name)
		if err != nil {
			t.Fatal(err)
		}
		diff, err := diffengine.Read(t.Context(), []diffengine.Input{{Name: name, Reader: file}})
		_ = file.Close()
		if err != nil {
			t.Fatal(err)
		}
		var saved []string
		for _, last := range []bool{false, true} {
			session, err := diff.Classify(diffengine.Options{Last: last})
			if err != nil {
				t.Fatal(err)
			}
			saved = append(saved, savedText(t, session))
		}
		if saved[0] != saved[1] {
			t.Errorf("%s: the last review differs:\n%s\nwant:\n%s", name, saved[1], saved[0])
		}
		if _, err := diff.Classify(diffengine.Options{}); err == nil {
			t.Errorf("%s was classified without its changes", name)
		}
	}
}
