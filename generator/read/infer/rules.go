package infer

import "benchbook/generator/dataset"

// A rule is one piece of evidence on the role of a column.
type rule struct {
	weight int
	role   Role
	name   string // as inspect prints it
	holds  func(*column) bool
}

// A rule this heavy settles a role by itself, and the heaviest that holds wins. Such rules do not
// ask what roles other columns have.
const decisive = 100

// A section holds the rules for one kind of column.
type section struct {
	covers func(*column) bool
	rules  []rule
}

// rules are all the evidence that there is. A column that no decisive rule settles takes the role
// whose rules weigh most together. A tie goes to the metric: a wrong metric is one column too many,
// but a wrong dimension splits the repeats.
//
// To add a rule, add it here and add an example to ../table/testdata/roles.txtar.
// TestEveryRuleIsNeeded fails until some example reads differently without it.
var rules = []section{
	{anyColumn, []rule{
		{200, Dimension, dataset.AsAsked, (*column).isAskedDimension},
		{199, Metric, dataset.AsAsked, (*column).isAskedMetric},
		{190, Dimension, "a second header row", (*column).isSecondHeader},
		{190, Dimension, "runs across the header", (*column).isAcross},
		{190, Metric, "stands under a header that runs across", (*column).isCrossing},
		{190, Dimension, "the keys of an object", (*column).isObjectKey},
		{190, context, "a setting that is listed among the metrics", (*column).isListed},
		{180, status, "says whether the run failed", (*column).isOutcome},
		{175, unvarying, dataset.EmptyColumn, (*column).isEmpty},
		{175, Ignored, "only the sign before an error", (*column).isPlusMinus},
		{171, unvarying, "private, and the same in every row", (*column).isConstantSecret},
		{170, context, "private", (*column).isPrivate},
		{161, Dimension, dataset.DatesRows, (*column).isWantedDate},
		{160, Ignored, "a timestamp", (*column).isTimestamp},
		{155, context, "describes the run", (*column).isCircumstance},
		{154, Ignored, "read once, for the whole run", (*column).isOverallResult},
		{153, Ignored, "a figure for the whole run", (*column).isEnclosingFigure},
		{152, unvarying, "the same for the whole file", (*column).isEnclosingDump},
		{151, context, "the same around all the records", (*column).isEnclosingConstant},
		{150, Dimension, "a field around the records", (*column).isEnclosing},
		{151, counter, "numbers the repeats", (*column).isCounter},
		{142, Ignored, "bounds, not runs", (*column).holdsBounds},
		{141, Dimension, "a list that is named as a setting", (*column).isListOfSettings},
		{140, Metric, "named as a measurement, though no run gave one", (*column).lacksEveryValue},
		{135, Ignored, "a checksum or the like", (*column).isChecksum},
		{152, Ignored, "the order in which the sides ran", (*column).isRunningOrder},
		{134, Ignored, "a check that is passed or not", (*column).isCheck},
		{133, Ignored, "compares the columns before it", (*column).isRatioOfFolded},
		{133, Ignored, "compares other results, in words", (*column).comparesInWords},
		{125, metricName, "names the metric of each row", (*column).namesMetrics},
		{125, unitName, "gives the unit of each row", (*column).namesUnits},
		{125, directionName, "says which way is good", (*column).namesDirections},
		{125, spread, "the error of a metric", (*column).isSpread},
		{125, runCount, "read as the number of runs", (*column).isRunCount},
	}},
	{(*column).isNumeric, []rule{
		{132, Ignored, "the number of a process", (*column).isProcessID},
		{131, counter, "an id for each repeat", (*column).identifiesRepeats},
		{130, Dimension, "an identifier", (*column).isIdentifier},
		{130, Dimension, "versions of what it is named for", (*column).holdsVersions},
		{130, Ignored, "its commas list things, since the measurements have points", (*column).holdsCommaLists},
		{129, Dimension, "among the parameters", (*column).isParameter},
		{128, Dimension, "a target, not a result", (*column).isGoal},
		{120, Metric, "another column gives its name, unit or error", (*column).isQualified},
		{120, Metric, "lists of numbers", (*column).holdsLists},
		{120, Metric, "has errors", (*column).holdsSpreads},
		{120, Metric, "runs side by side", (*column).isRepeat},
		{116, Dimension, "the same round length of time, before the results", (*column).isFixedLength},
		{116, Dimension, "whole hours or days, before finer results", (*column).isSpanOfData},
		{116, Dimension, "round values that head the rows of a before and after", (*column).headsSides},
		{115, Metric, "named as a measurement", (*column).isPlainlyMeasured},
		{114, Metric, "one side of a before and after", (*column).facesOtherSide},
		{110, Dimension, "stands before the one value of its row", (*column).precedesLoneValue},

		{60, Dimension, "round values after the results, which tell rows apart", (*column).isOverallSetting},
		{50, Ignored, "a count for the whole run", (*column).isOverall},
		{30, Metric, "the likeliest to be the measurement", (*column).isFallback},
		{2, Metric, "numbers", anyColumn},
		{4, Metric, "named as something that is often measured", (*column).isOftenMeasured},
		{4, Metric, "a time or a rate", (*column).isUnnamedTimeOrRate},
		{3, Metric, "numbers that do not look chosen", (*column).isRagged},
		{5, Metric, "wavers within a case, as noise does", (*column).wavers},
		{4, Metric, "a new value for each case", (*column).followsFromCases},
		{3, Metric, "small counts after a metric", (*column).isTrailingCount},
		{5, Metric, "like the numbers beside it", (*column).resemblesNeighbour},
		{8, Metric, "a ratio is worked out from it", (*column).isRatioTerm},
		{18, Metric, "each alternative has its own", (*column).isEachRivalsOwn},

		{4, Dimension, "named as a setting", (*column).isNamedSetting},
		{3, Dimension, "named as what is seldom measured", (*column).isSurelyNamedSetting},
		{4, Dimension, "named as a part of the input", (*column).isNamedInput},
		{3, Dimension, "regular values in the first column", (*column).opensTable},
		{2, Dimension, "round values", (*column).isRound},
		{3, Dimension, "a few values that repeat evenly", (*column).hasEvenLevels},
		{3, Dimension, "each value is tried with every case", (*column).crossesCases},
		{2, Dimension, "round values far apart, before the metrics", (*column).spansMagnitudes},
		{2, Dimension, "round values far apart within a case", (*column).sweeps},
		{6, Dimension, "a metric differs far more between its values than within them", (*column).splitsLevels},
		{6, Dimension, "tells apart rows that are too unlike to be repeats", (*column).explainsUnlikeRows},
		{3, Dimension, "stands among the settings", (*column).standsAmongSettings},
		{5, Dimension, "round fractions before a setting, which tell rows apart", (*column).isChosenFraction},
		{4, Dimension, "constant, before the metrics", (*column).isLeadingConstant},
		{3, Dimension, "the same round count in every row", (*column).isSteadyCount},
		{7, Dimension, "the work that was asked for", (*column).isWorkload},
		{6, Dimension, "tells lists of samples apart", (*column).separatesLists},
		{6, Dimension, "steps up from row to row", (*column).stepsThrough},
		{10, Dimension, "counts a part of the input", (*column).countsInput},
		{8, Dimension, "a setting again, in another unit", (*column).convertsSetting},
		{12, Dimension, "a count that equals a setting", (*column).restatesSetting},

		{15, Ignored, "a count of loops or runs", (*column).isLoopCount},
		{15, counter, "numbers the rows", (*column).numbersRows},
	}},
	{(*column).isText, []rule{
		{2, Dimension, "text", anyColumn},
		{5, Dimension, "a metric differs far more between its texts than within them", (*column).splitsLevels},
		{5, Dimension, "each text is tried with every case", (*column).crossesCases},
		{5, Ignored, "a note", (*column).isNote},
		{3, Ignored, "new in every row, after the results", (*column).isTrailingSerial},
		{3, Ignored, "differs between numbered repeats, after the results", (*column).isRepeatsAnswer},
		{3, Ignored, "free text", (*column).holdsSentences},
		{3, Ignored, whyCompound, (*column).holdsCompounds},
		{3, Ignored, "a remark on the columns before it", (*column).isRemarkOnFolded},
	}},
}

const whyCompound = "its cells are not single values"

func anyColumn(*column) bool { return true }
