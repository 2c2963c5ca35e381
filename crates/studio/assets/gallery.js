// The samples of each side, with those that the last save changed marked.

/** @import { Card, Gallery } from "./types.js" */
import { arrowKeys, box, byId, fill, make, rebuild, span } from "./dom.js";
import { cardView } from "./pictures.js";
import { announce } from "./problems.js";
import { ask } from "./server.js";
import { context, state, title, update } from "./state.js";
import { SIDES, counted } from "./wording.js";

/**
 * What each side shows. `before` holds, by index, what each changed sample was before the last save.
 * @type {{ question: string, gallery: Gallery, before: Map<number, Card> }[]}
 */
let shown = [];

/** @type {(side: number, index: number) => Card | undefined} */
export const cardBefore = (side, index) => shown[side]?.before.get(index);

/** @type {(side: number, index: number | null) => HTMLElement | null} */
export const cardButton = (side, index) => document.querySelector(`.wall.side-${side} [data-index="${index}"]`);

/** @type {(side: number, question: string, gallery: Gallery) => (typeof shown)[number]} */
function compared(side, question, gallery) {
  const last = shown[side];
  if (last?.question !== question) return { question, gallery, before: new Map() };
  if (last.gallery.revision === gallery.revision) return last;
  const changed = last.gallery.cards.filter((card, place) => card.digest !== gallery.cards[place]?.digest);
  return { question, gallery, before: new Map(changed.map((card) => [card.index, card])) };
}

/** @param {number} side */
function wallView(side) {
  const grid = box("cards");
  arrowKeys(grid);
  return box(`wall side-${side}`, make("h2"), grid);
}

/** Buttons are kept and refilled, so that focus stays where it is. @param {number} side */
function drawWall(side) {
  const { gallery, before } = shown[side];
  const [heading, grid] = byId("gallery").children[side].children;
  const moved = state.sides[side].set.size > 0;
  const notes = [gallery.tier && `${gallery.tier} tier`, moved && "adjusted"];
  const name = state.chosen || side > 0 ? title(state.sides[side]) : state.pack;
  const badge = shown.length > 1 && span(`badge side-${side}`, SIDES[side]);
  fill(heading, badge, name, span("faint", notes.filter(Boolean).join(" · ")));
  grid.classList.toggle(
    "worded",
    gallery.cards.every((card) => !card.svg),
  );

  while (grid.children.length > gallery.cards.length) grid.lastChild?.remove();
  if (!grid.querySelector("[tabindex='0']")) grid.firstElementChild?.setAttribute("tabindex", "0");
  while (grid.children.length < gallery.cards.length) grid.append(make("button", { className: "card" }));
  grid.querySelectorAll("button").forEach((button, place) => {
    const card = gallery.cards[place];
    const changed = before.has(card.index);
    button.dataset.index = String(card.index);
    button.onclick = () => update({ side, sample: card.index });
    button.classList.toggle("changed", changed);
    button.ariaCurrent = String(state.side === side && state.sample === card.index);
    rebuild(button, [card.index, card.digest, changed], () => [cardView(card), changed && span("flag", "changed")]);
  });
}

export async function drawGallery() {
  if (state.desk) return;
  const { seed, from, count, sides } = state;
  const questions = sides.map((side) => ({ context: context(side), seed, from, count }));
  /** @type {Gallery[]} */
  const galleries = await Promise.all(questions.map((question) => ask("gallery", question)));
  if (sides.length !== state.sides.length) return;

  const last = shown;
  shown = galleries.map((gallery, side) => compared(side, JSON.stringify(questions[side]), gallery));
  const redrawn = shown.filter((wall, side) => wall !== last[side] && wall.question === last[side]?.question);
  if (redrawn.length > 0) {
    const changed = shown.reduce((sum, { before }) => sum + before.size, 0);
    const all = counted(galleries.flatMap(({ cards }) => cards).length, "sample");
    announce(`Reloaded at ${new Date().toLocaleTimeString()}: ${changed || "none"} of ${all} changed.`);
  }
  rebuild(byId("gallery"), shown.length, () => shown.map((_, side) => wallView(side)));
  shown.forEach((_, side) => drawWall(side));
}

/** For when no rules of the chosen pack have ever loaded. */
export function clearGallery() {
  shown = [];
  rebuild(byId("gallery"), 0, () => []);
}
