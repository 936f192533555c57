package model

import "testing"

func TestAnIDThatEachImportMakesUpNamesNoObject(t *testing.T) {
	const stamped = "terraform-20261230090729620300000001"
	for _, c := range []struct {
		Resource
		want string
	}{
		{Resource{Importing: true, ImportID: "deploy/admins"}, ""},
		{Resource{Importing: true, ImportID: stamped}, stamped},
		{Resource{}, stamped},
	} {
		s := &Session{}
		s.Run.IDs = map[string]string{"": stamped}
		if got := s.LiveID(&c.Resource); got != c.want {
			t.Errorf("imported by %q: got %q, want %q", c.ImportID, got, c.want)
		}
	}
}
