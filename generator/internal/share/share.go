// Package share turns bytes into text and back without a copy. It is the only use of unsafe, and each
// caller says what a copy would cost.
package share

import "unsafe"

// Text is valid only while b does not change.
func Text(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// Bytes must not be written to.
func Bytes(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }
