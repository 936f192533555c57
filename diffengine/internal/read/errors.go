package read

import (
	"bytes"
	"errors"
	"fmt"

	"example.com/settle/diffengine/internal/jsonscan"
	"example.com/settle/diffengine/internal/paste"
	"example.com/settle/diffengine/internal/terraform"
)

const goodInputs = "give the output of `terraform show -json PLANFILE`, `terraform plan`, `pulumi preview --json` or `pulumi preview --diff`, or a state"

var (
	errEmpty       = errors.New("it is empty; check that the command that wrote it succeeded, and " + goodInputs)
	errBinary      = errors.New("it is a binary file, or UTF-16 without a byte order mark; as UTF-8, " + goodInputs)
	errForeign     = errors.New("it holds no plan, preview or state that settle knows; " + goodInputs)
	errForeignJSON = errors.New("it is JSON, but not a plan, preview or state; " + goodInputs)
	errZip         = errors.New("it is a zip archive or a binary plan file; unpack it, or give the output of `terraform show -json PLANFILE`")
	errGzip        = errors.New("it is compressed with gzip; unpack it first")
)

// refuseBinary judges an input by its start. Terminal captures hold escapes, bells and the odd
// NUL, so it takes a fair share of other control bytes to make a file binary.
func refuseBinary(head []byte) error {
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		return errZip
	case bytes.HasPrefix(head, []byte("\x1f\x8b")):
		return errGzip
	}
	controls := 0
	for _, c := range head {
		if c < '\a' || c > '\r' && c < ' ' && c != 0x1b {
			controls++
		}
	}
	if controls*32 > len(head) {
		return errBinary
	}
	return nil
}

// withNextStep adds what to do to the errors that do not say so themselves.
func withNextStep(err error) error {
	_, inJSON := errors.AsType[*jsonscan.Error](err)
	switch {
	case errors.Is(err, terraform.ErrForeign):
		return errForeignJSON
	case errors.Is(err, paste.ErrLongLine):
		return fmt.Errorf("%w; if it is JSON, save it with nothing before it", err)
	case errors.Is(err, jsonscan.ErrTooMuch), errors.Is(err, jsonscan.ErrLargeValue):
		return fmt.Errorf("%w; %s", err, planParts)
	case !inJSON:
		return err
	case errors.Is(err, jsonscan.ErrCutOff):
		return fmt.Errorf("%w; check that the command finished and that all of its output was saved", err)
	case errors.Is(err, jsonscan.ErrTooDeep):
		return fmt.Errorf("%w, which is past the limit; %s", err, goodInputs)
	default:
		return fmt.Errorf("%w; redirect the command's standard output to a file and give that unedited", err)
	}
}
