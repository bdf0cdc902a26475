// Package browsertest holds the tests that open built sites in Chromium. It has no other code.
package browsertest
