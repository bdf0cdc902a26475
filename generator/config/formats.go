package config

import (
	"bytes"
	"path"
	"path/filepath"

	"benchbook/generator/diag"
	"benchbook/generator/read/formats"
	"benchbook/generator/read/source"
)

// FormatsFolder holds a project's own descriptions of formats.
const FormatsFolder = "formats"

// Formats returns the formats that the project describes, and the files that describe them.
// The project of a command line is the working folder.
func (f *Files) Formats() (described []source.Format, names []string, err error) {
	if _, err := f.stat(FormatsFolder); err != nil {
		return nil, nil, nil
	}
	var problems diag.List
	matches, _ := f.Expand(FormatsFolder + "/*.toml")
	for _, name := range matches {
		// Any folder may have this name, so a file with no sign of being a description is not one.
		text, err := f.ReadFile(name)
		if err == nil && !bytes.Contains(text, []byte("signature")) && !bytes.Contains(text, []byte("[metrics]")) {
			continue
		}
		format, err := f.Format(name)
		problems.Add(err)
		described, names = append(described, format), append(names, name)
	}
	return described, names, problems.Err()
}

// Format returns the format that a file describes.
func (f *Files) Format(name string) (source.Format, error) {
	text, err := f.ReadFile(name)
	if err != nil {
		return source.Format{}, f.Problem(name, err)
	}
	// Every page of a site asks, and a preview must see each edit, so the text is the key.
	key := [2]string{name, string(text)}
	if known, ok := f.formats.Load(key); ok {
		return known.(source.Format), nil
	}
	d, err := formats.Parse(f.Display(name), path.Base(filepath.ToSlash(name)), string(text))
	if err != nil {
		return source.Format{}, err
	}
	f.formats.Store(key, d.Format())
	return d.Format(), nil
}
