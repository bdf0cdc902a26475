//go:build unix

package output

import (
	"errors"
	"os"
	"syscall"
)

func tryLock(dir string) (unlock func(), err error) {
	file, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil {
		err = syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	}
	// The last holder may have exchanged or removed the folder since it was opened.
	if errors.Is(err, syscall.EWOULDBLOCK) || err == nil && !isFile(dir, info) {
		err = errLocked
	}
	if err != nil {
		file.Close()
		return nil, err
	}
	return func() { file.Close() }, nil
}
