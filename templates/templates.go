package templates

import "embed"

// FS holds the templates. A project's own templates folder overrides them file by file.
//
//go:embed *.html
var FS embed.FS
