package alternatives

import (
	"path"
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/internal/slice"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

// evidence lists the signs that sides are alternatives, or are not. A candidate needs a sum above 0.
var evidence = []struct {
	weight float64
	holds  func(*candidate) bool
}{
	{+3, func(c *candidate) bool { return c.IsSure }},
	{+2, (*candidate).namesBaseline},
	{+2, func(c *candidate) bool { return len(c.sides) == 2 && strings.EqualFold(c.Baseline, "baseline") }},
	{+3, func(c *candidate) bool { return !c.IsSure && !c.isOfNames && vocabulary.AreSides(c.sides) }},
	{+2, (*candidate).isHeadedAsRivals},
	{+1, func(c *candidate) bool { return vocabulary.Split(c.heading).EndIn(vocabulary.SureRivals) }},
	{+2, func(c *candidate) bool { return c.ranked || c.hasQuotient }},
	// Headers that do not say what was measured say who was.
	{+1.5, func(c *candidate) bool {
		return c.first != nil && (c.first.Guess == dataset.GuessedTime || c.isBareHeader)
	}},
	{+2, (*candidate).isCrossed},
	{+1, func(c *candidate) bool { return c.inQuotient && c.first.Better != unit.Unknown }},
	{+2.5, func(c *candidate) bool { return c.includesLone }},
	// What the parts of names share is only an accident of where they were cut.
	{+1, func(c *candidate) bool { return c.sharesWord() && !c.isOfNames }},
	{+0.25, func(c *candidate) bool { return c.isLeaf }},
	{+1.5, func(c *candidate) bool { return c.leavesTasks && !c.isSweep() }},
	{+1, func(c *candidate) bool { return c.restTellsWork && !tellWork(c.sides) && !c.isSweep() }},
	{-0.5, func(c *candidate) bool { return c.isOfNames && tellWork(c.sides) }},
	{+3, func(c *candidate) bool { return !c.isOfNames && c.namesAlgorithms() }},
	{-3, func(c *candidate) bool { return !c.isCrossed() && !c.isHeadedAsRivals() && c.differsInShape() }},
	{+1, (*candidate).namesImplementation},
	{+3, (*candidate).listsImplementations},
	{+1, func(c *candidate) bool {
		return c.isHeadedAsRivals() && slice.Count(c.sides, vocabulary.Implementations.Names) == len(c.sides)
	}},
	{+1, func(c *candidate) bool { return c.hasUnity }},
	{+1.5, func(c *candidate) bool { return c.heading == dataset.Section && c.namesImplementation() }},
	{+3, (*candidate).namesSorts},
	{+1.5, (*candidate).namesBrands},
	{-1, (*candidate).isWordy},
	{-1, func(c *candidate) bool { return c.isCrossed() && c.heading != "" && c.coverage < fairCoverage }},
	{-2, func(c *candidate) bool {
		return !c.isCrossed() && c.heading == dataset.Section && c.coverage < fairCoverage
	}},
	{-9, func(c *candidate) bool { return !c.isCrossed() && c.repeatsInnerTitle() }},
	{-1.5, (*candidate).isHeadedAsTasks},
	{-2.5, func(c *candidate) bool { return c.isHeadedAsTasks() && !c.isCrossed() && !c.sharesWord() && !c.ranked }},
	{-2.5, func(c *candidate) bool { return vocabulary.Split(c.heading).EndIn(" operation op ") && !c.sharesWord() }},
	{-4, func(c *candidate) bool { return c.listsTasks() && !(c.ranked && len(c.sides) == 2 && c.sharesWord()) }},
	{-3, func(c *candidate) bool {
		return !c.isCrossed() && slice.Count(c.sides, vocabulary.Endpoints.In) == len(c.sides)
	}},
	{-9, (*candidate).mixesProblems},
	{-9, (*candidate).areRanges},
	{-9, (*candidate).areWorkers},
	{-3, func(c *candidate) bool {
		return c.spread > 10*maxSpread && !c.isCrossed() && !c.isHeadedAsRivals() && !c.sharesWord() && !c.ranked
	}},
	{-5, func(c *candidate) bool { return c.isAside }},
	{-9, func(c *candidate) bool { return c.isIncidental }},
	{-5, func(c *candidate) bool {
		return c.isBesideTool && !c.isCrossed() && !c.isHeadedAsRivals() && !c.IsSure && !c.namesBrands()
	}},
	{-4, func(c *candidate) bool { return c.mixesTasks }},
	{-1.5, func(c *candidate) bool {
		return c.Split != "" && slice.Count(c.sides, vocabulary.Parties.In) == len(c.sides)
	}},
	{+1.5, func(c *candidate) bool { return (c.isCrossed() || c.heading == "") && c.areReleases() }},
	{-4, func(c *candidate) bool { return c.ranked && c.isCrossed() && c.differsInInput() }},
	{-4, func(c *candidate) bool { return c.isRemark && !c.isHeadedAsRivals() && !c.namesBaseline() }},
	{-3, func(c *candidate) bool {
		return c.spread > maxSpread && c.isHeadedAsTasks() && !c.isCrossed() && !c.sharesWord()
	}},
	{-3, func(c *candidate) bool { return c.isHeadedAsTasks() && !c.ranked && c.isMostlySweep() }},
	{-1.5, func(c *candidate) bool { return c.isOfNames && c.isNumbered() }},
	{-3, func(c *candidate) bool { return c.isHeadedAsTasks() && !c.ranked && !c.isCrossed() && c.mixesLevels() }},
	{-9, func(c *candidate) bool { return c.isGrouped }},
	{-2, func(c *candidate) bool { return len(c.sides) > fewSides && c.heading == dataset.Section }},
	{-0.5, func(c *candidate) bool { return c.isCrossed() && c.heading == dataset.Section }},
	{-9, func(c *candidate) bool { return c.isPart && !c.isCrossed() }},
	{-9, func(c *candidate) bool { return vocabulary.NeverSides.Names(c.heading) }},
	{-9, func(c *candidate) bool {
		return len(c.sides) > fewSides && (c.heading == "" || c.isHeadedAsTasks()) && !c.namesAlgorithms()
	}},
	// A sweep is better drawn than compared, but two settings may be all that there is to compare.
	{-3, func(c *candidate) bool { return c.isSweep() && !c.isHeadedAsRivals() }},
	{-9, func(c *candidate) bool { return c.isSweep() && !c.isHeadedAsRivals() && len(c.sides) > 2 }},
	// That more work takes longer is no news.
	{-0.25, func(c *candidate) bool { return c.isSweep() && vocabulary.Sizes.In(c.heading) }},
	{-2, func(c *candidate) bool {
		return c.isSweep() && (vocabulary.Sizes + vocabulary.Extents).In(c.heading) && c.shared > 2
	}},
	// Taking names or columns apart assumes more than using a dimension does.
	{-0.75, func(c *candidate) bool { return c.heading == "" }},
}

// score is above 0 for a comparison that the data gives a reason to make, or that was asked for.
func (c *candidate) score(isWanted bool) float64 {
	score := c.coverage + 0.5/float64(len(c.sides)-1)
	for _, e := range evidence {
		if e.holds(c) {
			score += e.weight
		}
	}
	if isWanted {
		return max(score, c.coverage/100)
	}
	return score
}

func (c *candidate) namesBaseline() bool { return c.hasSide(vocabulary.Baseline) }

func (c *candidate) isHeadedAsRivals() bool {
	words := vocabulary.Split(c.heading)
	isNamed := words.Any(vocabulary.Alternatives+vocabulary.Rivals) || words.Are(vocabulary.Brands) // as of its versions
	return (isNamed && c.heading != dataset.Section || c.heading != "" && c.areReleases()) && !words.NameSetting()
}

// areReleases reports whether the sides are such as 6.3.4 and 6.4.1, or commits.
func (c *candidate) areReleases() bool {
	// Queries and test cases are numbered so too, unlike a harness's benchmarks.
	areTasks := c.heading != dataset.Benchmark && vocabulary.Split(c.heading).Without(" id ").EndIn(vocabulary.Tasks)
	return !areTasks && len(c.sides) > 1 && slice.Count(c.sides, vocabulary.NamesRevision) == len(c.sides)
}

// areWorkers reports whether the sides are such as "client 1" and "client 2", which share one run's work.
func (c *candidate) areWorkers() bool {
	return c.isNumbered() && vocabulary.Split(c.sides[0]).StartIn(vocabulary.Workers)
}

func (c *candidate) isHeadedAsTasks() bool {
	return vocabulary.Split(c.heading).Without(" name id ").EndIn(vocabulary.Tasks) && !c.isHeadedAsRivals() && !c.hasUnity
}

func (c *candidate) namesImplementation() bool {
	return slices.ContainsFunc(c.sides, vocabulary.Implementations.In)
}

// isCrossed reports whether sides have several tasks in common. Any two lone cases would pair.
func (c *candidate) isCrossed() bool { return c.shared > 1 }

// sharesWord knows names such as "bubble sort" and "quick sort". Files share their folder and type by chance.
func (c *candidate) sharesWord() bool {
	names := c.sides
	// Methods of one class are often rivals, but classes share words for other reasons.
	if dataset.SharedQualifier(names) == "" {
		names = slice.Map(names, func(name string) string { return name[len(dataset.Qualifier(name)):] })
	}
	name := names[0]
	if vocabulary.Split(c.heading).EndIn(" file path ") {
		name = strings.TrimSuffix(path.Base(name), path.Ext(name))
	}
	const empty = vocabulary.Tasks + vocabulary.Fillers + vocabulary.Abbreviations
	return slices.ContainsFunc(vocabulary.Split(name), func(word string) bool {
		isEmpty := len(word) < 2 || isNumeric(word) || empty.Has(word)
		return !isEmpty && !slices.ContainsFunc(names[1:], func(side string) bool {
			return !strings.Contains(strings.ToLower(side), word)
		})
	})
}

// differsInInput reports whether the sides are one command that is given different files.
func (c *candidate) differsInInput() bool {
	program := func(side string) string { return side[:max(0, strings.LastIndexByte(side, ' '))] }
	return !slices.ContainsFunc(c.sides, func(side string) bool {
		isData := vocabulary.DataFiles.Has(strings.TrimPrefix(path.Ext(side), "."))
		return !isData || program(side) != program(c.sides[0])
	})
}

// listsTasks reports whether most sides are told apart by what they do or are given.
func (c *candidate) listsTasks() bool {
	if slices.ContainsFunc(c.sides, vocabulary.NamesSort) {
		return false
	}
	tasks := 0
	for _, words := range c.ownWords() {
		words = words.Without(vocabulary.Auxiliaries + " by ")
		if words.Are(vocabulary.Operations) {
			words = vocabulary.Words{strings.Join(words, "")}
		}
		others := len(slices.DeleteFunc(words.Without(vocabulary.Inputs), vocabulary.IsOperation))
		// Under "algorithm", a "binary search" is no task.
		if len(words) > 0 && (others == 0 || others <= len(words)/2 && !c.isHeadedAsRivals() && !c.leavesTasks) {
			tasks++
		}
	}
	return 2*tasks > len(c.sides) || len(c.sides) == 2 && tasks == 1 && c.Split != ""
}

// mixesProblems reports whether most sides solve textbook problems, and not the same one.
func (c *candidate) mixesProblems() bool {
	problems := slice.Filter(slice.Map(c.sides, vocabulary.ProblemOf), func(problem int) bool { return problem >= 0 })
	return 2*len(problems) > len(c.sides) && slices.Min(problems) != slices.Max(problems)
}

// isSweep reports whether the sides differ only in a number, as "4KB" and "8KB" do.
func (c *candidate) isSweep() bool {
	if c.areReleases() {
		return false
	}
	isWord := func(side string) bool { _, isNumber := dataset.ParseLabel(side); return !isNumber }
	if !slices.ContainsFunc(c.sides, isWord) {
		return true // even "-1" and "1", whose words are the same
	}
	return !slices.ContainsFunc(c.ownWords(), func(words vocabulary.Words) bool {
		return !slices.ContainsFunc(words, isNumeric) || len(words) > 2 ||
			slices.ContainsFunc(words, func(word string) bool { return len(word) > 3 && !isNumeric(word) })
	})
}

// areRanges reports whether the sides are such as "1.25-1.31", the spread of a measurement.
func (c *candidate) areRanges() bool {
	return !slices.ContainsFunc(c.sides, func(side string) bool {
		low, high, _ := strings.Cut(strings.ReplaceAll(side, "–", "-"), "-")
		least, isLow := dataset.ParseLabel(strings.TrimSpace(low))
		most, isHigh := dataset.ParseLabel(strings.TrimSpace(high))
		return !isLow || !isHigh || least > most
	})
}

// tellWork reports whether most of some names mention an operation or a kind of input.
func tellWork(names []string) bool {
	return 2*slice.Count(names, func(name string) bool {
		words := vocabulary.Split(name).Without(vocabulary.Structures)
		return slices.ContainsFunc(words, vocabulary.IsOperation) || words.Any(vocabulary.Inputs+vocabulary.Edits)
	}) > len(names)
}

// namesAlgorithms reports whether most sides are known algorithms, and not the work done with them.
func (c *candidate) namesAlgorithms() bool {
	own := slice.Map(c.ownWords(), func(words vocabulary.Words) string { return strings.Join(words, " ") })
	return 2*slice.Count(own, vocabulary.NamesAlgorithm) > len(own) && !tellWork(own) &&
		!slices.ContainsFunc(c.sides, func(side string) bool { return strings.Contains(side, "/") })
}

// namesSorts reports whether most sides are ways to sort. Beside one that surely is, so is "merge".
func (c *candidate) namesSorts() bool {
	sure := slice.Count(c.sides, vocabulary.NamesSort)
	return sure > 0 && 2*(sure+slice.Count(c.sides, (vocabulary.Structures+" heap ").Names)) > len(c.sides)
}

// namesBrands reports whether the sides are told apart by different well-known names, such as "Go" and "Rust".
func (c *candidate) namesBrands() bool {
	brands := map[string]bool{}
	for _, words := range c.ownWords() {
		if at := slices.IndexFunc(words, vocabulary.Brands.Has); at >= 0 {
			brands[words[at]] = true
		}
	}
	return len(brands) > 1 && 2*len(brands) >= len(c.sides)
}

// listsImplementations reports whether a suite's names each say how the work was done, and none what it was.
func (c *candidate) listsImplementations() bool {
	own := slice.Map(c.ownWords(), func(words vocabulary.Words) string { return strings.Join(words, " ") })
	return c.heading == dataset.Benchmark && !c.isCrossed() && !tellWork(own) &&
		4*slice.Count(own, vocabulary.Implementations.In) > 3*len(own)
}

// isWordy reports whether most sides are described rather than named, as tasks often are.
func (c *candidate) isWordy() bool {
	const longestName = 4
	isLong := func(side string) bool { return len(strings.Fields(side)) > longestName }
	return !c.ranked && c.isCrossed() && 2*slice.Count(c.sides, isLong) > len(c.sides)
}

// isMostlySweep reports whether most sides differ from one another in numbers alone.
func (c *candidate) isMostlySweep() bool {
	counts := map[string]int{}
	for _, side := range c.sides {
		stem := strings.Join(slices.DeleteFunc(vocabulary.Split(side), isNumeric), " ")
		if counts[stem]++; counts[stem] > 1 && 2*counts[stem] > len(c.sides) {
			return true
		}
	}
	return false
}

// isNumbered reports whether the sides are one word with different numbers after it, or none.
func (c *candidate) isNumbered() bool {
	stem := func(side string) string { return strings.TrimRight(side, "0123456789") }
	return !slices.ContainsFunc(c.sides, func(side string) bool { return stem(side) != stem(c.sides[0]) })
}

// repeatsInnerTitle reports whether sides are such as "host › read", "guest › read" and "guest › write",
// which differ in the work as well as in who did it.
func (c *candidate) repeatsInnerTitle() bool {
	inner := slice.Map(c.sides, func(side string) string { return side[strings.LastIndex(side, " › ")+1:] })
	slices.Sort(inner)
	kinds := len(slices.Compact(inner))
	return kinds > 1 && kinds < len(c.sides)
}

// mixesLevels reports whether some sides are benchmarks of their own and others are parts of one.
func (c *candidate) mixesLevels() bool {
	parts := slice.Count(c.sides, func(side string) bool { return strings.Contains(side, "/") })
	return parts > 0 && parts < len(c.sides)
}

// differsInShape reports whether each side has a size of its own, such as "64x56".
func (c *candidate) differsInShape() bool {
	isShape := func(word string) bool { return word[0] <= '9' && strings.Contains(strings.Trim(word, "x"), "x") }
	return !slices.ContainsFunc(c.ownWords(), func(words vocabulary.Words) bool { return !slices.ContainsFunc(words, isShape) })
}

// ownWords returns the words of each side, less those that all sides have.
func (c *candidate) ownWords() []vocabulary.Words {
	all := make([]vocabulary.Words, len(c.sides))
	for i, side := range c.sides {
		all[i] = vocabulary.Split(side)
	}
	own := make([]vocabulary.Words, len(all))
	for i, words := range all {
		own[i] = slices.DeleteFunc(slices.Clone(words), func(word string) bool {
			return !slices.ContainsFunc(all, func(other vocabulary.Words) bool { return !slices.Contains(other, word) })
		})
	}
	return own
}

// isNumeric knows "1000" and "4kb", and also a numbered task such as "query12".
func isNumeric(word string) bool {
	stem := strings.TrimRight(word, "0123456789")
	return word[0] >= '0' && word[0] <= '9' || stem != word && vocabulary.NumberedTasks.Has(stem)
}
