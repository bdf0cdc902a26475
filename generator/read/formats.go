package read

import (
	"benchbook/generator/read/action"
	"benchbook/generator/read/asv"
	"benchbook/generator/read/bdn"
	"benchbook/generator/read/catch2"
	"benchbook/generator/read/criterion"
	"benchbook/generator/read/crosstab"
	described "benchbook/generator/read/formats"
	"benchbook/generator/read/gbench"
	"benchbook/generator/read/gobench"
	"benchbook/generator/read/histogram"
	"benchbook/generator/read/hyperfine"
	"benchbook/generator/read/jmh"
	"benchbook/generator/read/js"
	"benchbook/generator/read/julia"
	"benchbook/generator/read/maqao"
	"benchbook/generator/read/perfstat"
	"benchbook/generator/read/profile"
	"benchbook/generator/read/pyperf"
	"benchbook/generator/read/pytest"
	"benchbook/generator/read/requests"
	"benchbook/generator/read/ruby"
	"benchbook/generator/read/rust"
	"benchbook/generator/read/source"
	"benchbook/generator/read/tidy"
)

// formats are tried in order: tools with a signature of their own, then home-made results.
var formats = []source.Format{
	tidy.CSV,
	gobench.JSON, gbench.JSON, bdn.JSON, catch2.XML,
	jmh.JSON, jmh.CSV, jmh.Text,
	bdn.Summary, catch2.Console, gbench.CSV, gbench.Console,
	gobench.Benchstat, gobench.Text,
	hyperfine.JSON, hyperfine.CSV, hyperfine.Markdown, hyperfine.Console,
	pytest.JSON, pytest.Console,
	js.VitestJSON, js.Vitest, js.Tinybench, js.BenchmarkJS,
	criterion.JSON, criterion.CSV, crosstab.Critcmp, crosstab.CriterionTable, crosstab.Pyperf,
	pyperf.JSON, julia.JSON, ruby.IPS, action.Custom,
	rust.Divan, rust.Criterion, rust.Libtest, rust.Cargo,
	perfstat.JSON, perfstat.Delimited, perfstat.Text,
	maqao.CSV,
	described.Builtin, asv.Run,
	requests.Vegeta, histogram.Spectrum, histogram.IntervalLog, histogram.Buckets,
	profile.Pprof, profile.PprofTop, profile.CProfile, profile.Gprof, profile.PerfReport, profile.Folded,
	described.LastResorts,
}
