// Package scaffold writes the files that an author starts from: a site, and an experiment drafted
// from its results. It only ever adds files, and takes them away again if it cannot finish.
package scaffold

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

const siteConfig = `title = "Performance notebook"
description = "Experiments, each written up from its raw results."

# Each of these files is a page, named after its folder. "benchbook new" drafts one.
include = ["reports/*/experiment.toml"]

# Where the site is published. It adds a sitemap and link previews.
# base_url = "https://example.com/benchmarks/"
`

// A File is a text file, by its slash path within a project.
type File struct{ Name, Text string }

// Init starts a site with no experiments in dir, with any extra files, and returns the paths that
// it wrote. If one of them is taken, it writes none.
func Init(dir string, extra ...File) (written []string, err error) {
	files := append([]File{{"config.toml", siteConfig}}, extra...)
	if _, err := os.Lstat(filepath.Join(dir, ".gitignore")); errors.Is(err, os.ErrNotExist) {
		files = append(files, File{".gitignore", "/public/\n"})
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	b, err := begin(dir)
	if err != nil {
		return nil, err
	}
	defer b.end(&err)
	for _, file := range files {
		if err := b.create(file.Name, strings.NewReader(file.Text)); err != nil {
			return nil, err
		}
	}
	return b.files, nil
}
