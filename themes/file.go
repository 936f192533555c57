package themes

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const maxFileSize = 64 << 10

// Load returns the built-in theme of that name, or else reads the theme file at that path.
func Load(nameOrFile string) (Theme, error) {
	if theme, ok := named(nameOrFile); ok {
		return theme, nil
	}
	file, err := os.Open(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		return Theme{}, fmt.Errorf("no theme or file %q; the themes are %s", nameOrFile, strings.Join(Names(), ", "))
	}
	if err != nil {
		return Theme{}, fmt.Errorf("theme: %w", err)
	}
	defer file.Close()
	theme, err := read(file)
	if err != nil {
		return Theme{}, fmt.Errorf("theme %s: %w", nameOrFile, err)
	}
	return theme, nil
}

func read(file io.Reader) (Theme, error) {
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err != nil {
		return Theme{}, err
	}
	if len(data) > maxFileSize {
		return Theme{}, errors.New("it is too large to be a theme")
	}
	var document yaml.Node
	if err := yaml.Unmarshal(data, &document); err != nil {
		return Theme{}, err
	}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return Theme{}, errors.New(`expected lines such as accent: "#6cb6ff"`)
	}
	entries := document.Content[0].Content
	theme, err := baseOf(entries)
	if err != nil {
		return Theme{}, err
	}
	for entry := range slices.Chunk(entries, 2) {
		if err := theme.set(entry[0].Value, entry[1]); err != nil {
			return Theme{}, fmt.Errorf("line %d: %w", entry[0].Line, err)
		}
	}
	return theme, nil
}

// baseOf returns the theme that a file's keys and values change.
func baseOf(entries []*yaml.Node) (Theme, error) {
	for entry := range slices.Chunk(entries, 2) {
		if entry[0].Value != "base" {
			continue
		}
		theme, ok := named(entry[1].Value)
		if !ok {
			return Theme{}, fmt.Errorf("line %d: base must be one of %s", entry[0].Line, strings.Join(Names(), ", "))
		}
		return theme, nil
	}
	return Dark(), nil
}

func (t *Theme) set(key string, value *yaml.Node) error {
	colors := t.byKey()
	target, known := colors[key]
	switch color := Color(value.Value); {
	case key == "base":
		return nil
	case !known:
		return fmt.Errorf("unknown key %q; the keys are base, %s", key, strings.Join(slices.Sorted(maps.Keys(colors)), ", "))
	case color == "default":
		*target = ""
	case color.valid():
		*target = color
	default:
		return fmt.Errorf(`%s must be "#rrggbb" in quotes, a number from 0 to 255, or default`, key)
	}
	return nil
}

func (t *Theme) byKey() map[string]*Color {
	return map[string]*Color{
		"muted": &t.Muted, "border": &t.Border, "accent": &t.Accent,
		"selection": &t.Selection, "selection-text": &t.SelectionText,
		"danger": &t.Danger, "caution": &t.Caution, "good": &t.Good, "added": &t.Added, "removed": &t.Removed,
		"keyword": &t.Keyword, "string": &t.String, "number": &t.Number, "comment": &t.Comment, "property": &t.Property,
	}
}

func (c Color) valid() bool {
	if digits, ok := strings.CutPrefix(string(c), "#"); ok {
		_, err := strconv.ParseUint(digits, 16, 24)
		return err == nil && len(digits) == 6
	}
	_, err := strconv.ParseUint(string(c), 10, 8)
	return err == nil
}
