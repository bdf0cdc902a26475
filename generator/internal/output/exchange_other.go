//go:build !linux && !darwin

package output

import "errors"

// exchange is not imitated with two renames: a kill between them would leave
// other people's files in a folder that is due to be swept away.
func exchange(a, b string) error { return errors.ErrUnsupported }
