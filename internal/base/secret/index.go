package secret

import (
	"iter"
	"strings"
)

// index finds keywords of two or more ASCII characters in one pass, whatever their case.
type index struct {
	keywords []string
	bucketOf [1 << 12]uint16 // by the first two characters
	buckets  [][]int
}

// pairAt folds two bytes into twelve bits, in which a letter's two cases agree.
func pairAt(text string, i int) int {
	a, b := int(text[i]), int(text[i+1])
	return (a&0x1f|a>>1&0x20)<<6 | b&0x1f | b>>1&0x20
}

func newIndex(keywords []string) *index {
	x := &index{keywords: keywords, buckets: make([][]int, 1)}
	for n, keyword := range keywords {
		bucket := &x.bucketOf[pairAt(keyword, 0)]
		if *bucket == 0 {
			*bucket, x.buckets = uint16(len(x.buckets)), append(x.buckets, nil)
		}
		x.buckets[*bucket] = append(x.buckets[*bucket], n)
	}
	return x
}

// matches yields the offset and the number of each keyword in text, from left to right.
func (x *index) matches(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for i := 0; i+1 < len(text); i++ {
			bucket := x.bucketOf[pairAt(text, i)]
			if bucket == 0 {
				continue
			}
			for _, n := range x.buckets[bucket] {
				keyword := x.keywords[n]
				if end := i + len(keyword); end <= len(text) && strings.EqualFold(text[i:end], keyword) && !yield(i, n) {
					return
				}
			}
		}
	}
}
