package probe

import (
	"context"
	"errors"
	"fmt"

	"example.com/settle/diffengine/internal/catalog"
	"example.com/settle/diffengine/internal/probe/tfplugin"
)

// study is the questioning of a provider about one resource type.
type study struct {
	client *tfplugin.Client
	root   *part
	facts  *catalog.Facts
}

func newStudy(client *tfplugin.Client, typ string) (*study, error) {
	schema, err := client.Schema(typ)
	if err != nil {
		return nil, err
	}
	s := &study{client: client, root: rootPart(schema.Block), facts: catalog.FromSchema(typ, schema.Block)}
	for key, text := range schema.Deprecations {
		s.note(key, func(a *catalog.Attribute) { a.Deprecated = text })
	}
	return s, nil
}

// kept selects the parts that the catalog has room for, which bounds the size of every value sent.
func (s *study) kept(p *part) bool { return s.has(p.key) }

func (s *study) has(key string) bool {
	_, ok := s.facts.Attributes[key]
	return ok
}

// note changes the facts of an attribute, if it is kept.
func (s *study) note(key string, change func(*catalog.Attribute)) {
	if a, ok := s.facts.Attributes[key]; ok {
		change(&a)
		s.facts.Attributes[key] = a
	}
}

// gap records that err kept the study from learning about a topic. It returns an error only if the
// whole probe must end.
func (s *study) gap(ctx context.Context, topic string, err error) error {
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case errors.Is(err, tfplugin.ErrGone):
		return err
	case err != nil:
		s.facts.Gaps = append(s.facts.Gaps, fmt.Sprintf("%s: %s", topic, err))
	}
	return nil
}

// declined reports whether the provider refused a request and is still there to take another.
func declined(err error) bool {
	_, ok := err.(tfplugin.Diagnostic) //nolint:errorlint // a wrapped one comes from a failed restart
	return ok
}
