// The samples of each side, with those that the last save changed marked.

/** @import { Card, Gallery } from "./types.js" */
import { arrowKeys, box, byId, fill, make, rebuild, span } from "./dom.js";
import { caption, context, departures, title } from "./fitting.js";
import { cardView } from "./pictures.js";
import { announce } from "./problems.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";
import { SIDES, counted } from "./wording.js";

/** What each side shows. @type {Gallery[]} */
let shown = [];

/** What a sample was before the last save, if that changed it. @type {(side: number, index: number) => Card | null | undefined} */
export const cardBefore = (side, index) => shown[side]?.cards.find((card) => card.index === index)?.before;

/** @type {(side: number, index: number | null) => HTMLElement | null} */
export const cardButton = (side, index) => document.querySelector(`.wall.side-${side} [data-index="${index}"]`);

/** @param {number} side */
function wallView(side) {
  const grid = box("cards");
  arrowKeys(grid);
  return box(`wall side-${side}`, make("h2"), grid);
}

/** Buttons are kept and refilled, so that focus stays where it is. @param {number} side */
function drawWall(side) {
  const gallery = shown[side];
  const [heading, grid] = byId("gallery").children[side].children;
  const notes = [gallery.tier && `${gallery.tier} tier`, ...departures(state.sides[side])];
  const badge = shown.length > 1 && span(`badge side-${side}`, SIDES[side]);
  fill(heading, badge, title(state.sides[side]), span("faint", notes.filter(Boolean).join(" · ")));
  grid.classList.toggle(
    "worded",
    gallery.cards.every((card) => !card.svg),
  );

  while (grid.children.length > gallery.cards.length) grid.lastChild?.remove();
  if (!grid.querySelector("[tabindex='0']")) grid.firstElementChild?.setAttribute("tabindex", "0");
  while (grid.children.length < gallery.cards.length) grid.append(make("button", { className: "card" }));
  grid.querySelectorAll("button").forEach((button, place) => {
    const card = gallery.cards[place];
    const changed = Boolean(card.before);
    button.dataset.index = String(card.index);
    button.onclick = () => {
      update({ side, sample: card.index });
      byId("inspector").focus();
    };
    button.classList.toggle("changed", changed);
    button.ariaCurrent = String(state.side === side && state.sample === card.index);
    rebuild(button, [card.index, card.digest, changed], () => [cardView(card), changed && span("flag", "changed")]);
  });
}

export async function drawGallery() {
  if (state.desk) return;
  const { seed, from, count, sides } = state;
  const questions = sides.map((side) => ({ context: context(side), seed, from, count, caption: caption() }));
  /** @type {Gallery[]} */
  const galleries = await Promise.all(questions.map((question) => ask("gallery", question)));
  if (sides.length !== state.sides.length) return;

  const isReloaded = shown.length > 0 && shown[0].revision !== galleries[0].revision;
  shown = galleries;
  if (isReloaded) {
    const changed = galleries.flatMap(({ cards }) => cards).filter(({ before }) => before).length;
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
