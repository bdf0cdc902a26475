// Sets the notes' TeX as MathML. Where it cannot be set, the TeX stays, with the reason as its title.
(() => {
  "use strict";

  /** @type {{render(tex: string, into: Element, options: {displayMode: boolean, throwOnError: boolean}): void}} */
  const temml = Reflect.get(window, "temml");

  for (const source of document.querySelectorAll("code.math, pre.math")) {
    const displayMode = source.tagName === "PRE";
    const set = document.createElement(displayMode ? "div" : "span");
    set.className = "math";
    try {
      temml.render(source.textContent ?? "", set, { displayMode, throwOnError: true });
      if (displayMode) set.tabIndex = 0;
      source.replaceWith(set);
    } catch (error) {
      source.setAttribute("title", String(error));
    }
  }
})();
