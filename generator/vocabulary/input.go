package vocabulary

import "strings"

// Words for how much a benchmark was given to do.
const (
	// Parts are what an input is made of. A count of them is seldom a result.
	Parts List = " cells particles vertices edges atoms bodies documents docs files images pixels vectors nnz " +
		"nonzeros dimension dimensions resolution cities variables clauses users agents entities layers triangles "
	// Pieces are given to some benchmarks and counted by others.
	Pieces = Parts + Amounts + " frames tokens blocks chunks steps lines words requests queries messages "
	// Hyperparameters say which size or length is meant, in the name of one that is surely chosen.
	Hyperparameters List = " vocab hidden embedding embed batch seq sequence context ctx block window tile chunk " +
		"matrix grid array problem input population "
	// Series name several runs together.
	Series = RunCounts + " times timings latencies durations measurements "
	// Specifications head the fields of a record that say what it was given, as in "shape.width".
	Specifications = Parameters + " shape shapes dims dimensions input inputs workload problem "
	// CaseHeads name an object that describes one case.
	CaseHeads List = " case scenario workload problem spec "
	// Preambles are whole names for the part of a report that holds no results.
	Preambles List = " meta metadata config configuration settings environment env machine hardware "
	// Namesakes are measurements that alternatives are also called after.
	Namesakes List = " heap memory gc "
	// Goals name a figure that results are held to.
	Goals List = " target budget goal limit cap "
	// Forecasts are worked out from a model, and so matter less than what was measured.
	Forecasts List = " predicted expected theoretical estimated ideal "
	// SetupTitles end the heading of a table that holds no results.
	SetupTitles List = " environment setup hardware machine configuration config parameters settings specs " +
		"specifications info information versions "
	// Givings head a column that lists settings.
	Givings List = " parameter setting property spec option "
	// Products open the name of something that a program made, as in "path_length".
	Products List = " path tour solution route result final compressed peak "
	// Moments name a time of day.
	Moments = Ends + " started ended when at hour clock "
	// Comparisons label a row that sets the rows above against each other.
	Comparisons = Ratios + " advantage reduction savings δ "
)

// Counts reports whether w counts something in a list, as "frames", "num_frames" and "framecount" do.
func (w Words) Counts(things List) bool {
	if len(w) == 0 {
		return false
	}
	last := w[len(w)-1]
	thing, isCount := strings.CutSuffix(last, "count")
	if thing == "" && len(w) > 1 {
		thing = w[len(w)-2]
	}
	return things.Has(thing) || isCount && things.Has(thing+"s")
}
