// Package requests reads logs that have a row for each request. Such rows are a distribution, not
// repeats of a run, so each case of a log becomes one row of percentiles, with an error rate.
//
// Stream reads a load tester's log, or a plain home-made one, without holding its rows. Condense
// deals with any other home-made table once it has been read. Both decide by findRoles.
//
// vegeta's cases are a method and an endpoint, which is a URL's path with ":id" for each number or long
// hexadecimal token. k6's also have a scenario; JMeter's are its labels, and fio's its operations.
//
// In a home-made log the latency is a column named like latency, response_time, rtt or ttft, or beside HTTP
// statuses duration or elapsed, and its percentiles keep that name. With no column of outcomes, a missing
// latency is a failure, and the page says so. Request ids and workers' numbers do not split cases. In plain
// CSV, TSV or JSON Lines a timestamp is the clock, and the throughput that it gives is minor.
package requests
