// The sections that describe one sample, in the inspector and at the writing desk.

/** @import { Child } from "./dom.js" */
/** @import { Details, Part } from "./types.js" */
import { bar, box, make, prose, span } from "./dom.js";
import { breakable, pageView } from "./pictures.js";
import { number, shown } from "./wording.js";

/** Nothing, if there is no content. @type {(heading: string, content: Child[]) => Child} */
export const section = (heading, content) =>
  content.some(Boolean) && make("section", { ariaLabel: heading }, make("h3", {}, heading), ...content);

/** @type {(pairs: [string, unknown][]) => Child} */
export const pairsView = (pairs) =>
  pairs.length > 0 &&
  make("dl", {}, ...pairs.map(([name, value]) => box("pair", make("dt", {}, name), make("dd", {}, shown(value)))));

/** @param {string} command */
export function commandView(command, caveat = "") {
  const copy = make("button", { ariaLive: "polite" }, "Copy");
  copy.onclick = async () => {
    await navigator.clipboard.writeText(command);
    copy.textContent = "Copied";
  };
  // Lines break between options, not at their hyphens.
  const words = command.split(/( )(?=--)/).map((word) => (word === " " ? word : span("", word)));
  const note = caveat && make("p", { className: "faint" }, ...prose(caveat));
  return section("Reproduce", [box("command", make("code", {}, ...words), copy), note]);
}

/** The text that a drawing leaves out, and each description. @param {Details} details */
export const wordsView = ({ card, text, texts }) => [
  card.text === undefined && section("Text", [text && make("p", { className: "words" }, text)]),
  ...texts.map(([name, words]) =>
    section(name, [make("p", { className: words ? "words" : "faint" }, words || "empty")]),
  ),
];

/** @param {number} omitted */
export const omittedView = (omitted) =>
  omitted > 0 && make("p", { className: "faint" }, `and ${omitted} more parts, which the command prints`);

/** Each symbol after its modifiers, as they would be written. @param {Part[]} parts */
export function phrasesView(parts) {
  /** @type {Part[][]} */
  const phrases = [[]];
  for (const part of parts) {
    phrases.at(-1)?.push(part);
    if (part.consumer === null) phrases.push([]);
  }
  const views = phrases.flatMap((phrase) => {
    const tiles = phrase.map(({ name, written, consumer }) => {
      const className = `tile${written === null ? "" : " written"}${consumer === null ? "" : " modifier"}`;
      return box(className, pageView(name), breakable(name), written !== null && span("flag", "written"));
    });
    const values = pairsView(phrase.at(-1)?.values ?? []);
    return tiles.length > 0 ? [box("phrase", box("tiles", ...tiles), values)] : [];
  });
  return box("phrases", ...views);
}

/** @param {Details} details */
export function partsView({ parts, omitted }) {
  /** Copies in an arrangement are listed once. @type {Part[][]} */
  const runs = [];
  for (const part of parts) {
    const likeness = (/** @type {Part} */ one) => JSON.stringify({ ...one, id: 0 });
    const run = runs.at(-1);
    if (run && part.arranged && likeness(run[0]) === likeness(part)) run.push(part);
    else runs.push([part]);
  }
  const rows = runs.map(([{ id, name, values, consumer, arranged, joins }, ...copies]) => {
    const notes = [arranged, ...joins, consumer !== null && `modifies ${consumer}`].filter(Boolean).join(" · ");
    const ids = span("id", copies.length > 0 ? `${id}–${id + copies.length}` : String(id));
    return box("part", ids, box("", make("strong", {}, name), span("faint", notes), pairsView(values)));
  });
  return section("Parts", [...rows, omittedView(omitted)]);
}

/** @param {Details} details */
export function readingsView({ facts, mechanical, scores }) {
  const most = Math.max(1, ...scores.map(([, score]) => score));
  const rows = scores.map(([name, score]) =>
    box("chance", span("", name), span("figure", number(score)), bar(Math.max(0, score) / most)),
  );
  return [
    section("Scores", rows),
    section("Facts", [pairsView(facts)]),
    section("Mechanical facts", [pairsView(mechanical)]),
  ];
}
