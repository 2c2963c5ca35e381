// One sample in full: its parts, facts, scores and trace, and the command that reproduces it.

/** @import { Card, Details, Inspection, Step } from "./types.js" */
import { commandView, partsView, phrasesView, readingsView, section, wordsView } from "./details.js";
import { box, byId, fill, make, rebuild, span } from "./dom.js";
import { context, title } from "./fitting.js";
import { cardBefore, cardButton } from "./gallery.js";
import { artwork, cardView } from "./pictures.js";
import { problemView } from "./problems.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";
import { percent } from "./wording.js";

const DEEPEST_INDENT = 14;
const inspector = byId("inspector");

export function closeInspector() {
  const card = cardButton(state.side, state.sample);
  update({ sample: null });
  (card ?? byId("stage")).focus();
}

/** Turns the gallery's page when the sample leaves it. @param {number} by */
export function stepInspector(by) {
  const { from, count } = state;
  const sample = Math.max(0, (state.sample ?? 0) + by);
  update({ sample, from: Math.max(0, from + Math.floor((sample - from) / count) * count) }, "stepping");
}

byId("close").onclick = closeInspector;
byId("previous").onclick = () => stepInspector(-1);
byId("next").onclick = () => stepInspector(1);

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

const subject = () => JSON.stringify([state.pack, state.seed, state.side, state.sample]);
/** The subject of the details on the page. */
let detailed = "";

function drawHeading() {
  const { sample, sides, side, chosen } = state;
  if (sample !== null) fill(byId("inspected"), `Sample ${sample} `, chosen && span("faint", title(sides[side])));
}

export function forgetOtherSample() {
  if (subject() === detailed) return;
  drawHeading();
  rebuild(byId("details"), null, () => [make("p", { className: "faint waiting" }, "Waiting for the studio…")]);
}

export async function drawInspector() {
  const { sample: index, side, seed } = state;
  const [opening, asked] = [inspector.hidden, subject()];
  inspector.hidden = index === null || state.desk;
  if (index === null || state.desk) return forgetOtherSample();
  drawHeading();
  if (opening) inspector.focus();

  /** @type {Inspection} */
  const inspection = await ask("sample", { context: context(state.sides[side]), seed, index });
  if (asked !== subject()) return;
  detailed = asked;
  const { details, command, problems, trace, cut } = inspection;
  const before = cardBefore(side, index);
  /** @type {(card: Card, caption: string) => HTMLElement} */
  const figure = (card, caption) => make("figure", {}, cardView(card), before && make("figcaption", {}, caption));
  rebuild(byId("details"), [inspection, before, artwork], () => [
    ...problems.map(problemView),
    box("figures", before && figure(before, "Before the last save"), details && figure(details.card, "Now")),
    ...(details ? wordsView(details) : []),
    commandView(command),
    ...(details ? contentView(details) : []),
    section("Trace", [
      trace.length > 0 && make("ol", { className: "trace" }, ...trace.map(stepView)),
      cut && make("p", { className: "faint" }, "The rest is too long to show: add --trace to the command."),
    ]),
  ]);
}
