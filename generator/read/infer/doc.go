// Package infer decides what the columns of home-made results are, and reads their rows into tables.
//
// A survey of a sheet gathers evidence on each column. The weighted rules in rules.go turn that into
// roles, the roles make a plan, and one row parser follows the plan, for short and long files alike.
//
// # Roles
//
// Numbers look chosen if they are round, repeat evenly, come with every case, are named like n or threads, or
// explain a metric's differences. A dimension that tells no two cases of a side apart, such as a complexity
// beside an algorithm, does not block pairing. Eight or more parameters that few rows have are shown in one
// column. Unlabelled rows that are far too unlike to be repeats are numbered, as "row" or "item".
//
// A metric with no unit or direction takes them from the text above its table. Failing that, it is guessed to
// be a time if it rises with a size, falls with threads, or a speed-up comes from it. A total leads its phases.
//
// # Headers and cells
//
//   - The header may be a # comment. It must be repeated after more than 12 lines of other text.
//   - Tables under headings or commands that cannot be published are numbered, as are unlike blocks that
//     only blank lines part.
//   - The alternatives in a table that lists its metrics down the side become a dimension.
//   - Blank cells at the start of a row take the labels above them; in CSV and TSV, only if the cells look
//     merged.
//   - JSON keys that name cases become "name", "name 2" and so on.
//   - A list, [0.51, 0.53], is a run for each item. "1.5 / 9.5" under "p50/p99" is two metrics, as is a range.
//     A remark, as in "4 ms (2.1x)", is dropped.
//   - A row with "mean" or "warmup" in place of its number is skipped.
//   - The decimal mark is settled by the column, table or file. Unquoted decimal commas in CSV are an error.
//   - In printed lines, titles become "section" and "group". "Run 3" and "Check: PASS" are ignored, but a
//     failed check fails its run. Bare fractions that repeat are guessed to be times, and lists of bare numbers
//     under titles are runs.
//
// # Failures
//
// A value of timeout, FAIL, OOM, DNF, inf or >600 has failed; among times or rates, so has -1 or any other
// word. So has 0 among times or rates that are all at least 20 steps of their last digit, except at the small
// end of a sweep or in a part of a time, such as gc_ms. A time of NaN in a row with no other value is a
// failure, as is a true timed_out. A status that is no failure, such as "cached", is context.
package infer
