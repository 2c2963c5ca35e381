// One sample in full: its parts, facts, scores and trace, and the command that reproduces it.

/** @import { Card, Details, Inspection, Step } from "./types.js" */
import { commandView, partsView, phrasesView, readingsView, section } from "./details.js";
import { box, byId, fill, make, rebuild, span } from "./dom.js";
import { cardBefore, cardButton } from "./gallery.js";
import { artwork, cardView } from "./pictures.js";
import { problemView } from "./problems.js";
import { ask } from "./server.js";
import { context, state, title, update } from "./state.js";
import { percent } from "./wording.js";

const DEEPEST_INDENT = 14;
const inspector = byId("inspector");

function close() {
  const card = cardButton(state.side, state.sample);
  update({ sample: null });
  (card ?? byId("stage")).focus();
}

/** Turns the gallery's page when the sample leaves it. @param {number} by */
function step(by) {
  const { from, count } = state;
  const sample = Math.max(0, (state.sample ?? 0) + by);
  update({ sample, from: Math.max(0, from + Math.floor((sample - from) / count) * count) });
}

byId("close").onclick = close;
byId("previous").onclick = () => step(-1);
byId("next").onclick = () => step(1);
document.addEventListener("keydown", ({ key }) => key === "Escape" && state.sample !== null && close());
inspector.addEventListener("keydown", ({ key, altKey }) => {
  if (!altKey && (key === "ArrowLeft" || key === "ArrowRight")) step(key === "ArrowLeft" ? -1 : 1);
});

/** @param {Step} step */
function stepView({ depth, title, choice, chance, place }) {
  const what = make("code", {}, span("rule", title), choice && ` ${choice}`);
  const row = make("li", { title: place }, what, chance !== null && chance < 1 && span("figure", percent(chance)));
  row.style.setProperty("--depth", String(Math.min(depth, DEEPEST_INDENT)));
  return row;
}

/** @param {Details} details */
const contentView = (details) => [
  artwork.illustrated && section("Pages", [phrasesView(details.parts)]),
  partsView(details),
  ...readingsView(details),
];

export async function drawInspector() {
  const { sample: index, side, seed } = state;
  const opening = inspector.hidden;
  inspector.hidden = index === null || state.desk;
  if (index === null || state.desk) return rebuild(byId("details"), null, () => []);
  fill(byId("inspected"), `Sample ${index} `, state.chosen && span("faint", title(state.sides[side])));
  if (opening) inspector.focus();

  /** @type {Inspection} */
  const inspection = await ask("sample", { context: context(state.sides[side]), seed, index });
  const { details, problems, trace, cut } = inspection;
  const before = cardBefore(side, index);
  /** @type {(card: Card, caption: string) => HTMLElement} */
  const figure = (card, caption) => make("figure", {}, cardView(card), before && make("figcaption", {}, caption));
  rebuild(byId("details"), [inspection, before, artwork], () => [
    ...problems.map(problemView),
    box("figures", before && figure(before, "Before the last save"), details && figure(details.card, "Now")),
    ...(details ? [commandView(details.command), ...contentView(details)] : []),
    section("Trace", [
      trace.length > 0 && make("ol", { className: "trace" }, ...trace.map(stepView)),
      cut && make("p", { className: "faint" }, "The rest is too long to show: add --trace to the command."),
    ]),
  ]);
}
