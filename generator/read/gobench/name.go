package gobench

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
)

// A procsRule says when a name's "-8" is GOMAXPROCS, which go test leaves out where it is 1.
type procsRule uint8

const (
	undecided procsRule = iota
	always              // every name has such an ending
	ifListed            // only where the name also appears without it, as with -cpu 1,8
)

// maxListedProcs tells the sizes in "Sum-256" and "Sum-1024" from a list given to -cpu.
const maxListedProcs = 256

func cutProcs(name string) (base string, procs int) {
	dash := strings.LastIndexByte(name, '-')
	if dash < 1 || !harness.IsWhole(name[dash+1:]) || name[dash+1] == '0' {
		return name, 0
	}
	procs, _ = strconv.Atoi(name[dash+1:])
	return name[:dash], procs
}

func (b *batch) decideProcs() {
	least, most := math.MaxInt, 0
	for _, name := range b.names {
		base, procs := cutProcs(name)
		if b.has(base) {
			procs = 0
		}
		least, most = min(least, procs), max(most, procs)
	}
	b.procs, b.leastProcs, b.mostProcs = ifListed, least, most
	if least > 1 && (least == most || most <= maxListedProcs) {
		b.procs = always
	}
}

func (b *batch) splitProcs(name string) (base, procs string) {
	if b.procs == undecided {
		b.decideProcs()
	}
	base, count := cutProcs(name)
	isListed := count >= 2 && count <= maxListedProcs
	isProcs := isListed && (b.has(base) || b.names == nil)
	if b.procs == always && b.names != nil {
		// A benchmark that fails in its trial run is named without the ending.
		isProcs = b.leastProcs <= count && count <= b.mostProcs
	}
	if !isProcs {
		return name, ""
	}
	return base, name[len(base)+1:]
}

// appendLabels takes "BenchmarkSort/small/size=16-8" apart.
func (e entry) appendLabels(labels []dataset.Label) []dataset.Label {
	full, procs := e.batch.splitProcs(e.name)
	name, parts, hasParts := strings.Cut(strings.TrimPrefix(full, prefix), "/")
	labels = append(labels, harness.Name(""))
	if hasParts {
		kept := []string{name}
		for part := range strings.SplitSeq(parts, "/") {
			key, value, _ := strings.Cut(part, "=")
			param := harness.Param(key, value)
			if key == "" || value == "" || strings.Contains(value, "=") || len(labels) > maxParams ||
				slices.ContainsFunc(labels, func(l dataset.Label) bool { return l.Name == param.Name }) {
				kept = append(kept, part)
			} else {
				labels = append(labels, param)
			}
		}
		name = strings.TrimPrefix(strings.Join(kept, "/"), "/")
	}
	if name == "" {
		name = prefix
	}
	labels[0].Value = name
	// A dash before every line is only a list's bullet, which must not block pairing.
	variant := dataset.Label{Name: dataset.Variant, Value: e.variant, Context: e.variant == "-" || e.variant == "+"}
	labels = append(labels, variant, harness.Context(dataset.Cores, procs))
	for i, s := range settings {
		if value := e.batch.settings[i]; value != "" && !slices.ContainsFunc(labels, func(l dataset.Label) bool { return l.Name == s.dimension }) {
			labels = append(labels, dataset.Label{Name: s.dimension, Value: value, Context: i != pkgSetting})
		}
	}
	return labels
}

// maxParams bounds the dimensions that one name can add; further parts stay in the name.
const maxParams = 32
