package output

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"benchbook/generator/diag"
)

const (
	manifestName   = ".benchbook-manifest.json"
	manifestFormat = 1
)

// checksums holds the CRC-32 of each file of a site, by slash-separated path.
type checksums map[string]uint32

// A manifest tells the next build which files this one wrote. Its names are
// only looked up, never opened, so a false one cannot lead out of the folder.
type manifest struct {
	Format int       `json:"format"`
	Files  checksums `json:"crc32"`
}

func writeManifest(dir string, files checksums) error {
	data, err := json.MarshalIndent(manifest{Format: manifestFormat, Files: files}, "", "\t")
	if err != nil {
		return err
	}
	return writeNew(filepath.Join(dir, manifestName), append(data, '\n'))
}

// readManifest returns nil for a folder that has none.
func readManifest(dir string) (checksums, error) {
	name := filepath.Join(dir, manifestName)
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrNotExist) || err == nil && !info.Mode().IsRegular() {
		return nil, nil
	}
	data, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	var m manifest
	err = json.Unmarshal(data, &m)
	at := diag.Position{File: name}
	if m.Format > manifestFormat {
		return nil, at.Errorf("this site was built by a newer benchbook (manifest format %d)", m.Format).
			WithHint("upgrade, or build into another folder")
	}
	if err != nil || m.Format != manifestFormat {
		return nil, at.Errorf("the list of the site's files is damaged").
			WithHint("delete it and build again; pages of deleted experiments will then have to be removed by hand")
	}
	return m.Files, nil
}
