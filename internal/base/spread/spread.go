// Package spread gives work on very many items to other cores.
package spread

import (
	"runtime"
	"slices"
	"sync"
)

// batchLength is the least number of items that is worth handing over.
const batchLength = 256

// Shares calls work for a share of the items on each core, and returns the results in the items' order.
func Shares[T, R any](items []T, work func(share []T) R) []R {
	shares := slices.Collect(slices.Chunk(items, max(batchLength, len(items)/runtime.GOMAXPROCS(0)+1)))
	results := make([]R, len(shares))
	var running sync.WaitGroup
	for i, share := range shares {
		running.Go(func() { results[i] = work(share) })
	}
	running.Wait()
	return results
}

// Each is Shares for work without a result.
func Each[T any](items []T, work func(share []T)) {
	Shares(items, func(share []T) struct{} { work(share); return struct{}{} })
}

// Behind passes what produce adds to consume, in order, on another core. It returns once all is consumed.
func Behind[T any](consume func(T), produce func(add func(T)) error) error {
	const waiting = 16
	batches := make(chan []T, waiting)
	var consuming sync.WaitGroup
	consuming.Go(func() {
		for batch := range batches {
			for _, item := range batch {
				consume(item)
			}
		}
	})
	var batch []T
	err := produce(func(item T) {
		if batch = append(batch, item); len(batch) == batchLength {
			batches <- batch
			batch = make([]T, 0, batchLength)
		}
	})
	batches <- batch
	close(batches)
	consuming.Wait()
	return err
}
