// Adds zoom, search and keyboard use to the flame graphs that generator/render/chart/flame.go writes.
(() => {
  "use strict";

  /**
   * @typedef {object} Frame
   * @property {SVGGElement} group
   * @property {SVGRectElement} rect
   * @property {string} name
   * @property {string} detail
   * @property {string} change From the baseline, in a differential graph.
   * @property {number} left In percent of the whole, as is the width.
   * @property {number} width
   * @property {number} y
   * @property {Frame | undefined} caller
   * @property {Frame[]} callees
   */

  /**
   * Reads the frames of a graph, in which each caller comes before its callees.
   * @param {SVGSVGElement} svg
   */
  function readFrames(svg) {
    /** @type {Frame[]} */
    const frames = [];
    for (const group of svg.querySelectorAll("g")) {
      const rect = /** @type {SVGRectElement} */ (group.querySelector("rect"));
      const [left, width, y] = ["x", "width", "y"].map((name) => parseFloat(rect.getAttribute(name) ?? ""));
      const lines = (group.querySelector("title")?.textContent ?? "").split("\n");
      let caller = frames.at(-1);
      while (caller && caller.y >= y) caller = caller.caller;
      const detail = lines.pop() ?? "";
      const change = /; (\S+)/.exec(detail)?.[1] ?? "";
      /** @type {Frame} */
      const frame = { group, rect, name: lines.join(" "), detail, change, left, width, y, caller, callees: [] };
      caller?.callees.push(frame);
      frames.push(frame);
    }
    return frames;
  }

  /**
   * Reports whether a frame is another, or is called by it at any depth.
   * @param {Frame | undefined} frame
   * @param {Frame} outer
   */
  function isWithin(frame, outer) {
    while (frame && frame !== outer) frame = frame.caller;
    return frame === outer;
  }

  /**
   * Returns a function's name with less and less of what it lies within, as flame.go's shortForms does.
   * @param {string} whole
   */
  function shortForms(whole) {
    const name = whole.replace(/^[^<[( ]*\//, "");
    const forms = [whole, name];
    let depth = 0;
    for (const { 0: mark, index } of name.matchAll(/[<[(>\]).:]/g)) {
      const rest = name.slice(index + 1);
      depth += Number("<[(".includes(mark)) - Number(">])".includes(mark));
      const namesFunction = /^(?!\{|(func)?\d*([.:]|$)|.*\.0$)([^.:]{3}|[A-Z])/.test(rest);
      if (depth === 0 && ".:".includes(mark) && namesFunction) forms.push(rest);
    }
    return forms;
  }

  class FlameGraph {
    /** @param {HTMLElement} root */
    constructor(root) {
      this.svg = /** @type {SVGSVGElement} */ (root.querySelector(".frames"));
      this.frames = readFrames(this.svg);
      this.zoomed = this.current = this.frames[0];
      this.ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
      this.ruler.font = `12px ${getComputedStyle(root).fontFamily}`;

      const hint = "Click to zoom, or use arrows and Enter.";
      const search = Object.assign(document.createElement("input"), {
        type: "search",
        placeholder: "Find a function",
        ariaLabel: "Find a function",
      });
      this.reset = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: "Reset zoom",
        ariaDisabled: "true",
      });
      this.status = Object.assign(document.createElement("output"), { textContent: hint });
      const tools = Object.assign(document.createElement("div"), { className: "chart-tools" });
      const save = Object.assign(document.createElement("button"), {
        type: "button",
        textContent: "Save",
        ariaLabel: "Save as image",
      });
      save.addEventListener("click", () => benchbookSave(root));
      tools.append(search, this.reset, save, this.status);
      root.prepend(tools);
      root.classList.add("live");

      this.svg.setAttribute("role", "group");
      for (const frame of this.frames) {
        frame.group.setAttribute("role", "button");
        frame.group.tabIndex = frame === this.current ? 0 : -1;
        frame.group.addEventListener("click", () => this.zoom(frame));
        frame.group.addEventListener("focus", () => this.select(frame));
      }
      this.svg.addEventListener("keydown", (event) => this.press(event.key) && event.preventDefault());
      this.reset.addEventListener("click", () => this.zoom(this.frames[0]));
      search.addEventListener(
        "input",
        () => (this.status.textContent = this.search(search.value.trim().toLowerCase()) || hint),
      );
      new ResizeObserver(() => root.clientWidth > 0 && this.place()).observe(root);
      addEventListener("beforeprint", () => this.zoom(this.frames[0]));
    }

    /**
     * Makes a frame the graph's one stop for the Tab key, and describes it.
     * @param {Frame} frame
     */
    select(frame) {
      this.current.group.tabIndex = -1;
      frame.group.tabIndex = 0;
      this.current = frame;
      this.status.textContent = `${frame.detail}: ${frame.name}`;
    }

    /** @param {Frame} frame */
    zoom(frame) {
      this.zoomed = frame;
      this.reset.ariaDisabled = String(frame === this.frames[0]);
      this.select(frame);
      this.place();
    }

    /** Spreads the zoomed frame over the whole width, below its callers. */
    place() {
      const { zoomed } = this;
      const pixels = this.svg.getBoundingClientRect().width;
      for (const frame of this.frames) {
        const inside = isWithin(frame, zoomed);
        const above = !inside && isWithin(zoomed, frame);
        frame.group.style.display = inside || above ? "" : "none";
        frame.group.classList.toggle("caller", above);
        if (!inside && !above) continue;
        const [left, width] = above
          ? [0, 100]
          : [frame.left - zoomed.left, frame.width].map((size) => (size * 100) / zoomed.width);
        frame.rect.setAttribute("x", `${left}%`);
        frame.rect.setAttribute("width", `${width}%`);
        frame.group.querySelector(".fitted")?.remove();
        frame.group.append(this.label(frame, left, (width * pixels) / 100 - 6));
      }
    }

    /**
     * Returns a label with as much of a frame's name as fits in some pixels, and its change.
     * @param {Frame} frame
     * @param {number} left
     * @param {number} room
     */
    label({ name, change, y }, left, room) {
      const forms = room > 20 ? shortForms(name) : [""];
      const width = (/** @type {string} */ text) => this.ruler.measureText(text).width;
      // In a narrow frame, the change gives way to the name.
      const hasRoom = room > 140 || width(`${forms.at(-1)} (${change})`) <= room;
      const suffix = change && hasRoom && room > 20 ? ` (${change})` : "";
      const fits = (/** @type {string} */ text) => width(text + suffix) <= room;
      let text = forms.find(fits) ?? forms[forms.length - 1];
      for (let keep = Math.min(text.length, Math.floor(room / 4)); text && !fits(text); keep--) {
        text = keep < 4 ? "" : `${text.slice(0, keep)}…`;
      }
      const label = document.createElementNS("http://www.w3.org/2000/svg", "text");
      Object.entries({ class: "fitted", x: `${left}%`, dx: 3, y: y + 14 }).forEach(([key, value]) =>
        label.setAttribute(key, String(value)),
      );
      label.textContent = text + suffix;
      return label;
    }

    /**
     * Marks the frames whose names hold a query, and returns how much they cover.
     * @param {string} query
     */
    search(query) {
      let [count, share] = [0, 0];
      /** @type {Frame | undefined} */
      let counted;
      for (const frame of this.frames) {
        const match = query !== "" && frame.name.toLowerCase().includes(query);
        frame.group.classList.toggle("match", match);
        count += Number(match);
        // A match inside another is already part of its share.
        if (match && !(counted && isWithin(frame, counted))) [counted, share] = [frame, share + frame.width];
      }
      this.svg.classList.toggle("searching", query !== "");
      return query && `${count} of the frames drawn ${count === 1 ? "matches" : "match"}: ${share.toFixed(1)}% of all`;
    }

    /**
     * Acts on a key, and reports whether it was one of the graph's.
     * @param {string} key
     */
    press(key) {
      const { current } = this;
      const shown = (/** @type {Frame} */ frame) => frame.group.style.display !== "none";
      const row = this.frames.filter((frame) => frame.y === current.y && shown(frame));
      /** @type {Record<string, Frame | undefined>} */
      const moves = {
        ArrowUp: current.caller,
        ArrowDown: current.callees.filter(shown).sort((a, b) => b.width - a.width)[0],
        ArrowLeft: row[row.indexOf(current) - 1],
        ArrowRight: row[row.indexOf(current) + 1],
      };
      if (key in moves) moves[key]?.group.focus();
      else if (key === "Enter" || key === " ") this.zoom(current);
      else if (key === "Escape") this.zoom(this.frames[0]);
      else return false;
      if (key === "Escape") this.current.group.focus();
      return true;
    }
  }

  function start() {
    for (const root of document.querySelectorAll(".flame[data-chart]")) {
      if (root instanceof HTMLElement) new FlameGraph(root);
    }
  }

  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", start);
  else start();
})();
