package archive

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/klauspost/compress/flate"

	"benchbook/generator/config"
	"benchbook/generator/diag"
)

// Limits on what an archive unpacks to. Package zip holds each file to its declared size.
const (
	maxFiles    = 100_000
	maxDepth    = 100
	maxSize     = 4 << 30
	maxManifest = 256 << 20
	// Results compress by 5 to 50 times, and a run of zeros by a thousand.
	maxRatio  = 200
	smallSize = 32 << 20 // below which the ratio does no harm
)

// An archive is a zip file whose entries are safe to unpack.
type archive struct {
	at       diag.Position
	files    map[string]*zip.File // all but the manifest
	contents fs.FS
	manifest
}

// open checks the entries of a zip file before it reads any, and then reads the manifest.
func open(name string, r io.ReaderAt, size int64) (*archive, error) {
	a := &archive{at: diag.Position{File: name}, files: map[string]*zip.File{}}
	z, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, a.at.Errorf("this is not a zip file, or it is cut short")
	} else if len(z.File) > maxFiles {
		return nil, a.at.Errorf("it is past the limit of %d files", maxFiles)
	}
	z.RegisterDecompressor(zip.Deflate, flate.NewReader)
	a.contents = z
	var problems diag.List
	var total uint64
	taken := map[string]bool{}
	for _, f := range z.File {
		name := strings.TrimSuffix(f.Name, "/")
		switch folded := strings.ToLower(name); {
		case !fs.ValidPath(name) || !config.IsInside(name) || strings.Contains(name, `\`) || strings.Index(name, ":") == 1:
			problems.Add(a.at.Errorf("the name %q could lead outside the archive", f.Name))
		case strings.Count(name, "/") > maxDepth:
			problems.Add(a.at.Errorf("%.80q is past the limit of %d nested folders", name, maxDepth))
		case f.Mode().IsDir():
		case !f.Mode().IsRegular():
			problems.Add(a.at.Errorf("%s is a symbolic link or a device, not a file", name))
		case taken[folded]:
			problems.Add(a.at.Errorf("two files are named %s, if case is ignored", name))
		default:
			a.files[name], taken[folded] = f, true
			total += min(f.UncompressedSize64, maxSize+1)
		}
	}
	if total > maxSize {
		problems.Add(a.at.Errorf("it unpacks to more than the limit of %d GiB", maxSize>>30))
	} else if total > max(smallSize, maxRatio*uint64(size)) {
		problems.Add(a.at.Errorf("it unpacks to more than the limit of %d times its size", maxRatio))
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return a, a.readManifest()
}

func (a *archive) readManifest() error {
	f := a.files[manifestName]
	if delete(a.files, manifestName); f == nil {
		return a.at.Errorf("there is no %s at its top, so this is not a benchbook archive", manifestName).
			WithHint("make one with `benchbook export ID -o archive.zip`")
	} else if f.UncompressedSize64 > maxManifest {
		return a.at.Errorf("%s is past the limit of %d MiB", manifestName, maxManifest>>20)
	}
	err := decode(f, &a.manifest)
	if err != nil {
		// A later format may give a field another type, and must still give its number.
		decode(f, &struct {
			Format *int `json:"format"`
		}{&a.Format})
	}
	switch {
	case a.Format > formatVersion:
		return a.at.Errorf("it has format %d, and this benchbook reads up to format %d", a.Format, formatVersion).
			WithHint("verify it with a newer benchbook")
	case err != nil:
		return a.at.Errorf("cannot read %s: %v", manifestName, err)
	case a.Format < 1 || len(a.Figures) == 0:
		return a.at.Errorf("%s has no format or no figures, so this is not a benchbook archive", manifestName)
	}
	return nil
}

func decode(f *zip.File, into any) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	return json.UnmarshalRead(r, into)
}

func extract(f *zip.File, to io.Writer) error {
	r, err := f.Open()
	if err != nil {
		return err
	}
	defer r.Close()
	_, err = io.Copy(to, r)
	return err
}

// checkSums reports how the files differ from the manifest.
func (a *archive) checkSums() (differences diag.List) {
	for _, name := range slices.Sorted(maps.Keys(a.Files)) {
		if a.files[name] == nil {
			differences.Add(a.at.Errorf("%s is missing", name))
			continue
		}
		sum := sha256.New()
		if err := extract(a.files[name], sum); err != nil {
			differences.Add(a.at.Errorf("%s is damaged: %v", name, err))
		} else if hex.EncodeToString(sum.Sum(nil)) != a.Files[name] {
			differences.Add(a.at.Errorf("%s has changed: its checksum is not the one in the manifest", name))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(a.files)) {
		if _, ok := a.Files[name]; !ok {
			differences.Add(a.at.Errorf("%s is not in the manifest", name))
		}
	}
	return differences
}
