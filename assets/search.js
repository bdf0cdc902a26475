// Narrows the index to a tag, and to the experiments whose title, tags, notes or benchmark names hold
// every word. The address holds the search, so that it survives Back and a reload, and can be sent.
"use strict";

(() => {
  /** @typedef {[id: string, text: string, names: string]} Indexed */

  // A shorter word must be whole, so that "go" does not find "good".
  const shortestPrefix = 3;

  const input = /** @type {HTMLInputElement} */ (document.querySelector("[role=search] input"));
  const count = /** @type {HTMLElement} */ (document.querySelector(".count"));
  const entries = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".entries > [data-id]")]);
  const indexURL = new URL("search-index.js", /** @type {HTMLScriptElement} */ (document.currentScript).src);

  /** @type {Promise<Map<string, string>> | undefined} */
  let loading;

  // The index comes as a script, because a page opened from disk may not fetch.
  const load = () =>
    (loading ??= new Promise((resolve) => {
      const script = document.createElement("script");
      script.src = indexURL.href;
      script.onload = script.onerror = () => {
        const indexed = /** @type {{benchbookSearch?: Indexed[]}} */ (window).benchbookSearch ?? [];
        resolve(new Map(indexed.map(([id, text, names]) => [id, `${text} · ${names}`])));
      };
      document.head.append(script);
    }));

  /**
   * Returns the words of a query. A Go benchmark may be pasted whole, as in "BenchmarkSort/kind=random/n=10-8",
   * but is indexed by the names in it.
   * @param {string} query
   */
  function wordsOf(query) {
    return query
      .replaceAll("−", "-")
      .split(/\s+/)
      .filter(Boolean)
      .flatMap((word) => {
        const name = /^benchmark_?(?!(?:s|ed|ing)?$)(.+?)(?:-\d+)?$/i.exec(word)?.[1];
        if (!name) return [word];
        const [first, ...parts] = name.split("/");
        return [first, ...parts.map((part) => part.replace(/^.*=/, "")).filter((part) => /^\D/.test(part))];
      })
      .filter(Boolean);
  }

  // The scripts that have no spaces between their words are left out.
  const letter = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}])[\p{L}\p{M}]/u;

  /**
   * Reports whether a word starts or ends at an offset. "ZstdDecode", "HTTPServer" and "sha256" have two each.
   * @param {string} text
   * @param {number} at
   */
  function isBoundary(text, at) {
    const [before, after] = [text.charAt(at - 1), text.charAt(at)];
    if (/\d/.test(before)) return !/\d/.test(after);
    if (!letter.test(before) || !letter.test(after)) return true;
    return /^(\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll})/u.test(text.slice(at - 1, at + 2));
  }

  /**
   * Returns a function that gives the first place of a word in a text, or -1.
   * @param {string} word
   * @returns {(text: string) => number}
   */
  function finder(word) {
    const pattern = new RegExp(word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("-", "[-−]"), "giu");
    return (text) => {
      for (const { index } of text.matchAll(pattern)) {
        if (isBoundary(text, index) && (word.length >= shortestPrefix || isBoundary(text, index + word.length)))
          return index;
      }
      return -1;
    };
  }

  /**
   * Shows a match where it stands in a text.
   * @param {string} text
   * @param {number} at
   * @param {number} end
   */
  function excerpt(text, at, end) {
    const mark = Object.assign(document.createElement("mark"), { textContent: text.slice(at, end) });
    const before = at > 60 ? text.slice(at - 60, at).replace(/^\S* /, "…") : text.slice(0, at);
    const after = end + 80 < text.length ? text.slice(end, end + 80).replace(/ \S*$/, "…") : text.slice(end);
    const paragraph = Object.assign(document.createElement("p"), { className: "excerpt" });
    paragraph.append(before, mark, after);
    return paragraph;
  }

  /**
   * Returns the text that an entry shows, with its parts kept apart.
   * @param {HTMLElement} entry
   */
  const shownText = (entry) =>
    [...entry.querySelectorAll("h2, .byline, .tag, p:not(.excerpt)")].map((part) => part.textContent).join(" ");

  /**
   * @param {HTMLElement} entry
   * @param {string} tag
   */
  const hasTag = (entry, tag) =>
    [...entry.querySelectorAll(".tag")].some((own) => own.textContent?.toLowerCase() === tag.toLowerCase());

  async function search() {
    const texts = input.value ? await load() : new Map();
    const tag = new URLSearchParams(location.search).get("tag");
    const words = wordsOf(input.value).map((word) => ({ word, find: finder(word) }));
    for (const entry of entries) {
      entry.querySelector(".excerpt")?.remove();
      const shown = shownText(entry);
      const text = texts.get(entry.dataset.id ?? "") ?? "";
      const unseen = words.filter(({ find }) => find(shown) < 0);
      entry.hidden = Boolean(tag && !hasTag(entry, tag)) || unseen.some(({ find }) => find(text) < 0);
      if (!entry.hidden && unseen.length > 0) {
        const at = unseen[0].find(text);
        entry.firstElementChild?.append(excerpt(text, at, at + unseen[0].word.length));
      }
    }
    const found = entries.filter((entry) => !entry.hidden).length;
    count.textContent = words.length > 0 || tag ? `${found} of ${entries.length} experiments match` : "";
    if (tag) {
      const all = Object.assign(document.createElement("a"), { href: "index.html", textContent: "Show all" });
      count.append(`${words.length > 0 ? ", with" : ""} the tag “${tag}”. `, all);
    }
  }

  function readAddress() {
    input.value = new URLSearchParams(location.search).get("q") ?? "";
    if (location.search || count.textContent) search();
  }

  function writeAddress() {
    const address = new URL(location.href);
    if (input.value) address.searchParams.set("q", input.value);
    else address.searchParams.delete("q");
    history.replaceState(null, "", address);
  }

  input.addEventListener("focus", load);
  input.addEventListener("input", search);
  input.addEventListener("input", writeAddress);
  input.form?.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("pageshow", ({ persisted }) => persisted && readAddress());
  // A reader may have typed while the page loaded.
  if (input.value) input.dispatchEvent(new Event("input"));
  else readAddress();
})();
