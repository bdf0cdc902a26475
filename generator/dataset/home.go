package dataset

import "benchbook/generator/vocabulary/privacy"

// HideHome is privacy.HideHome.
func HideHome(name string) string { return privacy.HideHome(name) }
