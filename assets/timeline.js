// Draws a dashboard's large chart, and lets a reader move along it by mouse, touch or keyboard.
/* global benchbookFormat */
/* exported TrendChart */
"use strict";

/**
 * @typedef {object} TrendScene
 * @property {TrendSeries} chosen
 * @property {{series: TrendSeries, colour: number}[]} lines With the chosen one last, so that it lies on top.
 * @property {[number, number]} zoom The first and last places that are shown.
 * @property {number[]} compared The two places of a comparison, or none.
 * @property {boolean} fromZero
 *
 * @typedef {object} TrendListener
 * @property {(place: number) => void} pin
 * @property {(place: number | undefined) => void} hover
 * @property {(first: number, last: number) => void} zoom
 */

const TrendChart = (() => {
  // The upright axis spans at least this share of its middle either way, so that small noise looks small.
  const reach = 0.1;
  const logFrom = 30;
  const digitWidth = 6.8;
  const margin = { top: 24, right: 10, bottom: 50 };

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {...(Node | string)} children
   */
  function shape(tag, attributes, ...children) {
    const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
  }

  /** @type {(value: number, least: number, most: number) => number} */
  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

  /** @param {number} pixels */
  const tenths = (pixels) => Math.round(10 * pixels) / 10;

  /** @param {string} label */
  const shortened = (label) => label.replace(/(.{19}).{2,}/u, "$1…");

  /**
   * Lists the indexes of a series' values between two places.
   * @param {TrendSeries} series
   * @param {[number, number]} zoom
   */
  function indexesIn(series, [first, last]) {
    const start = series.indexAt(first - 1) + 1;
    return Array.from({ length: series.indexAt(last) + 1 - start }, (_, i) => start + i);
  }

  /**
   * Returns the ends of the upright axis. A rare spike may lie beyond them, or it would flatten the rest.
   * @param {TrendScene} scene
   */
  function findExtent({ lines, zoom, fromZero, chosen }) {
    const core = [];
    const extremes = [];
    for (const { series } of lines) {
      const indexes = indexesIn(series, zoom);
      if (indexes.length === 0) continue;
      const values = Float64Array.from(indexes, (i) => series.values[i]).sort();
      const levels = Float64Array.from(indexes, (i) => series.levelAt(i)).sort();
      const [last, rare] = [values.length - 1, Math.floor(values.length / 100)];
      core.push(values[rare], values[last - rare], levels[0], levels[last], series.values[indexes[last]]);
      extremes.push(values[0], values[last]);
    }
    if (core.length === 0) core.push(chosen.values[0]);
    let [low, high] = [Math.min(...core), Math.max(...core)];
    const [least, most] = [Math.min(low, ...extremes), Math.max(high, ...extremes)];
    if (!fromZero && least > 0 && high / low > logFrom) return { low: least / 1.2, high: most * 1.2, isLog: true };

    const leastSpan = reach * Math.abs(low + high) || 1;
    const room = Math.max(high - low, leastSpan) / 2;
    [low, high] = [Math.max(least, low - room), Math.min(most, high + room)];
    const pad = Math.max(0.06 * (high - low), (leastSpan - (high - low)) / 2);
    low = least >= 0 ? Math.max(0, low - pad) : low - pad;
    high += pad;
    return fromZero ? { low: Math.min(0, low), high: Math.max(0, high), isLog: false } : { low, high, isLog: false };
  }

  /**
   * Returns values that are round in the multiple that they are printed in.
   * @param {ReturnType<typeof findExtent>} extent
   * @param {ScriptUnit} unit
   */
  function findTicks({ low, high, isLog }, unit) {
    const [, factor] = benchbookFormat.notationOf(Math.max(high, -low), unit);
    const [from, to] = [low * factor, high * factor];
    /** @type {(first: number, last: number) => number[]} */
    const wholes = (first, last) =>
      Array.from({ length: Math.floor(last) - Math.ceil(first) + 1 }, (_, i) => Math.ceil(first) + i);
    if (isLog) {
      const decades = wholes(Math.log10(from) - 1, Math.log10(to));
      const every = Math.ceil(decades.length / 7);
      return decades.filter((power) => power % every === 0)
        .flatMap((power) => (decades.length > 3 ? [1] : [1, 2, 5]).map((digit) => digit * 10 ** power / factor))
        .filter((value) => value >= low && value <= high);
    }
    const power = 10 ** Math.floor(Math.log10((to - from) / 7));
    const step = power * ([1, 2, 5].find((digit) => (to - from) / (digit * power) <= 7) ?? 10);
    return wholes(from / step, to / step).map((n) => n * step / factor);
  }

  return class {
    /** @type {TrendScene | undefined} */
    #scene;
    /** The places that the cursor can rest on. @type {number[]} */
    #stops = [];
    #place = 0;
    #area = { left: 0, right: 0, top: 0, bottom: 0 };
    #y = (/** @type {number} */ value) => value;
    #cursor = shape("g", { class: "cursor" });
    #brush = shape("rect", { class: "brush" });

    /**
     * @param {TrendPoint[]} points
     * @param {TrendListener} listener
     */
    constructor(points, listener) {
      this.points = points;
      this.listener = listener;
      this.box = Object.assign(document.createElement("div"), { className: "plot", tabIndex: 0, role: "slider" });
      this.box.ariaValueMin = "0";
      this.box.ariaValueMax = String(points.length - 1);
      this.box.addEventListener("keydown", (event) => this.#press(event));
      this.#followPointer();
      new ResizeObserver(() => this.#scene && this.draw(this.#scene)).observe(this.box);
    }

    /** @param {number} place */
    #x(place) {
      const [first, last] = this.#scene?.zoom ?? [0, 0];
      const { left, right } = this.#area;
      return tenths(left + (right - left) * (place - first + 0.5) / (last - first + 1));
    }

    /** @param {TrendScene} scene */
    draw(scene) {
      this.#scene = scene;
      const { clientWidth: width, clientHeight: height } = this.box;
      const { unit } = scene.chosen.metric;
      const extent = findExtent(scene);
      const ticks = findTicks(extent, unit).map((value) => ({ value, text: benchbookFormat.amount(value, unit) }));
      const left = 8 + digitWidth * Math.max(2, ...ticks.map(({ text }) => text.length));
      const [right, top, bottom] = [width - margin.right, margin.top, height - margin.bottom];
      this.#area = { left, right, top, bottom };
      const measure = extent.isLog ? Math.log : Number;
      const [low, high] = [measure(extent.low), measure(extent.high)];
      this.#y = (value) => tenths(bottom - (bottom - top) * clamp((measure(value) - low) / (high - low), 0, 1));
      const places = scene.lines.flatMap(({ series }) => [...series.places, ...series.failures.keys()]);
      this.#stops = [...new Set(places)].sort((a, b) => a - b);

      this.box.replaceChildren(shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" },
        ...ticks.flatMap(({ value, text }) => [
          shape("path", { class: "grid", d: `M${left} ${this.#y(value)}H${right}` }),
          shape("text", { x: left - 6, y: this.#y(value) + 4, "text-anchor": "end" }, text),
        ]),
        extent.isLog ? shape("text", { x: 0, y: 10 }, "log scale") : "",
        ...this.#drawDates(scene), ...this.#drawMarks(scene),
        ...scene.lines.map(({ series, colour }) => this.#drawSeries(scene, series, colour, extent)),
        this.#brush, this.#cursor));
      this.moveCursor(this.#place);
    }

    /**
     * Runs are evenly spaced, so each tick gives the date of one of them, over its name.
     * @param {TrendScene} scene
     */
    #drawDates({ zoom: [first, last] }) {
      const { left, right, bottom } = this.#area;
      const shown = this.points.slice(first, last + 1);
      const longest = shown.reduce((most, { label, date }) => Math.max(most, label.length, date ? 10 : 0), 0);
      const labelWidth = digitWidth * Math.min(longest, 20);
      const count = clamp(Math.floor((right - left) / Math.max(110, 1.5 * labelWidth + 10)) + 1, 2, shown.length);
      const drawn = [shape("path", { class: "axis", d: `M${left} ${bottom}H${right}` })];
      for (let i = 0, free = -Infinity; i < count; i++) {
        const place = first + Math.round(i * (last - first) / Math.max(1, count - 1));
        const { label, date = "" } = this.points[place];
        const day = date.slice(0, 10);
        const texts = day && !label.startsWith(day) ? [day, label] : [day || label];
        const x = clamp(this.#x(place), labelWidth / 2, right + margin.right - labelWidth / 2);
        if (x - labelWidth / 2 < free) continue;
        free = x + labelWidth / 2 + 4;
        drawn.push(shape("path", { class: "axis", d: `M${this.#x(place)} ${bottom}v4` }), ...texts.map((text, line) =>
          shape("text", { x, y: bottom + 30 + 14 * line, "text-anchor": "middle" }, shortened(text))));
      }
      return drawn;
    }

    /**
     * Marks the compared places, each change with the range of its cause, and annotations.
     * @param {TrendScene} scene
     */
    #drawMarks({ chosen, compared, zoom: [first, last] }) {
      const { left, right, top, bottom } = this.#area;
      /** @type {[number, number][]} */
      const taken = [];
      /** @type {(place: number, text: string, style: string) => SVGElement[]} */
      const mark = (place, text, style) => {
        if (place < first - 0.5 || place > last) return [];
        const line = shape("path", { class: `mark ${style}`, d: `M${this.#x(place)} ${top - 4}V${bottom}` });
        const half = digitWidth * text.length / 2 + 3;
        const x = clamp(this.#x(place), left + half, right - half);
        // Labels that come later give way.
        if (taken.some(([from, to]) => x - half < to && x + half > from)) return [line];
        taken.push([x - half, x + half]);
        return [line, shape("text", { class: style, x, y: top - 9, "text-anchor": "middle" }, text)];
      };
      /** @type {(from: number, to: number, style: string) => SVGElement} */
      const band = (from, to, style) => {
        const [x, end] = [from, to].map((place) => clamp(this.#x(place), left, right)).sort((a, b) => a - b);
        return shape("rect", { class: `band ${style}`, x, y: top, width: end - x, height: bottom - top });
      };
      const isFocus = (/** @type {TrendMove} */ move) => Number(move.range[1] === chosen.data.focus);
      const suffixes = { step: "", drift: " drift", unconfirmed: "?" };
      return [
        ...compared.flatMap((place, i) => mark(place, ["from", "to"][i], "compared")),
        ...chosen.moves.toReversed().sort((a, b) => isFocus(b) - isFocus(a)).flatMap(({ range, kind, text, verdict }) =>
          [band(range[0], range[2], verdict), ...mark(range[1] - 0.5, text + suffixes[kind], verdict)]),
        ...this.points.flatMap(({ annotation }, place) => (annotation ? mark(place, annotation.slice(0, 30), "") : [])),
      ];
    }

    /**
     * @param {TrendScene} scene
     * @param {TrendSeries} series
     * @param {number} colour
     * @param {ReturnType<typeof findExtent>} extent
     */
    #drawSeries({ zoom, chosen }, series, colour, { low, high }) {
      const { left, right, bottom } = this.#area;
      const { places, values } = series;
      const indexes = indexesIn(series, zoom);
      /** @type {(i: number, value?: number) => string} */
      const at = (i, value = values[i]) => `${this.#x(places[i])} ${this.#y(value)}`;
      const levels = series.data.fit.map(([first, last, start, end]) => {
        const own = indexes.filter((i) => i >= first && i <= last);
        const corners = start === end ? [...own.slice(0, 1), ...own.slice(-1)] : own;
        return corners.map((i, n) => (n === 0 ? "M" : "L") + at(i, series.levelAt(i))).join("");
      });
      const spikes = indexes.filter((i) => values[i] < low || values[i] > high)
        .map((i) => `M${at(i)}m-4 0l4 ${values[i] > high ? -7 : 7}l4 ${values[i] > high ? 7 : -7}z`);
      const crosses = [...series.failures.keys()].filter((place) => place >= zoom[0] && place <= zoom[1])
        .map((place) => `M${this.#x(place) - 3.5} ${bottom + 7}l7 7m0 -7l-7 7`);
      const hasDots = 4 * indexes.length < right - left;
      return shape("g", { class: `series colour-${colour}${series === chosen ? "" : " other"}` },
        shape("path", { class: "runs", d: indexes.map((i, n) => (n === 0 ? "M" : "L") + at(i)).join("") }),
        shape("path", { class: "dots", d: hasDots ? indexes.map((i) => `M${at(i)}h0`).join("") : "" }),
        shape("path", { class: "level", d: levels.join("") }),
        shape("path", { class: "spikes", d: spikes.join("") }),
        shape("path", { class: "crosses", d: crosses.join("") }));
    }

    /** @param {number} place */
    moveCursor(place) {
      this.#place = place;
      this.box.ariaValueNow = String(place);
      const { zoom, lines } = this.#scene ?? { zoom: [0, -1], lines: [] };
      if (place < zoom[0] || place > zoom[1]) return this.#cursor.replaceChildren();
      const cx = this.#x(place);
      this.#cursor.replaceChildren(shape("path", { d: `M${cx} ${this.#area.top}V${this.#area.bottom}` }));
      for (const { series, colour } of lines) {
        const i = series.places.indexOf(place);
        if (i < 0) continue;
        this.#cursor.append(shape("circle", { class: `colour-${colour}`, cx, cy: this.#y(series.values[i]), r: 4.5 }));
      }
    }

    /**
     * Returns the stop that is nearest to a pointer.
     * @param {PointerEvent} event
     */
    #stopAt(event) {
      const x = clamp(event.clientX - this.box.getBoundingClientRect().left, this.#area.left, this.#area.right);
      const distance = (/** @type {number} */ place) => Math.abs(this.#x(place) - x);
      return this.#stops.reduce((best, place) => (distance(place) < distance(best) ? place : best));
    }

    // A mouse drags to zoom. A finger slides to read, and still scrolls the page.
    #followPointer() {
      /** @type {PointerEvent | undefined} */
      let start;
      const isDrag = (/** @type {PointerEvent} */ event) =>
        start?.pointerType === "mouse" && Math.abs(event.clientX - start.clientX) > 8;
      this.box.addEventListener("pointerdown", (event) => {
        if (event.button !== 0) return;
        start = event;
        this.box.setPointerCapture(event.pointerId);
      });
      this.box.addEventListener("pointermove", (event) => {
        this.listener.hover(this.#stopAt(event));
        if (!start || !isDrag(event)) return;
        const [x, end] = [start, event].map((e) => this.#x(this.#stopAt(e))).sort((a, b) => a - b);
        this.#brush.style.cssText = `x:${x}px;y:0;width:${end - x}px;height:${this.#area.bottom}px`;
      });
      this.box.addEventListener("pointerup", (event) => {
        if (!start) return;
        const [first, last] = [start, event].map((e) => this.#stopAt(e)).sort((a, b) => a - b);
        if (isDrag(event) && first < last) this.listener.zoom(first, last);
        else this.listener.pin(this.#stopAt(event));
      });
      this.box.addEventListener("lostpointercapture", () => {
        start = undefined;
        this.#brush.style.cssText = "";
      });
      this.box.addEventListener("pointerleave", () => this.listener.hover(undefined));
    }

    /** @param {KeyboardEvent} event */
    #press(event) {
      if (!this.#scene || event.altKey || event.ctrlKey || event.metaKey) return;
      const { moves, data } = this.#scene.chosen;
      const starts = (data.failures ?? []).map(({ places }) => places[0]);
      const events = [...moves.map(({ range }) => range[1]), ...starts].sort((a, b) => a - b);
      const after = (/** @type {number[]} */ places) => places.find((place) => place > this.#place);
      const before = (/** @type {number[]} */ places) => places.findLast((place) => place < this.#place);
      /** @type {Record<string, number | undefined>} */
      const targets = {
        ArrowRight: after(this.#stops), ArrowLeft: before(this.#stops),
        PageDown: after(events), PageUp: before(events),
        Home: this.#stops[0], End: this.#stops.at(-1),
      };
      if (!(event.key in targets)) return;
      event.preventDefault();
      this.listener.pin(targets[event.key] ?? this.#place);
    }
  };
})();
