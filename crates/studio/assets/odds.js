// Each rule's chances and the expected counts, as bars. A tick shows where a bar stood before any slider moved.

/** @import { Side } from "./state.js" */
/** @import { Odds, OddsTable } from "./types.js" */
import { ask } from "./asking.js";
import { bar, box, byId, field, make, rebuild, setBar, setValue, span } from "./dom.js";
import { context } from "./fitting.js";
import { handleView, shareView } from "./shares.js";
import { state, update } from "./state.js";
import { counted, percent } from "./wording.js";

/** One table for each side: with its sliders, and without. @typedef {(OddsTable | undefined)[][]} Versions */

const UNREACHED = "The start doesn’t lead here.";
const VARYING = "≈ With every guard open and nothing used up. What a sample has drawn so far changes these.";
const MIDWAY = " From this start, what their guards read may never have been drawn.";
const SAMPLED = "≈ Estimated by drawing samples. Point at a figure for its interval.";

field("odds-filter").oninput = () => update({ filter: field("odds-filter").value }, "filter");
byId("odds-rules").onclick = () => update({ counts: false });
byId("odds-counts").onclick = () => update({ counts: true });

/** Its figures are filled in apart, so that a bar outlasts being dragged. @param {OddsTable} table */
function tableView({ title, rows, omitted }) {
  const views = rows.map(({ id, label }) => {
    const figures = state.sides.map((_, side) => (id === undefined ? span("") : shareView(id, side, label)));
    const bars = state.sides.map((_, side) =>
      box(`rail side-${side}`, bar(0, side), id !== undefined && handleView(id, side, label)),
    );
    figures.forEach((figure, side) => (figure.className = `figure side-${side}`));
    return box("chance", make("code", { title: label }, label), box("cluster", ...figures), ...bars);
  });
  const rest = omitted > 0 && make("p", { className: "faint" }, `and ${omitted} more: filter to see them`);
  return make(
    "section",
    { ariaLabel: title },
    make("h3", {}, title),
    make("p", { className: "faint why" }),
    ...views,
    rest,
  );
}

/** @type {(view: Element, sides: Versions, areCounts: boolean) => void} */
function showFigures(view, sides, areCounts) {
  const write = areCounts ? (/** @type {number} */ value) => value.toFixed(value < 0.1 ? 3 : 2) : percent;
  const most = Math.max(1, ...sides.flat().flatMap((table) => table?.rows.map(({ value }) => value ?? 0) ?? []));
  view.querySelectorAll(".chance").forEach((row, place) => {
    sides.forEach((pair, side) => {
      const [now, usual] = pair.map((table) => table?.rows[place]?.value ?? Infinity);
      const { estimated, interval } = pair[0]?.rows[place] ?? {};
      const mark = Math.abs(now - usual) > 5e-4 ? Math.min(1, usual / most) : undefined;
      const [figure, rail] = /** @type {NodeListOf<HTMLElement>} */ (
        row.querySelectorAll(`:is(.figure, .rail).side-${side}`)
      );
      figure.textContent = `${estimated ? "≈" : ""}${now === Infinity ? "∞" : write(now)}`;
      figure.className = `figure side-${side}${mark === undefined ? "" : now > usual ? " up" : " down"}`;
      if (areCounts) figure.title = interval ? `probably ${interval.map(write).join(" to ")}` : "";
      setBar(/** @type {HTMLElement} */ (rail.firstChild), Math.min(1, now / most), mark);
      const handle = rail.querySelector("input:not(.held)");
      if (handle instanceof HTMLInputElement) handle.valueAsNumber = 100 * Math.min(1, now);
    });
  });
  const isEstimated = sides.some(([table]) => table?.rows.some(({ estimated }) => estimated));
  const varying = VARYING + (state.start ? MIDWAY : "");
  view.children[1].textContent = sides[0][0]?.unreached
    ? UNREACHED
    : isEstimated
      ? areCounts
        ? SAMPLED
        : varying
      : "";
}

/** What each table on the page shows. @type {WeakMap<Element, string>} */
const showing = new WeakMap();

export async function drawOdds() {
  if (state.desk) return;
  const { pack, filter, counts, sides: asked } = state;
  setValue(field("odds-filter"), filter);
  const oddsOf = (/** @type {Side} */ side) => ask("odds", { context: context(side), filter, counts });
  /** Every answer for one pack and filter has the same tables and rows, so they line up by place. @type {Odds[][]} */
  const sides = await Promise.all(
    asked.map((side) => Promise.all([oddsOf(side), oddsOf({ ...side, set: new Map() })])),
  );
  if (pack !== state.pack || sides.length !== state.sides.length) return;
  const [[first]] = sides;
  const areCounts = counts && first.countable;
  byId("odds-rules").ariaPressed = String(!areCounts);
  byId("odds-counts").ariaPressed = String(areCounts);
  byId("odds-counts").hidden = !first.countable;

  const tablesOf = (/** @type {Odds} */ odds) => (areCounts ? [odds.expected] : odds.rules);
  const none =
    tablesOf(first).every(({ rows }) => rows.length === 0) &&
    (filter ? "Nothing matches." : "No rule has a choice to make.");
  const note =
    !areCounts && first.omitted > 0 ? `and ${counted(first.omitted, "more rule")}: filter to see them` : none;
  // A title may hold the very weight that is being dragged.
  const layout = tablesOf(first).map(({ rows, omitted }) => [omitted, rows.map(({ id, label }) => [id, label])]);
  rebuild(byId("odds"), [layout, sides.length, note], () => [
    ...tablesOf(first).map(tableView),
    note && make("p", { className: "faint" }, note),
  ]);
  byId("odds")
    .querySelectorAll("section")
    .forEach((view, place) => {
      const versions = sides.map((pair) => pair.map((odds) => tablesOf(odds)[place]));
      const key = JSON.stringify([versions, state.start]);
      if (showing.get(view) === key) return;
      showing.set(view, key);
      view.ariaLabel = view.children[0].textContent = tablesOf(first)[place].title;
      showFigures(view, versions, areCounts);
    });
}

export const clearOdds = () => rebuild(byId("odds"), null, () => []);
