// The box that narrows the gallery to the samples that meet a condition, and that condition's chance.

/** @import { Side } from "./state.js" */
/** @import { Chance } from "./types.js" */
import { ask, problemsOf } from "./asking.js";
import { byId, field, fill, setValue, span } from "./dom.js";
import { context } from "./fitting.js";
import { problemView } from "./problems.js";
import { state, update } from "./state.js";
import { SIDES, precisePercent } from "./wording.js";

field("where").oninput = () => update({ where: field("where").value, from: 0 }, "where");

/** What the figures on the page are about. */
let answered = "";
const subject = () => JSON.stringify([state.where, state.sides.map(context)]);

export function drawCondition() {
  setValue(field("where"), state.where);
  byId("chance").classList.toggle("stale", answered !== subject());
  byId("chance").hidden = !state.where.trim();
}

/** @type {(side: Side) => Promise<Chance>} */
export const chanceOf = (side) => ask("chance", { context: context(side), condition: state.where.trim() });

/** @type {(chance: Chance, side: number) => HTMLElement} */
function chanceView({ chance, certainty, interval }, side) {
  const isExact = certainty === "exact";
  const odds = chance > 0 && chance < 0.5 && `1 in ${Number((1 / chance).toPrecision(3)).toLocaleString("en")}`;
  const how = isExact ? "exact" : `sampled: probably ${interval.map(precisePercent).join(" to ")}`;
  return span(
    `reading side-${side}`,
    state.sides.length > 1 && span("badge", SIDES[side]),
    span("value", `${isExact ? "" : "≈"}${precisePercent(chance)}`),
    span("faint", [odds, how, state.run && "for a run’s first sample"].filter(Boolean).join(" · ")),
  );
}

export async function drawChance() {
  drawCondition();
  if (state.desk || !state.where.trim()) return;
  const asked = subject();
  const views = await Promise.all(state.sides.map(chanceOf)).then(
    (chances) => chances.map(chanceView),
    (error) =>
      problemsOf(error)
        .slice(0, 1)
        .map((problem) => problemView({ ...problem, file: null, excerpt: [] })),
  );
  if (asked !== subject()) return;
  answered = asked;
  fill(byId("chance"), ...views);
  drawCondition();
}
