package report

import (
	"cmp"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/diag"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary/privacy"
)

// A Source is a file of results, as it may be published.
type Source struct {
	Name, SHA256 string
	Formats      string
	Skipped      []string // how many lines, and why; never their text
	path         string
}

// Sources lists the files that were read, each once.
func (r *Report) Sources() (sources []Source) {
	seen := map[string]bool{}
	for _, file := range r.Files {
		if seen[file.Source.Name] {
			continue
		}
		seen[file.Source.Name] = true
		formats := diag.And(file.Formats)
		if file.Runs > 0 {
			formats = unit.Plural(file.Runs, "recorded run")
		}
		var reasons []string
		lines := map[string]int{}
		for _, skip := range file.Skips {
			if lines[skip.Reason] == 0 {
				reasons = append(reasons, skip.Reason)
			}
			lines[skip.Reason] += skip.Last - skip.First + 1
		}
		sources = append(sources, Source{
			Name: file.Source.Public, SHA256: file.Source.SHA256, Formats: formats, path: file.Source.Name,
			Skipped: slice.Map(reasons, func(reason string) string {
				return unit.Plural(lines[reason], "line") + ": " + privacy.Hide(reason)
			}),
		})
	}
	return sources
}

// An Omission is some results that no figure counts.
type Omission struct {
	Reason string
	Rows   string // how many, if known
	Rule   string // the condition that chose them
	Where  string
}

// Omissions lists what was excluded, and what was read but not used.
func (r *Report) Omissions() (omissions []Omission) {
	where := func(excerpts []dataset.Excerpt) string {
		return strings.Join(slice.Map(excerpts, func(e dataset.Excerpt) string {
			// Unlike a doubt, which points at a place, this is the record: it names many more lines.
			return e.DescribeUpTo(10 * dataset.FewSpans)
		}), "; ")
	}
	for _, e := range r.Shaped.Exclusions {
		omissions = append(omissions, Omission{
			Reason: e.Reason, Rows: unit.Plural(e.Rows, "row"), Rule: inWords(r.Censor.Rule(e.Where)), Where: where(e.Excerpts),
		})
	}
	if unused := r.Shaped.Unused; unused != nil {
		omissions = append(omissions, Omission{Reason: "In tables that the experiment does not use", Where: where(unused)})
	}
	if sideless := r.sidelessMetrics(); sideless != nil {
		omissions = append(omissions, Omission{Reason: "Metrics of no side: " + diag.Quote(sideless)})
	}
	return omissions
}

// A Term is a name with what it stands for.
type Term struct {
	Name, Meaning string
	Remarks       []string
}

// maxJoins is how many of the names that a formula joins are listed.
const maxJoins = 12

// Formulas lists the derived columns.
func (r *Report) Formulas() (terms []Term) {
	for _, d := range r.Shaped.Derivations {
		term := Term{Name: d.Name, Meaning: r.Censor.Rule(d.Expr)}
		for _, join := range slice.First(d.Joins, maxJoins) {
			term.Remarks = append(term.Remarks, join.Into+" stands for "+unit.Plural(join.Names, "name")+".")
		}
		terms = append(terms, term)
	}
	return terms
}

// Circumstances lists what is the same for every result, and what differs between the sides of
// a comparison without being part of it.
func (r *Report) Circumstances() (terms []Term) {
	t := r.Pool.Table
	differing := dataset.Varying(t.Dimensions, r.Pool.Cases)
	for _, d := range t.Dimensions {
		if value := d.Value(r.Pool.Cases[0]); value != "" && !slices.Contains(differing, d) {
			terms = append(terms, Term{Name: d.Name, Meaning: value})
		}
	}
	for _, c := range r.Comparisons {
		for _, context := range c.Context {
			if context.Differs() {
				name := context.Dimension.Name
				sides := strings.TrimPrefix(c.DescribeContext(context), name+" is ")
				terms = append(terms, Term{Name: name, Meaning: sides})
			}
		}
	}
	return terms
}

// HasVerdicts reports whether anything was judged, so that the words for verdicts need explaining.
func (r *Report) HasVerdicts() bool { return len(r.Comparisons) > 0 || len(r.Trends) > 0 }

const maxNames = 20_000

// Names lists the benchmarks, functions and other names in the data, for search.
func (r *Report) Names() (names []string) {
	dimensions := slices.SortedStableFunc(slices.Values(r.Pool.Table.Dimensions), func(a, b *dataset.Dimension) int {
		return cmp.Compare(len(a.Values), len(b.Values))
	})
	for _, d := range dimensions {
		seen := make([]bool, len(d.Values))
		for _, id := range r.Pool.Cases {
			code := d.Code(id)
			if value := d.Values[code]; !seen[code] && value != "" && d.Describe(value) == value && len(names) < maxNames {
				names = append(names, value)
			}
			seen[code] = true
		}
	}
	return names
}
