// Makes charts live. ECharts redraws a chart's data beneath the text of its static SVG,
// in the same places, and adds tooltips and zoom. generator/chart/live.go writes the input.
(() => {
  "use strict";

  /**
   * @typedef {import("echarts").CustomSeriesRenderItemAPI} RenderAPI
   * @typedef {import("echarts").CustomSeriesRenderItemReturn} Drawing
   *
   * @typedef {object} Scale
   * @property {[value: number, place: number][]} knots The scale is straight between them.
   * @property {boolean} [log]
   * @property {boolean} [percentiles] A value is one over the share of requests that are slower.
   * @property {string} [prefix]
   * @property {string} [unit]
   * @property {string[]} [names]
   * @property {number[]} [stops] Values that make better ticks than round ones do.
   *
   * @typedef {[x: number, y: number, x2: number, y2: number, halfRise: number, halfRise2: number,
   *   form: number, ink: number, weightOrSymbol?: number, fade?: number, dashedOrHollow?: number]} Glyph
   * @typedef {{type: "custom", name: string, data: {name?: string, value: Glyph}[]}} Glyphs
   * @typedef {{type: "line", name: string, data: (number | null | [number, number | null])[],
   *   showSymbol: boolean, lineStyle: {color: string}}} Trace
   *
   * @typedef {object} Description
   * @property {{series?: (Glyphs | Trace)[], xAxis: object[], yAxis: object[], dataZoom?: object[]}} option
   * @property {Scale} [x]
   * @property {Scale} [y]
   * @property {string[]} names Of the series.
   * @property {Record<number, string>} [symbols]
   * @property {string} [sameX]
   *
   * @typedef {{seriesName: string, seriesType: string, name: string, value: (number | null)[]}} Hovered
   */

  const EXTENT = 10000; // of every axis
  const BOX = 0;
  const DOT = 3;
  const [PLAIN, MUTED, PAPER, INKS] = [0, 1, 2, 13];
  const darkScheme = matchMedia("(prefers-color-scheme: dark)");

  /**
   * Maps a value to its place on an axis, or with `back` a place to its value.
   * @param {Scale} scale
   * @param {number} input
   */
  function convert(scale, input, back = false) {
    const level = scale.log ? Math.log : Number;
    const knots = scale.knots.map(([value, place]) => (back ? [place, level(value)] : [level(value), place]));
    const from = back ? input : level(input);
    let i = 1;
    while (i < knots.length - 1 && from > knots[i][0]) i++;
    const [[x0, y0], [x1, y1]] = [knots[i - 1], knots[i]];
    const output = y0 + ((y1 - y0) * (from - x0)) / (x1 - x0);
    return back && scale.log ? Math.exp(output) : output;
  }

  /**
   * @param {Scale} scale
   * @param {number} value
   */
  function format(scale, value, withUnit = false) {
    if (scale.names) return scale.names[Math.round(value)] ?? "";
    if (scale.percentiles) return `p${Number((100 - 100 / value).toFixed(Math.max(0, Math.floor(Math.log10(value)))))}`;
    const number = String(Number(value.toPrecision(10))).replace(/^-/, "−") + (scale.prefix ?? "");
    return withUnit && scale.unit ? `${number} ${scale.unit}` : number;
  }

  /**
   * Returns round values for the ticks of a zoomed axis.
   * @param {Scale} scale
   * @param {number[]} range The places at either end.
   * @param {number} count
   */
  function roundValues(scale, range, count) {
    const [low, high] = range.map((place) => convert(scale, place, true));
    const values = [];
    if (scale.log && high / low > 5) {
      for (let power = 10 ** Math.floor(Math.log10(low)); power <= high; power *= 10) {
        values.push(...(high / low > 300 ? [power] : [power, 2 * power, 5 * power]));
      }
    } else {
      const rough = Math.max((high - low) / count, scale.names ? 1 : 0);
      const power = 10 ** Math.floor(Math.log10(rough));
      const step = power * ([1, 2, 5].find((m) => m * power * 1.3 >= rough) ?? 10);
      for (let i = 0; i <= 2 * count; i++) values.push((Math.ceil(low / step) + i) * step);
    }
    return values.filter((value) => value >= low && value <= high);
  }

  /**
   * Returns the values to tick: the scale's own if it has any, or round ones for each straight part.
   * @param {Scale} scale
   * @param {number[]} range
   * @param {number} count
   */
  function tickValues(scale, [from, to], count) {
    const stops = (scale.stops ?? []).filter((value) => convert(scale, value) >= from && convert(scale, value) <= to);
    if (stops.length > 1) return stops;
    return scale.knots.slice(1).flatMap(([, end], i) => {
      const part = [Math.max(from, scale.knots[i][1]), Math.min(to, end)];
      const share = (part[1] - part[0]) / (to - from);
      return share > 0.1 ? roundValues(scale, part, Math.max(1, Math.round(count * share))) : [];
    });
  }

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   */
  function element(tag, className = "", text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  /**
   * @param {Element} root
   * @returns {Description}
   */
  function describe(root) {
    return JSON.parse(root.querySelector("script")?.textContent ?? "");
  }

  class LiveChart {
    /** @param {HTMLElement} root */
    constructor(root) {
      this.root = root;
      this.description = describe(root);
      const { x, sameX } = this.description;
      const twin = sameX && document.querySelector(`.chart[data-chart="${CSS.escape(sameX)}"]`);
      if (x && twin) x.names = describe(twin).x?.names;

      /** The names of the series that are switched off. @type {Set<string>} */
      this.hidden = new Set();
      /** @type {string[]} */
      this.inks = [];
      /** The width that the static chart was laid out for, then each plot's x, y, width and height. @type {number[]} */
      this.areas = [];
      this.ranges = [[0, EXTENT], [0, EXTENT]];
      this.series = (this.description.option.series ?? []).map((s) => (s.type === "line" ? this.expand(s) : s));
      this.stage = element("div", "chart-stage");
      this.stage.setAttribute("aria-hidden", "true");
      root.prepend(this.stage);
      this.chart = echarts.init(this.stage, null, { width: root.clientWidth, height: 1 });
      this.chart.on("datazoom", () => this.follow());
      // ECharts would swallow the wheel, and trap a reader who is scrolling past.
      this.stage.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), { capture: true, passive: true });
      /** The tools that do nothing until the chart is zoomed. @type {HTMLElement[]} */
      this.undoers = [];
      this.addTools();
      this.draw();
      root.classList.add("live");
      let width = root.clientWidth;
      new ResizeObserver(() => {
        if (root.clientWidth > 0 && width !== root.clientWidth) this.draw();
        width = root.clientWidth;
      }).observe(root);
      darkScheme.addEventListener("change", () => this.draw());
    }

    /** The static chart that is showing. */
    get svg() {
      const views = [...this.root.children].filter((child) => child instanceof SVGSVGElement);
      return views.find((view) => getComputedStyle(view).display !== "none") ?? views[0];
    }

    /**
     * Turns a trace's values into places, keeping the values for tooltips.
     * @param {Trace} trace
     */
    expand(trace) {
      const { x: across, y: up } = /** @type {Required<Description>} */ (this.description);
      let last = -1;
      const data = trace.data.map((point) => {
        const [x, y] = Array.isArray(point) ? point : [last + 1, point];
        last = x;
        return [convert(across, x), y === null ? null : convert(up, y), x, y];
      });
      return { ...trace, data };
    }

    /** Draws everything anew, for the present size and colours. */
    draw() {
      const { root, svg } = this;
      const probe = root.appendChild(element("span"));
      this.inks = Array.from({ length: INKS }, (_, ink) => {
        probe.className = `i${ink}`;
        return getComputedStyle(probe).color;
      });
      probe.remove();
      const { width, height } = svg.getBoundingClientRect();
      if (width === 0) return;
      this.areas = (svg.dataset.areas ?? "").split(" ").map(Number);
      const stretch = width / this.areas[0];
      const { option } = this.description;
      const grid = option.xAxis.map((_, i) => {
        const [x, top, w, h] = this.areas.slice(1 + 4 * i);
        return { left: x * stretch, top, width: w * stretch, height: h, outerBoundsMode: "none" };
      });
      const dense = this.series.some((s) => s.type === "line" && s.showSymbol);
      const bare = { axisLine: { show: false }, axisTick: { show: false }, axisLabel: { show: false }, splitLine: { show: false } };
      this.chart.resize({ width, height });
      this.chart.setOption({
        ...option,
        grid,
        xAxis: option.xAxis.map((axis) => ({ ...axis, ...bare })),
        yAxis: option.yAxis.map((axis) => ({ ...axis, ...bare })),
        dataZoom: option.dataZoom?.map((zoom) => ({ ...zoom, minSpan: 0.1, zoomOnMouseWheel: "ctrl", preventDefaultMouseMove: false })),
        series: this.seriesOptions(),
        textStyle: { fontFamily: getComputedStyle(root).fontFamily },
        tooltip: {
          trigger: dense ? "axis" : "item",
          axisPointer: { axis: "x", lineStyle: { color: this.inks[MUTED], type: "solid", opacity: 0.5 } },
          confine: true,
          transitionDuration: 0,
          padding: [4, 8],
          backgroundColor: this.inks[PAPER],
          borderColor: this.inks[MUTED],
          textStyle: { color: this.inks[PLAIN], fontSize: 12 },
          formatter: (/** @type {Hovered | Hovered[]} */ hovered) => this.tooltip([hovered].flat()),
        },
      });
      this.follow();
      this.placeToggles();
    }

    seriesOptions() {
      return this.series.map((series) => {
        const off = this.hidden.has(series.name);
        if (series.type === "custom") {
          return {
            ...series,
            data: off ? [] : series.data,
            clip: true,
            z: series.name === "-1" ? 2 : 4,
            progressive: 0,
            encode: { x: 0, y: 1 },
            renderItem: (/** @type {{dataIndex: number}} */ item, /** @type {RenderAPI} */ api) => this.render(series.data[item.dataIndex], api),
          };
        }
        const color = this.inks[Number(series.lineStyle.color)];
        const missing = (/** @type {number} */ i) => (series.data[i]?.[1] ?? null) === null;
        // Only a point between two gaps needs a symbol, as it has no line.
        const data = series.data.map((value, i) => (missing(i - 1) && missing(i + 1) ? { value, symbol: "circle" } : value));
        return { ...series, data: off ? [] : data, z: 3, color, symbol: "none", symbolSize: 3, silent: true,
          emphasis: { disabled: true }, lineStyle: { ...series.lineStyle, color } };
      });
    }

    /**
     * @param {Glyphs["data"][number]} glyph
     * @param {RenderAPI} api
     * @returns {Drawing}
     */
    render({ name, value }, api) {
      const [, , , , rise, rise2, form, ink, variant = 0, fade = 0, broken = 0] = value;
      const [[x, base], [x2, base2]] = [api.coord(value.slice(0, 2)), api.coord(value.slice(2, 4))];
      const [y, y2] = [base - rise / 2, base2 - rise2 / 2];
      const [colour, opacity] = [this.inks[ink], 1 - fade / 100];
      const shape = { x: Math.min(x, x2), y: Math.min(y, y2), width: x === x2 ? 0 : Math.max(1, Math.abs(x2 - x)), height: Math.abs(y2 - y) };
      const common = { silent: !name, emphasisDisabled: true, cursor: "default" };
      if (form === BOX) return { ...common, type: "rect", shape, style: { fill: colour, opacity } };
      /** @type {Drawing} */
      const mark = form === DOT
        ? { ...common, type: "path", x, y, z2: 1, shape: { pathData: this.description.symbols?.[variant] },
          style: broken ? { fill: this.inks[PAPER], stroke: colour, lineWidth: 1.5 } : { fill: colour } }
        : { ...common, type: "line", shape: { x1: x, y1: y, x2: x2 + 0.01, y2 },
          style: { stroke: colour, lineWidth: variant, lineCap: "round", lineDash: broken ? [4, 4] : undefined, opacity } };
      if (!name) return mark;
      // Dots and lines are too small to point at, so an unseen margin takes the pointer.
      const margin = form === DOT ? 8 : 3;
      const target = { x: shape.x - margin, y: shape.y - margin, width: shape.width + 2 * margin, height: shape.height + 2 * margin };
      return { type: "group", children: [{ ...common, type: "rect", shape: target, style: { fill: "transparent" } }, mark] };
    }

    /**
     * Returns a tooltip as an element, since ECharts would read a string as HTML.
     * @param {Hovered[]} hovered
     */
    tooltip(hovered) {
      const { x, y, names } = this.description;
      let heading = "";
      const lines = [];
      for (const { seriesType, seriesName, name, value } of hovered) {
        if (seriesType === "custom" && name) {
          const [first, ...rest] = name.split("\n");
          heading = first || heading;
          lines.push(...rest);
        } else if (seriesType === "line" && x && y && value[2] !== null && value[3] !== null) {
          const series = names[Number(seriesName)];
          heading ||= format(x, value[2], true);
          lines.push((series && `${series}: `) + format(y, value[3], true));
        }
      }
      if (lines.length === 0) return "";
      const tip = element("div", "chart-tip", lines.join("\n"));
      tip.prepend(element("b", "", heading));
      return tip;
    }

    /** Follows a zoom. The static ticks no longer hold, so ECharts draws its own. */
    follow() {
      const zooms = /** @type {{start: number, end: number}[]} */ (this.chart.getOption().dataZoom ?? []);
      zooms.forEach(({ start, end }, i) => (this.ranges[i] = [start, end].map((percent) => (percent * EXTENT) / 100)));
      if (zooms.length === 1 && this.description.y) this.ranges[1] = this.occupiedHeight();
      const zoomed = this.ranges.some(([low, high]) => high - low < EXTENT - 1);
      this.undoers.forEach((tool) => tool.setAttribute("aria-disabled", String(!zoomed)));
      if (!this.root.classList.contains("zoomed") && !zoomed) return;
      this.root.classList.toggle("zoomed", zoomed);

      const { option, x, y } = this.description;
      const [min, max] = this.ranges[1];
      this.chart.setOption({
        xAxis: option.xAxis.map(() => this.tickOptions(zoomed ? x : undefined, this.ranges[0], this.areas[3] / 80)),
        yAxis: option.yAxis.map(() => ({
          ...this.tickOptions(zoomed ? y : undefined, this.ranges[1], this.areas[4] / 45),
          ...(zooms.length === 1 && { min, max }),
        })),
      });
    }

    /** Returns the part of the vertical axis that the lines in view need. */
    occupiedHeight() {
      const [left, right] = this.ranges[0];
      let [low, high] = [Infinity, -Infinity];
      const include = (/** @type {number | null} */ x, /** @type {number | null} */ y) => {
        if (x !== null && y !== null && x >= left && x <= right) [low, high] = [Math.min(low, y), Math.max(high, y)];
      };
      for (const series of this.series) {
        if (series.name === "-1" || this.hidden.has(series.name)) continue;
        if (series.type === "line") series.data.forEach(([x, y]) => include(x, y));
        else series.data.forEach(({ value: [x, y, , y2] }) => [y, y2].forEach((end) => include(x, end)));
      }
      if (!(low < high) || (this.hidden.size === 0 && right - left > EXTENT - 1)) return [0, EXTENT];
      const margin = (high - low) * 0.08;
      return [Math.max(0, low - margin), Math.min(EXTENT, high + margin)];
    }

    /**
     * @param {Scale | undefined} scale Without one the axis has no ticks.
     * @param {number[]} range
     * @param {number} count
     */
    tickOptions(scale, range, count) {
      if (!scale) return { axisLabel: { show: false }, splitLine: { show: false } };
      const labels = new Map(tickValues(scale, range, Math.max(2, count)).map((value) => [
        convert(scale, value),
        // Braces would be read as rich text.
        format(scale, value, Boolean(scale.log) && scale === this.description.x).replace(/{/g, "{\u200b"),
      ]));
      const customValues = [...labels.keys()];
      return {
        axisTick: { customValues },
        axisLabel: { show: true, customValues, hideOverlap: true, margin: 6, width: 120, overflow: "truncate", color: this.inks[MUTED],
          formatter: (/** @type {number} */ place) => labels.get(place) ?? "" },
        splitLine: { show: true, lineStyle: { color: this.inks[PLAIN], opacity: 0.11 } },
      };
    }

    /**
     * Scales the part in view about its middle, or the foot of its bars, and moves it by a share of its size.
     * @param {number} factor
     */
    zoom(factor, shift = 0) {
      const fromZero = !this.description.y && this.description.x?.knots[0][0] === 0;
      const batch = (this.description.option.dataZoom ?? []).map((_, dataZoomIndex) => {
        const [low, high] = this.ranges[dataZoomIndex].map((place) => (place * 100) / EXTENT);
        const size = Math.max(0.1, Math.min(100, (high - low) * factor));
        const left = fromZero && low === 0 ? 0 : (low + high - size) / 2;
        const start = Math.max(0, Math.min(100 - size, left + (dataZoomIndex === 0 ? shift * size : 0)));
        return { dataZoomIndex, start, end: start + size };
      });
      this.chart.dispatchAction({ type: "dataZoom", batch });
    }

    addTools() {
      const tools = this.root.appendChild(element("div", "chart-tools"));
      const add = (/** @type {string} */ text, /** @type {string} */ label, /** @type {() => void} */ action) => {
        const button = tools.appendChild(Object.assign(element("button", "", text), { type: "button", title: label, ariaLabel: label }));
        button.addEventListener("click", action);
        return button;
      };
      if (this.description.option.dataZoom) {
        add("+", "Zoom in (or Ctrl and scroll; drag or use the arrow keys to move)", () => this.zoom(0.5));
        this.undoers.push(add("−", "Zoom out", () => this.zoom(2)), add("Reset", "Reset zoom", () => this.zoom(Infinity)));
        tools.addEventListener("keydown", ({ key }) => {
          if (key === "ArrowLeft" || key === "ArrowRight") this.zoom(1, key === "ArrowLeft" ? -0.25 : 0.25);
        });
      }
      add("Save", "Save as image", () => this.save());
    }

    /** Lays a button over each series in the key. */
    placeToggles() {
      this.root.querySelectorAll(".chart-toggle").forEach((old) => old.remove());
      const origin = this.root.getBoundingClientRect();
      for (const text of this.svg.querySelectorAll(".frame [data-series] text")) {
        const series = text.parentElement?.dataset.series ?? "";
        const { left, top, width, height } = text.getBoundingClientRect();
        const name = this.description.names[Number(series)];
        const button = Object.assign(element("button", "chart-toggle"), {
          type: "button", title: name, ariaLabel: `Show ${name}`, ariaPressed: String(!this.hidden.has(series)),
        });
        button.style.cssText = `left:${left - origin.left - 17}px;top:${top - origin.top + height / 2 - 12}px;width:${width + 20}px`;
        button.addEventListener("click", () => (button.ariaPressed = String(this.toggle(series))));
        this.root.querySelector(".chart-tools")?.before(button);
      }
    }

    /**
     * Hides or shows a series, and reports whether it is now shown.
     * @param {string} series
     */
    toggle(series) {
      const shown = this.hidden.delete(series);
      if (!shown) this.hidden.add(series);
      this.root.querySelectorAll(`[data-series="${series}"]`).forEach((part) => part.classList.toggle("off", !shown));
      this.chart.setOption({ series: this.seriesOptions() });
      this.follow();
      return shown;
    }

    /** Saves the chart as it now looks. */
    async save() {
      const { svg } = this;
      const { width, height } = svg.getBoundingClientRect();
      // An image cannot see the page's style sheet, so the copy carries its styles.
      const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
      const copies = [copy, ...copy.querySelectorAll("*")];
      [svg, ...svg.querySelectorAll("*")].forEach((part, i) => {
        const style = getComputedStyle(part);
        const kept = ["display", "visibility", "opacity", "fill", "stroke", "stroke-width", "stroke-linejoin", "paint-order",
          "vector-effect", "font-family", "font-size", "text-decoration-line"];
        copies[i].setAttribute("style", kept.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"));
      });
      copy.setAttribute("width", String(width));
      const text = new Image();
      text.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
      await text.decode();

      const [density, margin, header] = [2, 16, 22];
      const canvas = Object.assign(element("canvas"), { width: (width + 2 * margin) * density, height: (height + header + 2 * margin) * density });
      const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
      context.fillStyle = this.inks[PAPER];
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.scale(density, density);
      context.fillStyle = this.inks[PLAIN];
      context.font = `600 13px ${getComputedStyle(svg).fontFamily}`;
      context.fillText(svg.getAttribute("aria-label") ?? "", margin, margin + 12, width);
      for (const layer of [this.chart.renderToCanvas({ pixelRatio: density }), text]) {
        context.drawImage(layer, margin, margin + header, width, height);
      }
      Object.assign(element("a"), { href: canvas.toDataURL(), download: `${this.root.dataset.chart || "chart"}.png` }).click();
    }
  }

  function start() {
    // A closed <details> hides its charts from the observer until it opens.
    const observer = new IntersectionObserver((entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && target instanceof HTMLElement && target.clientWidth > 0) {
          observer.unobserve(target);
          new LiveChart(target);
        }
      }
    }, { rootMargin: "200px" });
    let first = true;
    for (const root of document.querySelectorAll(".chart[data-chart]")) {
      if (first && root instanceof HTMLElement && !root.closest("details:not([open])") && root.clientWidth > 0) {
        first = false;
        new LiveChart(root);
      } else {
        observer.observe(root);
      }
    }
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
