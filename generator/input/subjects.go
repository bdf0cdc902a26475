package input

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"benchbook/generator/analysis"
	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/vocabulary"
)

// labelSubjects names reports that do not say what they are of, as those of hey and time do not,
// after their files: users.txt and orders.txt. Names that the sides do not share are left to be repeats.
func labelSubjects(in analysis.Input) {
	sides := tablesBySide(in, func(t *dataset.Table) bool { return t.Description != "" && !namesItsCases(t) })
	subjects := map[*dataset.Table]string{}
	var shared []string
	for i, side := range sides {
		names := subjectsOf(side)
		for j, t := range side {
			subjects[t] = names[j]
		}
		if i == 0 {
			shared = slices.Compact(slices.Sorted(slices.Values(names)))
		}
		shared = slices.DeleteFunc(shared, func(name string) bool { return !slices.Contains(names, name) })
	}
	if len(shared) < 2 {
		return
	}
	for t, subject := range subjects {
		t.Relabel(dataset.Benchmark, func(int) string { return subject })
	}
}

func namesItsCases(t *dataset.Table) bool {
	return slices.ContainsFunc(t.Dimensions, func(d *dataset.Dimension) bool {
		return d.Name == dataset.Benchmark || d.Name == "command"
	})
}

// subjectsOf returns the words of each file's name that the others lack, less loads and what counts runs.
func subjectsOf(side []*dataset.Table) []string {
	names := slice.Map(side, func(t *dataset.Table) vocabulary.Words {
		name := t.Source(0).Public
		name = strings.TrimSuffix(name, path.Ext(name))
		if setting, _, rest := vocabulary.CutLoad(path.Base(name)); setting != "" {
			name = path.Join(path.Dir(name), rest)
		}
		return slices.DeleteFunc(vocabulary.Split(name), func(word string) bool {
			stem := strings.TrimRight(word, "0123456789")
			isID := strings.ContainsFunc(stem, unicode.IsDigit)
			return len(stem) < 2 || isID || (vocabulary.Indexes + vocabulary.Ordinals + vocabulary.Calendar).Has(stem)
		})
	})
	counts := map[string]int{}
	for _, words := range names {
		for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
			counts[word]++
		}
	}
	return slice.Map(names, func(words vocabulary.Words) string {
		return strings.Join(slices.DeleteFunc(words, func(word string) bool { return counts[word] == len(names) }), " ")
	})
}
