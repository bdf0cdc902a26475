// Runs the scripts of a single-file report, which holds them compressed. The page is whole without them.
"use strict";

/** @param {string[]} packed Each script, as gzip in base64. */
globalThis.benchbookUnpack = async (packed) => {
  const unpack = (/** @type {string} */ base64) => {
    const binary = atob(base64);
    const bytes = new Uint8Array(binary.length);
    for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
    const stream = new DecompressionStream("gzip");
    const writer = stream.writable.getWriter();
    writer.write(bytes);
    writer.close();
    return new Response(stream.readable).text();
  };
  try {
    for (const text of packed.map(unpack)) {
      document.head.append(Object.assign(document.createElement("script"), { text: await text }));
    }
  } catch {
    document.documentElement.classList.remove("js"); // which unfolds the tables
  }
};
