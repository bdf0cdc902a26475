package run

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/BurntSushi/toml"

	"benchbook/generator/diag"
	"benchbook/generator/read/rounds"
)

// checkFolder refuses to add to earlier results, which other code may have given, or to replace them.
func checkFolder(folder string, sides []Side) error {
	if folder == "" {
		return nil
	}
	inTheWay := func(path string) error {
		return diag.Position{}.Errorf("%s is already there", path).
			WithHint("nothing was run; remove it, or choose another folder with -o")
	}
	for _, side := range sides {
		path := filepath.Join(folder, side.Folder)
		entries, err := os.ReadDir(path)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if len(entries) > 0 {
			return inTheWay(path)
		}
	}
	manifest := filepath.Join(folder, rounds.ManifestFile)
	if _, err := os.Lstat(manifest); err == nil {
		return inTheWay(folder)
	}
	return nil
}

// createFolder makes the folder, or a temporary one if it is "", with its list of sides.
func createFolder(folder string, sides []Side) (created string, err error) {
	if folder == "" {
		if folder, err = os.MkdirTemp("", "benchbook-run-"); err != nil {
			return "", err
		}
	}
	var manifest rounds.Manifest
	for _, side := range sides {
		manifest.Sides = append(manifest.Sides, side.Side)
		if err := os.MkdirAll(filepath.Join(folder, side.Folder), 0o777); err != nil {
			return "", err
		}
	}
	text, err := toml.Marshal(manifest)
	if err != nil {
		return "", err
	}
	return folder, os.WriteFile(filepath.Join(folder, rounds.ManifestFile), text, 0o666)
}

// removeFolder undoes createFolder, so that a run with nothing to show can be tried again.
// It leaves any folder that is not empty.
func removeFolder(folder string, sides []Side) {
	os.Remove(filepath.Join(folder, rounds.ManifestFile))
	for _, side := range sides {
		os.Remove(filepath.Join(folder, side.Folder))
	}
	os.Remove(folder)
}

// copyFile never replaces a file. The two may be on different file systems.
func copyFile(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return err
	}
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = copied.ReadFrom(source)
	return errors.Join(err, copied.Close())
}
