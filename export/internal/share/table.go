package share

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/crypto/argon2"

	"example.com/settle/internal/base/lazy"
)

const (
	standInPrefix = "anon-"
	// A number's stand-in is a number, so that the property keeps its type.
	numberPrefix = "9900000"
	kindNumber   = "number"
	kindPerson   = "person"
	kinds        = `(?:name|key|id|account|host|ip|email|file|person|text|word)`
)

var (
	standInPattern = lazy.Regexp(standInPrefix + kinds + `-\d+|\b` + numberPrefix + `\d{6}\b`)
	// leftoverPattern also finds a stand-in that someone has respelled, mistyped or cut short.
	leftoverPattern = lazy.Regexp(standInPrefix + kinds + `\b|(?i:anon[-_. ]?` + kinds + `[-_. ]?\d|\b(?:an+o+n+|anno|aon|ann|naon|ano|anom)-[a-z]{2,8}-\d+\b)|` + numberPrefix + `\d{6}`)
)

type set map[string]bool

func sorted(s set) []string { return slices.Sorted(maps.Keys(s)) }

// entry pairs a text with its stand-in, or with its shared form that holds stand-ins.
type entry struct{ original, shared string }

// table holds the entries in the order in which they were made. No two have the same shared form.
type table struct {
	entries []entry
	shared  map[string]string // by original
	taken   set
	counts  map[string]int
	seals   map[int]string // by size
	// allowed holds the names that the owner agrees to show, and whether each has come up.
	allowed set
}

func newTable(keep []string) *table {
	t := &table{shared: map[string]string{}, taken: set{}, counts: map[string]int{}, seals: map[int]string{}, allowed: set{}}
	for _, name := range keep {
		t.allowed[name] = false
	}
	return t
}

func (t *table) allows(name string) bool {
	_, allowed := t.allowed[name]
	if allowed {
		t.allowed[name] = true
	}
	return allowed
}

// standIn returns the stand-in for original, which is of the given kind if it is new.
func (t *table) standIn(kind, original string) string {
	if original == "" || t.allows(original) {
		return original
	}
	key := original
	if kind == kindNumber {
		key = numberKey(original)
	}
	if shared, found := t.shared[key]; found {
		return shared
	}
	t.counts[kind]++
	shared := fmt.Sprintf("%s%s-%d", standInPrefix, kind, t.counts[kind])
	if kind == kindNumber {
		shared = fmt.Sprintf("%s%06d", numberPrefix, t.counts[kind])
	}
	t.add(key, entry{original, shared})
	return shared
}

// numberKey keeps a number apart from the string with the same digits.
func numberKey(literal string) string { return "\x00" + literal }

// compose records the shared form of a text whose parts were replaced.
func (t *table) compose(original, shared string) string {
	if known, found := t.shared[original]; found {
		return known
	}
	if t.taken[shared] { // two spellings of one JSON document, say
		return t.standIn("text", original)
	}
	t.add(original, entry{original, shared})
	return shared
}

func (t *table) add(key string, e entry) {
	t.entries = append(t.entries, e)
	t.shared[key], t.taken[e.shared] = e.shared, true
}

// seal returns a check on the first size entries.
//
// Whoever can check a table can also try guesses against the check. So it covers all entries at
// once, is costly to compute, and has only 16 bits: even if an account id were the only unknown,
// 15 million others would fit. It is not salted, as each new salt would give away 16 more bits.
func (t *table) seal(size int) string {
	if seal, found := t.seals[size]; found {
		return seal
	}
	t.seals[size] = sealOf(t.entries[:size])
	return t.seals[size]
}

func sealOf(entries []entry) string {
	hash := sha256.New()
	for _, e := range entries {
		_, _ = fmt.Fprintf(hash, "%d:%s%d:%s", len(e.original), e.original, len(e.shared), e.shared) // a hash takes any write
	}
	const passes, kibibytes, threads, length = 1, 16 << 10, 1, 16
	return hex.EncodeToString(argon2.IDKey(hash.Sum(nil), []byte("settle share 1"), passes, kibibytes, threads, length)[:2])
}
