package export

import (
	"bytes"
	"context"
	_ "embed"
	"slices"

	"benchbook/generator/internal/output"
	"benchbook/generator/render/html"
)

//go:embed paper.css
var paperStyle string

// PDF prints a page through an installed browser.
func PDF(ctx context.Context, s *html.Site, page *html.Page) ([]byte, error) {
	page = withoutRepeatedRows(page).WithViews(withNarrowTables)
	html, err := s.Standalone(page, true)
	if err != nil {
		return nil, err
	}
	// Users' text is escaped, so these can only be the page's own tags.
	html = bytes.ReplaceAll(html, []byte("<details"), []byte("<details open"))
	html = bytes.Replace(html, []byte("<style>"), []byte("<style>"+paperStyle), 1)
	pdf, err := printPage(ctx, append(html, s.Typesetter(page)...))
	if err != nil {
		return nil, err
	}
	// A comment here moves none of the offsets that the file records.
	end := max(0, bytes.LastIndex(pdf, []byte("startxref")))
	return slices.Insert(pdf, end, []byte("%"+output.Mark+"\n")...), nil
}
