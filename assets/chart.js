// Makes charts live. ECharts redraws a chart's data beneath the text of its static SVG,
// in the same places, and adds tooltips and zoom. generator/render/chart/live.go writes the input.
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
   * @property {boolean} [unitOnTicks]
   * @property {string} [prefix]
   * @property {string} [unit]
   * @property {string[]} [names]
   * @property {number[]} [stops] Values that make better ticks than round ones do.
   *
   * @typedef {[x: number, y: number, x2: number, y2: number, halfRise: number, halfRise2: number,
   *   form: number, ink: number, weightOrSymbol?: number, fade?: number, dashedOrHollow?: number]} Glyph
   * @typedef {{type: "custom", name: string, data: {name?: string, value: Glyph}[]}} Glyphs
   * @typedef {{type: "line", name: string, data: (number | null | [number, number | null])[],
   *   xAxisIndex?: number, showSymbol: boolean, lineStyle: {color: string}}} Trace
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
  const BASELINE = 4; // below the middle of a text
  const TEXT_HEIGHT = 14;
  const BOX = 0;
  const DOT = 3;
  const [PLAIN, MUTED, PAPER, INKS] = [0, 1, 2, 13];
  const darkScheme = matchMedia("(prefers-color-scheme: dark)");

  const within = (/** @type {number} */ place) => Math.max(0, Math.min(EXTENT, place));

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
  function format(scale, value, withUnit = false, decimals = 0) {
    if (scale.names) return scale.names[Math.round(value)] ?? "";
    if (scale.percentiles) return `p${Number((100 - 100 / value).toFixed(Math.max(0, Math.floor(Math.log10(value)))))}`;
    const digits = {
      minimumFractionDigits: decimals,
      maximumFractionDigits: 20,
      useGrouping: Math.abs(value) >= 10000,
    };
    const number = Number(value.toPrecision(10)).toLocaleString("en", digits).replace(/^-/, "−") + (scale.prefix ?? "");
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

  /**
   * Returns the middle of the stretch of some size that holds the most places. Of those that hold
   * nearly as many, it takes the one nearest to a place.
   * @param {number[]} places In order.
   * @param {number} size
   * @param {number} near
   */
  function busiest(places, size, near) {
    let last = 0;
    const stretches = places.map((first, i) => {
      while (places[last + 1] <= first + size) last++;
      return { count: last - i + 1, middle: (first + places[last]) / 2 };
    });
    const most = stretches.reduce((most, { count }) => Math.max(most, count), 0);
    return stretches
      .filter(({ count }) => count >= 0.9 * most)
      .map(({ middle }) => middle)
      .reduce((best, middle) => (Math.abs(middle - near) < Math.abs(best - near) ? middle : best));
  }

  /**
   * Returns the range of some size about a middle, moved to lie within the axis.
   * @param {number} middle
   * @param {number} size
   */
  function around(middle, size) {
    const start = Math.max(0, Math.min(EXTENT - size, middle - size / 2));
    return [start, Math.min(EXTENT, start + size)];
  }

  /**
   * Returns the height of a line at a place, or that of its last point before it.
   * @param {(number | null)[][]} line
   * @param {number} x
   */
  function heightAt(line, x) {
    const points = /** @type {number[][]} */ (line.filter(([, y]) => y !== null));
    const i = points.findLastIndex(([own]) => own <= x);
    if (i < 0) return NaN;
    const [[x0, y0], [x1, y1] = [Infinity, y0]] = points.slice(i, i + 2);
    return y0 + ((y1 - y0) * (x - x0)) / (x1 - x0);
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
      this.ranges = [
        [0, EXTENT],
        [0, EXTENT],
      ];
      this.series = (this.description.option.series ?? []).map((s) => (s.type === "line" ? this.expand(s) : s));
      this.stage = element("div", "chart-stage");
      this.stage.setAttribute("aria-hidden", "true");
      root.prepend(this.stage);
      this.chart = echarts.init(this.stage, null, { width: root.clientWidth, height: 1 });
      this.chart.on("datazoom", () => this.follow());
      // ECharts would swallow the wheel, and trap a reader who is scrolling past.
      this.stage.addEventListener("wheel", (event) => event.ctrlKey || event.stopPropagation(), {
        capture: true,
        passive: true,
      });
      /** The tools that do nothing until the chart is zoomed. @type {HTMLElement[]} */
      this.undoers = [];
      /** @type {HTMLElement | undefined} */
      this.zoomIn = undefined;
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
      const bare = {
        axisLine: { show: false },
        axisTick: { show: false },
        axisLabel: { show: false },
        splitLine: { show: false },
      };
      this.chart.resize({ width, height });
      this.chart.setOption({
        ...option,
        grid,
        xAxis: option.xAxis.map((axis) => ({ ...axis, ...bare })),
        yAxis: option.yAxis.map((axis) => ({ ...axis, ...bare })),
        dataZoom: option.dataZoom?.map((zoom) => ({
          ...zoom,
          minSpan: 0.1,
          zoomOnMouseWheel: "ctrl",
          preventDefaultMouseMove: false,
        })),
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
            renderItem: (/** @type {{dataIndex: number}} */ item, /** @type {RenderAPI} */ api) =>
              this.render(series.data[item.dataIndex], api),
          };
        }
        const color = this.inks[Number(series.lineStyle.color)];
        const missing = (/** @type {number} */ i) => (series.data[i]?.[1] ?? null) === null;
        // Only a point between two gaps needs a symbol, as it has no line.
        const data = series.data.map((value, i) =>
          missing(i - 1) && missing(i + 1) ? { value, symbol: "circle" } : value,
        );
        return {
          ...series,
          data: off ? [] : data,
          z: 3,
          color,
          symbol: "none",
          symbolSize: 3,
          silent: true,
          emphasis: { disabled: true },
          lineStyle: { ...series.lineStyle, color },
        };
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
      const shape = {
        x: Math.min(x, x2),
        y: Math.min(y, y2),
        width: x === x2 ? 0 : Math.max(1, Math.abs(x2 - x)),
        height: Math.abs(y2 - y),
      };
      const common = { silent: !name, emphasisDisabled: true, cursor: "default" };
      if (form === BOX) return { ...common, type: "rect", shape, style: { fill: colour, opacity } };
      /** @type {Drawing} */
      const mark =
        form === DOT
          ? {
              ...common,
              type: "path",
              x,
              y,
              z2: 1,
              shape: { pathData: this.description.symbols?.[variant] },
              style: broken ? { fill: this.inks[PAPER], stroke: colour, lineWidth: 1.5 } : { fill: colour },
            }
          : {
              ...common,
              type: "line",
              shape: { x1: x, y1: y, x2: x2 + 0.01, y2 },
              style: {
                stroke: colour,
                lineWidth: variant,
                lineCap: "round",
                lineDash: broken ? [4, 4] : undefined,
                opacity,
              },
            };
      if (!name) return mark;
      // Dots and lines are too small to point at, so an unseen margin takes the pointer.
      const margin = form === DOT ? 8 : 3;
      const target = {
        x: shape.x - margin,
        y: shape.y - margin,
        width: shape.width + 2 * margin,
        height: shape.height + 2 * margin,
      };
      return {
        type: "group",
        children: [{ ...common, type: "rect", shape: target, style: { fill: "transparent" } }, mark],
      };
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
      this.zoomIn?.setAttribute("aria-disabled", String(!this.closer()));
      if (!this.root.classList.contains("zoomed") && !zoomed) return;
      this.root.classList.toggle("zoomed", zoomed);
      this.moveLabels();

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
        if (series.type === "line") {
          series.data.forEach(([x, y]) => include(x, y));
          const crossed = [left, right].filter((edge) => edge < Number(series.data.at(-1)?.[0]));
          crossed.forEach((edge) => include(edge, heightAt(series.data, edge) || null));
        } else {
          series.data.forEach(({ value: [x, y, , y2] }) => [y, y2].forEach((end) => include(x, end)));
        }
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
      const values = tickValues(scale, range, Math.max(2, count));
      const decimals = scale.log
        ? 0
        : Math.max(0, ...values.map((value) => /\.(\d+)/.exec(format(scale, value))?.[1].length ?? 0));
      const labels = new Map(
        values.map((value) => [
          convert(scale, value),
          // Braces would be read as rich text.
          format(scale, value, scale.unitOnTicks, decimals).replace(/{/g, "{\u200b"),
        ]),
      );
      const customValues = [...labels.keys()];
      return {
        axisTick: { customValues },
        axisLabel: {
          show: true,
          customValues,
          hideOverlap: true,
          margin: 6,
          width: 120,
          overflow: "truncate",
          color: this.inks[MUTED],
          formatter: (/** @type {number} */ place) => labels.get(place) ?? "",
        },
        splitLine: { show: true, lineStyle: { color: this.inks[PLAIN], opacity: 0.11 } },
      };
    }

    /** Returns the places of the data that is switched on: a line's points, dots, and the ends of bars. */
    points() {
      return this.series
        .filter((series) => !this.hidden.has(series.name))
        .flatMap((series) => {
          if (series.type === "line") return /** @type {number[][]} */ (series.data.filter(([, y]) => y !== null));
          const isGuide = (/** @type {Glyph} */ [x, y, x2, y2]) =>
            series.name === "-1" && Math.max(x2 - x, y2 - y) === EXTENT;
          return series.data
            .filter(({ name, value }) => name && !isGuide(value))
            .map(({ value: [, , x2, y2] }) => [x2, y2]);
        });
    }

    /** Returns ranges of half the size that stay on the data, or nothing if there is no more to see. */
    closer() {
      const { option, x, y } = this.description;
      const ranges = this.ranges.slice(0, option.dataZoom?.length);
      const inView = (/** @type {number[]} */ point) =>
        ranges.every(([low, high], axis) => point[axis] >= low && point[axis] <= high);
      const hasLines = this.series.some((series) => series.type === "line");
      let points = this.points();
      let isCloser = false;
      for (const [axis, [low, high]] of ranges.entries()) {
        points = points.filter(inView);
        const places = points.map((point) => point[axis]).sort((a, b) => a - b);
        if (places.length === 0) return undefined;
        let size = Math.max(EXTENT / 1000, (high - low) / 2);
        if (!y && low === 0 && x?.knots[0][0] === 0) {
          // Bars keep their foot, and the shortest keeps its end.
          size = Math.max(size, 1.05 * (places.find((place) => place > 0) ?? EXTENT));
          ranges[axis] = around(0, size);
        } else {
          // A line needs two of its points.
          const gap = places.reduce((least, place, i) => Math.min(least, place - places[i - 1] || Infinity), Infinity);
          if (hasLines) size = Math.max(size, Math.min(EXTENT, 1.2 * gap));
          ranges[axis] = around(busiest(places, 0.9 * size, (low + high) / 2), size);
        }
        isCloser ||= size < 0.95 * (high - low);
      }
      return isCloser ? ranges : undefined;
    }

    /**
     * Scales the part in view about its middle, and moves it by a share of its size.
     * @param {number} factor
     */
    widen(factor, shift = 0) {
      this.show(
        this.ranges.slice(0, this.description.option.dataZoom?.length).map(([low, high], axis) => {
          const size = Math.min(EXTENT, (high - low) * factor);
          return around((low + high) / 2 + (axis === 0 ? shift * size : 0), size);
        }),
      );
    }

    /** @param {number[][] | undefined} ranges */
    show(ranges) {
      const percent = 100 / EXTENT;
      const batch = ranges?.map(([low, high], dataZoomIndex) => ({
        dataZoomIndex,
        start: low * percent,
        end: high * percent,
      }));
      if (batch) this.chart.dispatchAction({ type: "dataZoom", batch });
    }

    /** Moves the static chart's labels to where a zoom has put what they name. */
    moveLabels() {
      const [layoutWidth, ...numbers] = this.areas;
      const stretch = this.svg.getBoundingClientRect().width / layoutWidth;
      const plots = this.description.option.xAxis.map((_, i) => numbers.slice(4 * i, 4 * i + 4));
      const isScatter = this.description.option.dataZoom?.length === 2;
      const dots = isScatter ? this.points() : [];
      /** The names at the ends of lines. @type {{label: SVGElement, from: number, to: number, plot: number}[]} */
      const names = [];
      for (const label of /** @type {NodeListOf<SVGElement>} */ (this.svg.querySelectorAll(".labels text"))) {
        const px = (parseFloat(label.getAttribute("x") ?? "") * layoutWidth) / 100;
        const py = parseFloat(label.getAttribute("y") ?? "") - BASELINE;
        const distances = plots.map(
          ([x, y, w, h]) => Math.max(0, x - px, px - x - w) + Math.max(0, y - py, py - y - h),
        );
        const plot = distances.indexOf(Math.min(...distances));
        const [left, top, width, height] = plots[plot];
        let from = [(px - left) / width, 1 - (py - top) / height].map((share) => share * EXTENT);
        const { series } = label.parentElement?.dataset ?? {};
        if (series && dots.length > 0) {
          const distance = (/** @type {number[]} */ [x, y]) => 10 * Math.abs(x - from[0]) + Math.abs(y - from[1]);
          from = dots.reduce((best, dot) => (distance(dot) < distance(best) ? dot : best));
        }
        const zoomed = (/** @type {number} */ place, /** @type {number} */ axis) =>
          (EXTENT * (place - this.ranges[axis][0])) / (this.ranges[axis][1] - this.ranges[axis][0]);
        const to = [zoomed(from[0], 0), zoomed(from[1], 1)];
        const line = this.series.find((s) => s.type === "line" && s.name === series && (s.xAxisIndex ?? 0) === plot);
        if (!this.description.y) {
          to[1] = from[1];
          // The value of a bar that runs out of view waits at the edge.
          if (!label.closest("[text-anchor]")) to[0] = within(to[0]);
        } else if (py < top) {
          to[1] = from[1]; // a mark's name, above the plot
        } else if (!isScatter || !series) {
          to[0] = from[0] = Math.min(from[0], EXTENT);
          if (line?.type === "line") to[1] = within(zoomed(heightAt(line.data, this.ranges[0][1]), 1));
        }
        const isInView = (/** @type {number} */ axis) => to[axis] === from[axis] || within(to[axis]) === to[axis];
        const drop = ((from[1] - to[1]) * height) / EXTENT;
        label.classList.toggle("beyond", !isInView(0) || !isInView(1));
        label.style.setProperty("--right", `${((to[0] - from[0]) * width * stretch) / EXTENT}px`);
        label.style.setProperty("--down", `${drop}px`);
        if (line && isInView(1)) names.push({ label, from: py, to: py + drop, plot });
      }
      names
        .sort((a, b) => a.to - b.to)
        .forEach((name, i) => {
          if (names[i - 1]?.plot === name.plot) name.to = Math.max(name.to, names[i - 1].to + TEXT_HEIGHT);
          name.label.style.setProperty("--down", `${name.to - name.from}px`);
        });
    }

    addTools() {
      const tools = this.root.appendChild(element("div", "chart-tools"));
      const add = (/** @type {string} */ text, /** @type {string} */ label, /** @type {() => void} */ action) => {
        const button = tools.appendChild(
          Object.assign(element("button", "", text), { type: "button", title: label, ariaLabel: label }),
        );
        button.addEventListener("click", action);
        return button;
      };
      if (this.description.option.dataZoom) {
        this.zoomIn = add("+", "Zoom in (or Ctrl and scroll; drag or use the arrow keys to move)", () =>
          this.show(this.closer()),
        );
        this.undoers.push(
          add("−", "Zoom out", () => this.widen(2)),
          add("Reset", "Reset zoom", () => this.widen(Infinity)),
        );
        tools.addEventListener("keydown", ({ key }) => {
          if (key === "ArrowLeft" || key === "ArrowRight") this.widen(1, key === "ArrowLeft" ? -0.25 : 0.25);
        });
      }
      add("Save", "Save as image", () =>
        benchbookSave(this.root, (pixelRatio) => this.chart.renderToCanvas({ pixelRatio })),
      );
      // A finger cannot hover, so a tap brings them out.
      document.addEventListener(
        "pointerdown",
        ({ target, pointerType }) => {
          this.root.classList.toggle(
            "tapped",
            pointerType !== "mouse" && this.root.contains(/** @type {Node} */ (target)),
          );
        },
        { capture: true },
      );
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
          type: "button",
          title: name,
          ariaLabel: `Show ${name}`,
          ariaPressed: String(!this.hidden.has(series)),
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
  }

  function start() {
    // A closed <details> hides its charts from the observer until it opens.
    const observer = new IntersectionObserver(
      (entries) => {
        for (const { target, isIntersecting } of entries) {
          if (isIntersecting && target instanceof HTMLElement && target.clientWidth > 0) {
            observer.unobserve(target);
            new LiveChart(target);
          }
        }
      },
      { rootMargin: "200px" },
    );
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
