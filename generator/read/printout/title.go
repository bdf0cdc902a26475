package printout

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/read/literal"
	"benchbook/generator/stats"
	"benchbook/generator/vocabulary"
)

// groupKey names the outer of two levels of titles.
const groupKey = "group"

const titleSeparator = " / "

// A level is the titles of one style, over all the records.
type level struct {
	key      string
	worth    worth // the greatest of its titles
	titles   map[string]bool
	stems    map[string]bool // the titles without their digits
	lines    map[int]bool
	records  int
	isRemark bool // its titles are sentences
	isAside  bool // they are points of a list, or the words left over beside a setting
}

func isTitle(f field) bool { return f.role == title }

// keyTitles turns the titles that tell records apart into settings, and returns one that they all share.
func keyTitles(records []record) (shared string) {
	levels := levelsOf(records)
	slices.SortStableFunc(levels, func(a, b *level) int { return cmp.Compare(a.worth, b.worth) })
	drop := func(l *level) {
		for i, r := range records {
			records[i] = slices.DeleteFunc(r, func(f field) bool { return f.key == l.key })
		}
	}
	levels = slices.DeleteFunc(levels, func(l *level) bool {
		isShared := len(l.titles) == 1 && (l.records == len(records) || len(l.lines) > 1 && l.records > len(records)/2)
		if isShared {
			if l.worth == sure && l.records == len(records) && !l.isAside && (len(l.lines) == 1 || shared == "" && !l.isRemark) {
				shared = records[0].value(l.key)
			}
			drop(l)
		}
		return isShared
	})
	for _, l := range slice.First(levels, maxKeys) {
		if (!l.isWanted(records) || l.announces(records)) && (!l.isNeeded(records) || l.countsRepeats(records)) {
			drop(l)
		}
	}
	nameTitles(records)
	return shared
}

func levelsOf(records []record) (levels []*level) {
	byKey := map[string]*level{}
	for _, r := range records {
		for _, f := range r {
			if !isTitle(f) {
				continue
			}
			l := byKey[f.key]
			if l == nil {
				l = &level{key: f.key, isRemark: f.heading.isSentence}
				l.isAside = f.heading.sign() != "" || f.heading.items != nil && !f.heading.isDressed()
				l.titles, l.stems, l.lines = map[string]bool{}, map[string]bool{}, map[int]bool{}
				byKey[f.key], levels = l, append(levels, l)
			}
			l.worth, l.records = max(l.worth, f.heading.worth), l.records+1
			l.titles[f.value], l.lines[f.line] = true, true
			l.stems[vocabulary.WithoutDigits(f.value)] = true
		}
	}
	return levels
}

// isWanted reports whether a level is a sure one with several titles, or has the innermost title of some record.
// Titles that only count the blocks are not.
func (l *level) isWanted(records []record) bool {
	if len(l.titles) > 1 && len(l.stems) == 1 {
		return false
	}
	if l.worth == sure && len(l.titles) > 1 {
		return true
	}
	return l.worth >= distant && slices.ContainsFunc(records, func(r record) bool {
		titles := slice.Filter(r, func(f field) bool { return isTitle(f) && f.heading.worth >= distant })
		return len(titles) > 0 && titles[len(titles)-1].key == l.key
	})
}

// announces reports whether a level's titles, like "Measuring RTT for WireGuard", only repeat the
// title above them and the name of the figure under them.
func (l *level) announces(records []record) bool {
	return !slices.ContainsFunc(records, func(r record) bool {
		words := vocabulary.Split(r.value(l.key))
		isMentioned := func(text string) bool {
			return slices.ContainsFunc(vocabulary.Split(text), func(word string) bool { return slices.Contains(words, word) })
		}
		isOuter := func(f field) bool { return isTitle(f) && f.key != l.key && isMentioned(f.value) }
		return words != nil && !(slices.ContainsFunc(r, isOuter) && isMentioned(r.firstMeasurement().key))
	})
}

// isNeeded reports whether records with different titles would pass for repeats without them.
func (l *level) isNeeded(records []record) bool {
	seen := map[string]string{}
	for _, r := range records {
		key, own := r.identity(l.key), r.value(l.key)
		if earlier, ok := seen[key]; ok && earlier != own {
			return true
		}
		seen[key] = own
	}
	return false
}

// countsRepeats reports whether a level's titles are like "Test 1" and "Test 2", over figures that
// agree as repeats do. Such titles as often number different inputs.
func (l *level) countsRepeats(records []record) bool {
	for stem := range l.stems {
		if len(l.stems) > 1 || !vocabulary.Tries.Names(strings.Trim(stem, " #:")) {
			return false
		}
	}
	values := map[string][]float64{}
	for _, r := range records {
		f, _ := literal.Parse(r.firstMeasurement().value, '.')
		key := r.identity(l.key) + f.Unit
		values[key] = append(values[key], f.Value)
	}
	for _, repeats := range values {
		if !stats.AreAlike(repeats) {
			return false
		}
	}
	return len(l.titles) >= dataset.MinRuns
}

// nameTitles makes settings of the titles: a section, under a group if most records have two.
func nameTitles(records []record) {
	hasGroups := 2*slice.Count(records, func(r record) bool { return slice.Count(r, isTitle) > 1 }) > len(records)
	isOuter := map[string]bool{}
	for _, r := range records {
		if hasGroups && slice.Count(r, isTitle) > 1 {
			isOuter[r[slices.IndexFunc(r, isTitle)].key] = true
		}
	}
	parts := map[string]int{}
	for i, r := range records {
		var group, section []string
		for _, f := range slice.Filter(r, isTitle) {
			if f.heading.worth == prose {
				parts[f.value] = cmp.Or(parts[f.value], len(parts)+1)
				f.value = "part " + strconv.Itoa(parts[f.value])
			}
			switch {
			case slices.Contains(group, f.value) || slices.Contains(section, f.value):
			case isOuter[f.key] && group == nil && section == nil:
				group = append(group, f.value)
			default:
				section = append(section, f.value)
			}
		}
		named := slices.Concat(titleField(groupKey, group), titleField(dataset.Section, section))
		records[i] = append(named, slices.DeleteFunc(r, isTitle)...)
	}
}

func titleField(key string, titles []string) record {
	if titles == nil {
		return nil
	}
	return record{{key: key, value: strings.Join(titles, titleSeparator), role: setting}}
}
