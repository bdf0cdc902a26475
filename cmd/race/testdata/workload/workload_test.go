// Package workload holds benchmarks whose work a flag sets, so that a slowdown is real and of known size.
package workload

import (
	"crypto/sha256"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"testing"
)

var pieces = flag.Int("pieces", 20, "pieces of work in each operation; 21 is 5% more")

func repeat(b *testing.B, piece func()) {
	for b.Loop() {
		for range *pieces {
			piece()
		}
	}
}

func numbers(n int) []int { return rand.New(rand.NewPCG(1, 2)).Perm(n) }

func BenchmarkSort(b *testing.B) {
	shuffled, sorted := numbers(500), make([]int, 500)
	repeat(b, func() {
		copy(sorted, shuffled)
		slices.Sort(sorted)
	})
}

func BenchmarkMap(b *testing.B) {
	keys, places := numbers(500), map[int]int{}
	repeat(b, func() {
		clear(places)
		for i, key := range keys {
			places[key] = i
		}
	})
}

func BenchmarkHash(b *testing.B) {
	data := make([]byte, 8<<10)
	repeat(b, func() { sha256.Sum256(data) })
}

func BenchmarkJSON(b *testing.B) {
	text, _ := json.Marshal(numbers(100))
	repeat(b, func() { json.Unmarshal(text, new([]int)) })
}

func BenchmarkRegexp(b *testing.B) {
	text, _ := json.Marshal(numbers(100))
	pattern := regexp.MustCompile(`\d7,\d+3,9`)
	repeat(b, func() { pattern.Match(text) })
}
