// Prints the numbers that a dashboard works out, exactly as packages unit and compare would.
// A browser test holds the two equal.
/* exported benchbookFormat */
"use strict";

/**
 * @typedef {[from: number, factor: number, suffix: string]} Notation
 * @typedef {{notations: Notation[], zero: string, isPercent: boolean}} ScriptUnit
 */

const benchbookFormat = (() => {
  const minus = "−";
  const missing = "–";

  /**
   * Prints some decimals, with thousands grouped from five digits up.
   * @param {number} value
   * @param {number} decimals
   */
  function fixed(value, decimals) {
    const size = Math.abs(value);
    // Go rounds an exact half to the even digit, and toFixed rounds it up.
    const half = /^(.*[02468])\.?50{59}$/.exec(size.toFixed(decimals + 60));
    const text = half ? half[1] : size.toFixed(decimals);
    const grouped = text.replace(/^\d{5,}/, (digits) => digits.replace(/\B(?=(\d{3})+$)/g, ","));
    return (value < 0 && Number(text) > 0 ? minus : "") + grouped;
  }

  /**
   * Prints some significant digits with an exponent.
   * @param {number} value
   * @param {number} digits
   */
  const brief = (value, digits) =>
    value.toExponential(digits - 1).replace(/\.?0+e/, "e").replace(/e(.)(\d)$/, "e$10$2").replace(/^-/, minus);

  /**
   * @param {number} value
   * @param {ScriptUnit} unit
   */
  const notationOf = (value, unit) => unit.notations.findLast(([from]) => Math.abs(value) >= from) ?? unit.notations[0];

  /** @param {number} size In percent. */
  function percentDecimals(size) {
    if (size < 0.1) return 3;
    return size < 1 || (size > 99.9 && size < 100) ? 2 : 1;
  }

  /**
   * Prints four significant digits in the multiple that suits them, and no zeros that were not measured.
   * @param {number} value
   * @param {ScriptUnit} unit
   * @param {string} percent What stands for the percent sign.
   */
  function amount(value, unit, percent = "%") {
    const [, factor, ownSuffix] = notationOf(value, unit);
    const suffix = (value === 0 ? unit.zero.slice(1) : ownSuffix).replace(/%$/, percent);
    if (value === 0) return `0${suffix}`;
    const shown = value * factor;
    const isWhole = (/** @type {number} */ x) => Math.abs(x - Math.round(x)) <= 1e-9 * Math.abs(x);
    const size = Math.abs(shown);
    let decimals = Math.max(0, 3 - Math.floor(Math.log10(size * 1.00005)));
    if (unit.isPercent) decimals = percentDecimals(Math.abs(value));
    while (decimals > 0 && isWhole(shown * 10 ** (decimals - 1))) decimals--;
    if (suffix === "%" && shown > 0 && shown < 0.5 / 10 ** decimals) return `<${fixed(10 ** -decimals, decimals)}%`;
    return (size >= 1e15 || decimals > 8 ? brief(shown, 4) : fixed(shown, decimals)) + suffix;
  }

  /** @param {number} ratio */
  function percentage(ratio) {
    const percent = 100 * (ratio - 1);
    const size = Math.abs(percent);
    let decimals = 1;
    if (size >= 99.95 && percent > 0) decimals = 0;
    else if ((size < 0.095 && size >= 0.005) || (size >= 99.95 && size < 100)) decimals = 2;
    const text = `${fixed(percent, decimals)}%`;
    return ratio > 1 && text !== "0.0%" ? `+${text}` : text;
  }

  /**
   * Prints a small change as a percentage, a large one as a multiple, and any other as a difference.
   * @param {number} before
   * @param {number} after
   * @param {ScriptUnit} unit
   */
  function change(before, after, unit) {
    const ratio = after / before;
    const hasRatio = before > 0 && ratio > 0 && Number.isFinite(ratio);
    if (!hasRatio && before === after) return "0";
    if (!hasRatio || unit.isPercent) return (after > before ? "+" : "") + amount(after - before, unit, " points");
    if (ratio < 1.995) return percentage(ratio);
    if (ratio > 1e12) return `${brief(ratio, 3)}×`;
    return `${fixed(ratio, Math.max(0, 2 - Math.floor(Math.log10(ratio * 1.0005))))}×`;
  }

  /**
   * @param {number} size A logarithm if relative, and otherwise an amount.
   * @param {boolean} relative
   * @param {ScriptUnit} unit
   */
  function noise(size, relative, unit) {
    if (size === 0) return "none";
    return `±${relative ? percentage(Math.exp(size)).replace("+", "") : amount(size, unit)}`;
  }

  return { amount, change, fixed, missing, noise, notationOf };
})();
