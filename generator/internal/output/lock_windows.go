package output

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/windows"
)

// tryLock holds a named event, because Windows cannot lock a folder and an
// open file inside one would keep it from being renamed.
func tryLock(dir string) (unlock func(), err error) {
	id, err := folderID(dir)
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(`Global\benchbook-` + id)
	if err != nil {
		return nil, err
	}
	event, err := windows.CreateEvent(nil, 0, 0, name)
	unlock = func() { windows.CloseHandle(event) }
	switch {
	case errors.Is(err, windows.ERROR_ALREADY_EXISTS):
		unlock()
		return nil, errLocked
	case err != nil:
		return nil, err
	}
	if _, err := os.Stat(dir); err != nil { // the last holder may have removed it
		unlock()
		return nil, err
	}
	return unlock, nil
}

func folderID(dir string) (string, error) {
	file, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer file.Close()
	var info windows.ByHandleFileInformation
	err = windows.GetFileInformationByHandle(windows.Handle(file.Fd()), &info)
	return fmt.Sprintf("%x-%x-%x", info.VolumeSerialNumber, info.FileIndexHigh, info.FileIndexLow), err
}
