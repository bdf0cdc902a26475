// Package read turns a file of results, in any known format, into tables as written.
// It converts no units and pools no repeats; see shape and compare for those.
//
// # Quirks of tools
//
//   - Reports with no name, as from time, pair by their order if most are over 2× apart. Files that far apart
//     are pooled, with a doubt.
//   - Go's configuration lines, such as "gogc: 400", are context. Go output that stops without its PASS, where
//     an earlier file has that and goes on, was cut short. benchstat's "± 0%" is read as 0.5%.
//   - A failure that names no benchmark is the case "(build)" or "(whole run)".
//   - Catch2 does not print what GENERATE gave, so a name that recurs becomes "sum #2".
//   - In hyperfine's JSON, grep, rg, diff or cmp may exit with 1 if every side does.
//   - pytest's JSON leaves out a benchmark that raised an error, so a missing one carries a doubt.
//   - k6's metrics keep their names. Without group_reporting, each fio worker is a case. iperf's streams are
//     summed and memtier's runs averaged. ab's differing page lengths are not errors. JMeter's JSON percentiles
//     are taken to be the default 90, 95 and 99.
//   - A profile ran for a fixed time if it has a harness in its stacks, or if all last the same round number of
//     seconds.
package read
