// Each rule's chances and the expected counts, as bars. A tick shows where a bar stood before any slider moved.

/** @import { Side } from "./state.js" */
/** @import { Odds, OddsTable } from "./types.js" */
import { bar, box, byId, field, make, rebuild, setValue, span } from "./dom.js";
import { context } from "./fitting.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";
import { counted, percent } from "./wording.js";

const UNREACHED = "The start doesn’t lead here.";
const VARYING = "≈ With every guard open and nothing used up. What a sample has drawn so far changes these.";
const MIDWAY = " From this start, what their guards read may never have been drawn.";
const SAMPLED = "≈ Estimated by drawing samples. Point at a figure for its interval.";

field("odds-filter").oninput = () => update({ filter: field("odds-filter").value }, "filter");
byId("odds-rules").onclick = () => update({ counts: false });
byId("odds-counts").onclick = () => update({ counts: true });

/**
 * Every answer for one pack and filter has the same tables and rows, so they line up by place.
 * @param {[Odds, Odds][]} sides Each side's odds with its sliders, and without.
 * @param {(odds: Odds) => OddsTable | undefined} pick
 * @param {(value: number) => string} write
 */
function tableView(sides, pick, write) {
  const table = pick(sides[0][0]);
  if (!table?.rows.length) return null;
  const most = Math.max(1, ...sides.flat().flatMap((odds) => pick(odds)?.rows.map(({ value }) => value ?? 0) ?? []));
  const rows = table.rows.map(({ label }, place) => {
    const readings = sides.map((pair, side) => {
      const [now, usual] = pair.map((odds) => pick(odds)?.rows[place]?.value ?? Infinity);
      const mark = Math.abs(now - usual) > 5e-4 ? Math.min(1, usual / most) : undefined;
      const trend = mark === undefined ? "" : now > usual ? " up" : " down";
      const { estimated, interval } = pick(pair[0])?.rows[place] ?? {};
      const text = `${estimated ? "≈" : ""}${now === Infinity ? "∞" : write(now)}`;
      const figure = span(`figure side-${side}${trend}`, text);
      if (interval) figure.title = `probably ${interval.map(write).join(" to ")}`;
      return { figure, bar: bar(Math.min(1, now / most), side, mark) };
    });
    const figures = box("cluster", ...readings.map(({ figure }) => figure));
    return box("chance", make("code", { title: label }, label), figures, ...readings.map(({ bar }) => bar));
  });
  const rest = table.omitted > 0 && make("p", { className: "faint" }, `and ${table.omitted} more: filter to see them`);
  const isEstimated = sides.some(([odds]) => pick(odds)?.rows.some(({ estimated }) => estimated));
  const why = table.unreached ? UNREACHED : isEstimated && (write === percent ? VARYING : SAMPLED);
  const note = why && make("p", { className: "faint why" }, why, why === VARYING && state.start && MIDWAY);
  return make("section", { ariaLabel: table.title }, make("h3", {}, table.title), note, ...rows, rest);
}

export async function drawOdds() {
  if (state.desk) return;
  const { filter } = state;
  setValue(field("odds-filter"), filter);
  const oddsOf = (/** @type {Side} */ side) => ask("odds", { context: context(side), filter });
  /** @type {[Odds, Odds][]} */
  const sides = await Promise.all(
    state.sides.map((side) => Promise.all([oddsOf(side), oddsOf({ ...side, set: new Map() })])),
  );
  const [[{ rules, omitted, expected }]] = sides;
  const counts = state.counts && expected.rows.length > 0;
  byId("odds-rules").ariaPressed = String(!counts);
  byId("odds-counts").ariaPressed = String(counts);
  byId("odds-counts").hidden = expected.rows.length === 0;
  rebuild(byId("odds"), [sides, counts], () => {
    if (counts)
      return [
        tableView(
          sides,
          (odds) => odds.expected,
          (value) => value.toFixed(value < 0.1 ? 3 : 2),
        ),
      ];
    const none = filter ? "No rule matches." : "No rule has a choice to make.";
    const note = omitted > 0 ? `and ${counted(omitted, "more rule")}: filter to see them` : rules.length === 0 && none;
    const tables = rules.map((_, place) => tableView(sides, (odds) => odds.rules[place], percent));
    return [...tables, note && make("p", { className: "faint" }, note)];
  });
}

export const clearOdds = () => rebuild(byId("odds"), null, () => []);
