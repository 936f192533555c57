package model

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/go-faster/jx"
)

const (
	maxFileSize   = 2 << 30
	byteOrderMark = "\ufeff"
)

// IsSession reports whether a file that starts with head is a review file. 256 bytes are enough.
func IsSession(head []byte) bool {
	rest := bytes.TrimPrefix(head, []byte(byteOrderMark))
	for _, token := range []string{"{", `"` + formatKey + `"`, ":", `"` + formatName + `"`} {
		var found bool
		if rest, found = bytes.CutPrefix(bytes.TrimLeft(rest, " \t\r\n"), []byte(token)); !found {
			return false
		}
	}
	return true
}

// ReadSession reads a review file. The file may come from anyone, so all of it is checked: the
// session keeps every promise of this package's types. Its text may hold any character, though.
// Errors do not name the file.
func ReadSession(in io.Reader) (*Session, error) {
	data, err := io.ReadAll(io.LimitReader(in, maxFileSize+1))
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > maxFileSize:
		return nil, errors.New("the review is larger than 2 GiB")
	case !IsSession(data):
		return nil, errors.New("it is not a review saved by settle")
	}
	data = bytes.TrimPrefix(data, []byte(byteOrderMark))
	session, version, err := decodeSession(data)
	if err != nil {
		version = findVersion(data) // a newer file may fail before its version is reached
	}
	switch {
	case version > fileVersion:
		return nil, fmt.Errorf("a newer release of settle wrote this review (format version %d; this release reads version %d): "+
			"upgrade settle to open it", version, fileVersion)
	case err == nil && version != fileVersion:
		err = errors.New("it has no format version")
	case err == nil:
		err = session.validate()
	}
	if err != nil {
		return nil, fmt.Errorf("the review is damaged: %w; restore it or ask for it again", err)
	}
	return session, nil
}

func findVersion(data []byte) (version int) {
	_ = jx.DecodeBytes(data).ObjBytes(func(d *jx.Decoder, key []byte) (err error) { // the caller has the error
		if string(key) == "version" {
			version, err = d.Int()
			return err
		}
		return d.Skip()
	})
	return version
}

func decodeSession(data []byte) (s *Session, version int, err error) {
	r, s := &fileReader{Decoder: jx.DecodeBytes(data), words: map[string]string{}}, &Session{}
	r.object(func(key []byte) {
		switch string(key) {
		case formatKey:
			r.text()
		case "version":
			version = r.number()
		case "tool":
			s.Tool = Tool(r.word())
		case "engine":
			s.Engine = r.word()
		case "inputs":
			s.Inputs = readList(r, r.text)
		case "project":
			s.Project = r.text()
		case "stack":
			s.Stack = r.text()
		case "lineage":
			s.Lineage = r.text()
		case "state_only":
			s.StateOnly = r.flag()
		case "shared":
			s.Shared = new(r.sharing())
		case "warnings":
			s.Warnings = readList(r, r.warning)
		case "resources":
			s.Resources = readList(r, r.resource)
		case "retired":
			s.Retired = readList(r, r.retired)
		default:
			r.unknownField()
		}
	})
	if r.problem == "" && !errors.Is(r.Skip(), io.EOF) {
		r.fail("text follows its end")
	}
	return s, version, r.err()
}

func (r *fileReader) sharing() (s Sharing) {
	r.object(func(key []byte) {
		switch string(key) {
		case "diff_seal":
			s.DiffSeal = r.text()
		case "state_seal":
			s.StateSeal = r.text()
		default:
			r.unknownField()
		}
	})
	return s
}

func (r *fileReader) warning() (w Warning) {
	r.object(func(key []byte) {
		switch string(key) {
		case "address":
			w.Address = r.text()
		case "effect":
			w.Effect = Effect(r.word())
		case "message":
			w.Message = r.word()
		case "command":
			w.Command = r.word()
		default:
			r.unknownField()
		}
	})
	return w
}

func (r *fileReader) resource() *Resource {
	resource := &Resource{}
	r.object(func(key []byte) {
		switch string(key) {
		case "address":
			resource.Address = r.text()
		case "type":
			resource.Type = r.word()
		case "name":
			resource.Name = r.text()
		case "action":
			resource.Action = Action(r.word())
		case "importing":
			resource.Importing = r.flag()
		case "provider_version":
			resource.ProviderVersion = r.word()
		case "file":
			resource.Source.File = r.word()
		case "line":
			resource.Source.Line = r.number()
		case "knock_on":
			resource.KnockOn = readList(r, r.word)
		case "remarks":
			resource.Remarks = readList(r, r.word)
		case "findings":
			resource.Findings = readList(r, r.finding)
		case "state":
			resource.State = new(r.state())
		default:
			r.unknownField()
		}
	})
	return resource
}

func (r *fileReader) state() (entry StateEntry) {
	r.object(func(key []byte) {
		switch string(key) {
		case "id":
			entry.ID = r.text()
		case "parent":
			entry.Parent = r.word()
		case "provider":
			entry.Provider = r.word()
		case "provider_version":
			entry.ProviderVersion = r.word()
		case "protected":
			entry.Protected = r.flag()
		case "inputs":
			entry.Inputs = r.value(0)
		case "outputs":
			entry.Outputs = r.value(0)
		case "dependencies":
			entry.Dependencies = readList(r, r.text)
		default:
			r.unknownField()
		}
	})
	return entry
}

func (r *fileReader) finding() *Finding {
	f := &Finding{}
	r.object(func(key []byte) {
		switch string(key) {
		case "properties":
			f.Properties = readList(r, r.property)
		case "class":
			f.Class = Class(r.word())
		case "effect":
			f.Effect = Effect(r.word())
		case "cause":
			f.Cause = Cause(r.word())
		case "evidence":
			f.Evidence = Evidence(r.word())
		case "reason":
			f.Reason = r.word()
		case "sides":
			f.Sides = readList(r, r.side)
		case "decision":
			f.Decision = new(r.decision())
		case "stale":
			f.Stale = new(r.decision())
		case "disputed":
			f.Disputed = readList(r, r.decision)
		case "notes":
			f.Notes = readList(r, r.note)
		default:
			r.unknownField()
		}
	})
	return f
}

func (r *fileReader) property() (p Property) {
	r.object(func(key []byte) {
		switch string(key) {
		case "path":
			p.Path = r.path()
		case "live":
			p.Live = r.value(0)
		case "planned":
			p.Planned = r.value(0)
		case "origin":
			p.Origin = Origin(r.word())
		case "ordered":
			p.Ordered = r.flag()
		case "required":
			p.Required = r.flag()
		default:
			r.unknownField()
		}
	})
	return p
}

func (r *fileReader) side() (side Side) {
	r.object(func(key []byte) {
		switch string(key) {
		case "remove":
			side.Remove = readList(r, r.path)
		case "set":
			side.Set = readList(r, r.property)
		default:
			r.unknownField()
		}
	})
	return side
}

func (r *fileReader) decision() (d Decision) {
	r.object(func(key []byte) {
		switch string(key) {
		case "method":
			d.Method = Method(r.word())
		case "value":
			d.Value = r.value(0)
		case "side":
			d.Side = r.number()
		case "note":
			d.Note = r.text()
		case "author":
			d.Author = r.word()
		case "time":
			d.Time = r.time()
		default:
			r.unknownField()
		}
	})
	return d
}

func (r *fileReader) note() (n Note) {
	r.object(func(key []byte) {
		switch string(key) {
		case "text":
			n.Text = r.text()
		case "author":
			n.Author = r.word()
		case "time":
			n.Time = r.time()
		default:
			r.unknownField()
		}
	})
	return n
}

func (r *fileReader) retired() (retired Retired) {
	r.object(func(key []byte) {
		switch string(key) {
		case "address":
			retired.Address = r.text()
		case "title":
			retired.Title = r.text()
		case "notes":
			retired.Notes = readList(r, r.note)
		default:
			r.unknownField()
		}
	})
	return retired
}

func (r *fileReader) path() Path { return readList(r, r.step) }

func (r *fileReader) step() Step {
	switch r.Next() {
	case jx.Number:
		return Step{Kind: IndexStep, Index: r.number()}
	case jx.Object:
		step := Step{Kind: KeyStep}
		r.object(func(key []byte) {
			if string(key) != "key" {
				r.unknownField()
			}
			step.Name = r.word()
		})
		return step
	default:
		return Step{Kind: NameStep, Name: r.word()}
	}
}
