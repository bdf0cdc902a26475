// Package browsertest holds the tests that open built sites in Chromium and Firefox. It has no other code.
package browsertest
