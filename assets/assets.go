// Package assets embeds the site's styles and scripts.
package assets

import "embed"

// FS holds the assets. A project's own assets folder overrides them file by file.
//
//go:embed *.css *.js vendor
var FS embed.FS
