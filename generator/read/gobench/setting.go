package gobench

import (
	"slices"
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/vocabulary"
)

// settings are the "key: value" lines that go test prints, or that benchstat's users commonly add.
var settings = [...]struct{ key, dimension string }{
	pkgSetting: {"pkg:", "pkg"},
	{"goos:", dataset.OS}, {"goarch:", dataset.Arch}, {"cpu:", dataset.CPU},
	{"toolchain:", dataset.Runtime}, {"commit:", "commit"}, {"branch:", "branch"},
}

const pkgSetting = 0

func settingIndex(key string) int {
	for i, s := range settings {
		if s.key == key {
			return i
		}
	}
	return -1
}

// A batch is a run of results under the same settings.
type batch struct {
	settings [len(settings)]string
	custom   []dataset.Label // any other configuration lines; shared between batches, so never changed in place
	trailer  string          // the package on the "ok" line after it
	isUsed   bool            // a result or a failure refers to it
	isClosed bool            // its package has ended

	names   []string
	index   dataset.Index    // of the names
	entries []dataset.CaseID // the latest with each name

	procs                 procsRule
	leastProcs, mostProcs int
}

func (b *batch) has(name string) bool {
	_, found := b.index.Find(dataset.HashText(name), func(n uint32) bool { return b.names[n] == name })
	return found
}

// unused returns b, or a batch with the same settings if b's may no longer change.
func (b *batch) unused() *batch {
	if b.isUsed {
		return &batch{settings: b.settings, custom: b.custom}
	}
	return b
}

// with returns the batch for the results that follow a setting.
func (b *batch) with(setting int, value string) *batch {
	if b.settings[setting] != value {
		b = b.unused()
		b.settings[setting] = value
	}
	return b
}

// isSetting reports whether a line has the form of a configuration line: a key in lower case, then a colon.
func isSetting(line string) bool {
	key, _ := harness.Word(line)
	return line[0]-'a' < 26 && strings.IndexByte(key, ':') == len(key)-1 && key == strings.ToLower(key)
}

const (
	// maxSettingWords tells a setting from a message.
	maxSettingWords = 4
	// notSettings start lines of logging, and of what differs in every run.
	notSettings = vocabulary.Failures + vocabulary.Clocks + vocabulary.Indexes + vocabulary.Notes +
		vocabulary.LogLevels + " go time elapsed duration took start end pid make "
)

// readSetting reads a configuration line such as "gogc: 400", which holds until its key comes again.
func (s *stream) readSetting(n int, words []string) {
	if s.pending != "" {
		s.logged(words[0])
		return
	}
	label := harness.Param(strings.TrimSuffix(words[0], ":"), strings.Join(words[1:], " "))
	label.Context = true
	b := s.current()
	at := slices.IndexFunc(b.custom, func(l dataset.Label) bool { return l.Name == label.Name })
	isTitle := label.Value == "" && at < 0
	if isTitle || len(words)-1 > maxSettingWords || len(b.custom) >= maxParams || !namesSetting(label) {
		return
	}
	s.note(n, source.Note)
	if at >= 0 && b.custom[at] == label {
		return
	}
	s.batch = b.unused()
	s.batch.custom = slices.Clone(b.custom)
	if at < 0 {
		s.batch.custom = append(s.batch.custom, label)
	} else {
		s.batch.custom[at] = label
	}
}

func namesSetting(l dataset.Label) bool {
	isResult := strings.Contains(l.Value, "/op") || strings.Contains(l.Value, prefix)
	return !isResult && !strings.Contains(l.Name, ".") && !notSettings.Names(l.Name) && !harness.HasMeasurement(l.Value)
}

// logged notes that a running benchmark printed a key. Its trial run prints the same before its
// name, where that looks like a configuration line.
func (r *results) logged(word string) {
	if key, ok := strings.CutSuffix(word, ":"); ok {
		r.logKeys[key] = true
	}
}

// appendCustom adds those of a batch's own settings that the benchmark's name has not given.
func (r *results) appendCustom(labels []dataset.Label, b *batch) []dataset.Label {
	for _, setting := range b.custom {
		isGiven := slices.ContainsFunc(labels, func(l dataset.Label) bool { return l.Name == setting.Name })
		if !isGiven && !r.logKeys[setting.Name] {
			labels = append(labels, setting)
		}
	}
	return labels
}
