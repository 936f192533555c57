package align

import "slices"

// Rising marks a longest subsequence of rising numbers. It passes over negative ones.
func Rising(numbers []int) []bool {
	var tails []int // tails[n] is the index at which the best run of length n+1 ends
	previous := make([]int, len(numbers))
	for i, number := range numbers {
		if number < 0 {
			continue
		}
		length, _ := slices.BinarySearchFunc(tails, number, func(tail, number int) int { return numbers[tail] - number })
		previous[i] = -1
		if length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	marks := make([]bool, len(numbers))
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i != -1; i = previous[i] {
			marks[i] = true
		}
	}
	return marks
}
