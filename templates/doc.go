// Package templates embeds the site's HTML templates.
//
// A project's own templates replace these. Each is given the following.
//
//   - head.html: .Site (.Title, .Description, .BaseURL); the page's .Title, .Description and .URL; .Root, the
//     way to the top; .Stylesheets and .Scripts. In a single file, .Alone is true and .Style and .Script hold
//     their text.
//   - index.html and 404.html: the same. The index has .Entries, each with .ID, .Title, .Date, .Tags, .Draft,
//     .URL, .Summary and .Thumbnail.
//   - page.html and method.html: the same, and .Experiment, .Finding, .Doubts, .Claims, .Contents, .Notes,
//     .Views, .Appendix, .Sources, .Omissions, .Settled, .Formulas, .Circumstances and .Provenance, without
//     which numbers do not open.
//   - byline.html: .Authors, .Date, .Updated, .Tags, .Draft and .Index.
//   - doubt.html: .Number, .Message, .Where and .Resolve.
package templates
