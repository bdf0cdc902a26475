// Makes a page's tables sort, filter, unfold, copy and download. They are complete without it.
"use strict";

(() => {
  // Laying out more rows than this at once would stall the page.
  const rowsAtOnce = 1000;
  const filterFrom = 9;
  const collator = new Intl.Collator(undefined, { numeric: true });

  /**
   * @param {string} label
   * @param {(button: HTMLButtonElement) => void} act
   */
  function button(label, act) {
    const element = document.createElement("button");
    element.type = "button";
    element.textContent = label;
    element.addEventListener("click", () => act(element));
    return element;
  }

  /**
   * Returns a cell's own text, without its note and doubts.
   * @param {Element} cell
   */
  const textOf = (cell) => (cell.firstChild instanceof Text ? cell.firstChild.data.trim() : "");

  /** @param {HTMLTableCellElement} cell */
  const noteOf = (cell) => cell.querySelector("small")?.textContent ?? "";

  /**
   * Sorts rows by a column, with those that lack a value last in either direction.
   * @param {HTMLTableRowElement[]} rows
   * @param {number} column
   * @param {number} direction
   */
  function sortRows(rows, column, direction) {
    // Each cell is read once, since that costs far more than to compare it.
    const keyed = rows.map((row) => {
      const cell = row.children[column];
      const value = cell.getAttribute("data-v");
      return { row, value: value === null ? null : Number(value), text: value === null ? textOf(cell) : "" };
    });
    return keyed
      .sort((a, b) => {
        if (a.value === null && b.value === null) return direction * collator.compare(a.text, b.text);
        if (a.value === null || b.value === null) return a.value === null ? 1 : -1;
        return direction * (a.value - b.value);
      })
      .map(({ row }) => row);
  }

  /** @type {WeakMap<HTMLTableRowElement, string>} */
  const rowTexts = new WeakMap();

  /**
   * Turns the signs that a page prints into those that a keyboard has.
   * @param {string} text
   */
  const asTyped = (text) =>
    text
      .toLowerCase()
      .replace(/[−–]/g, "-")
      .replaceAll("×", "x")
      .replace(/[µμ]/g, "u")
      .replace(/(\d),(?=\d{3})/g, "$1");

  /** @param {HTMLTableRowElement} row */
  function searchText(row) {
    const text = rowTexts.get(row) ?? asTyped([...row.children].map((cell) => cell.textContent).join(" "));
    rowTexts.set(row, text);
    return text;
  }

  /**
   * A field is what one cell of a spreadsheet gets.
   * @typedef {string | number} Field
   * @typedef {{heading: string, of: (cell: HTMLTableCellElement) => Field, optional?: boolean}} SheetColumn
   */

  /**
   * Returns the number that a text is, or else the text.
   * @param {string} text
   */
  function asNumber(text) {
    const plain = text.replace("−", "-");
    return /^[+-]?\d{1,3}(,?\d{3})*(\.\d+)?(e[+-]?\d+)?$/.test(plain) ? Number(plain.replaceAll(",", "")) : text;
  }

  /**
   * Returns what a cell's attribute holds, converted, or else the word that stands in its place.
   * @param {HTMLTableCellElement} cell
   * @param {(value: number) => number} convert
   * @param {string} attribute
   */
  function valueOf(cell, convert = (value) => value, attribute = "data-v") {
    const value = cell.getAttribute(attribute);
    if (value !== null) return Number(convert(Number(value)).toPrecision(10));
    return textOf(cell) === "–" ? "" : textOf(cell);
  }

  /**
   * Rounds away the digits that the page's ratios do not have.
   * @param {number} ratio
   */
  const percentChange = (ratio) => Number((100 * (ratio - 1)).toFixed(6));

  /**
   * Splits an amount as shown, such as "1.2 ms", into its number and its unit.
   * @param {HTMLTableCellElement} cell
   */
  const splitAmount = (cell) => /^(−?[\d,.]+(?:e[+-]?\d+)?) ?(.*)$/.exec(textOf(cell))?.slice(1) ?? [textOf(cell), ""];

  /**
   * Returns the columns of a spreadsheet that one of a table's becomes: its values as plain numbers
   * in one unit, and then whatever qualifies them.
   * @param {HTMLTableCellElement} header
   * @param {string} name
   * @returns {SheetColumn[]}
   */
  function sheetColumns(header, name) {
    const { role, unit } = header.dataset;
    const heading = unit ? `${name} (${unit})` : name;
    /** @type {(what: string, of: SheetColumn["of"]) => SheetColumn} */
    const extra = (what, of) => ({ heading: `${name} ${what}`, of, optional: true });
    const spread = (/** @type {HTMLTableCellElement} */ cell) => /^±([\d,.]+)%$/.exec(noteOf(cell))?.[1] ?? "";
    switch (role) {
      case "label":
        return [{ heading, of: (cell) => `${textOf(cell)} ${noteOf(cell)}`.trim() }];
      case "amount":
        return [
          { heading, of: (cell) => (unit === undefined ? asNumber(splitAmount(cell)[0]) : valueOf(cell)) },
          extra("unit", (cell) => (unit === undefined ? splitAmount(cell)[1] : "")),
          extra("± (%)", (cell) => asNumber(spread(cell))),
          extra("note", (cell) => (textOf(cell).startsWith("≈") ? "approximate" : spread(cell) ? "" : noteOf(cell))),
        ];
      case "change":
        return [
          { heading: `${name} (%)`, of: (cell) => (cell.dataset.v ? valueOf(cell, percentChange) : "") },
          // Where a ratio would mislead or there is none, the page has a difference or a word.
          extra("as shown", (cell) => (/[%×–]$/.test(textOf(cell)) ? "" : asNumber(textOf(cell)))),
          // A note such as "÷3.8" only restates the number.
          extra("verdict", (cell) => noteOf(cell).replace(/^÷.*/, "")),
        ];
      case "interval":
        return [
          { heading: `${name} from (%)`, of: (cell) => valueOf(cell, percentChange) },
          { heading: `${name} to (%)`, of: (cell) => valueOf(cell, percentChange, "data-high") },
        ];
      case "share":
        return [{ heading: `${name} (%)`, of: (cell) => valueOf(cell, (share) => 100 * share) }];
    }
    return [{ heading, of: (cell) => valueOf(cell) }, extra("note", noteOf)];
  }

  /**
   * Returns the doubts that a row's figures refer to, in the words of the page's list.
   * @param {HTMLTableRowElement} row
   */
  function warningsOf(row) {
    const links = /** @type {HTMLAnchorElement[]} */ ([...row.querySelectorAll("a.doubt")]);
    const ids = new Set(links.map((link) => link.hash.slice(1)));
    const nodes = [...ids].flatMap((id) => [...(document.getElementById(id)?.childNodes ?? [])]);
    return nodes
      .filter((node) => node instanceof Text)
      .map((node) => node.data.trim())
      .join(" ")
      .trim();
  }

  /**
   * Keeps a spreadsheet from reading text as a formula.
   * @param {string} text
   */
  const inert = (text) => (/^\s*[=+\-@]/.test(text) && !/^-\d+(\.\d+)?$/.test(text) ? `'${text}` : text);

  /** @param {Field} field */
  function csvField(field) {
    if (typeof field === "number") return String(field);
    return /[",\n;\t]/.test(field) ? `"${inert(field).replaceAll('"', '""')}"` : inert(field);
  }

  /**
   * Writes a field for people as well as for spreadsheets: a number keeps its whole part, and four digits.
   * @param {Field} field
   */
  function pastedField(field) {
    if (typeof field === "string") return inert(field);
    return String(Math.abs(field) >= 1000 ? Math.round(field) : Number(field.toPrecision(4)));
  }

  const phone = matchMedia("screen and (max-width: 40rem)");

  /** Leaves out a table's lesser columns on a phone, until its names and its result fit. */
  class Columns {
    static made = 0;

    /**
     * @param {HTMLElement} box
     * @param {HTMLTableCellElement[]} headers
     */
    constructor(box, headers) {
      this.box = box;
      this.scroll = /** @type {HTMLElement} */ (box.querySelector(".scroll"));
      this.key = box.dataset.key = String(Columns.made++);
      this.style = box.appendChild(document.createElement("style"));
      this.steps = () =>
        Columns.lesser(
          headers.map((header) => header.dataset.role ?? ""),
          (column) => box.querySelector(`td:nth-child(${column + 1}):is(.worse, .failed)`) !== null,
        );
      let column = 0;
      this.groups = [...box.querySelectorAll(".groups > *")].map((element) => {
        const cell = /** @type {HTMLTableCellElement} */ (element);
        return { cell, columns: Array.from({ length: cell.colSpan }, () => column++) };
      });
      /** @type {number[]} */
      this.hidden = [];
      this.showsAll = false;
      this.toggle = button("", () => {
        this.showsAll = !this.showsAll;
        this.fit();
      });
      this.toggle.hidden = true;
      let width = 0;
      new ResizeObserver(([{ contentRect }]) => {
        if (contentRect.width !== width) requestAnimationFrame(() => this.fit());
        width = contentRect.width;
      }).observe(box);
      addEventListener("beforeprint", () => this.hide([]));
      addEventListener("afterprint", () => this.fit());
    }

    /**
     * Returns the sets of columns that can go, in the order that they do. The result is the first change
     * or, where there is none, the first amount.
     * @param {string[]} roles
     * @param {(column: number) => boolean} hasBadNews Such a change goes last.
     */
    static lesser(roles, hasBadNews) {
      const all = (/** @type {string[]} */ ...wanted) => roles.flatMap((role, i) => (wanted.includes(role) ? [i] : []));
      const fromLast = (/** @type {number[]} */ columns) => columns.reverse().map((column) => [column]);
      if (!roles.includes("change")) {
        const figures = all("interval", "", "share", "difference", "amount");
        // In a ranking, the best value is no use without the sides that it is compared among.
        const isRanking = figures.length > 2 && figures.every((column, i) => roles[column] === (i ? "" : "amount"));
        if (isRanking) figures.splice(2, 0, ...figures.splice(0, 1));
        return fromLast(figures.slice(1));
      }
      const changes = all("change")
        .slice(1)
        .sort((a, b) => Number(hasBadNews(b)) - Number(hasBadNews(a)));
      // One side's value is no use without the other's.
      return [
        all("interval"),
        ...fromLast(all("")),
        all("amount"),
        all("share"),
        all("difference"),
        ...fromLast(changes),
      ];
    }

    /** @param {number[]} columns */
    hide(columns) {
      if (columns.join() === this.hidden.join()) return;
      this.hidden = columns;
      const cells = columns.map((column) => `:nth-child(${column + 1})`);
      this.style.textContent = `.table[data-key="${this.key}"] tr:not(.groups) > :is(${cells}) { display: none }`;
      for (const group of this.groups) {
        const left = group.columns.filter((column) => !columns.includes(column)).length;
        Object.assign(group.cell, { colSpan: Math.max(1, left), hidden: left === 0 });
      }
    }

    fit() {
      const overflows = () => phone.matches && !this.showsAll && this.scroll.scrollWidth > this.scroll.clientWidth;
      // Names are broken only if nothing else will do, and may then leave room for a column again.
      for (const isTight of [false, true]) {
        this.hide([]);
        this.box.classList.toggle("tight", isTight);
        for (const step of overflows() ? this.steps() : []) {
          if (overflows()) this.hide([...this.hidden, ...step]);
        }
        if (!overflows()) break;
      }
      this.toggle.hidden = this.hidden.length === 0 && !(this.showsAll && phone.matches);
      this.toggle.textContent = this.showsAll ? "Fewer columns" : "All columns";
    }
  }

  class Table {
    /** @param {HTMLElement} box */
    constructor(box) {
      this.box = box;
      this.table = /** @type {HTMLTableElement} */ (box.querySelector("table"));
      this.body = this.table.tBodies[0];
      this.rest = /** @type {HTMLElement | null} */ (this.table.querySelector(".rest"));
      this.unlisted = /** @type {HTMLTableSectionElement | null} */ (this.table.querySelector(".unlisted"));
      this.limit = this.body.rows.length;
      const more = /** @type {HTMLTableSectionElement | null} */ (this.table.querySelector(".more"));
      this.rows = [...this.body.rows, ...(more?.rows ?? [])];
      more?.remove();
      this.headers = /** @type {HTMLTableCellElement[]} */ ([...this.table.querySelectorAll("thead tr:last-child th")]);
      this.names = this.headers.map((header, i) => this.heading(header, i));
      this.sorted = this.matching = this.rows;
      /** @type {string[]} */
      this.words = [];
      this.unfold = button("", () => {
        this.limit += rowsAtOnce;
        this.show();
      });
      if (this.rows.length > 1) this.headers.forEach((header, i) => this.makeSortable(header, i));
      this.omitted = Object.assign(document.createElement("p"), { className: "omitted" });
      this.count = document.createElement("output");
      this.query = "";
      this.columns = new Columns(box, this.headers);
      if (this.rows.length >= filterFrom) box.prepend(this.filter());
      box.append(this.omitted, this.tools());
      this.label();
      // Paper cannot unfold.
      addEventListener("beforeprint", () => {
        const { limit } = this;
        this.limit = Math.max(limit, rowsAtOnce);
        this.show();
        addEventListener(
          "afterprint",
          () => {
            this.limit = limit;
            this.show();
          },
          { once: true },
        );
      });
    }

    /**
     * Names a column on one line, with the group that it stands under.
     * @param {HTMLTableCellElement} header
     * @param {number} column
     */
    heading(header, column) {
      const groups = /** @type {HTMLTableRowElement | null} */ (this.table.querySelector(".groups"));
      const group = [...(groups?.cells ?? [])].flatMap((cell) => Array(cell.colSpan).fill(textOf(cell)))[column];
      return (group ? `${group}: ` : "") + textOf(header);
    }

    filter() {
      const input = Object.assign(document.createElement("input"), {
        type: "search",
        placeholder: "Filter rows",
        ariaLabel: "Filter rows",
      });
      input.addEventListener("input", () => {
        this.query = input.value.trim();
        this.words = asTyped(this.query).split(/\s+/).filter(Boolean);
        this.show();
      });
      const bar = Object.assign(document.createElement("div"), { className: "filter" });
      bar.append(input, this.count);
      return bar;
    }

    tools() {
      const tools = Object.assign(document.createElement("div"), { className: "tools" });
      tools.append(
        this.unfold,
        this.columns.toggle,
        button("Copy", (b) => this.copy(b)),
        button("CSV", () => this.download()),
      );
      return tools;
    }

    /**
     * Each press gives the next of: largest or A first, the reverse, and the page's own order.
     * @param {HTMLTableCellElement} header
     * @param {number} column
     */
    makeSortable(header, column) {
      const first = header.classList.contains("t") ? "ascending" : "descending";
      const sorter = button("", () => {
        const order = { [first]: first === "ascending" ? "descending" : "ascending", none: first }[
          header.ariaSort ?? "none"
        ];
        for (const other of this.headers) other.ariaSort = null;
        header.ariaSort = order ?? null;
        const direction = order === "ascending" ? 1 : -1;
        this.sorted = order ? sortRows(this.rows, column, direction) : this.rows;
        this.show();
      });
      sorter.append(...header.childNodes);
      header.append(sorter);
    }

    show() {
      this.matching = this.sorted.filter((row) => this.words.every((word) => searchText(row).includes(word)));
      // Rows that stay where they are need not be laid out again.
      const shown = [...this.body.rows],
        wanted = this.matching.slice(0, this.limit);
      if (shown.every((row, i) => row === wanted[i])) this.body.append(...wanted.slice(shown.length));
      else this.body.replaceChildren(...wanted);
      // The row for the rest stands for one particular tail, and the footer for all rows.
      if (this.rest) this.rest.hidden = this.sorted !== this.rows || this.words.length > 0 || this.limit >= rowsAtOnce;
      if (this.table.tFoot) this.table.tFoot.hidden = this.words.length > 0;
      this.label();
      this.columns.fit();
      this.box.dispatchEvent(new Event("rows", { bubbles: true }));
    }

    label() {
      const folded = this.matching.length - this.limit;
      const isFiltered = this.words.length > 0;
      if (this.unlisted) this.unlisted.hidden = folded > 0 || isFiltered;
      const shown = `These are ${this.body.rows.length} of ${this.rows.length} rows`;
      this.omitted.textContent = isFiltered ? `${shown}, filtered by “${this.query}”.` : `${shown}.`;
      this.omitted.hidden = folded <= 0 && !isFiltered;
      this.count.value = isFiltered
        ? `${this.matching.length} of ${this.rows.length} rows`
        : `${this.rows.length} rows`;
      this.unfold.hidden = folded <= 0;
      this.unfold.textContent =
        folded > rowsAtOnce ? `Show more of ${this.matching.length}` : `Show all ${this.matching.length}`;
    }

    /**
     * Returns the headings and every row that matches, folded or not, with verdicts and warnings.
     * @returns {Field[][]}
     */
    grid() {
      const sums = this.words.length > 0 ? [] : [this.unlisted, this.table.tFoot];
      const rows = [...this.matching, ...sums.flatMap((section) => [...(section?.rows ?? [])])];
      const columns = this.headers.flatMap((header, i) =>
        sheetColumns(header, this.names[i]).map(({ heading, of, optional }) => ({
          heading,
          optional,
          fields: rows.map((row) => of(row.cells[i])),
        })),
      );
      columns.push({ heading: "warnings", optional: true, fields: rows.map(warningsOf) });
      const used = columns.filter(({ optional, fields }) => !optional || fields.some((field) => field !== ""));
      return [used.map(({ heading }) => heading), ...rows.map((_, line) => used.map(({ fields }) => fields[line]))];
    }

    download() {
      const text = this.grid()
        .map((row) => `${row.map(csvField).join(",")}\r\n`)
        .join("");
      const link = document.createElement("a");
      // The mark tells Excel that the file is UTF-8.
      link.href = URL.createObjectURL(new Blob(["\ufeff", text], { type: "text/csv" }));
      link.download = `${this.box.closest(".view")?.id.replace("view.", "") ?? "table"}.csv`;
      link.click();
      URL.revokeObjectURL(link.href);
    }

    /**
     * Copies a plain table, which documents and spreadsheets paste as one.
     * @param {HTMLButtonElement} pressed
     */
    copy(pressed) {
      const grid = this.grid();
      const table = document.createElement("table");
      table.style.borderCollapse = "collapse";
      grid.forEach((fields, line) => {
        const row = table.insertRow();
        fields.forEach((field) => {
          const cell = row.appendChild(document.createElement(line === 0 ? "th" : "td"));
          const align = typeof field === "number" ? "right" : "left";
          cell.textContent = pastedField(field);
          cell.style.cssText = `border:1px solid #ccc;padding:2px 8px;text-align:${align}`;
        });
      });
      // Unlike navigator.clipboard, this also works on a page served over plain HTTP.
      document.addEventListener(
        "copy",
        (event) => {
          event.clipboardData?.setData("text/html", new XMLSerializer().serializeToString(table));
          event.clipboardData?.setData("text/plain", grid.map((row) => row.map(csvField).join("\t")).join("\n"));
          event.preventDefault();
        },
        { once: true },
      );
      pressed.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
      setTimeout(() => (pressed.textContent = "Copy"), 1500);
    }
  }

  for (const box of document.querySelectorAll(".table")) new Table(/** @type {HTMLElement} */ (box));
})();
