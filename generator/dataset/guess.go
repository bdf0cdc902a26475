package dataset

// What a reader may have assumed of a column, for the Guess of a Metric or a Dimension.
// Each follows the column's name in a sentence.
const (
	GuessedSetting = "was taken for a setting that tells cases apart, but it may have been measured"
	GuessedMetric  = "was taken for a measurement, so rows that differ in it count as repeats, but it may be a setting"
	GuessedTime    = "was taken for a time, so that lower is better, but the file does not say what it measures"
	GuessedUnit    = "has no unit of its own, so its unit and direction were taken from the text above its table"
	GuessedErrors  = "counts requests that have no latency as failed, since the log does not say how they ended"
	GuessedFirst   = "has two figures in a cell, of which only the first is read; give the second a column of its own"
	GuessedMiddle  = "has ranges among its values, each of which was read as its middle"
	GuessedBound   = "has bounds such as <1 among its values, each of which was read as the value itself"
	GuessedItems   = "numbers the items of lists that are too unlike to be repeats, so they pair by their order"
	GuessedRows    = "numbers rows that have no label and are too unlike to be repeats, so they pair by their order"
)
