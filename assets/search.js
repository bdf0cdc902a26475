// Narrows the index to the experiments whose title, tags, notes or benchmark names hold every word.
"use strict";

(() => {
  /** @typedef {[id: string, text: string, names: string]} Indexed */

  const input = /** @type {HTMLInputElement} */ (document.querySelector("[role=search] input"));
  const count = /** @type {HTMLElement} */ (document.querySelector(".count"));
  const entries = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".entries > [data-id]")]);
  const indexURL = new URL("search-index.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  /** @type {Promise<Map<string, string>> | undefined} */
  let loading;

  // The index comes as a script, because a page opened from disk may not fetch.
  const load = () => (loading ??= new Promise((resolve) => {
    const script = document.createElement("script");
    script.src = indexURL.href;
    script.onload = script.onerror = () => {
      const indexed = /** @type {{benchbookSearch?: Indexed[]}} */ (window).benchbookSearch ?? [];
      resolve(new Map(indexed.map(([id, text, names]) => [id, `${text} · ${names}`])));
    };
    document.head.append(script);
  }));

  /**
   * Shows a word where it stands in a text.
   * @param {string} text
   * @param {string} word
   */
  function excerpt(text, word) {
    const at = text.toLowerCase().indexOf(word), end = at + word.length;
    const mark = document.createElement("mark");
    mark.textContent = text.slice(at, end);
    const paragraph = document.createElement("p");
    paragraph.className = "excerpt";
    paragraph.append(`…${text.slice(Math.max(0, at - 60), at)}`, mark, `${text.slice(end, end + 80)}…`);
    return paragraph;
  }

  async function search() {
    const texts = await load();
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    for (const entry of entries) {
      entry.querySelector(".excerpt")?.remove();
      const shown = entry.firstElementChild?.textContent?.toLowerCase() ?? "";
      const unseen = words.filter((word) => !shown.includes(word));
      const text = texts.get(entry.dataset.id ?? "") ?? "", folded = text.toLowerCase();
      entry.hidden = !unseen.every((word) => folded.includes(word));
      if (!entry.hidden && unseen.length > 0) entry.firstElementChild?.append(excerpt(text, unseen[0]));
    }
    const found = entries.filter((entry) => !entry.hidden).length;
    count.textContent = words.length > 0 ? `${found} of ${entries.length} experiments match` : "";
  }

  input.addEventListener("focus", load);
  input.addEventListener("input", search);
  input.form?.addEventListener("submit", (event) => event.preventDefault());
  input.value = new URLSearchParams(location.search).get("q") ?? input.value;
  if (input.value) search();
})();
