// Package tidy writes a table as CSV with one value to a line, and reads that back.
// The file says what each column is, so unlike a home-made table it needs no guessing.
//
// Its columns are the row's number, the dimensions, the fields below, and then the context.
//
// A dimension whose name is taken is headed "n (dimension)". A tab or line end in a name becomes a space, and
// text that a spreadsheet would take for a formula gets an apostrophe in front. These columns appear where a
// value needs them:
//
//   - error, error_kind, confidence, error_low, error_high, n: a summary's error as its file gave it, and the
//     runs behind it.
//   - samples: its runs as a JSON list, or a list for each process.
//   - running: the share of the time that a multiplexed counter ran.
//   - converted_by: what the value was multiplied by to be in its unit.
//   - decimals: the digits written after its point, where they end in zeros.
//   - invocation: which start of the tool it came from.
//   - failure: how the work failed, in place of a value.
//   - traits: adds, exact, minor, approximate, median, or binary where a KB is 1024 bytes.
package tidy
