package tidy

import (
	"example.com/settle/export/internal/code/source"
	"example.com/settle/model"
)

func Pulumi(*source.Folder, string, *model.Session, Catalog, *Result) error { return nil }
