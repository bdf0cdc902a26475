// One series of a dashboard: its values, unpacked when first needed, and what two of them say.
/* exported TrendSeries */
"use strict";

/**
 * A place is an index in the trend's points.
 *
 * @typedef {{label: string, commit?: string, date?: string, subject?: string, annotation?: string}} TrendPoint
 * @typedef {{title: string, view: string, better: string, threshold: number, unit: ScriptUnit}} TrendMetric
 * @typedef {{anchor: string, over: string, link: string, points: TrendPoint[], metrics: TrendMetric[]}} TrendData
 *
 * @typedef {object} TrendMove
 * @property {"step" | "drift" | "unconfirmed"} kind
 * @property {string} verdict
 * @property {[from: number, at: number, to: number]} range Places. The cause lies after from and no later than to.
 * @property {string} text
 * @property {string} note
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
 * @property {number} scatter How far apart two runs at one level lie; negative if that is unknown.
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
 * @property {[number, number]} [levels] The levels at those, if a lasting change lies between them.
 */

class TrendSeries {
  /** @type {{places: number[], values: number[]} | undefined} */
  #unpacked;

  /**
   * @param {SeriesData} data
   * @param {TrendMetric} metric
   */
  constructor(data, metric) {
    this.data = data;
    this.metric = metric;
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

  #unpack() {
    const places = [];
    const gaps = TrendSeries.#varints(this.data.gaps);
    for (let i = 0, place = -1; i < gaps.length; i += 2) {
      for (let n = gaps[i + 1]; n > 0; n--) places.push((place += gaps[i]));
    }
    const values = [];
    const steps = TrendSeries.#varints(this.data.values);
    for (let i = 0, whole = 0, power = 0, scale = 1; i < steps.length; i++) {
      whole += Math.floor(steps[i] / 2);
      if (steps[i] % 2 !== 0) {
        power = steps[++i];
        scale = Number(`1e${Math.abs(power)}`);
      }
      // Negative powers of ten are not exact, so dividing gives back the number as it was written.
      values.push(power < 0 ? whole / scale : whole * scale);
    }
    return { places, values };
  }

  get places() {
    return (this.#unpacked ??= this.#unpack()).places;
  }

  get values() {
    return (this.#unpacked ??= this.#unpack()).values;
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

    const { places, values } = this;
    const [i, j] = [this.indexAt(from), this.indexAt(to)];
    const hasEnded = Math.max(from, to) > places[places.length - 1];
    if (i < 0 || j < 0 || hasEnded || (i === j && from !== to)) {
      return { verdict: "not compared", note: "not measured at both" };
    }
    return { runs: [i, j], ...this.#judgeLevels(i, j) ?? this.#judgeRuns(values[i], values[j], i, j) };
  }

  /**
   * Returns the changes whose causes may lie between two values.
   * @param {number} i
   * @param {number} j
   */
  #movesBetween(i, j) {
    const [early, late] = [this.places[Math.min(i, j)], this.places[Math.max(i, j)]];
    return this.moves.filter(({ range }) => range[0] < late && range[2] > early)
      .map(({ kind, range }) => ({ kind, isSure: kind === "drift" || (range[0] >= early && range[2] <= late) }));
  }

  /**
   * @param {number} i
   * @param {number} j
   * @returns {TrendComparison | undefined}
   */
  #judgeLevels(i, j) {
    const lasting = this.#movesBetween(i, j).filter(({ kind }) => kind !== "unconfirmed");
    /** @type {[number, number]} */
    const levels = [this.levelAt(i), this.levelAt(j)];
    if (lasting.length === 0 || !this.#matters(...levels)) return undefined;
    if (lasting.every(({ isSure }) => isSure)) return { verdict: this.#verdictOn(...levels), levels };
    return { verdict: "unclear", levels, note: "a change lies here or just outside" };
  }

  /**
   * @param {number} before
   * @param {number} after
   * @param {number} i
   * @param {number} j
   * @returns {TrendComparison}
   */
  #judgeRuns(before, after, i, j) {
    const { scatter, relative } = this.data;
    if (before === after) return { verdict: "same" };
    if (scatter < 0) return { verdict: "untested", note: "too few runs to know the noise" };
    const distance = Math.abs(relative ? Math.log(after / before) : after - before);
    if (distance <= scatter * (1 + 1e-6)) return { verdict: "within noise" };
    if (!this.#matters(before, after)) return { verdict: "same", note: "within the threshold" };
    const isFresh = this.#movesBetween(i, j).some(({ kind }) => kind === "unconfirmed");
    const doubt = isFresh ? "not yet confirmed" : "but no lasting change shows";
    return { verdict: "unclear", note: `looks ${this.#verdictOn(before, after)}, ${doubt}` };
  }
}
