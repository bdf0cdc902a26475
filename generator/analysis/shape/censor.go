package shape

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"benchbook/generator/analysis/formula"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
	"benchbook/generator/vocabulary/privacy"
)

// A Censor knows which names the finished table still has. Whatever else quotes a name, such as an
// audit finding, a rule or a file's name, asks it first, so that a name that the config excluded,
// ignored or recoded comes out nowhere. It is safe for concurrent use.
type Censor struct {
	table *dataset.Table
	// published are the table's names; withheld are the labels that were read and are not among them.
	published, withheld func() names
	sources             map[*dataset.Source]*dataset.Source // those that had to be renamed
}

// names are a set of texts.
type names struct {
	has  map[string]bool
	text string // all of them, in lower case
}

func namesOf(texts []string) names {
	n := names{has: make(map[string]bool, len(texts)), text: strings.ToLower(strings.Join(texts, "\n"))}
	for _, text := range texts {
		n.has[text] = true
	}
	return n
}

// Finish ends the shaping. It takes the names that are no longer in the table out of r's call stacks
// and sources, and returns a censor for all other text.
func (r *Result) Finish(sources []*dataset.Source) *Censor {
	t := r.Table
	c := &Censor{table: t, sources: map[*dataset.Source]*dataset.Source{}}
	c.published = sync.OnceValue(func() names { return namesOf(publishedNames(t)) })
	c.withheld = sync.OnceValue(func() names { return namesOf(r.withheldNames(c.published)) })

	keys := map[string]bool{}
	for name := range c.withheld().has {
		keys[dataset.Key(name)] = true
	}
	for _, word := range r.withheldFileWords(sources, c.published) {
		keys[dataset.Key(word)] = true
	}
	namesakes := map[string]int{}
	for _, source := range sources {
		if name := privacy.Hide(withoutKeys(source.Public, keys)); name != source.Public {
			// A cited line must still lead to one file.
			namesakes[name]++
			if namesakes[name] > 1 {
				name = fmt.Sprintf("%s %d%s", strings.TrimSuffix(name, path.Ext(name)), namesakes[name], path.Ext(name))
			}
			renamed := *source
			renamed.Public, c.sources[source] = name, &renamed
		}
	}
	t.Sources = slice.Map(t.Sources, c.Source)
	c.renameExcerpts(r.Unused)
	for _, e := range r.Exclusions {
		c.renameExcerpts(e.Excerpts)
	}
	if len(r.Exclusions) > 0 {
		c.censorProfiles()
	}
	return c
}

func publishedNames(t *dataset.Table) []string {
	var texts []string
	for _, c := range t.Columns {
		texts = append(texts, c.Name, c.Header, dataset.Key(c.Name))
	}
	for _, d := range t.Dimensions {
		texts = append(texts, d.Name, dataset.Key(d.Name))
		seen := make([]bool, len(d.Values))
		for _, id := range t.Cases {
			if code := d.Code(id); !seen[code] {
				seen[code], texts = true, append(texts, d.Values[code])
			}
		}
	}
	return texts
}

func (r *Result) withheldNames(published func() names) (texts []string) {
	isReshaped := len(r.Exclusions) > 0 || slices.ContainsFunc(r.Derivations, func(d Derivation) bool { return d.Column == nil })
	for _, d := range r.merged {
		if !isReshaped && !d.HasHidden() {
			continue
		}
		for _, value := range d.Values[1:] {
			if written := d.Written(value); !published().has[written] {
				texts = append(texts, written)
			}
		}
	}
	return texts
}

// withheldFileWords returns the words by which the config knew a file that it excluded whole, or
// to which it gave a label of its own. Words that other names have too name nobody.
func (r *Result) withheldFileWords(sources []*dataset.Source, published func() names) (words []string) {
	wordsOf := func(s *dataset.Source) []string {
		return wordPattern().FindAllString(strings.ToLower(strings.TrimSuffix(s.Public, path.Ext(s.Public))), -1)
	}
	isUnpublished := func(word string) bool { return !strings.Contains(published().text, word) }
	// picksByName reports whether a rule names a file by a word that the page does not show.
	picksByName := func(rule string) bool {
		return slices.Contains(formula.Names(rule), "file") && slices.ContainsFunc(formula.Texts(rule), func(text string) bool {
			return slices.ContainsFunc(sources, func(s *dataset.Source) bool { return strings.Contains(s.Public, text) }) &&
				isUnpublished(strings.ToLower(strings.TrimSuffix(text, path.Ext(text))))
		})
	}
	isRecoded := slices.ContainsFunc(r.Derivations, func(d Derivation) bool {
		return d.Column == nil && picksByName(d.Expr)
	})
	if !isRecoded && !slices.ContainsFunc(r.Exclusions, func(e Exclusion) bool { return picksByName(e.Where) }) {
		return nil
	}
	hasRows := map[*dataset.Source]bool{}
	for row := range r.Table.Len() {
		hasRows[r.Table.Source(row)] = true
	}
	files, stays := map[string]int{}, map[string]bool{}
	for _, source := range sources {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(wordsOf(source)))) {
			files[word]++
			stays[word] = stays[word] || hasRows[source] && !isRecoded
		}
	}
	for word, n := range files {
		if n < len(sources) && !stays[word] && isUnpublished(word) {
			words = append(words, word)
		}
	}
	return words
}

var wordPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[\pL\pN]+`) })

// withoutKeys hides the first run of words in a file's name that is one of some keys, and so on.
// Its extension, numbers and words such as "old" are left, since they name nobody.
func withoutKeys(name string, keys map[string]bool) string {
	if len(keys) == 0 {
		return name
	}
	words := wordPattern().FindAllStringIndex(strings.TrimSuffix(name, path.Ext(name)), -1)
	for i, first := range words {
		for _, last := range slices.Backward(words[i:]) {
			key := dataset.Key(name[first[0]:last[1]])
			_, isNumber := dataset.ParseLabel(key)
			if keys[key] && len(key) > 2 && !isNumber && vocabulary.SideOf(key) == vocabulary.Neither {
				return name[:first[0]] + privacy.Omitted + withoutKeys(name[last[1]:], keys)
			}
		}
	}
	return name
}

// Source returns a source as it may be published.
func (c *Censor) Source(source *dataset.Source) *dataset.Source {
	return cmp.Or(c.sources[source], source)
}

func (c *Censor) renameExcerpts(excerpts []dataset.Excerpt) {
	for i, e := range excerpts {
		excerpts[i].Source = c.Source(e.Source)
	}
}

// censorProfiles drops the call stacks of excluded runs, and the names of excluded functions.
func (c *Censor) censorProfiles() {
	t := c.table
	t.Profiles = slices.DeleteFunc(t.Profiles, func(p dataset.Profile) bool {
		return slices.ContainsFunc(p.Labels, func(l dataset.Label) bool { return l.Value != "" && !c.Allows(l.Value) })
	})
	for i := range t.Profiles {
		renameInProfile(&t.Profiles[i], dataset.Function, func(name string) string {
			if d := t.FindDimension(dataset.Function); d != nil && c.withheld().has[d.Written(name)] &&
				!c.Allows(name) {
				return "(excluded)"
			}
			return name
		})
	}
}

// Allows reports whether a text is a label, or the name of a dimension or metric, that is published.
func (c *Censor) Allows(name string) bool { return c.published().has[name] }

// Rule returns the expression of an exclusion or a column as it may be published. It is written in
// the names of the files, so a text in it is let in only if the table still has each of its words.
func (c *Censor) Rule(expression string) string {
	return c.censor(expression, func(string) bool { return true })
}

// Selection is like Rule for a condition on the finished table, whose texts may also be the
// product's own words, such as a verdict.
func (c *Censor) Selection(expression string) string {
	return c.censor(expression, func(word string) bool { return strings.Contains(c.withheld().text, word) })
}

func (c *Censor) censor(expression string, isSuspect func(word string) bool) string {
	isPrivate := func(word string) bool {
		return len(word) > 1 && !strings.Contains(c.published().text, word) && isSuspect(word)
	}
	return formula.ReplaceTexts(expression, func(text string) string {
		for _, d := range c.table.Dimensions {
			if shown := d.Shown(text); shown != text && c.Allows(shown) {
				return shown
			}
		}
		isFile := slices.ContainsFunc(c.table.Sources, func(s *dataset.Source) bool { return s.Public == text })
		// A name may lie within one that is published, as Meta does in metadata.
		if _, isNumber := dataset.ParseLabel(text); c.withheld().has[text] && len(text) > 1 && !isNumber {
			return privacy.Omitted
		}
		if !isFile && slices.ContainsFunc(wordPattern().FindAllString(strings.ToLower(text), -1), isPrivate) {
			return privacy.Omitted
		}
		return privacy.Hide(text)
	})
}
