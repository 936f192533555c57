package model

import "testing"

func TestAddressesReadBack(t *testing.T) {
	for text, block := range map[string]string{
		`aws_vpc.main`: `aws_vpc.main`,
		`module.a["x.y]"].module.b[2].data.aws_ami.é["\""]`: `module.a.module.b.data.aws_ami.é`,
		`aws_instance.web[0] (deposed object 1a2b)`:         `aws_instance.web`,
	} {
		a, ok := ParseAddress(text)
		if !ok || a.String() != text || a.Block().String() != block {
			t.Errorf("%s reads as %s of %s (%t)", text, a, a.Block(), ok)
		}
	}
	if a, _ := ParseAddress("aws_instance.web.3"); a.String() != "aws_instance.web[3]" {
		t.Errorf("an old index reads as %s", a)
	}
	if a, _ := ParseAddress(`t.a["a$${b}"]`); a.Key.Text() != "a${b}" || a.String() != `t.a["a$${b}"]` {
		t.Errorf("an escaped key reads as %s and is spelled %s", a.Key, a)
	}
	for _, text := range []string{"", "aws_vpc", "module.a", "a.b[", "a.b.c", "urn:pulumi:dev::p::a:b:C::n"} {
		if a, ok := ParseAddress(text); ok {
			t.Errorf("%q reads as %s", text, a)
		}
	}
}
