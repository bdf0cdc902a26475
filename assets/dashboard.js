// Makes the overview of a trend a dashboard: filters, a large chart, and a comparison of any two points.
// All that a reader chooses is kept in the address, and the page is drawn from that alone.
/* global benchbookFormat, TrendChart, TrendSeries */
"use strict";

(() => {
  const rowsAtOnce = 50;
  const rowsOnPaper = 1000;
  const colours = 8;
  const machinesListed = 4; // beyond this many, a point lists only those that ran it
  const collator = new Intl.Collator(undefined, { numeric: true });
  const verdicts = [
    "failed", "worse", "changed", "better", "unclear", "untested",
    "within noise", "within threshold", "equal", "not compared",
  ];

  /**
   * @typedef {Record<string, string>} Choices The parts of an address. An empty one is left out.
   *
   * @typedef {object} Row
   * @property {TrendSeries} series
   * @property {HTMLTableRowElement} element In the overview.
   * @property {string} text To search.
   * @property {string} status Its state, or its verdict in a comparison.
   * @property {number[]} ranks What each column of figures sorts by.
   * @property {TrendComparison} [comparison]
   */

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {object} properties
   * @param {...(Node | string)} children
   */
  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  /** @type {(text: string, onclick: () => void) => HTMLButtonElement} */
  const button = (text, onclick) => element("button", { type: "button", onclick }, text);

  /** @type {(className: string, text: string, note?: string) => HTMLTableCellElement} */
  const cell = (className, text, note) => element("td", { className }, text, " ", element("small", {}, note ?? ""));

  /** @param {number} n */
  const count = (n) => benchbookFormat.fixed(n, 0);

  /**
   * Returns the size of a change, which is positive for the worse.
   * @param {TrendSeries} series
   * @param {number[]} values Before and after.
   */
  function sizeOf(series, [before, after]) {
    const size = before > 0 && after > 0 ? Math.log(after / before) : 1000 * Math.sign(after - before);
    return series.metric.better === "higher" ? -size : size;
  }

  class Dashboard {
    /** @type {Choices} */
    choices = {};
    /** By the part of the address that each sets. @type {Map<string, HTMLInputElement | HTMLSelectElement>} */
    fields = new Map();
    /** The places that are compared, if any. @type {number[]} */
    compared = [];
    limit = rowsAtOnce;
    saving = 0;

    /** @param {HTMLElement} root */
    constructor(root) {
      this.root = root;
      /** @type {[TrendData, ...SeriesData[]]} */
      const [trend, ...series] = JSON.parse(root.querySelector("script")?.text ?? "");
      this.trend = trend;
      this.table = /** @type {HTMLTableElement} */ (root.querySelector(".overview table"));
      this.scroller = /** @type {HTMLElement} */ (this.table.parentElement);
      /** @type {Row[]} */
      this.overview = [...this.table.rows].slice(1).map((row, i) => ({
        series: new TrendSeries(series[i], trend), element: row,
        text: `${series[i].name} ${series[i].machine} ${trend.metrics[series[i].metric].title}`.toLowerCase(),
        status: series[i].state, ranks: series[i].ranks,
      }));
      this.table.tBodies[1].remove();
      this.rows = this.matching = this.overview;
      this.chosen = this.overview[0].series;
      this.machines = [...new Set(series.map(({ machine }) => machine))].sort(collator.compare);
      this.chart = new TrendChart(trend.points, {
        pin: (place) => this.pin(place),
        hover: (place) => this.showPoint(place ?? this.pinned()),
        zoom: (first, last) => this.zoomTo(first, last),
      });

      this.title = element("p", { className: "chosen" });
      this.legend = element("p", { className: "legend" });
      this.readout = element("div", { className: "readout" });
      this.summary = element("p", { className: "summary", role: "status" });
      this.shown = element("span", { role: "status" });
      this.more = button("Show more", () => this.showRows(this.limit + 4 * rowsAtOnce));
      this.whole = button("Whole history", () => this.choose({ first: "", last: "" }));
      this.stop = button("Stop comparing", () => this.choose({ from: "", to: "", status: "", sort: "" }));
      const stage = [this.title, this.legend, this.chart.box, this.readout, this.chartTools()];
      this.scroller.before(element("div", { className: "stage" }, ...stage),
        this.comparisonTools(), this.summary, this.filters());
      this.scroller.after(element("p", { className: "shown" }, this.shown, " ", this.more));
      root.classList.add("ready");
      this.listen();
      this.follow();
    }

    listen() {
      addEventListener("hashchange", () => this.follow());
      document.addEventListener("click", (event) => this.click(event));
      addEventListener("beforeprint", () => this.showRows(Math.max(this.limit, rowsOnPaper)));
      addEventListener("afterprint", () => this.showRows(rowsAtOnce));
    }

    // The address

    /** @param {Choices} choices */
    address(choices) {
      const made = Object.entries(choices).filter(([, value]) => value !== "").sort();
      return `#${this.trend.anchor}${new URLSearchParams(made)}`;
    }

    /**
     * Returns the choices in an address, if it is of this dashboard.
     * @param {string} hash
     * @returns {Choices | undefined}
     */
    read(hash) {
      const prefix = `#${this.trend.anchor}`;
      if (hash.startsWith(prefix)) return Object.fromEntries(new URLSearchParams(hash.slice(prefix.length)));
      const metric = this.trend.metrics.find(({ view }) => hash === `#${view}`);
      return metric && this.root.contains(document.getElementById(metric.view)) ? { metric: metric.title } : undefined;
    }

    // Shows what the address asks for. One that names another part of the page changes nothing.
    follow() {
      clearTimeout(this.saving);
      const choices = this.read(location.hash);
      this.show(choices ?? (location.hash ? this.choices : {}));
      if (choices) this.reveal();
    }

    reveal() {
      const { top } = this.root.getBoundingClientRect();
      if (top < 0 || top > innerHeight / 2) this.root.scrollIntoView();
    }

    /**
     * Makes a step that Back undoes.
     * @param {Choices} changes
     */
    choose(changes) {
      this.save();
      this.show({ ...this.choices, ...changes });
      if (location.hash !== this.address(this.choices)) history.pushState(null, "", this.address(this.choices));
    }

    /**
     * Amends the last step, as a key does. Browsers limit how often the address may change.
     * @param {Choices} changes
     */
    amend(changes) {
      if (!this.read(location.hash)) return this.choose(changes);
      this.show({ ...this.choices, ...changes });
      clearTimeout(this.saving);
      this.saving = setTimeout(() => this.save(), 150);
    }

    save() {
      clearTimeout(this.saving);
      if (this.read(location.hash)) history.replaceState(null, "", this.address(this.choices));
    }

    /** @param {MouseEvent} event */
    click(event) {
      if (!(event.target instanceof Element) || event.ctrlKey || event.metaKey || event.shiftKey) return;
      const row = this.table.contains(event.target) && !getSelection()?.toString() && event.target.closest("tbody tr");
      const link = row ? row.querySelector("a") : event.target.closest("a");
      const choices = link && this.read(link.getAttribute("href") ?? "");
      if (!choices) return;
      event.preventDefault();
      // A link from elsewhere on the page starts afresh.
      const cleared = Object.fromEntries(Object.keys(this.choices).map((name) => [name, ""]));
      const isInside = this.root.contains(link);
      this.choose({ ...(isInside ? {} : cleared), at: link.dataset.at ?? "", ...choices });
      if (!isInside) this.chart.box.focus({ preventScroll: true });
      this.reveal();
    }

    /**
     * Finds a point by its label, or by the start of its hash.
     * @param {string | undefined} name
     */
    placeOf(name = "") {
      const { points } = this.trend;
      const wanted = name.trim();
      const exact = points.findIndex(({ label }) => label === wanted);
      if (exact >= 0) return exact;
      const isNamed = (/** @type {TrendPoint} */ { commit }) => wanted.length >= 4 && commit?.startsWith(wanted);
      return points.filter(isNamed).length === 1 ? points.findIndex(isNamed) : undefined;
    }

    // The controls

    /**
     * @param {string} name
     * @param {object} properties
     */
    input(name, properties) {
      const input = element("input", { name, autocomplete: "off", spellcheck: false, ...properties });
      this.fields.set(name, input);
      return input;
    }

    /**
     * @param {string} name
     * @param {string} all
     * @param {string[]} values
     */
    select(name, all, values) {
      const select = element("select", { name, ariaLabel: name, hidden: values.length === 1 },
        new Option(all, ""), ...values.map((value) => new Option(value)));
      select.onchange = () => this.choose({ [name]: select.value, series: "", at: "" });
      this.fields.set(name, select);
      return select;
    }

    filters() {
      const search = this.input("q", { type: "search", placeholder: "Filter series", ariaLabel: "Filter series" });
      search.oninput = () => this.amend({ q: search.value });
      return element("div", { className: "controls" }, search,
        this.select("metric", "All metrics", this.trend.metrics.map(({ title }) => title)),
        this.select("machine", "All machines", this.machines),
        this.select("status", "", []));
    }

    chartTools() {
      /** @type {(name: string, text: string) => HTMLElement} */
      const toggle = (name, text) => {
        const box = this.input(name, { type: "checkbox" });
        box.onchange = () => this.choose({ [name]: box.checked ? "1" : "" });
        return element("label", { hidden: name === "alone" && this.machines.length === 1 }, box, text);
      };
      const compare = (/** @type {Choices} */ ends) => this.choose({ ...ends, status: "", sort: "" });
      const { points } = this.trend;
      return element("div", { className: "controls" },
        button("Zoom in", () => this.zoomBy(1 / 3)), button("Zoom out", () => this.zoomBy(3)), this.whole,
        toggle("zero", "From zero"), toggle("alone", "One machine"),
        button("Compare from here", () => compare({ from: points[this.pinned()].label })),
        button("Compare to here", () => compare({ to: points[this.pinned()].label })));
    }

    comparisonTools() {
      const { points, over, anchor } = this.trend;
      const list = element("datalist", { id: `${anchor}points` });
      const end = (/** @type {string} */ name) => {
        const input = this.input(name, { ariaLabel: `Compare ${name} ${over}`, placeholder: over, size: 9 });
        input.setAttribute("list", list.id);
        input.onchange = () => this.choose({ [name]: input.value, status: "", sort: "" });
        input.addEventListener("focus", () => {
          if (list.options.length > 0) return;
          for (const { label, date, subject } of points.toReversed()) {
            list.append(new Option([date, subject].filter(Boolean).join(" · "), label));
          }
        });
        return input;
      };
      return element("div", { className: "controls compare" },
        "Compare", end("from"), "with", end("to"), this.stop, list);
    }

    // The chart

    pinned() {
      return this.placeOf(this.choices.at) ?? this.chosen.data.focus;
    }

    /** @returns {[number, number]} */
    zoom() {
      const first = this.placeOf(this.choices.first) ?? 0;
      return [first, Math.max(first, this.placeOf(this.choices.last) ?? this.trend.points.length - 1)];
    }

    /**
     * Returns the choices that show some number of points around a place.
     * @param {number} place
     * @param {number} length
     */
    around(place, length) {
      const { points } = this.trend;
      if (length >= points.length) return { first: "", last: "" };
      const first = Math.min(Math.max(0, place - Math.floor(length / 2)), points.length - length);
      return { first: points[first].label, last: points[first + length - 1].label };
    }

    /** @param {number} factor */
    zoomBy(factor) {
      const fewest = 8;
      const [first, last] = this.zoom();
      const centre = Math.min(Math.max(this.pinned(), first), last);
      this.choose(this.around(centre, Math.max(fewest, Math.round((last - first + 1) * factor))));
    }

    /**
     * @param {number} first
     * @param {number} last
     */
    zoomTo(first, last) {
      this.choose({ first: this.trend.points[first].label, last: this.trend.points[last].label });
    }

    /** @param {number} place */
    pin(place) {
      const [first, last] = this.zoom();
      const panned = place < first || place > last ? this.around(place, last - first + 1) : {};
      this.amend({ series: this.chosen.data.key, at: this.trend.points[place].label, ...panned });
    }

    lines() {
      const isShown = (/** @type {TrendSeries} */ series) =>
        (this.choices.alone ? series === this.chosen : series.data.overlay === this.chosen.data.overlay);
      return this.overview.filter(({ series }) => isShown(series))
        .map(({ series }) => ({ series, colour: this.machines.indexOf(series.data.machine) % colours }))
        .sort((a, b) => collator.compare(a.series.data.machine, b.series.data.machine));
    }

    showChart() {
      const { chosen } = this;
      const { title, better } = chosen.metric;
      const lines = this.lines();
      const about = [title === chosen.data.name ? "" : title, better && `${better} is better`].filter(Boolean);
      this.title.replaceChildren(element("b", {}, chosen.data.name), " ", about.join(", "));
      this.chart.box.ariaLabel = `Chart of ${this.title.textContent}. Arrow keys move along it.`;
      /** @type {(className: string, text: string) => HTMLElement} */
      const key = (className, text) => element("span", { className: `key ${className}` }, text);
      this.legend.replaceChildren(key("runs", "runs"), key("level", "fitted level"),
        key("spikes", "beyond the scale"),
        chosen.moves.length > 0 ? key("band", "where a change began") : "",
        lines.some(({ series }) => series.failures.size > 0) ? key("crosses", "failed") : "");
      const zoom = this.zoom();
      this.whole.hidden = zoom[1] - zoom[0] + 1 === this.trend.points.length;
      lines.sort((a, b) => Number(a.series === chosen) - Number(b.series === chosen));
      this.chart.draw({ chosen, lines, zoom, compared: this.compared, fromZero: Boolean(this.choices.zero) });
      this.showPoint(this.pinned());
    }

    /**
     * Returns a link to what came after one place up to another, or plain text if there is no address.
     * @param {number} from
     * @param {number} to
     * @param {string} text
     */
    rangeLink(from, to, text) {
      const { link, points } = this.trend;
      if (!link || from < 0) return element("b", {}, text);
      const name = (/** @type {number} */ place) => encodeURIComponent(points[place].commit ?? points[place].label);
      const href = link.replaceAll("{from}", name(from)).replaceAll("{to}", name(to));
      return element("a", { href, rel: "noreferrer" }, text);
    }

    /** @param {number} place */
    showPoint(place) {
      const { label, date, subject, annotation } = this.trend.points[place];
      const words = [date === label ? "" : date, subject, annotation].filter(Boolean).join(" · ");
      const lines = this.lines();
      const isListed = (/** @type {TrendSeries} */ series) => lines.length <= machinesListed ||
        series === this.chosen || series.places.includes(place) || series.failures.has(place);
      const values = lines.filter(({ series }) => isListed(series)).map(({ series, colour }) => {
        const { key, machine } = series.data;
        const name = element("a", { href: this.address({ series: key }), hidden: !machine }, machine);
        name.dataset.at = label;
        name.ariaCurrent = String(series === this.chosen);
        return element("li", { className: `colour-${colour}` }, name, " ", ...this.describe(series, place));
      });
      const heading = this.rangeLink(place - 1, place, /^\d{1,6}$/.test(label) ? `${this.trend.over} ${label}` : label);
      this.readout.replaceChildren(element("p", {}, heading, " ", words), element("ul", {}, ...values));
      this.chart.moveCursor(place);
      this.chart.box.ariaValueText = [label, words, ...values.map((value) => value.textContent)].join(", ");
    }

    /**
     * @param {TrendSeries} series
     * @param {number} place
     */
    describe(series, place) {
      const why = series.failures.get(place);
      const i = series.indexAt(place);
      if (series.places[i] !== place) return [why ? element("b", { className: "failed" }, why) : "not run"];
      const amount = (/** @type {number} */ value) => benchbookFormat.amount(value, series.metric.unit);
      const move = series.moves.find(({ range }) => range[1] === place);
      return [
        element("b", {}, amount(series.values[i])), ` · level ${amount(series.levelAt(i))}`,
        ...(move ? [" · ", element("b", { className: move.verdict }, move.text), ` ${move.note}`] : []),
        why ? ` · also ${why}` : "",
      ];
    }

    // The table

    /** @param {Choices} choices */
    show(choices) {
      const differs = (/** @type {string[]} */ ...names) => names.some((name) => choices[name] !== this.choices[name]);
      const isFirst = !this.title.hasChildNodes();
      const needsRows = isFirst || differs("from", "to");
      const needsOrder = needsRows || differs("q", "metric", "machine", "status", "sort");
      this.choices = choices;
      if (needsRows) this.findRows();
      if (needsOrder) this.matching = this.sorted(this.filtered());
      for (const [name, field] of this.fields) {
        if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = Boolean(choices[name]);
        else if (field.value !== (choices[name] ?? "")) field.value = choices[name] ?? "";
      }
      const named = this.overview.find(({ series }) => series.data.key === choices.series);
      this.chosen = (named ?? this.matching[0] ?? this.overview[0]).series;
      this.showChart();
      if (choices.series && !named) this.title.prepend(`This history has no “${choices.series}”. Showing `);
      if (needsOrder) {
        this.showHead();
        this.showRows(rowsAtOnce);
        this.scroller.scrollTop = 0;
      }
      this.markChosen();
    }

    // Lists the overview, or a comparison. With one end given, the other is that of the history.
    findRows() {
      const { points, over } = this.trend;
      const { from = "", to = "" } = this.choices;
      const ends = [from ? this.placeOf(from) : 0, to ? this.placeOf(to) : points.length - 1];
      const [a, b] = ends;
      this.stop.hidden = !from && !to;
      this.compared = [];
      this.rows = this.overview;
      this.summary.replaceChildren();
      if (a === undefined || b === undefined) {
        this.summary.append(`No ${over} “${a === undefined ? from : to}” was recorded.`);
      } else if (from || to) {
        this.compared = [a, b];
        this.rows = this.comparedRows(a, b);
        this.summarize(a, b);
      }
      this.root.classList.toggle("comparing", this.compared.length > 0);
    }

    /**
     * @param {number} from
     * @param {number} to
     * @returns {Row[]}
     */
    comparedRows(from, to) {
      return this.overview.map((row) => {
        const comparison = row.series.compare(from, to);
        const values = comparison.runs?.map((i) => row.series.values[i]) ?? [0, 0];
        const lasting = comparison.levels ? sizeOf(row.series, comparison.levels) : 0;
        const ranks = [...values, sizeOf(row.series, values), comparison.scatter ?? -1, lasting];
        return { ...row, comparison, ranks, status: comparison.verdict };
      }).sort((a, b) => verdicts.indexOf(a.status) - verdicts.indexOf(b.status) ||
        Math.abs(b.ranks[4]) - Math.abs(a.ranks[4]) || Math.abs(b.ranks[2]) - Math.abs(a.ranks[2]));
    }

    /**
     * @param {number} from
     * @param {number} to
     */
    summarize(from, to) {
      const name = (/** @type {number} */ place) => {
        const { label, date } = this.trend.points[place];
        return [element("b", {}, label), date && date !== label ? ` (${date})` : ""];
      };
      const tally = [...this.tally(this.rows)].map(([verdict, n]) => `${count(n)} ${verdict}`).join(", ");
      this.summary.append("From ", ...name(from), from > to ? " back to " : " to ", ...name(to), `: ${tally}. `,
        this.trend.link && from !== to ? this.rangeLink(Math.min(from, to), Math.max(from, to), "What changed") : "",
        element("small", {}, "“Runs” sets one run against one, noise and all. " +
          "A series is better or worse only if its fitted level changed between them."));
    }

    /** @param {Row[]} rows */
    tally(rows) {
      /** @type {Map<string, number>} */
      const counts = new Map();
      for (const { status } of rows) counts.set(status, (counts.get(status) ?? 0) + 1);
      return counts;
    }

    // Also offers the statuses of the rows that the other filters leave.
    filtered() {
      const { q = "", metric, machine, status } = this.choices;
      const words = q.toLowerCase().split(/\s+/);
      const rows = this.rows.filter(({ series, text }) => words.every((word) => text.includes(word)) &&
        (!metric || series.metric.title === metric) && (!machine || series.data.machine === machine));
      const counts = this.tally(rows);
      if (status && !counts.has(status)) counts.set(status, 0);
      this.fields.get("status")?.replaceChildren(new Option(`Any status (${count(rows.length)})`, ""),
        ...[...counts].map(([name, n]) => new Option(`${name} (${count(n)})`, name)));
      return rows.filter((row) => !status || row.status === status);
    }

    /** The columns of figures, in the order of a row's ranks. */
    columns() {
      if (this.compared.length > 0) return ["from", "to", "runs", "noise", "level"];
      return ["latest", "change", "overall", "noise"];
    }

    /** @param {Row[]} rows */
    sorted(rows) {
      const { sort = "" } = this.choices;
      const [name, direction] = sort.startsWith("-") ? [sort.slice(1), -1] : [sort, 1];
      const column = this.columns().indexOf(name);
      if (name === "series") return rows.sort((a, b) => direction * collator.compare(a.text, b.text));
      if (column < 0) return rows;
      // Amounts in different units have no order.
      const isAmount = ["latest", "from", "to"].includes(name);
      return rows.sort((a, b) => (isAmount ? a.series.data.metric - b.series.data.metric : 0) ||
        direction * (a.ranks[column] - b.ranks[column]));
    }

    // Each press gives the next of: worst, largest or A first, the reverse, and the page's own order.
    showHead() {
      const { sort = "" } = this.choices;
      const focused = this.table.tHead?.querySelector(":focus")?.textContent;
      const headers = ["series", "history", ...this.columns()].map((name) => {
        const header = element("th", { scope: "col", className: name });
        const orders = name === "series" ? [name, `-${name}`, ""] : [`-${name}`, name, ""];
        const next = orders[(orders.indexOf(sort) + 1) % orders.length];
        header.ariaSort = { [name]: "ascending", [`-${name}`]: "descending" }[sort] ?? null;
        header.append(name === "history" ? name : button(name, () => this.choose({ sort: next })));
        return header;
      });
      this.table.rows[0].replaceChildren(...headers);
      headers.find((header) => header.textContent === focused)?.querySelector("button")?.focus();
    }

    /** @param {number} limit */
    showRows(limit) {
      this.limit = limit;
      const rows = this.matching.slice(0, limit);
      this.table.tBodies[0].replaceChildren(...rows.map((row) => this.rowElement(row)));
      this.more.hidden = rows.length === this.matching.length;
      const matches = this.matching.length < this.rows.length ? ` that match, of ${count(this.rows.length)}` : "";
      const part = this.more.hidden ? "" : `${count(rows.length)} of `;
      this.shown.textContent = `${part}${count(this.matching.length)} series${matches}.`;
      this.markChosen();
    }

    markChosen() {
      [...this.table.tBodies[0].rows].forEach((row, i) => {
        row.ariaCurrent = this.matching[i].series === this.chosen ? "true" : null;
      });
    }

    /** @param {Row} row */
    rowElement({ series, element: row, comparison }) {
      const [name, history] = row.cells;
      if (!name.querySelector("a")) {
        name.querySelector("i")?.remove();
        name.append(element("a", { href: this.address({ series: series.data.key }) }, ...name.childNodes));
      }
      if (!comparison) return row;

      const { amount, change, missing, noise } = benchbookFormat;
      const { runs, scatter, levels, verdict, note } = comparison;
      const { unit } = series.metric;
      const ends = this.compared.map((place, end) => {
        if (!runs) return cell(["from", "to"][end], missing);
        const own = series.places[runs[end]];
        const stand = own === place ? "" : `at ${this.trend.points[own].label}`;
        return cell(["from", "to"][end], amount(series.values[runs[end]], unit), stand);
      });
      return element("tr", {}, name.cloneNode(true), history.cloneNode(true), ...ends,
        cell("runs", runs ? change(series.values[runs[0]], series.values[runs[1]], unit) : missing),
        cell("noise", scatter === undefined ? missing : noise(scatter, series.data.relative, unit)),
        cell(`level ${verdict}`, levels ? `${change(...levels, unit)} ${verdict}` : verdict, note));
    }
  }

  for (const root of document.querySelectorAll(".dashboard")) new Dashboard(/** @type {HTMLElement} */ (root));
})();
