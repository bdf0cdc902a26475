// Package archive packs an experiment with everything that it rests on into a zip, and verifies one.
//
// An archive is stored data: every later version must open what an earlier one wrote. So add to
// the manifest freely, but change the meaning of nothing in it without a new format number.
//
// # Contents
//
// An archive has the page as index.html, and a project with the author's own templates, assets and formats.
// Results from outside the project move to outside/. Only two things are rewritten: links to other experiments,
// and the experiment's config if it was an [[experiment]] block or results had to move.
//
// Readers of manifest.json must ignore fields that they do not know. In format 1 it has:
//
//   - format and benchbook: 1, and the version that wrote it.
//   - experiment and config: the id, and the config's file.
//   - files: the SHA-256 of every other file, by name.
//   - dimensions: those that label the figures.
//   - figures: each value, change, total, geomean, step and drift.
//
// A figure is known by its kind, compare, candidate, metric and labels. Its numbers are value (in unit) and n,
// or else ratio, with the 95% interval as low and high; undefined ones are left out. It may have a verdict, or
// be marked minor.
//
// # Verifying
//
// Under the version that wrote an archive, everything must agree to one part in a billion. Another version
// passes a figure that it gives otherwise only if the raw files bear it out:
//
//   - A value is the mean or median of its case. If that is no longer one case, it is a number in the raw
//     files, or halfway between two. A formula over summaries may differ.
//   - A ratio is that of two recorded values or sums, or the geomean of recorded ratios.
//   - A claim is true, unless it rests on something that this version gives otherwise.
//   - Intervals, run counts, verdicts, change points and minor metrics are not checked further.
//
// An archive is refused for symbolic links, names that lead outside or differ only in case, over 100,000 files
// or 100 levels, a manifest over 256 MiB, or contents over 4 GiB or, past 32 MiB, over 200 times the zip's
// size.
package archive
