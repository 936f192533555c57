// Package ascii tells classes of characters for scanners, which must not take other scripts' digits and letters.
package ascii

import "strings"

// Digit reports whether c is one of 0 to 9.
func Digit(c byte) bool { return c-'0' < 10 }

// Letter reports whether c is one of a to z, in either case.
func Letter(c byte) bool { return (c|0x20)-'a' < 26 }

// Alphanumeric reports whether c is a digit or a letter.
func Alphanumeric(c byte) bool { return Digit(c) || Letter(c) }

// Digits reports whether text is one or more digits.
func Digits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }
