// Package curves sets one metric against another: latency against throughput as load rises, and
// quality against speed. It finds where a curve saturates, a Pareto frontier, and the best within
// a budget. It only ever names points that were measured, and formats no numbers.
//
// # Load curves
//
//   - A curve saturates where no higher load adds 10% to the throughput, or adds a quarter as fast as the load
//     grows; or where throughput stays 10% behind an offered rate.
//   - It only seems to if the intervals leave room for much more; if, with none, the sweep goes under 25%
//     further; or if only the last step is flat.
//   - It then falls if the last throughput is 20% below that at saturation.
//   - The limit may be the load generator's if throughput levels off but latency does not rise.
//   - It sustains the most throughput of any load within the budget; "at least" that, if the sweep ends there
//     unsaturated.
//
// # Trade-offs
//
// A plain size or ratio counts as a quality beside a setting such as level, preset or ef. A ratio with no
// stated direction is better high if most values are above 1, and better low if none is or it is a percentage.
package curves
