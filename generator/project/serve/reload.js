// Reloads a previewed page once the server has a newer site.
"use strict";

(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);

  /** @type {EventSource | undefined} */
  let events;

  // A browser opens only six connections to a server, so tabs out of sight let theirs go.
  function listen() {
    events?.close();
    if (document.hidden) return;
    events = new EventSource(new URL("events", script.src));
    events.onmessage = ({ data }) => data !== script.dataset.version && location.reload();
  }
  document.addEventListener("visibilitychange", listen);
  listen();
})();
