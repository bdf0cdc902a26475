package vocabulary

// Words for the columns of a log with a row for each request.
const (
	// Latencies time one request, wherever they stand. So do the words of Responses before a time.
	Latencies List = " latency latencies lat rtt ttfb ttft tpot itl responsetime roundtrip "
	Responses List = " response resp request req reply service trip "
	// Requests show that a row is a request, so that any duration beside them is a latency.
	Requests = Addresses + " request req statuscode httpstatus "
	// Addresses say what was asked for. There may be a few, or a new one in each row.
	Addresses List = " url uri path route endpoint "
	// Tokens tell one request from the next.
	Tokens List = " id uuid guid seq sequence request req trace span correlation key "
	// Callers say who made a request. They are no setting of the test.
	Callers List = " thread worker vu user client session conn connection pid tid ip "
	// Instants say when a request was made, besides the words in Clocks.
	Instants List = " t offset start starttime started startedat sent at epoch "
	// Statuses hold a code or a word, Flags hold whether all went well, and Faults what did not.
	Statuses List = " status code statuscode httpstatus httpcode responsecode outcome result state rc exitcode "
	Flags    List = " ok success succeeded successful passed "
	Faults   List = " error err failed failure timeout timedout errormessage errorcode exception "
	// Affirmatives and Negatives are the values of a flag.
	Affirmatives List = " true yes y t 1 "
	Negatives    List = " false no n f 0 none null nil nan na - <nil> "
)

// IsLatency reports whether a name is that of one request's time, and not of a statistic of many.
// Where rows are known to be requests, any duration is.
func IsLatency(name string, ofRequest bool) bool {
	words := Split(name)
	if words.Any(Statistics) && !words.StartIn(" total ") || words.Any(Instants+" budget target limit slo sla ") {
		return false
	}
	isDuration := words.Any(" time duration elapsed took ms us ns seconds ")
	return !IsPercentile(name) && (words.Any(Latencies) || isDuration && (ofRequest || words.Any(Responses)))
}
