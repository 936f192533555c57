package store

import (
	"cmp"
	"os"
	"os/user"
	"strings"
)

// Author returns the name that signs decisions and notes: SETTLE_AUTHOR, or else the login name.
// It is empty if neither is known.
func Author() string {
	if name := strings.TrimSpace(os.Getenv("SETTLE_AUTHOR")); name != "" {
		return name
	}
	if current, err := user.Current(); err == nil {
		return current.Username[strings.LastIndex(current.Username, `\`)+1:] // Windows puts the domain first
	}
	return cmp.Or(os.Getenv("USER"), os.Getenv("USERNAME"))
}
