// One sample in full: its parts, facts, scores and trace, and the command that reproduces it.

/** @import { Card, Details, Inspection, Step } from "./types.js" */
import { ask, host } from "./asking.js";
import { commandView, partsView, phrasesView, readingsView, section, wordsView } from "./details.js";
import { box, byId, fill, make, rebuild, span } from "./dom.js";
import { title } from "./fitting.js";
import { cardBefore, cardButton, galleryOf } from "./gallery.js";
import { sampling } from "./midway.js";
import { artwork, cardView } from "./pictures.js";
import { attempt, jumps, problemView } from "./problems.js";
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
  const { from, count, where } = state;
  if (where.trim()) return void attempt(() => stepAmongMatches(by));
  const sample = Math.max(0, (state.sample ?? 0) + by);
  update({ sample, from: Math.max(0, from + Math.floor((sample - from) / count) * count) }, "stepping");
}

/** @param {number} by */
async function stepAmongMatches(by) {
  const { side, from, count } = state;
  for (const page of [from, from + by * count].filter((page) => page >= 0)) {
    const indices = (await galleryOf(side, page)).cards.map(({ index }) => index);
    const now = state.sample ?? 0;
    const sample = by > 0 ? indices.find((index) => index > now) : indices.findLast((index) => index < now);
    if (sample !== undefined) return update({ sample, from: page }, "stepping");
  }
}

byId("close").onclick = closeInspector;
byId("previous").onclick = () => stepInspector(-1);
byId("next").onclick = () => stepInspector(1);

/** @param {Step} step */
function stepView({ depth, title, choice, chance, file, line }) {
  const what = make("code", {}, span("rule", title), choice && ` ${choice}`);
  const link =
    file && line && make("button", { title: `${file}:${line}`, onclick: () => jumps.to(file, line, 1) }, what);
  const row = make("li", {}, link || what, chance !== null && chance < 1 && span("figure", percent(chance)));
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
  rebuild(byId("details"), null, () => [make("p", { className: "faint waiting" }, "Waiting for it…")]);
}

export async function drawInspector() {
  const { sample: index, side, seed } = state;
  const [opening, asked] = [inspector.hidden, subject()];
  inspector.hidden = index === null || state.desk;
  if (index === null || state.desk) return forgetOtherSample();
  drawHeading();
  if (opening) inspector.focus();

  const { context } = await sampling(state.sides[side]);
  /** @type {Inspection} */
  const inspection = await ask("sample", { context, seed, index });
  const caveats = [
    context.draft && !host.keep && "It gives this sample once the edits are saved.",
    context.draft && host.keep && "Run it in the folder of the downloaded project.",
    "lenient" in context && context.lenient && "It heeds the pack’s `reject` lines, so it may refuse this sample.",
  ];
  if (asked !== subject()) return;
  detailed = asked;
  const { details, command, problems, trace, cut } = inspection;
  const before = cardBefore(side, index);
  /** @type {(card: Card, caption: string) => HTMLElement} */
  const figure = (card, caption) => make("figure", {}, cardView(card), before && make("figcaption", {}, caption));
  rebuild(byId("details"), [inspection, before, artwork, caveats], () => [
    ...problems.map(problemView),
    box("figures", before && figure(before, "Before the change"), details && figure(details.card, "Now")),
    ...(details ? wordsView(details) : []),
    commandView(command, caveats.filter(Boolean).join(" ")),
    ...(details ? contentView(details) : []),
    section("Trace", [
      trace.length > 0 && make("ol", { className: "trace" }, ...trace.map(stepView)),
      cut && make("p", { className: "faint" }, "The rest is too long to show: add --trace to the command."),
    ]),
  ]);
}
