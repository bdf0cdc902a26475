package config

import (
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/diag"
)

const maxIDLength = 100

// takenIDs are the site's own files, and names that Jekyll drops or Windows refuses.
var takenIDs = strings.Fields(`assets index.html 404.html sitemap.xml feed.xml cname vendor node_modules con prn aux nul
	com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9`)

// CheckID returns an error unless id is safe as the name of a folder on every system and host.
func CheckID(id string) error {
	if !isName(id) {
		return diag.Position{}.Errorf("%q cannot be an experiment's id", id).
			WithHint(`an id, which is also the name of the experiment's folder, starts and ends with a letter or digit and may hold "-", "_" and "."`)
	}
	folded := strings.ToLower(id)
	stem, _, _ := strings.Cut(folded, ".")
	if slices.Contains(takenIDs, folded) || slices.Contains(takenIDs, stem) {
		return diag.Position{}.Errorf("%q is reserved, so it cannot be an experiment's id", id).
			WithHint("choose another name")
	}
	return nil
}

func isName(s string) bool {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	return s != "" && len(s) <= maxIDLength && strings.TrimFunc(s, isOther) == s &&
		!strings.ContainsFunc(s, func(r rune) bool {
			return isOther(r) && !unicode.IsMark(r) && !strings.ContainsRune("-_.", r)
		})
}
