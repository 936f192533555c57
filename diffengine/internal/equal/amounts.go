package equal

import (
	"math/big"
	"time"

	"example.com/settle/internal/base/lazy"
)

func sameMoment(a, b string, _ Context) bool {
	if len(a) < len("2006-01-02T15:04:05Z") || a[10] != 'T' {
		return false
	}
	x, errA := time.Parse(time.RFC3339, a)
	y, errB := time.Parse(time.RFC3339, b)
	return errA == nil && errB == nil && x.Equal(y)
}

var (
	amount = lazy.Regexp(`^(-?\d{1,18}(?:\.\d{1,9})?)(m|[kMGT]|[KMGT]i)?$`)
	units  = map[string]*big.Rat{
		"": big.NewRat(1, 1), "m": big.NewRat(1, 1e3), "k": big.NewRat(1e3, 1), "M": big.NewRat(1e6, 1), "G": big.NewRat(1e9, 1), "T": big.NewRat(1e12, 1),
		"Ki": big.NewRat(1<<10, 1), "Mi": big.NewRat(1<<20, 1), "Gi": big.NewRat(1<<30, 1), "Ti": big.NewRat(1<<40, 1),
	}
	holdsAmounts = lazy.Regexp(`^(limits|requests|capacity|hard)$|thresholds?$`)
)

// sameAmount reads thresholds and Kubernetes' quantities. Elsewhere 1.10 may be a version, and not 1.1.
func sameAmount(a, b string, c Context) bool {
	if !holdsAmounts().MatchString(c.Parent) && !holdsAmounts().MatchString(c.Name) {
		return false
	}
	x, y := parseAmount(a), parseAmount(b)
	return x != nil && y != nil && x.Cmp(y) == 0
}

func parseAmount(text string) *big.Rat {
	match := amount().FindStringSubmatch(text)
	if match == nil {
		return nil
	}
	number, ok := new(big.Rat).SetString(match[1])
	if !ok {
		return nil
	}
	return number.Mul(number, units[match[2]])
}
