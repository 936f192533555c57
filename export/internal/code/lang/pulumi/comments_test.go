package pulumi_test

import "testing"

func TestCommentsOfWhatIsRemovedStay(t *testing.T) {
	inTypeScript.RunStories(t, "testdata/comments-typescript.txt")
	inPython.RunStories(t, "testdata/comments-python.txt")
	inYAML.RunStories(t, "testdata/comments-yaml.txt")
}
