package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"benchbook/generator/archive"
	"benchbook/generator/diag"
	"benchbook/generator/export"
	"benchbook/generator/output"
	"benchbook/generator/read/tidy"
	"benchbook/generator/unit"
)

// exportFormats are the values of --format. Each is also an extension, as is "md".
var exportFormats = []string{"html", "markdown", "pdf", "csv", "zip", "svg", "png"}

type exportFlags struct {
	config, format, output, view string
	noScripts                    bool
}

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export ID -o FILE",
		Short: "Write one experiment as an attachment or an archive",
		Long: `Write one experiment as an attachment or an archive.

  html      the page as one file that works offline
  markdown  the write-up, with its charts as SVG files beside it
  pdf       the page printed by Chrome, Chromium or Edge (or by $` + export.BrowserVariable + `)
  csv       the data after exclusions, one value to a row
  zip       the page with its config, notes and raw results; see verify
  svg, png  one chart`,
		Example: `  benchbook export sort -o sort.html
  benchbook export sort --format markdown -o docs/sort.md
  benchbook export sort --view by-size -o chart.png`,
		Args: asUsed,
	}
	var f exportFlags
	addConfigFlag(cmd, &f.config)
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "the `file` to write, or a folder to write it in")
	cmd.Flags().StringVar(&f.format, "format", "", "the `format` (default: from the output's extension)")
	cmd.Flags().StringVar(&f.view, "view", "", "for svg and png, the `id` of the chart")
	cmd.Flags().BoolVar(&f.noScripts, "no-scripts", false, "for html, leave out the scripts: smaller, with static charts")
	cmd.MarkFlagRequired("output")
	cmd.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(exportFormats, cobra.ShellCompDirectiveNoFileComp))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := f.settle(args[0]); err != nil {
			return err
		}
		e, err := export.Open(f.config, args[0])
		if err != nil {
			return err
		}
		defer e.Close()
		warn(cmd, e.Warnings)
		remark, err := f.write(cmd.Context(), e)
		if err == nil {
			fmt.Fprintf(cmd.ErrOrStderr(), "wrote %s%s\n", diag.Printable(f.output), remark)
		}
		return err
	}
	return cmd
}

// formatNamed returns the format that a name or an extension stands for.
func formatNamed(name string) string {
	if name = strings.ToLower(strings.TrimPrefix(name, ".")); name == "md" {
		return "markdown"
	}
	return name
}

// settle works out the format and the file's name, and checks that the flags go together.
func (f *exportFlags) settle(id string) error {
	fail := diag.Position{}.Errorf
	named := f.format != ""
	f.format = formatNamed(cmp.Or(f.format, filepath.Ext(f.output)))
	switch known := slices.Contains(exportFormats, f.format); {
	case f.output == "":
		return fail("-o needs the name of a file")
	case !known && named:
		return fail("there is no format %q", f.format).WithHint(diag.Suggest(f.format, "formats", exportFormats))
	case !known:
		return fail("cannot tell the format from the name %s", f.output).WithHint("give --format one of " + strings.Join(exportFormats, ", "))
	case f.view != "" && f.format != "svg" && f.format != "png":
		return fail("--view is for svg and png, not %s", f.format)
	case f.noScripts && f.format != "html":
		return fail("--no-scripts is for html, not %s", f.format)
	}
	if info, err := os.Stat(f.output); err == nil && info.IsDir() || os.IsPathSeparator(f.output[len(f.output)-1]) {
		f.output = filepath.Join(f.output, id+"."+strings.Replace(f.format, "markdown", "md", 1))
	}
	return nil
}

// write writes the output, and returns what else the user should know about it.
func (f *exportFlags) write(ctx context.Context, e *export.Experiment) (remark string, err error) {
	var data []byte
	mark := output.Mark
	switch f.format {
	case "html":
		data, err = e.Site.Standalone(e.Page, f.noScripts)
	case "markdown":
		return writeMarkdown(e, f.output)
	case "csv":
		data, mark = tidy.Write(e.Page.Shaped.Table), tidy.Mark
	case "pdf":
		// An interrupt must also stop the browser and remove its profile.
		ctx, stop := signal.NotifyContext(ctx, os.Interrupt)
		defer stop()
		data, err = export.PDF(ctx, e.Site, e.Page)
	case "zip":
		data, err = archive.Pack(e, version())
		remark = ", which holds the raw results as they are, with any host names or paths in them"
	default:
		data, err = export.Chart(e.Page.Report, f.view, f.format == "png")
	}
	if err != nil {
		return "", err
	}
	return remark, output.WriteFile(f.output, data, mark, e.Protected())
}

// writeMarkdown writes a document, and its pictures beside it.
func writeMarkdown(e *export.Experiment, path string) (remark string, err error) {
	if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
		return "", diag.Position{File: path}.Errorf("Markdown needs a plain file, since its charts go beside it")
	}
	doc, err := export.Markdown(e.Site, e.Page, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err != nil {
		return "", err
	}
	// What is likeliest to be refused goes first, so that a refusal changes nothing.
	files := []export.File{{Name: path, Data: doc.Text}}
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
