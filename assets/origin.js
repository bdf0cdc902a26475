// Shows how a number was computed, and the source rows behind it, when it is selected.
"use strict";

(() => {
  /**
   * @typedef {[source: number, lines: string, values: [line: number, text: string][], inRecords?: boolean]} Excerpt
   * @typedef {[which: number, subject: number, method: number, result: string, parts: number[], excerpts: Excerpt[]]} Origin
   * @typedef {{sources: [name: string, sha256: string, url: string][], origins: Origin[], texts: string[]}} Provenance
   */

  /** @type {Provenance | undefined} */
  let parsed;

  /** @returns {Provenance} */
  const provenance = () => (parsed ??= JSON.parse(document.getElementById("page.origins")?.textContent ?? "{}"));

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {...(Node | string)} children
   */
  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  /** @param {Origin} origin */
  const title = ([which, subject]) => [which, subject].map((text) => provenance().texts[text]).filter(Boolean).join(" · ");

  /** @param {Excerpt} excerpt */
  function showExcerpt([source, lines, values, inRecords]) {
    const [name, sha256, url] = provenance().sources[source];
    const file = url ? Object.assign(element("a", name), { href: url }) : element("b", name);
    const checksum = Object.assign(element("span", `SHA-256 ${sha256}`), { className: "where" });
    const [one, several] = inRecords ? ["the record from line", "the records from lines"] : ["line", "lines"];
    const place = lines && `, ${/^\d+$/.test(lines) ? one : several} ${lines}`;
    return [
      element("p", file, place, checksum),
      element("ul", ...values.map(([line, text]) => element("li", line ? `${line}: ${text}` : text))),
    ];
  }

  /**
   * Explains a figure. Its parts are open if they are few, and are filled in when opened.
   * @param {Origin} origin
   * @returns {HTMLElement[]}
   */
  function explain([, , method, , parts, excerpts]) {
    const { texts, origins } = provenance();
    const inputs = parts.map((number) => {
      const part = origins[number - 1];
      const details = element("details", element("summary", `${title(part)}: `, element("b", part[3])));
      const fill = () => details.append(...explain(part));
      details.open = parts.length <= 2;
      if (details.open) fill();
      else details.addEventListener("toggle", fill, { once: true });
      return details;
    });
    return [element("p", texts[method]), ...excerpts.flatMap(showExcerpt), ...inputs];
  }

  /** @param {HTMLElement} figure */
  function open(figure) {
    const origin = provenance().origins[Number(figure.dataset.o) - 1];
    const close = element("button", "Close");
    const dialog = element("dialog", close, element("h2", title(origin)), element("p", element("b", origin[3])), ...explain(origin));
    dialog.className = "origin";
    dialog.ariaLabel = "How this number was computed";
    dialog.setAttribute("closedby", "any");
    close.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("[data-o], .doubt") : null;
    // A click that ends a selection is for copying.
    if (target instanceof HTMLElement && target.dataset.o && !getSelection()?.toString()) {
      event.preventDefault();
      open(target);
    }
  });

  // A table is one stop for the Tab key. Arrows move between its numbers, and Enter opens one.
  /** @param {Element} box */
  function offerFirstNumber(box) {
    if (!box.querySelector("td[tabindex='0']")) box.querySelector("td[data-o]")?.setAttribute("tabindex", "0");
  }
  document.querySelectorAll(".table").forEach(offerFirstNumber);
  document.addEventListener("rows", (event) => offerFirstNumber(/** @type {Element} */ (event.target)));

  document.addEventListener("keydown", (event) => {
    const cell = event.target;
    if (!(cell instanceof HTMLTableCellElement) || !cell.dataset.o) return;
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      open(cell);
      return;
    }
    const vertical = event.key === "ArrowUp" || event.key === "ArrowDown";
    if (!vertical && event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
    const numbers = [...(cell.closest(vertical ? "table" : "tr")?.querySelectorAll("td") ?? [])]
      .filter((other) => other.dataset.o && other.offsetParent && (!vertical || other.cellIndex === cell.cellIndex));
    const next = numbers[numbers.indexOf(cell) + (event.key === "ArrowUp" || event.key === "ArrowLeft" ? -1 : 1)];
    if (!next) return;
    event.preventDefault();
    next.tabIndex = 0;
    next.focus();
    cell.removeAttribute("tabindex");
  });
})();
