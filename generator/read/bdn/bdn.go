// Package bdn reads BenchmarkDotNet: its summary table as Markdown or CSV, its log, and its JSON.
package bdn

import (
	"strings"

	"benchbook/generator/dataset"
	"benchbook/generator/read/harness"
	"benchbook/generator/read/source"
	"benchbook/generator/unit"
	"benchbook/generator/vocabulary"
)

const (
	// confidence is that of the Error column.
	confidence = 0.999
	allocated  = "Allocated"
	job        = "Job"
	class      = "Type"
)

// An environment is the machine that a report describes.
type environment struct{ os, cpu, runtime string }

func (e environment) labels() []dataset.Label {
	return []dataset.Label{harness.Context(dataset.OS, e.os), harness.Context(dataset.CPU, e.cpu), harness.Context(dataset.Runtime, e.runtime)}
}

// runtimeName shortens ".NET 8.0.0 (8.0.23.41904), X64 RyuJIT" to its name and version.
func runtimeName(description string) string {
	if end := strings.IndexAny(description, "(,"); end >= 0 {
		description = description[:end]
	}
	return strings.TrimSpace(description)
}

// label returns the label for a cell of a column that describes the benchmark.
func label(doc *source.Document, column, value string) dataset.Label {
	switch column {
	case "Method":
		if len(value) > 2 && value[0] == '\'' && value[len(value)-1] == '\'' {
			value = value[1 : len(value)-1]
		}
		return harness.Name(value)
	case job:
		// An unnamed job gets random letters, which would keep two runs from pairing.
		if id, ok := strings.CutPrefix(value, "Job-"); ok && len(id) == 6 && id == strings.ToUpper(id) {
			value = doc.Alias("job", value)
		}
		return harness.Context(job, value)
	case class:
		return harness.Context(class, value)
	case "Namespace":
		return harness.Context(harness.Package, value)
	case "Runtime":
		return harness.Context(dataset.Runtime, value)
	case "Toolchain":
		// A short path, such as main/corerun, names a build; a longer one is the machine's own.
		if parts := strings.FieldsFunc(value, func(r rune) bool { return r == '/' || r == '\\' }); len(parts) > 2 {
			value = doc.Alias("toolchain", value)
		}
	case "Arguments", "EnvironmentVariables":
		if value != "Default" && value != "Empty" {
			value = doc.Alias("settings", value)
		}
	}
	if value == "?" {
		value = ""
	}
	return harness.Param(column, value)
}

// metricOf describes any column but the main one.
func metricOf(name string, u unit.Unit) dataset.Metric {
	if strings.HasPrefix(name, "Gen") || strings.HasPrefix(name, allocated) {
		// Earlier versions spell them "Gen 0/1k Op" and "Allocated Memory/Op".
		name = strings.TrimSuffix(strings.Replace(strings.TrimSuffix(name, "/1k Op"), "Gen ", "Gen", 1), " Memory/Op")
	}
	m := harness.Metric(name, u)
	switch {
	case name == "Op/s":
		m = harness.Metric(harness.Throughput, unit.Parse("ops/s"))
		m.Minor = true
	case vocabulary.IsPercentile(name) && name != "P100":
		m.Name, m.Header = vocabulary.PercentileName(name), name
	case name == "Gen0", name == "Gen1", name == "Gen2":
		m.Better, m.Minor = unit.Lower, true
	case u.Base == unit.Bytes:
		m.Exact = true
	case u.Base == unit.Seconds:
		m.Minor = true
	}
	return m
}
