// Chances plotted against an input: those of one rule, or that of the condition.

/** @import { Curve, Dial, Line } from "./types.js" */
import { Refusal, ask } from "./asking.js";
import { chartView } from "./chart.js";
import { chanceOf } from "./condition.js";
import { byId, field, make, offer, rebuild } from "./dom.js";
import { context, fitted, offered } from "./fitting.js";
import { state, update } from "./state.js";

const RULE_STEPS = 100;
/** Each point of a condition may take many samples. */
const CONDITION_STEPS = 16;

byId("unplot").onclick = () => update({ plot: "" });
field("plotted").onchange = () => update({ plotted: field("plotted").value });

/** @param {Dial} dial */
const valueNow = (dial) => Number(fitted(state.sides[state.side]).set.get(dial.name) ?? dial.value);

/** Both ends, at most `steps` even steps between, and the present value. @type {(dial: Dial, steps: number) => number[]} */
function valuesOf(dial, steps) {
  const { type, low = 0, high = 0 } = dial;
  const values = Array.from({ length: steps + 1 }, (_, step) => low + ((high - low) * step) / steps);
  const tidy = (/** @type {number} */ value) => (type === "whole" ? Math.round(value) : Number(value.toPrecision(12)));
  const even = values.map((value) => Math.min(high, Math.max(low, tidy(value))));
  return [...new Set([...even, valueNow(dial)])].sort((a, b) => a - b);
}

/** @type {(dial: Dial, values: number[], lines: Line[], note: string) => void} */
function show(dial, values, lines, note) {
  const now = valueNow(dial);
  rebuild(byId("chart"), [values, lines, now, note], () => [
    lines.length > 0 && chartView(dial.name, values, lines, now),
    note && make("p", { className: "faint" }, note),
  ]);
}

export async function drawCurve() {
  const dial = offered.dials.find(
    ({ name, group, low }) => name === state.plot && group === "inputs" && low !== undefined,
  );
  byId("curve").hidden = !dial;
  if (!dial || state.desk) return;
  const condition = state.where.trim();
  /** The side, at one value of the input or with none. @param {number} [value] */
  const at = (value) => {
    const side = { ...state.sides[state.side], set: new Map(state.sides[state.side].set) };
    side.set.delete(dial.name);
    if (value !== undefined) side.set.set(dial.name, String(value));
    return side;
  };
  byId("curve-title").textContent = condition ? `The condition’s chance, by ${dial.name}` : `Chances by ${dial.name}`;
  byId("plotted").hidden = Boolean(condition);

  if (!condition) {
    const values = valuesOf(dial, RULE_STEPS);
    /** @type {Curve} */
    const curve = await ask("curve", { context: context(at()), input: dial.name, values, table: state.plotted });
    offer(field("plotted"), curve.tables, curve.table);
    byId("plotted").hidden = curve.tables.length === 0;
    const none = curve.tables.length === 0 ? "No rule’s chances follow this input. Type a condition to plot that." : "";
    return show(dial, values, curve.lines, curve.omitted > 0 ? `and ${curve.omitted} more, which move less` : none);
  }

  const subject = () => JSON.stringify([state.where, state.plot, context(at())]);
  const [asked, values] = [subject(), valuesOf(dial, CONDITION_STEPS)];
  /** @type {Line} */
  const line = { label: condition, chances: [] };
  let note = "";
  // A slow curve grows from the left; one that is known appears whole.
  const growing = setInterval(() => show(dial, values, [line], "Working it out…"), 250);
  try {
    for (const value of values) {
      const found = await chanceOf(at(value)).catch((error) =>
        error instanceof Refusal ? null : Promise.reject(error),
      );
      if (asked !== subject()) return;
      line.chances.push(found?.chance ?? null);
      if (found && found.certainty !== "exact") note = "Estimated by drawing samples.";
    }
  } finally {
    clearInterval(growing);
  }
  show(dial, values, line.chances.some((chance) => chance !== null) ? [line] : [], note);
}
