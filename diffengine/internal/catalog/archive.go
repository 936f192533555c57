package catalog

import (
	"archive/zip"
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/settle/internal/base/atomicfile"
	"example.com/settle/internal/base/naming"
)

// An archive is a zip file with the facts of one provider. It holds a stamp, and the types spread
// over shards so that a lookup inflates a small part. A shard has one line for each type: its name,
// a tab and a JSON record.
const (
	archiveFormat = 1
	stampFile     = "provider.json"
	// shardSize is about how many types share a shard, up to maxShards of them.
	shardSize = 16
	maxShards = 64
	// maxArchiveSize bounds an archive, and each of its files when inflated. The largest takes 1 MiB.
	maxArchiveSize = 32 << 20
)

var errArchiveSize = fmt.Errorf("it, or a file in it, is larger than %d MiB", maxArchiveSize>>20)

// Stamp says which provider some facts describe.
type Stamp struct {
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	SHA256  string `json:"sha256,omitempty"` // of the binary that was probed
	// Learned is set if the facts come from the provider's source.
	Learned bool `json:"learned,omitempty"`
	// Namespace is the publisher of the source that the user taught, in lower case, if that is known.
	Namespace string `json:"namespace,omitempty"`
	// Earlier is a release of an earlier major version that the facts cover as well.
	Earlier string `json:"earlier,omitempty"`
}

// String returns the name and version, as in "aws 6.46.0".
func (s Stamp) String() string { return strings.TrimSpace(s.Name + " " + s.Version) }

type stampRecord struct {
	Format int `json:"format"`
	Shards int `json:"shards,omitempty"` // maxShards, if it is missing
	Stamp
}

// Provider holds the facts of one provider's resource types.
type Provider struct {
	Stamp
	Types map[string]*Facts
}

// Write saves p as an archive, and makes its folder if need be.
func (p *Provider) Write(path string) error {
	data, err := p.encode()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return atomicfile.Write(path, data, 0o644)
}

// encode always gives the same bytes for the same facts.
func (p *Provider) encode() ([]byte, error) {
	shards := min(maxShards, 1+len(p.Types)/shardSize)
	stamp, err := json.Marshal(stampRecord{archiveFormat, shards, p.Stamp})
	if err != nil {
		return nil, err
	}
	files := map[string][]byte{stampFile: stamp}
	for _, typ := range slices.Sorted(maps.Keys(p.Types)) {
		line, err := encodeFacts(p.Types[typ])
		if err != nil {
			return nil, fmt.Errorf("facts of %s: %w", typ, err)
		}
		shard := shardOf(typ, shards)
		files[shard] = fmt.Appendf(files[shard], "%s\t%s\n", typ, line)
	}

	var out bytes.Buffer
	zipped := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		file, err := zipped.Create(name)
		if err != nil {
			return nil, err
		}
		if _, err := file.Write(files[name]); err != nil {
			return nil, err
		}
	}
	err = zipped.Close()
	return out.Bytes(), err
}

// ReadArchive decodes all of an archive.
func ReadArchive(data []byte) (*Provider, error) {
	a, err := openArchive(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	p := &Provider{Stamp: a.stamp, Types: map[string]*Facts{}}
	for _, file := range a.files.File {
		if file.Name == stampFile {
			continue
		}
		records, err := a.shard(file.Name)
		if err != nil {
			return nil, err
		}
		for typ, record := range records {
			if p.Types[typ], err = decodeFacts(typ, record); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

// shardOf hashes the folded name, which a Pulumi token gives as well as a Terraform type.
func shardOf(typ string, shards int) string {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(naming.Fold(typ))) // a hash takes any bytes
	return fmt.Sprintf("types-%02d.tsv", int(hash.Sum32()%maxShards)%shards)
}

// archive reads an archive's shards as they are needed.
type archive struct {
	stamp  Stamp
	files  *zip.Reader
	count  int // of shards
	shards map[string]map[string][]byte
}

func openArchive(r io.ReaderAt, size int64) (*archive, error) {
	files, err := zip.NewReader(r, size)
	if err != nil {
		return nil, err
	}
	if len(files.File) > maxShards+1 || slices.ContainsFunc(files.File, func(f *zip.File) bool { return f.UncompressedSize64 > maxArchiveSize }) {
		return nil, errArchiveSize
	}
	data, err := fs.ReadFile(files, stampFile)
	if err != nil {
		return nil, err
	}
	var stamp stampRecord
	if err := json.Unmarshal(data, &stamp); err != nil {
		return nil, fmt.Errorf("%s: %w", stampFile, err)
	}
	if stamp.Format != archiveFormat {
		return nil, fmt.Errorf("it has format %d, and this release reads format %d", stamp.Format, archiveFormat)
	}
	return &archive{stamp: stamp.Stamp, files: files, count: cmp.Or(max(0, stamp.Shards), maxShards), shards: map[string]map[string][]byte{}}, nil
}

// shard returns a shard's undecoded records by type.
func (a *archive) shard(name string) (map[string][]byte, error) {
	if records, ok := a.shards[name]; ok {
		return records, nil
	}
	records := map[string][]byte{}
	if slices.ContainsFunc(a.files.File, func(f *zip.File) bool { return f.Name == name }) {
		data, err := fs.ReadFile(a.files, name)
		if err != nil {
			return nil, err
		}
		for line := range bytes.Lines(data) {
			typ, record, _ := bytes.Cut(line, []byte("\t"))
			records[string(typ)] = record
		}
	}
	a.shards[name] = records
	return records, nil
}

// find returns the facts of the wanted type, or nil.
func (a *archive) find(want typeName) (*Facts, error) {
	records, err := a.shard(shardOf(want.name, a.count))
	if err != nil {
		return nil, err
	}
	typ, ok := pick(records, want)
	if !ok {
		return nil, nil
	}
	f, err := decodeFacts(typ, records[typ])
	if err != nil {
		return nil, err
	}
	f.Source, f.Version, f.Earlier, f.namespace = a.stamp.String(), a.stamp.Version, a.stamp.Earlier, a.stamp.Namespace
	return f, nil
}
