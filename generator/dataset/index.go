package dataset

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// An Index numbers distinct keys in order of first appearance. Its user keeps the keys, so unlike
// a map it holds no second copy and no pointers, and it finds or adds a key in one search.
type Index struct {
	slots []slot // at most half are used
	len   uint32
}

type slot struct {
	hash   uint32
	number uint32 // plus 1; 0 if the slot is empty
}

// Len returns the number of keys.
func (x *Index) Len() int { return int(x.len) }

// Intern returns the number of the key that has a hash and satisfies is.
// If there is none, it adds the key under the next number.
func (x *Index) Intern(hash uint64, is func(n uint32) bool) (n uint32, isNew bool) {
	if 2*int(x.len) >= len(x.slots) {
		x.Reserve(x.Len() + 1)
	}
	s := x.find(uint32(hash), is)
	if isNew = s.number == 0; isNew {
		x.len++
		*s = slot{uint32(hash), x.len}
	}
	return s.number - 1, isNew
}

// Find is like Intern, and adds nothing.
func (x *Index) Find(hash uint64, is func(n uint32) bool) (n uint32, found bool) {
	if x.len == 0 {
		return 0, false
	}
	s := x.find(uint32(hash), is)
	return max(s.number, 1) - 1, s.number != 0
}

// find returns a key's slot, or the empty one where it belongs.
func (x *Index) find(hash uint32, is func(n uint32) bool) *slot {
	for i := hash; ; i++ {
		if s := &x.slots[i&uint32(len(x.slots)-1)]; s.number == 0 || s.hash == hash && is(s.number-1) {
			return s
		}
	}
}

// Reserve makes room for n keys in all.
func (x *Index) Reserve(n int) {
	old := x.slots
	if 2*n <= len(old) {
		return
	}
	x.slots = make([]slot, max(16, 1<<bits.Len(uint(2*n-1))))
	for _, s := range old {
		if s.number != 0 {
			*x.find(s.hash, func(uint32) bool { return false }) = s
		}
	}
}

// Reset forgets every key.
func (x *Index) Reset() {
	clear(x.slots)
	x.len = 0
}

// Hashes differ from run to run, so that no input can be made to collide.
var (
	textSeed = maphash.MakeSeed()
	codeSeed = rand.Uint64()
)

// HashText returns a hash for an Index.
func HashText(text string) uint64 { return maphash.String(textSeed, text) }

// hashCodes ignores zeros, so a list keeps its hash when dimensions are added. Cases tend to come
// in the order of their largest code, so every few of those get slots in one line of the cache.
func hashCodes(codes []uint32) (hash uint64) {
	const neighbours = 7
	var largest uint32
	for _, code := range codes {
		largest = max(largest, code)
	}
	for i, code := range codes {
		if code == 0 {
			continue
		} else if code == largest {
			code |= neighbours
		}
		high, low := bits.Mul64(hash^codeSeed^uint64(i)<<32^uint64(code), 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	return hash ^ uint64(largest&neighbours)
}
