package spread

import (
	"io"
	"slices"
	"testing"
)

func TestEveryItemIsHandledOnceAndInOrder(t *testing.T) {
	for _, count := range []int{0, 1, batchLength, batchLength + 1, 40 * batchLength} {
		var items, consumed []int
		err := Behind(func(n int) { consumed = append(consumed, n) }, func(add func(int)) error {
			for n := range count {
				items = append(items, n)
				add(n)
			}
			return io.ErrUnexpectedEOF
		})
		if err == nil || !slices.Equal(consumed, items) {
			t.Errorf("Behind consumed %d of %d items, and returned %v", len(consumed), count, err)
		}
		if shared := slices.Concat(Shares(items, slices.Clone)...); !slices.Equal(shared, items) {
			t.Errorf("Shares gave back %d of %d items", len(shared), count)
		}
	}
}
