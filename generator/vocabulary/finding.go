package vocabulary

// Words that decide what a finding says first.
const (
	// Wholes label a case that sums up the others, as a load test's last row does.
	Wholes = Totals + " totals aggregated aggregate all "
	// Speeds are how much work was done in a given time, even with no unit.
	Speeds List = " throughput thrpt tput goodput speed qps rps tps fps iops "
	// ProcessorTimes are parts of what a process spent, and say less than the time on the clock.
	ProcessorTimes List = " user usr sys system utime stime "
	// Attempts are whole names for all the operations that a load test tried.
	Attempts List = " requests totalrequests numrequests reqs "
	// errorCounts are operations that went wrong.
	errorCounts List = " error errors failed fails failure failures timeouts ko non2xx 5xx "
)

// CountsErrors reports whether a metric is a number or share of operations that went wrong.
// A lone "error" is as often a margin, or a distance from the right answer.
func CountsErrors(name string) bool {
	words := Split(name)
	return words.Any(errorCounts) && (!words.Any(" error ") || words.EndIn(" rate count percent pct "))
}
