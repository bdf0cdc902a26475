package export

import (
	"bytes"
	"cmp"
	"context"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"benchbook/generator/diag"
	"benchbook/generator/internal/output"
	"benchbook/generator/read/tidy"
	"benchbook/generator/unit"
)

// Formats lists what an experiment can be written as. Each is also an extension, as is "md".
var Formats = []string{"html", "markdown", "pdf", "csv", Zip, "svg", "png"}

// Zip is the format that package archive writes.
const Zip = "zip"

// FormatNamed returns the format that a name or an extension stands for.
func FormatNamed(name string) string {
	name = strings.ToLower(strings.TrimPrefix(name, "."))
	if name == "md" {
		return "markdown"
	}
	return name
}

// A Target says where an export goes, and in what form.
type Target struct {
	Path      string
	Format    string // from Path's extension if empty
	View      string // the chart, for svg and png
	NoScripts bool   // for html
}

// Resolve returns t with its format and file name settled for the experiment id.
func (t Target) Resolve(id string) (Target, error) {
	fail := diag.Position{}.Errorf
	named := t.Format != ""
	t.Format = FormatNamed(cmp.Or(t.Format, filepath.Ext(t.Path)))
	known := slices.Contains(Formats, t.Format)
	switch {
	case t.Path == "":
		return t, fail("-o needs the name of a file")
	case !known && named:
		return t, fail("there is no format %q", t.Format).WithHint(diag.Suggest(t.Format, "formats", Formats))
	case !known:
		return t, fail("cannot tell the format from the name %s", t.Path).
			WithHint("give --format one of " + strings.Join(Formats, ", "))
	case t.View != "" && t.Format != "svg" && t.Format != "png":
		return t, fail("--view is for svg and png, not %s", t.Format)
	case t.NoScripts && t.Format != "html":
		return t, fail("--no-scripts is for html, not %s", t.Format)
	}
	info, err := os.Stat(t.Path)
	if err == nil && info.IsDir() || os.IsPathSeparator(t.Path[len(t.Path)-1]) {
		t.Path = filepath.Join(t.Path, id+"."+strings.Replace(t.Format, "markdown", "md", 1))
	}
	return t, nil
}

// Write writes e to a resolved target in any format but Zip.
// It returns what else the user should know about the file.
func (e *Experiment) Write(ctx context.Context, t Target) (remark string, err error) {
	var data []byte
	mark := output.Mark
	switch t.Format {
	case "html":
		data, err = e.Site.Standalone(e.Page, t.NoScripts)
	case "markdown":
		return writeMarkdown(e, t.Path)
	case "csv":
		data, mark = tidy.Write(e.Page.Shaped.Table), tidy.Mark
	case "pdf":
		// An interrupt must also stop the browser and remove its profile.
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
		data, err = PDF(ctx, e.Site, e.Page)
	default:
		data, err = Chart(e.Page.Report, t.View, t.Format == "png")
	}
	if err != nil {
		return "", err
	}
	return "", output.WriteFile(t.Path, data, mark, e.Protected())
}

// writeMarkdown writes a document, and its pictures beside it.
func writeMarkdown(e *Experiment, path string) (remark string, err error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", diag.Position{File: path}.Errorf("Markdown needs a plain file, since its charts go beside it")
	}
	doc, err := Markdown(e.Site, e.Page, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err != nil {
		return "", err
	}
	// What is likeliest to be refused goes first, so that a refusal changes nothing.
	files := []File{{Name: path, Data: doc.Text}}
	for _, picture := range doc.Pictures {
		picture.Name = filepath.Join(filepath.Dir(path), picture.Name)
		switch old, _ := os.ReadFile(picture.Name); {
		case old != nil && bytes.Equal(old, picture.Data): // an image from the notes has no mark to know it by
		case len(old) > 0 && !bytes.Contains(old, []byte(output.Mark)):
			files = slices.Insert(files, 0, picture)
		default:
			files = append(files, picture)
		}
	}
	protected := e.Protected()
	for _, file := range files {
		if err := output.WriteFile(file.Name, file.Data, output.Mark, protected); err != nil {
			return "", err
		}
	}
	return ", with " + unit.Plural(len(doc.Pictures), "picture") + " beside it", nil
}
