package catalog

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-faster/jx"

	"example.com/settle/internal/base/charset"
	"example.com/settle/internal/base/paths"
)

// maxSchemaSize is several times the largest package schema there is, that of azure-native.
const maxSchemaSize = 1 << 30

// schemaFile is an index of a schema. Schemas reach hundreds of megabytes, so the resource types stay
// undecoded until they are looked up.
type schemaFile struct {
	path      string
	terraform map[string][]byte // nil for a Pulumi package schema
	pulumi    pulumiPackage
}

func (s *schemaFile) name() string { return filepath.Base(s.path) }

func readSchemaFile(path string) (*schemaFile, error) {
	s := &schemaFile{path: path}
	data, err := readText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the schema %s: %w", path, paths.Cause(err))
	}
	const advice = "make one with `terraform providers schema -json` or `pulumi package get-schema NAME`"
	d := jx.DecodeBytes(data)
	if err := d.Obj(s.index); err != nil {
		return nil, fmt.Errorf("%s is not a whole JSON schema (%w); %s", path, innermost(err), advice)
	}
	if err := d.Skip(); !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("%s has more after its schema; put each schema in a file of its own, and repeat --schema", path)
	}
	if s.terraform == nil && (s.pulumi.name == "" || s.pulumi.resources == nil) {
		return nil, fmt.Errorf("%s has the schema of no resource type; %s", path, advice)
	}
	return s, nil
}

func innermost(err error) error {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err
}

// readText returns a file as UTF-8.
func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	tooLarge := fmt.Errorf("it is larger than %d MiB", maxSchemaSize>>20)
	var text bytes.Buffer
	if info, err := file.Stat(); err == nil {
		if info.Size() > maxSchemaSize {
			return nil, tooLarge
		}
		text.Grow(int(info.Size()) + bytes.MinRead)
	}
	if _, err := text.ReadFrom(io.LimitReader(charset.Reader(file), maxSchemaSize+1)); err != nil {
		return nil, err
	}
	if text.Len() > maxSchemaSize {
		return nil, tooLarge
	}
	return text.Bytes(), nil
}

// index takes one top-level member of either kind of schema.
func (s *schemaFile) index(d *jx.Decoder, key string) (err error) {
	switch p := &s.pulumi; {
	case key == "provider_schemas":
		return d.Obj(s.indexProvider)
	case key == "resources" && d.Next() == jx.Object:
		return indexMembers(d, &p.resources)
	case key == "types" && d.Next() == jx.Object:
		return indexMembers(d, &p.types)
	case key == "name" && d.Next() == jx.String:
		p.name, err = d.Str()
	case key == "version" && d.Next() == jx.String:
		p.version, err = d.Str()
		p.version = strings.TrimPrefix(p.version, "v")
	case key == "language" || key == "parameterization" || key == "attribution":
		var raw jx.Raw
		raw, err = d.Raw()
		p.bridged = p.bridged || mentionsBridge(raw)
	default:
		err = d.Skip()
	}
	return err
}

func (s *schemaFile) indexProvider(d *jx.Decoder, _ string) error {
	return d.Obj(func(d *jx.Decoder, key string) error {
		if key != "resource_schemas" {
			return d.Skip()
		}
		return indexMembers(d, &s.terraform)
	})
}

// indexMembers adds an object's undecoded members to a map, which it makes if need be.
func indexMembers(d *jx.Decoder, members *map[string][]byte) error {
	if *members == nil {
		*members = map[string][]byte{}
	}
	return d.Obj(func(d *jx.Decoder, name string) (err error) {
		(*members)[name], err = d.Raw()
		return err
	})
}
