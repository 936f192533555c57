package export

import (
	"errors"
	"fmt"

	"example.com/settle/model"
)

// Adopt takes the decisions and notes of saved into target, which is a fresh diff or another
// review. It carries over and merges as model.Session.Merge does. The notice says what was taken,
// and does not name the file. After an error, target is as it was.
func Adopt(target, saved *model.Session) (notice string, err error) {
	switch {
	case saved.Tool != target.Tool:
		return "", fmt.Errorf("it reviews a %s diff, and the other input is from %s", saved.Tool, target.Tool)
	case (target.Shared == nil) != (saved.Shared == nil), target.Shared != nil && *target.Shared != *saved.Shared:
		return "", errors.New("its stand-ins are not those of the other input")
	}
	return target.Merge(saved).String(), nil
}
