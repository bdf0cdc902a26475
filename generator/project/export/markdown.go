package export

import (
	"fmt"
	"net/url"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/analysis/doubt"
	"benchbook/generator/internal/output"
	"benchbook/generator/render/html"
	"benchbook/generator/render/markdown"
	"benchbook/generator/render/notes"
	"benchbook/generator/report"
)

const (
	resultsHeading = "Results"
	methodHeading  = "Data and method"
)

// A Document is a write-up in GitHub's Markdown, with the files that must lie beside it.
type Document struct {
	Text     []byte
	Pictures []File // charts, and images from the notes
}

// A File is a part of a document.
type File struct {
	Name string
	Data []byte
}

// Markdown returns a page as a document whose pictures have names that start with stem.
func Markdown(s *html.Site, page *html.Page, stem string) (*Document, error) {
	// Rendering the page settles where its links lead.
	if page.Note != nil && len(page.Note.Links) > 0 {
		if _, err := s.Standalone(page, true); err != nil {
			return nil, err
		}
	}
	page = withoutRepeatedRows(page)
	w := &markdownWriter{page: page, stem: stem, charts: map[string]bool{}}
	w.opening()
	if page.Note != nil {
		w.add(page.Note.Markdown(w))
	}
	if views := page.Unplaced(slices.Concat(page.Views, page.Appendix)); len(views) > 0 {
		w.add("## " + resultsHeading)
		for _, v := range views {
			w.add(w.view(v, "### "+markdown.Escape(v.Title)))
		}
	}
	w.method()
	w.Text = append(w.Text, "<!-- "+output.Mark+" -->\n"...)
	return &w.Document, nil
}

type markdownWriter struct {
	Document
	page   *html.Page
	stem   string
	charts map[string]bool // the names taken, in lower case
}

func (w *markdownWriter) add(block string) {
	if block = strings.Trim(block, "\n"); block != "" {
		w.Text = append(append(w.Text, block...), "\n\n"...)
	}
}

func (w *markdownWriter) opening() {
	e := w.page.Experiment
	w.add("# " + markdown.Escape(e.Title))
	byline := append([]string{e.Date}, e.Tags...)
	if e.Draft {
		byline = slices.Insert(byline, 0, "Draft")
	}
	w.add(markdown.Escape(strings.Join(slices.DeleteFunc(byline, func(s string) bool { return s == "" }), " · ")))
	w.add(markdown.Text(w.page.Finding))
	w.add(markdown.Text(w.page.Span()))
	for _, d := range w.page.Doubts.Open() {
		w.add(fmt.Sprintf("> [!WARNING]\n> \\[%d\\] %s", d.Number, doubtText(d)))
	}
	var claims strings.Builder
	for _, c := range w.page.Claims {
		fmt.Fprintf(&claims, "- **Holds:** %s. Checked that %s.\n",
			markdown.Escape(strings.TrimSuffix(c.Text, ".")), markdown.Escape(c.Condition()))
		for _, evidence := range c.Evidence {
			claims.WriteString("  - " + markdown.Text(evidence) + "\n")
		}
		if more := c.Rows - len(c.Evidence); more > 0 {
			fmt.Fprintf(&claims, "  - and %d more\n", more)
		}
	}
	w.add(claims.String())
	if w.page.Note != nil && claims.Len() > 0 {
		w.add("___") // or a list that opens the notes would carry on from the claims
	}
}

func doubtText(d *doubt.Doubt) string { return markdown.Escape(d.Message) + aside(d.Where) }

func aside(text string) string {
	if text == "" {
		return ""
	}
	return " (" + markdown.Escape(text) + ")"
}

// View implements notes.Document.
func (w *markdownWriter) View(id string) string {
	v, _ := w.page.View(id) // which the notes were checked against
	return w.view(v, "**"+markdown.Escape(strings.TrimSpace(v.Title))+"**")
}

func (w *markdownWriter) view(v *report.View, title string) string {
	anchor := "view." + v.ID
	if note := w.page.Note; note != nil && slices.ContainsFunc(note.Links, func(l *notes.Link) bool { return l.URL == "#"+anchor }) {
		title += ` <a id="` + anchor + `"></a>`
	}
	blocks := []string{title, markdown.Text(v.Lead)}
	charts := v.Charts
	if v.Dashboard != nil {
		charts = v.Dashboard.Charts
	}
	for _, c := range charts {
		name := c.ID
		for w.charts[strings.ToLower(name)] {
			name += "_"
		}
		w.charts[strings.ToLower(name)] = true
		blocks = append(blocks, "!["+markdown.Escape(c.Title)+"]("+w.picture(name+".svg", svgFile(c))+")")
	}
	for _, t := range v.Tables {
		blocks = append(blocks, strings.TrimSuffix(markdown.Table(t), "\n"))
	}
	blocks = append(blocks, markdown.Escape(strings.Join(v.Remarks, " ")))
	return strings.Join(slices.DeleteFunc(blocks, func(s string) bool { return s == "" }), "\n\n")
}

// picture adds a file, and returns its address.
func (w *markdownWriter) picture(name string, data []byte) string {
	name = w.stem + "-" + name
	if !slices.ContainsFunc(w.Pictures, func(p File) bool { return p.Name == name }) {
		w.Pictures = append(w.Pictures, File{name, data})
	}
	return strings.ReplaceAll(url.QueryEscape(name), "+", "%20")
}

// ImageURL implements notes.Document.
func (w *markdownWriter) ImageURL(image *notes.Image) string {
	return w.picture(image.Name, image.Data)
}

// LinkURL implements notes.Document. A heading's anchor is the one that GitHub makes of its text.
func (w *markdownWriter) LinkURL(link *notes.Link) string {
	for _, h := range append([]notes.Heading{{ID: "page.results", Text: resultsHeading}, {ID: "page.method", Text: methodHeading}}, w.page.Note.Headings...) {
		if link.URL != "#"+h.ID {
			continue
		}
		return "#" + strings.Map(func(r rune) rune {
			switch {
			case r == ' ':
				return '-'
			case unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_':
				return unicode.ToLower(r)
			}
			return -1
		}, h.Text)
	}
	return link.URL
}

// section adds a list under a heading, unless it is empty.
func section[T any](w *markdownWriter, heading string, items []T, text func(T) string) {
	if len(items) == 0 {
		return
	}
	var list strings.Builder
	for _, item := range items {
		list.WriteString("- " + text(item) + "\n")
	}
	w.add("### " + heading)
	w.add(list.String())
}

func (w *markdownWriter) method() {
	w.add("## " + methodHeading)
	section(w, "Sources", w.page.Sources(), func(s report.Source) string {
		text := ", read as " + s.Formats + "."
		if len(s.Skipped) > 0 {
			text += " Skipped " + strings.Join(s.Skipped, "; ") + "."
		}
		return markdown.Code(s.Name) + markdown.Escape(text) + " SHA-256 " + markdown.Code(s.SHA256)
	})
	section(w, "Left out", w.page.Omissions(), func(o report.Omission) string {
		if o.Rule == "" {
			return markdown.Escape(o.Reason) + aside(o.Where)
		}
		return "**" + o.Rows + ":** " + markdown.Escape(o.Reason) + " (where " + markdown.Escape(o.Rule) + ")" + aside(o.Where)
	})
	section(w, "Found in the data, but behind no figure", w.page.Doubts.Settled(), doubtText)
	term := func(t report.Term) string {
		return markdown.Escape(t.Name) + ": " + markdown.Code(t.Meaning) + aside(strings.Join(t.Remarks, " "))
	}
	section(w, "Derived", w.page.Formulas(), term)
	section(w, "Circumstances", w.page.Circumstances(), term)
	w.add("### Verdicts")
	w.add("**Better**, **worse** and **changed** exceed the threshold, allowing for noise and for the number of cases. " +
		"**Same** has its whole 95% interval within the threshold. " +
		"With **unclear**, noise could hide a change, and with **untested** there are too few runs to know the noise.")
}
