// Drawings and symbol pages. Both are shown as images, in which nothing can run or load.

/** @import { Card } from "./types.js" */
import { ask } from "./asking.js";
import { box, make, span } from "./dom.js";
import { rulesAsked } from "./drafts.js";
import { state } from "./state.js";

/** Whether the pack's symbols have pages, and which revision those are from. */
export const artwork = { illustrated: false, revision: "" };

/** The latest picture of each page, which stands in while a newer one is on its way. @type {Map<string, string>} */
const lastSeen = new Map();

// A pack may have thousands of pages, so only those in view are asked for.
const inView = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!target.isConnected || isIntersecting) inView.unobserve(target);
    if (!isIntersecting || !(target instanceof HTMLImageElement)) continue;
    const { pack, symbol } = target.dataset;
    if (pack !== state.pack) continue;
    ask("page", { context: rulesAsked(), symbol }).then(
      (/** @type {number[]} */ png) => {
        target.src = `data:image/png;base64,${btoa(png.map((byte) => String.fromCharCode(byte)).join(""))}`;
        lastSeen.set(`${pack} ${symbol}`, target.src);
      },
      () => target.removeAttribute("src"),
    );
  }
});

/** @param {string} symbol */
export function pageView(symbol) {
  if (!artwork.illustrated) return null;
  const image = make("img", { className: "page", alt: "" });
  Object.assign(image.dataset, { pack: state.pack, symbol });
  image.src = lastSeen.get(`${state.pack} ${symbol}`) ?? "data:image/svg+xml,<svg xmlns='http://www.w3.org/2000/svg'/>";
  inView.observe(image);
  return image;
}

/** A name that may break before each of its capitals. @param {string} name */
export const breakable = (name) =>
  span("name", ...name.split(/(?<=\p{Ll})(?=\p{Lu})/u, 20).flatMap((piece) => [piece, make("wbr")]));

/** @param {Card} card */
export function cardView(card) {
  const face = faceView(card);
  if (!card.caption) return face;
  const words = span("text description", card.caption);
  // Beside prose, a bare list of names adds nothing.
  return card.names ? box("leaf", words, span("index", String(card.index))) : box("captioned", face, words);
}

/** @param {Card} card */
function faceView({ index, svg, text, names, problem }) {
  if (svg) {
    const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
    return make("img", { className: "plate", alt: `Drawing of sample ${index}`, src, decoding: "sync" });
  }
  const caption = span("index", String(index));
  if (problem) return box("leaf failed", span("text", problem), caption);
  if (!names) return box("leaf", text ? span("text", text) : span("faint", "nothing"), caption);
  const chips = names.map(([name, count]) => span("chip", name, count > 1 && span("faint", ` ×${count}`)));
  return box("leaf", box("chips", ...chips), caption);
}
