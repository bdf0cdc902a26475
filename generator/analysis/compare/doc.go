// Package compare pools repeats into estimates, pairs each with its baseline and judges the
// change. It reads no files and formats no numbers; see read and report for those.
//
// # Values
//
// A value is the median of its runs; with three or more invocations, a run is an invocation at the median of
// its repeats, and a JMH fork is one at its mean. The standard error of its logarithm comes from two order
// statistics (Price and Bonett):
//
//	log(x[n+1-c] / x[c]) / 2z
//
// where c = max(1, round((n+1)/2 - √n)), or 2 at six and seven runs, and z is the normal quantile of 1 -
// P(Binomial(n, ½) < c). The interval and the test share that error. They use Student's t, by the shorter side,
// below eight runs (except at five repeats), and the normal distribution otherwise.
//
// The standard error is at least half of the largest power of ten, up to 1, that divides every value as
// written. Runs that all tie are good to their last written digit.
//
// Counts and sizes that never vary are exact. Go's bytes with 0 allocs/op are amortised, and tested like times,
// unless both sides allocated as much over all their operations.
// Where a file counts no allocations, under 1 B/op is none, and a move of under 8 bytes, or within 16, is
// unclear.
//
// Zero and negative values have no ratio, so their difference is tested, and any exact rise from 0 exceeds
// every threshold. A mean and its error get Welch's test; against a mean, the other side's runs are averaged,
// or the row is untested.
//
// # Noise between invocations
//
// Where the sides have as many invocations, they pair in order. Their log ratios get Yuen's t-test, trimmed by
// up to a fifth at each end. It is used if its 99% interval is the narrower, which it seldom is unless the
// sides took turns. The ratio shown is that of the two values or, if drift carried that outside the interval,
// the trimmed mean.
//
// With one or two invocations a side, an allowance starts from a standard deviation of 1.4% for each, and adds
// 0.3 of the scatter among the repeats of the benchmark and its two neighbours. It is then scaled, by up to
// three, to fit the suite's own moves, and has four degrees of freedom for its heavy tails. With two a side, it
// is at least what those two show across the suite. Counts get none. unseen.go explains each constant.
//
// If invocations are more like the next of their own side than like their partner on the other, the sides ran
// in blocks on a machine that drifted. In a suite of six or more, the test then allows for as much as the
// suite's upper quartile moved, up to one invocation's noise, and what remains carries a doubt.
//
// # Summaries
//
// Geomeans are tested within rounds, or else keep the whole allowance, since a slow invocation is slow
// throughout. Parts of a whole are totalled instead. A tool's own total is judged, but stays out. Where an
// effect mostly reverses across a dimension, each value gets a geomean and there is no overall one.
//
// The count of runs needed is a rough guide. It aims at a four in five chance that the interval clears the
// threshold, if the change is as measured.
//
// The rank test is exact up to 100 runs in all. benchstat approximates above 50 runs a side, or 25 with ties,
// and differs on some tied samples of unequal size.
package compare
