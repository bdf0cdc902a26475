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
    return keyed.sort((a, b) => {
      if (a.value === null && b.value === null) return direction * collator.compare(a.text, b.text);
      if (a.value === null || b.value === null) return a.value === null ? 1 : -1;
      return direction * (a.value - b.value);
    }).map(({ row }) => row);
  }

  /** @type {WeakMap<HTMLTableRowElement, string>} */
  const rowTexts = new WeakMap();

  /** @param {HTMLTableRowElement} row */
  function searchText(row) {
    const text = rowTexts.get(row) ?? [...row.children].map(textOf).join(" ").toLowerCase();
    rowTexts.set(row, text);
    return text;
  }

  /**
   * Writes a field that a spreadsheet reads as a number if it is one, and never as a formula.
   * @param {string} text
   */
  function csvField(text) {
    const plain = text.replaceAll("−", "-");
    if (/^[+-]?[\d,]+(\.\d+)?%?$/.test(plain) && !/,(?!\d{3})/.test(plain)) return plain.replace(/^\+|,/g, "");
    const inert = /^\s*[=+\-@]/.test(text) ? `'${text}` : text;
    return /[",\n;\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }

  class Table {
    /** @param {HTMLElement} box */
    constructor(box) {
      this.box = box;
      this.table = /** @type {HTMLTableElement} */ (box.querySelector("table"));
      this.body = this.table.tBodies[0];
      this.rest = /** @type {HTMLElement | null} */ (this.table.querySelector(".rest"));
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
      box.append(this.tools());
      this.label();
    }

    /**
     * Names a column on one line, with the group that it stands under.
     * @param {HTMLTableCellElement} header
     * @param {number} column
     */
    heading(header, column) {
      const groups = /** @type {HTMLTableRowElement | null} */ (this.table.querySelector(".groups"));
      const group = [...(groups?.cells ?? [])].flatMap((cell) => Array(cell.colSpan).fill(textOf(cell)))[column];
      const unit = noteOf(header);
      return (group ? `${group}: ` : "") + textOf(header) + (unit ? ` (${unit})` : "");
    }

    tools() {
      const tools = document.createElement("div");
      tools.className = "tools";
      if (this.rows.length >= filterFrom) {
        const filter = document.createElement("input");
        filter.type = "search";
        filter.placeholder = filter.ariaLabel = "Filter rows";
        filter.addEventListener("input", () => {
          this.words = filter.value.toLowerCase().split(/\s+/).filter(Boolean);
          this.show();
        });
        tools.append(filter);
      }
      tools.append(this.unfold, button("Copy", (b) => this.copy(b)), button("CSV", () => this.download()));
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
        const order = { [first]: first === "ascending" ? "descending" : "ascending", none: first }[header.ariaSort ?? "none"];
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
      const shown = [...this.body.rows], wanted = this.matching.slice(0, this.limit);
      if (shown.every((row, i) => row === wanted[i])) this.body.append(...wanted.slice(shown.length));
      else this.body.replaceChildren(...wanted);
      // The row for the rest stands for one particular tail, and the footer for all rows.
      if (this.rest) this.rest.hidden = this.sorted !== this.rows || this.words.length > 0 || this.limit >= rowsAtOnce;
      if (this.table.tFoot) this.table.tFoot.hidden = this.words.length > 0;
      this.label();
      this.box.dispatchEvent(new Event("rows", { bubbles: true }));
    }

    label() {
      const folded = this.matching.length - this.limit;
      this.unfold.hidden = folded <= 0;
      this.unfold.textContent = folded > rowsAtOnce ? `Show more of ${this.matching.length}` : `Show all ${this.matching.length}`;
    }

    /** Returns the headings and every row that matches, folded or not, as text. */
    grid() {
      const footer = this.table.tFoot?.hidden === false ? [...this.table.tFoot.rows] : [];
      const summary = (/** @type {HTMLTableCellElement} */ cell) =>
        cell.cellIndex === 0 ? `${textOf(cell)} ${noteOf(cell)}`.trim() : textOf(cell);
      return [
        this.names,
        ...this.matching.map((row) => [...row.cells].map(textOf)),
        ...footer.map((row) => [...row.cells].map(summary)),
      ];
    }

    download() {
      const text = this.grid().map((row) => `${row.map(csvField).join(",")}\r\n`).join("");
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
      grid.forEach((texts, line) => {
        const row = table.insertRow();
        texts.forEach((text, column) => {
          const cell = row.appendChild(document.createElement(line === 0 ? "th" : "td"));
          cell.textContent = /^\s*[=@]/.test(text) ? `'${text}` : text;
          cell.style.cssText = `border:1px solid #ccc;padding:2px 8px;text-align:${this.headers[column].classList.contains("t") ? "left" : "right"}`;
        });
      });
      // Unlike navigator.clipboard, this also works on a page served over plain HTTP.
      document.addEventListener("copy", (event) => {
        event.clipboardData?.setData("text/html", new XMLSerializer().serializeToString(table));
        event.clipboardData?.setData("text/plain", grid.map((row) => row.map(csvField).join("\t")).join("\n"));
        event.preventDefault();
      }, { once: true });
      pressed.textContent = document.execCommand("copy") ? "Copied" : "Not copied";
      setTimeout(() => (pressed.textContent = "Copy"), 1500);
    }
  }

  for (const box of document.querySelectorAll(".table")) new Table(/** @type {HTMLElement} */ (box));
})();
