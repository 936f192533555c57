package edit

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"example.com/settle/model"
)

// refusal is an error that is shown to the user as it stands.
type refusal string

func (r refusal) Error() string { return string(r) }

// Refuse returns the reason for not making an edit, which is one or two whole sentences. It must
// not quote values or code, as those may be secret.
func Refuse(format string, args ...any) error { return refusal(fmt.Sprintf(format, args...)) }

// IsRefusal reports whether an error is such a reason.
func IsRefusal(err error) bool { return errors.As(err, new(refusal)) }

// These mark a refusal as the Outcome's fields of those names say.
type (
	shared  struct{ error }
	already struct{ error }
)

// RefuseShared is Refuse for a place that others use too.
func RefuseShared(format string, args ...any) error { return shared{Refuse(format, args...)} }

// IsShared reports whether an error is from RefuseShared.
func IsShared(err error) bool { return errors.As(err, new(shared)) }

// RefuseAlready is Refuse for a value that the files have, and the diff has not.
func RefuseAlready(format string, args ...any) error { return already{Refuse(format, args...)} }

// Refuse notes why the edit was not made.
func (o *Outcome) Refuse(why error) {
	o.Refusal, o.Shared, o.Already = why.Error(), IsShared(why), errors.As(why, new(already))
}

// Check refuses an edit that no editor of code can make.
func (e Edit) Check() error {
	switch {
	case e.Resource == nil || e.Op >= Record:
		return Refuse("This is no edit of code.")
	case !isText(e.Value) || e.Op == Move && !isText(e.Old):
		return Refuse("The value is not valid UTF-8 text.")
	case e.Op == Import || e.Op == Move:
		return nil
	case len(e.Path) == 0 || e.Path[0].Kind == model.IndexStep || e.Path.Root() == "":
		return Refuse("The diff does not name the property.")
	case slices.ContainsFunc(e.Path, func(s model.Step) bool { return s.Index < 0 || !utf8.ValidString(s.Name) }):
		return Refuse("The property's path is not valid.")
	case e.Op == Set && !e.Value.Known():
		return Refuse("The value is not wholly known.")
	default:
		return nil
	}
}

func isText(v model.Value) bool {
	return utf8.ValidString(v.Text()) && !slices.ContainsFunc(v.Fields(), func(f model.Field) bool {
		return !utf8.ValidString(f.Name) || !isText(f.Value)
	})
}
