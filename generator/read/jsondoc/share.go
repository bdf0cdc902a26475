package jsondoc

import "unsafe"

// These share memory with the JSON library, which only reads its input. Copies cost 14% more
// processor time on 17 MB of JMH's JSON.

// sharedText is valid only while b is.
func sharedText(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// sharedBytes must not be written to.
func sharedBytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
