// The samples of each side, with those that the last change moved marked.

/** @import { Card, Gallery } from "./types.js" */
import { ask } from "./asking.js";
import { arrowKeys, box, byId, fill, make, prose, rebuild, span } from "./dom.js";
import { inForce } from "./drafts.js";
import { caption, departures, title } from "./fitting.js";
import { sampling } from "./midway.js";
import { cardView } from "./pictures.js";
import { announce } from "./problems.js";
import { state, update } from "./state.js";
import { SIDES, counted } from "./wording.js";

/** What each side shows. @type {Awaited<ReturnType<typeof galleryOf>>[]} */
let shown = [];

/**
 * What a sample was before the last change, if that moved it.
 * @type {(side: number, index: number) => Card | null | undefined}
 */
export const cardBefore = (side, index) => shown[side]?.cards.find((card) => card.index === index)?.before;

/** @type {(side: number, index: number | null) => HTMLElement | null} */
export const cardButton = (side, index) => document.querySelector(`.wall.side-${side} [data-index="${index}"]`);

/** @param {number} side */
function wallView(side) {
  const grid = box("cards");
  arrowKeys(grid);
  return box(`wall side-${side}`, box("", make("h2"), make("p", { className: "faint remarks" })), grid);
}

/** Buttons are kept and refilled, so that focus stays where it is. @param {number} side */
function drawWall(side) {
  const gallery = shown[side];
  const [{ children }, grid] = byId("gallery").children[side].children;
  const [heading, remarks] = children;
  const found = gallery.cards.length;
  const searched =
    gallery.searched !== null &&
    `${found === 0 ? "No" : found}${state.from > 0 ? " more" : ""} ${found === 1 ? "match" : "matches"} in the first ${counted(gallery.searched, "sample")}.`;
  fill(remarks, ...prose([...gallery.liberties, searched].filter(Boolean).join(" ")));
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

/** @type {(side: number, from: number) => Promise<Gallery & { liberties: string[] }>} */
export async function galleryOf(side, from) {
  const { seed, count, sides, where } = state;
  const [shownCaption, { context, liberties }] = [caption(), await sampling(sides[side])];
  const question = { context, seed, from, count, caption: shownCaption, condition: where.trim() || null };
  return { ...(await ask("gallery", question)), liberties };
}

export async function drawGallery() {
  if (state.desk) return;
  const { pack, from, sides } = state;
  const galleries = await Promise.all(sides.map((_, side) => galleryOf(side, from)));
  if (pack !== state.pack || sides.length !== state.sides.length) return;

  const isReloaded = shown.length > 0 && shown[0].revision !== galleries[0].revision;
  shown = galleries;
  if (isReloaded) {
    const changed = galleries.flatMap(({ cards }) => cards).filter(({ before }) => before).length;
    const all = counted(galleries.flatMap(({ cards }) => cards).length, "sample");
    const when = inForce.draft ? "With the edits" : `Reloaded at ${new Date().toLocaleTimeString()}`;
    if (!byId("news").textContent || !inForce.draft) announce(`${when}: ${changed || "none"} of ${all} changed.`);
  }
  rebuild(byId("gallery"), shown.length, () => shown.map((_, side) => wallView(side)));
  shown.forEach((_, side) => drawWall(side));
}

/** For when no rules of the chosen pack have ever loaded. */
export function clearGallery() {
  shown = [];
  rebuild(byId("gallery"), 0, () => []);
}
