package alternatives

import (
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"benchbook/generator/config"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// maxNames is how many names are worth taking apart in every way.
const maxNames = 2000

// leaves is the pattern for what follows a benchmark's own name, which is most often who did the work.
const leaves = "^([^/]+)/(.+)()$"

// innerTitles is the same for the titles over a tool's reports.
const innerTitles = "^(.+) › ([^/]+)()$"

// inNames offers each part of a dimension's values, as in "Encode/json" and "Encode/gob".
func inNames(t *dataset.Table, cases []dataset.CaseID) (found []*candidate) {
	for _, d := range t.Dimensions {
		if len(d.Values) > maxNames+1 || !isExpressible(d) {
			continue
		}
		names, key := valuesIn(d, cases), dataset.Key(d.Name)
		if len(names) < 4 {
			continue
		}
		others := dataset.NewGrouper(taskDimensions(t, cases, d))
		// A class that all the names start with is left out of both the sides and the tasks.
		class := dataset.SharedQualifier(names)
		for _, own := range patternsFor(slice.Map(names, func(name string) string { return name[len(class):] })) {
			pattern := "^" + regexp.QuoteMeta(class) + own[1:]
			c := divide(d, cases, others, regexp.MustCompile(pattern))
			if c == nil {
				continue
			}
			c.By, c.isOfNames, c.isLeaf = freeName(t), true, own == leaves || own == innerTitles
			c.Columns = []config.Column{
				{Name: c.By, Expr: fmt.Sprintf("%s matches `%s` ? replace(%[1]s, `%[2]s`, \"${2}\") : nil", key, pattern)},
				{Name: key, Expr: fmt.Sprintf("replace(%s, `%s`, \"${1}${3}\")", key, pattern)},
			}
			found = append(found, c)
		}
	}
	return found
}

// valuesIn returns the values of d that some case has. A reader may have left others behind.
func valuesIn(d *dataset.Dimension, cases []dataset.CaseID) (values []string) {
	isUsed := make([]bool, len(d.Values))
	for _, id := range cases {
		isUsed[d.Code(id)] = true
	}
	for code, value := range d.Values {
		if code > 0 && isUsed[code] {
			values = append(values, value)
		}
	}
	return values
}

// patternsFor returns the ways to find a side in some names. Each has three groups: what is kept
// from before the side, the side, and what is kept from after it.
func patternsFor(names []string) (patterns []string) {
	prefix := regexp.QuoteMeta(sharedPrefix(names))
	for _, joiner := range []string{" › ", " / ", "/", " - ", " + ", ": ", "::", ".", "_", " ", "-"} {
		if at := strings.LastIndex(names[0], joiner); at < 0 || joiner == "." && isWithinNumber(names[0], at) {
			continue
		}
		j := regexp.QuoteMeta(joiner)
		patterns = append(patterns,
			"^("+prefix+")([^/]+?)"+j+"(.+)$",
			"^("+prefix+".+?"+j+")([^/]+?)"+j+"(.+)$",
			"^(.+)"+j+"([^/]+)()$")
		if joiner != "/" {
			patterns = append(patterns, "^([^/]+)"+j+"([^/]+)(/.+)$")
		}
	}
	// Where sides have different numbers of words, only counting from the end finds them.
	if strings.Count(names[0], "_") > 1 {
		patterns = append(patterns, "^("+prefix+")([^/]+)_([^_/]+_[^_/]+)$", "^("+prefix+")([^/]+)_([^_/]+_[^_/]+_[^_/]+)$")
	}
	if strings.Contains(names[0], ":") {
		patterns = append(patterns, `^()(.*[^:]):([^:/ ]+)$`)
	}
	// In "with_gob/gob_Encode", the folder only says again what the rest does.
	folder, leaf := path.Split(names[0])
	for _, joiner := range []string{"_", ": "} {
		if side, _, ok := strings.Cut(leaf, joiner); ok && len(side) > 2 && strings.Contains(folder, side) {
			patterns = append(patterns, `^.+/()([^/]+?)`+joiner+`([^/]+)$`)
		}
	}
	if operations := operationsIn(names); operations != "" {
		patterns = append(patterns, "^()([^/]*[^/_])_?((?:"+operations+")(?:[^a-z].*)?)$")
	}
	const word = "[A-Z][a-z0-9]+"
	return append(patterns,
		"^("+prefix+")("+word+")([A-Z].*)$",
		"^("+prefix+word+")([A-Z][^/]*)(.*)$",
		"^([^/]+/)([^/]+)/(.+)$",
		leaves,
		`^()(.+?)( ?[(\[]+[^(\[]*[)\]])$`,
		`^(?:.+\.)?()([a-z][A-Za-z0-9]*?)(`+word+`)$`)
}

func isWithinNumber(name string, at int) bool {
	return at > 0 && at < len(name)-1 && strings.Trim(name[at-1:at+2], "0123456789") == "."
}

// operationsIn returns a pattern for the operations that are capitalized words of the first few names.
func operationsIn(names []string) string {
	var found []string
	for _, name := range slice.First(names, maxSides) {
		for _, word := range slice.Filter(vocabulary.Split(name).Without(vocabulary.Structures), vocabulary.IsOperation) {
			if capitalized := strings.ToUpper(word[:1]) + word[1:]; strings.Contains(name[1:], capitalized) {
				found = append(found, capitalized)
			}
		}
	}
	slices.Sort(found)
	return strings.Join(slices.Compact(found), "|")
}

// sharedPrefix returns the words that all names start with.
func sharedPrefix(names []string) string {
	first, last := slices.Min(names), slices.Max(names)
	n := 0
	for n < len(first) && first[n] == last[n] && first[n] != '`' {
		n++
	}
	return first[:strings.LastIndexAny(first[:n], "/:._ -")+1]
}

// shorten has the sides go by their own names, if they are benchmarks of one class or under one title.
func (c *candidate) shorten() {
	if c.IsSure && c.heading == dataset.Section && c.Columns == nil {
		c.shortenTitles()
		return
	}
	class := dataset.SharedQualifier(c.sides)
	if shared := sharedPrefix(c.sides); strings.HasSuffix(shared, " - ") && !slices.Contains(c.sides, shared) {
		class = shared
	}
	if class != "" && c.heading == dataset.Benchmark && c.Columns == nil {
		c.Baseline = strings.TrimPrefix(c.Baseline, class)
		c.Columns = []config.Column{{Name: c.By, Expr: fmt.Sprintf("replace(%s, `^%s`, \"\")", c.By, regexp.QuoteMeta(class))}}
	}
}

// shortenTitles leaves "before" and "after" of two sentences that differ in no other word.
func (c *candidate) shortenTitles() {
	const longest = 30 // letters, that make a fair name
	own := c.ownWords()
	if len(c.Baseline) <= longest || len(own[0]) != 1 || len(own[1]) != 1 {
		return
	}
	pattern := `(?i)^.*\b(` + own[0][0] + "|" + own[1][0] + `)\b.*$`
	finder := regexp.MustCompile(pattern)
	if finder.MatchString(c.sides[0]) && finder.MatchString(c.sides[1]) {
		c.Baseline = finder.ReplaceAllString(c.Baseline, "${1}")
		c.Columns = []config.Column{{Name: c.By, Expr: fmt.Sprintf("replace(%s, `%s`, \"${1}\")", c.By, pattern)}}
	}
}

// divide returns the sides that a pattern finds, or nil if they are too few or too many.
func divide(d *dataset.Dimension, cases []dataset.CaseID, others *dataset.Grouper, pattern *regexp.Regexp) *candidate {
	matches := make([][]string, len(d.Values))
	taken := map[[2]string]bool{}
	for code, name := range d.Values {
		m := pattern.FindStringSubmatch(name)
		if m == nil {
			continue
		}
		if strings.Count(m[2], "(") != strings.Count(m[2], ")") || strings.HasSuffix(m[1], ":") && m[2][0] == '/' {
			return nil
		}
		// Two benchmarks must not become one, whose results would then pass for repeats.
		kept := [2]string{m[2], m[1] + m[3]}
		if taken[kept] {
			return nil
		}
		matches[code], taken[kept] = m, true
	}
	type task struct {
		name   string
		others int
	}
	tasks := map[task]int{}
	c := &candidate{}
	for _, id := range cases {
		m := matches[d.Code(id)]
		if m == nil {
			c.add("", 0)
			continue
		}
		key := task{m[1] + m[3], others.Group(id)}
		if _, ok := tasks[key]; !ok {
			tasks[key] = len(tasks)
		}
		c.add(m[2], tasks[key])
		if len(c.sides) > maxSides {
			return nil
		}
	}
	if len(c.sides) < 2 || shareByChance(matches) {
		return nil
	}
	left := &candidate{}
	for _, m := range matches {
		if m != nil && len(left.sides) < maxSides && !slices.Contains(left.sides, m[1]+m[3]) {
			left.sides = append(left.sides, m[1]+m[3])
		}
	}
	c.leavesTasks, c.restTellsWork = len(left.sides) > 1 && left.listsTasks(), tellWork(left.sides)
	return c
}

// shareByChance reports whether names such as "add store", "add user" and "get id" have only one word
// in common, which no more than half of them have. Such names are tasks, whatever sizes they all come in.
func shareByChance(matches [][]string) bool {
	counts := map[string]int{}
	for _, m := range matches {
		if m != nil {
			counts[m[1]+m[3]]++
		}
	}
	shared := slice.Filter(slices.Collect(maps.Values(counts)), func(n int) bool { return n > 1 })
	return len(shared) == 1 && len(counts) > 1 && 2*shared[0] < len(matches)
}
