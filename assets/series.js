// One series of a dashboard: its values, unpacked when first needed, and what two of them say.
/* exported TrendSeries */
"use strict";

/**
 * A place is an index in the trend's points.
 *
 * @typedef {{label: string, commit?: string, date?: string, subject?: string, annotation?: string}} TrendPoint
 * @typedef {{title: string, view: string, better: string, threshold: number, unit: ScriptUnit}} TrendMetric
 *
 * @typedef {object} TrendData
 * @property {string} anchor Starts each of the dashboard's addresses.
 * @property {string} over The dimension that it follows.
 * @property {string} link The address of a range, with {from} and {to} for its ends.
 * @property {number} stretch How many values in a row share a scatter.
 * @property {TrendPoint[]} points
 * @property {TrendMetric[]} metrics
 *
 * @typedef {object} TrendMove
 * @property {"step" | "drift" | "unconfirmed"} kind
 * @property {string} verdict
 * @property {[from: number, at: number, to: number]} range Places. The cause lies after from and no later than to.
 * @property {string} text
 * @property {string} note
 * @property {boolean} [importEnds] It lies where an imported history ends, and may be the machine.
 *
 * @typedef {object} SeriesData
 * @property {string} key
 * @property {string} name
 * @property {string} machine
 * @property {number} metric
 * @property {number} overlay Is shared by the series that differ only in their machine.
 * @property {string} state
 * @property {number} focus The place that the state tells of.
 * @property {number[]} ranks What the columns latest, change, overall and noise sort by.
 * @property {string} scatter How far apart two runs at one level lie, in each stretch. Packed as values are.
 * @property {boolean} [retired]
 * @property {boolean} relative The scatter, and a drift's slope, are in logarithms.
 * @property {string} gaps See packPlaces, in package html.
 * @property {string} values See packValues.
 * @property {[first: number, last: number, start: number, end: number][]} fit By index in the values.
 * @property {TrendMove[]} [moves]
 * @property {{why: string, places: number[]}[]} [failures]
 *
 * @typedef {object} TrendComparison
 * @property {string} verdict
 * @property {string} [note]
 * @property {[number, number]} [runs] The indexes of the values that were compared.
 * @property {number} [scatter] The larger of those at the two.
 * @property {[number, number]} [levels] The levels at those, if a lasting change lies between them.
 */

class TrendSeries {
  /** @type {number[] | undefined} */
  #ownPlaces;
  /** @type {number[] | undefined} */
  #ownValues;

  /**
   * @param {SeriesData} data
   * @param {TrendData} trend
   */
  constructor(data, trend) {
    this.data = data;
    this.metric = trend.metrics[data.metric];
    this.stretch = trend.stretch;
    this.moves = data.moves ?? [];
    /** Why it failed, by place. */
    this.failures = new Map(data.failures?.flatMap(({ why, places }) => places.map((place) => [place, why])));
  }

  /** @param {string} base64 */
  static #varints(base64) {
    const bytes = atob(base64);
    const numbers = [];
    for (let i = 0, sum = 0, weight = 1; i < bytes.length; i++) {
      const byte = bytes.charCodeAt(i);
      sum += (byte & 127) * weight;
      weight *= 128;
      if (byte < 128) {
        numbers.push(sum % 2 === 0 ? sum / 2 : -(sum + 1) / 2);
        sum = 0;
        weight = 1;
      }
    }
    return numbers;
  }

  /** @param {string} base64 */
  static #places(base64) {
    const places = [];
    const gaps = TrendSeries.#varints(base64);
    for (let i = 0, place = -1; i < gaps.length; i += 2) {
      for (let n = gaps[i + 1]; n > 0; n--) places.push((place += gaps[i]));
    }
    return places;
  }

  /** @param {string} base64 */
  static #numbers(base64) {
    const values = [];
    const steps = TrendSeries.#varints(base64);
    for (let i = 0, whole = 0, power = 0, scale = 1; i < steps.length; i++) {
      whole += Math.floor(steps[i] / 2);
      if (steps[i] % 2 !== 0) {
        power = steps[++i];
        scale = Number(`1e${Math.abs(power)}`);
      }
      // Negative powers of ten are not exact, so dividing gives back the number as it was written.
      values.push(power < 0 ? whole / scale : whole * scale);
    }
    return values;
  }

  get places() {
    return (this.#ownPlaces ??= TrendSeries.#places(this.data.gaps));
  }

  get values() {
    return (this.#ownValues ??= TrendSeries.#numbers(this.data.values));
  }

  /**
   * Returns the index of the last value at or before a place, or -1.
   * @param {number} place
   */
  indexAt(place) {
    return this.places.findLastIndex((own) => own <= place);
  }

  /**
   * Returns the fitted level at the index of a value.
   * @param {number} index
   */
  levelAt(index) {
    const [first, last, start, end] = this.data.fit.find((segment) => index <= segment[1]) ?? this.data.fit[0];
    const share = (index - first + 1) / (last - first + 1);
    return this.data.relative ? start * (end / start) ** share : start + (end - start) * share;
  }

  /**
   * @param {number} before
   * @param {number} after
   */
  #verdictOn(before, after) {
    if (!this.metric.better) return "changed";
    return after > before === (this.metric.better === "higher") ? "better" : "worse";
  }

  /**
   * @param {number} a
   * @param {number} b
   */
  #matters(a, b) {
    return Math.abs(a - b) > this.metric.threshold * (1 + 1e-9) * Math.min(Math.abs(a), Math.abs(b));
  }

  /**
   * Judges the change from one place to another. Two runs alone settle nothing, so it is better or
   * worse only by the levels that the runs around them show.
   * @param {number} from
   * @param {number} to
   * @returns {TrendComparison}
   */
  compare(from, to) {
    const [whyBefore, whyAfter] = [this.failures.get(from), this.failures.get(to)];
    if (whyAfter) return { verdict: "failed", note: whyBefore ? `${whyAfter} at both` : whyAfter };
    if (whyBefore) return { verdict: "not compared", note: `${whyBefore} at the first` };

    // Where a series skipped a place, its last run before that stands in.
    const [i, j] = [this.indexAt(from), this.indexAt(to)];
    const hasEnded = this.data.retired && Math.max(from, to) > this.places[this.places.length - 1];
    if (i < 0 || j < 0 || hasEnded || (i === j && from !== to)) {
      return { verdict: "not compared", note: "not measured at both" };
    }
    const [early, late] = [Math.min(from, to), this.places[Math.max(i, j)]];
    const moves = this.moves.filter(({ range }) => range[0] < late && range[2] > this.places[Math.min(i, j)]);
    const lasting = moves.filter(({ kind }) => kind !== "unconfirmed");
    /** @type {Pick<TrendComparison, "runs" | "scatter">} */
    const measured = { runs: [i, j], scatter: this.#scatterAt(i, j) };
    if (moves.some(({ importEnds }) => importEnds)) {
      return { ...measured, verdict: "unclear", note: "it moved where the import ends, which may be the machine" };
    }
    /** @type {[number, number]} */
    const levels = [this.levelAt(i), this.levelAt(j)];
    if (lasting.length === 0 || !this.#matters(...levels)) {
      const isFresh = lasting.length < moves.length;
      return { ...measured, ...this.#judgeRuns(this.values[i], this.values[j], measured.scatter, isFresh) };
    }
    const isSure = lasting.every(({ kind, range }) => kind === "drift" || (range[0] >= early && range[2] <= late));
    if (isSure) return { ...measured, levels, verdict: this.#verdictOn(...levels) };
    return { ...measured, levels, verdict: "unclear", note: "a change began here or just outside" };
  }

  /**
   * Returns the larger of the scatters at two values, if the series is long enough to have any.
   * @param {...number} indexes
   */
  #scatterAt(...indexes) {
    const sizes = TrendSeries.#numbers(this.data.scatter);
    if (sizes.length === 0) return undefined;
    return Math.max(...indexes.map((i) => sizes[Math.min(Math.floor(i / this.stretch), sizes.length - 1)]));
  }

  /**
   * @param {number} before
   * @param {number} after
   * @param {number | undefined} scatter
   * @param {boolean} isFresh An unconfirmed change lies between them.
   */
  #judgeRuns(before, after, scatter, isFresh) {
    if (before === after) return { verdict: "equal" };
    const looks = `looks ${this.#verdictOn(before, after)}`;
    if (isFresh) return { verdict: "unclear", note: `${looks}, not yet confirmed` };
    if (scatter === undefined) return { verdict: "untested", note: "too few runs to know the noise" };
    const distance = Math.abs(this.data.relative ? Math.log(after / before) : after - before);
    if (distance <= scatter * (1 + 1e-6)) return { verdict: "within noise" };
    if (!this.#matters(before, after)) return { verdict: "within threshold" };
    return { verdict: "unclear", note: `${looks}, but no lasting change shows` };
  }
}
