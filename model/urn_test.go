package model_test

import (
	"reflect"
	"testing"

	"example.com/settle/model"
)

func TestURNIsReadInPartsAndSpelledAgain(t *testing.T) {
	for text, want := range map[string]model.URN{
		"urn:pulumi:prod::shop::aws:s3/bucket:Bucket::logs": {Stack: "prod", Project: "shop", Parents: []string{}, Type: "aws:s3/bucket:Bucket", Name: "logs"},
		"urn:pulumi:prod::shop::a:b:C$d:e:F$g:h:I::x::y$z":  {Stack: "prod", Project: "shop", Parents: []string{"a:b:C", "d:e:F"}, Type: "g:h:I", Name: "x::y$z"},
	} {
		if got, ok := model.ParseURN(text); !ok || !reflect.DeepEqual(got, want) || got.String() != text {
			t.Errorf("ParseURN(%q) = %#v, %t", text, got, ok)
		}
	}
	for _, text := range []string{"", "aws_vpc.main", "aws:ec2:Vpc::main", "urn:pulumi:prod::shop"} {
		if got, ok := model.ParseURN(text); ok || model.IsURN(text) || got.Name != text {
			t.Errorf("ParseURN(%q) = %#v, %t", text, got, ok)
		}
	}
}
