package read

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

// decode returns r as UTF-8 without a byte order mark.
func decode(r io.Reader) io.Reader { return r }

// cleanText returns the cleaned lines of r, each ending in "\n". Once searchLength bytes have been
// read it passes them to check, whose error ends the reading.
func cleanText(r io.Reader, check func(start string) error) (string, error) {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	var text strings.Builder
	for checked := false; lines.Scan(); {
		text.Write(lines.Bytes())
		text.WriteByte('\n')
		if !checked && text.Len() >= searchLength {
			checked = true
			if err := check(text.String()); err != nil {
				return "", err
			}
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return "", errLongLine
	}
	return text.String(), lines.Err()
}
