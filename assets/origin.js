// Shows how a number was computed, and the source rows behind it, when it is selected.
"use strict";

(() => {
  /**
   * @typedef {[source: number, lines: string, values: [line: number, text: string][], inRecords?: boolean]} Excerpt
   * @typedef {[candidate: number, baseline: number, whole: number, unit: string]} Operands
   * @typedef {[which: number, subject: number, method: number, result: string, parts: number[], excerpts: Excerpt[],
   *   operands?: Operands]} Origin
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

  /**
   * @param {string} className
   * @param {...(Node | string)} children
   */
  const paragraph = (className, ...children) => Object.assign(element("p", ...children), { className });

  /**
   * @param {string} number
   * @param {string} unit
   */
  const withUnit = (number, unit) => (unit === "" || unit === "%" ? number + unit : `${number} ${unit}`);

  /**
   * Names a figure, without the words of its case that the figure it is part of has already given.
   * @param {Origin} origin
   * @param {Origin} [whole]
   */
  function title([which, subject], whole) {
    const { texts } = provenance();
    const given = whole ? texts[whole[0]].split(", ") : [];
    const own = texts[which]
      .split(", ")
      .filter((word) => !given.includes(word))
      .join(", ");
    return [own, own && whole?.[1] === subject ? "" : texts[subject]].filter(Boolean).join(" · ");
  }

  /**
   * Returns the arithmetic behind a change as it is shown. One origin serves every form of it, so the
   * form is the one that gives the digits shown.
   * @param {string} shown
   * @param {Operands} operands
   * @param {string} [role] Of the table's column.
   */
  function arithmetic(shown, [candidate, baseline, whole, unit], role) {
    // Close values need more digits for their difference to work out.
    const closeness = Math.log10(Math.abs(baseline / (candidate - baseline) || 1));
    const digits = Number.isFinite(closeness) ? Math.min(9, 4 + Math.max(0, Math.round(closeness))) : 4;
    const number = (/** @type {number} */ value, /** @type {Intl.NumberFormatOptions} */ options) =>
      value.toLocaleString("en", options).replace("-", "−");
    const amount = (/** @type {number} */ value) => {
      const precision =
        Math.abs(value) < 10 ** digits ? { maximumSignificantDigits: digits } : { maximumFractionDigits: 0 };
      return withUnit(number(value, precision), unit);
    };
    const [c, b] = [amount(candidate), amount(baseline)];

    const [, integer, decimals = "", sign] = /(\d[\d,]*)(?:\.(\d+))?\s?(%|×|times)?/.exec(shown) ?? [];
    if (!integer) return "";
    const size = Number(`${integer.replaceAll(",", "")}.${decimals}`);
    const share = {
      sum: `(${c} − ${b}) ÷ ${amount(whole)}`,
      value: (100 * (candidate - baseline)) / whole,
      suffix: "% of the whole change",
    };
    const change = { sum: `${c} ÷ ${b} − 1`, value: 100 * (candidate / baseline - 1), suffix: "%" };
    const gain = { sum: `${b} ÷ ${c} − 1`, value: 100 * (baseline / candidate - 1), suffix: "%" };
    const part = { sum: `${c} ÷ ${b}`, value: (100 * candidate) / baseline, suffix: "%" };
    const ratio = { sum: `${c} ÷ ${b}`, value: candidate / baseline, suffix: "×" };
    const inverse = { sum: `${b} ÷ ${c}`, value: baseline / candidate, suffix: "×" };
    const forms =
      role === "share" ? [share] : sign === "%" ? [change, share, gain, part] : sign ? [ratio, inverse] : [];
    const form = forms.find(({ value }) => Math.abs(Math.abs(value) - size) <= 0.51 * 10 ** -decimals.length);
    if (form && role !== "interval") {
      const places = { minimumFractionDigits: decimals.length, maximumFractionDigits: decimals.length };
      const signDisplay = form === change || form === gain ? "exceptZero" : "auto";
      return `${form.sum} = ${number(form.value, { ...places, signDisplay })}${form.suffix}`;
    }
    if (role === "difference" || (!sign && /^[+−]/.test(shown))) return `${c} − ${b} = ${amount(candidate - baseline)}`;
    // A side of a total is the sum of its parts, which are listed.
    const isSide =
      role === "amount" || (!sign && [candidate, baseline].some((side) => Math.abs(side / size - 1) < 0.01));
    if (isSide || role === "share" || !Number.isFinite(ratio.value)) return "";
    return `${ratio.sum} = ${number(ratio.value, { maximumSignificantDigits: digits })}×`;
  }

  /** @param {Excerpt} excerpt */
  function showExcerpt([source, lines, values, inRecords]) {
    const [name, sha256, url] = provenance().sources[source];
    const file = url ? Object.assign(element("a", name), { href: url }) : element("b", name);
    file.title = `SHA-256 ${sha256}`;
    const [one, several] = inRecords ? ["the record from line", "the records from lines"] : ["line", "lines"];
    const place = lines && `, ${/^\d+$/.test(lines) ? one : several} ${lines}`;
    const items = values.map(([line, text]) => element("li", line ? element("span", `${line}: `) : "", text));
    return [paragraph("source", file, place), element("ul", ...items)];
  }

  /**
   * Explains a figure. Its parts are open if they are few, and are filled in when opened.
   * @param {Origin} origin
   * @returns {HTMLElement[]}
   */
  function explain(origin) {
    const [, , method, , parts, excerpts] = origin;
    const { texts, origins } = provenance();
    const inputs = parts.map((number) => {
      const part = origins[number - 1];
      const details = element("details", element("summary", `${title(part, origin)}: `, element("b", part[3])));
      const fill = () => details.append(...explain(part));
      details.open = parts.length <= 2;
      if (details.open) fill();
      else details.addEventListener("toggle", fill, { once: true });
      return details;
    });
    return [element("p", texts[method]), ...excerpts.flatMap(showExcerpt), ...inputs];
  }

  /**
   * Returns a number as the reader sees it, with the unit that its column's heading gives, and the column's role.
   * @param {HTMLElement} figure
   */
  function read(figure) {
    const text = figure.firstChild?.textContent?.trim() ?? "";
    if (!(figure instanceof HTMLTableCellElement)) return { shown: text };
    const heading = figure.closest("table")?.tHead?.lastElementChild?.children[figure.cellIndex];
    const unit = /\d$/.test(text) ? heading?.querySelector("small")?.textContent : "";
    return { shown: withUnit(text, unit ?? ""), role: heading?.getAttribute("data-role") ?? undefined };
  }

  /** @param {HTMLElement} figure */
  function open(figure) {
    const origin = provenance().origins[Number(figure.dataset.o) - 1];
    const [, , , result, , , operands] = origin;
    const { shown, role } = read(figure);
    const isSame = result.startsWith(shown) && /^(, | \(|$)/.test(result.slice(shown.length));
    const rest = isSame ? result.slice(shown.length).replace(/^, |^ \((.*)\)$/, "$1") : result;
    const opening = !operands ? "" : isSame ? "Verdict: " : "The change: ";
    const close = element("button", "Close");
    const dialog = element(
      "dialog",
      element("h2", shown),
      paragraph("arithmetic", operands ? arithmetic(shown, operands, role) : ""),
      paragraph("subject", role === "interval" ? "The 95% interval of the change in " : "", title(origin)),
      paragraph("result", rest && `${opening}${rest}.`),
      close,
      ...explain(origin),
    );
    dialog.className = "origin";
    dialog.ariaLabel = `How ${shown} was computed`;
    close.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    dialog.setAttribute("closedby", "any");
    document.body.append(dialog);
    dialog.showModal();
  }

  document.addEventListener("click", (event) => {
    const target = event.target instanceof Element ? event.target.closest("[data-o], .doubt") : null;
    if (!(target instanceof HTMLElement) || !target.dataset.o) return;
    event.preventDefault(); // its link is for when scripts are off
    // A click that ends a selection within a cell is for copying.
    const selection = getSelection();
    if (!(selection?.toString() && target.contains(selection.focusNode))) open(target);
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
    const numbers = [...(cell.closest(vertical ? "table" : "tr")?.querySelectorAll("td") ?? [])].filter(
      (other) => other.dataset.o && other.offsetParent && (!vertical || other.cellIndex === cell.cellIndex),
    );
    const next = numbers[numbers.indexOf(cell) + (event.key === "ArrowUp" || event.key === "ArrowLeft" ? -1 : 1)];
    if (!next) return;
    event.preventDefault();
    next.tabIndex = 0;
    next.focus();
    cell.removeAttribute("tabindex");
  });
})();
