// Saves a chart or a flame graph as a PNG, as it now looks.
"use strict";

(() => {
  const [density, margin, header, lineHeight] = [2, 16, 22, 17];
  const keptStyles = [
    "display",
    "visibility",
    "opacity",
    "translate",
    "fill",
    "fill-opacity",
    "stroke",
    "stroke-width",
    "stroke-linejoin",
    "paint-order",
    "vector-effect",
    "font-family",
    "font-size",
    "text-decoration-line",
  ];

  /**
   * An image cannot see the page's style sheet, so the copy carries its styles.
   * @param {SVGSVGElement} svg
   */
  async function imageOf(svg) {
    const copy = /** @type {SVGSVGElement} */ (svg.cloneNode(true));
    const copies = [copy, ...copy.querySelectorAll("*")];
    [svg, ...svg.querySelectorAll("*")].forEach((part, i) => {
      const style = getComputedStyle(part);
      copies[i].setAttribute("style", keptStyles.map((name) => `${name}:${style.getPropertyValue(name)}`).join(";"));
    });
    copy.setAttribute("width", String(svg.getBoundingClientRect().width));
    const image = new Image();
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(copy))}`;
    await image.decode();
    return image;
  }

  /**
   * @param {HTMLElement} root Holds the pictures, one above another.
   * @param {(density: number) => HTMLCanvasElement} [beneath] Draws what lies under the first.
   */
  globalThis.benchbookSave = async (root, beneath) => {
    const pictures = [...root.children]
      .filter((child) => child instanceof SVGSVGElement)
      .filter((svg) => getComputedStyle(svg).display !== "none");
    const images = await Promise.all(pictures.map(imageOf));
    const notes = root.querySelector(":scope > p")?.textContent?.split(/(?<=\.) /) ?? [];
    const { width } = images[0];
    const height = images.reduce((sum, image) => sum + image.height, header + notes.length * lineHeight);

    const size = { width: (width + 2 * margin) * density, height: (height + 2 * margin) * density };
    const canvas = Object.assign(document.createElement("canvas"), size);
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    const { color, fontFamily } = getComputedStyle(root);
    context.fillStyle = getComputedStyle(document.body).backgroundColor;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.scale(density, density);
    context.fillStyle = color;
    context.font = `600 13px ${fontFamily}`;
    context.fillText(pictures.at(-1)?.getAttribute("aria-label") ?? "", margin, margin + 12, width);
    let y = margin + header;
    if (beneath) context.drawImage(beneath(density), margin, y, width, images[0].height);
    for (const image of images) {
      context.drawImage(image, margin, y, width, image.height);
      y += image.height;
    }
    context.font = `12px ${fontFamily}`;
    notes.forEach((note, line) => context.fillText(note, margin, y + (line + 1) * lineHeight, width));
    const link = { href: canvas.toDataURL(), download: `${root.dataset.chart || "chart"}.png` };
    Object.assign(document.createElement("a"), link).click();
  };
})();
