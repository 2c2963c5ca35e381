// The view as the rules in force allow it. What they lack is set aside rather than dropped, since the next save may
// bring it back.

/** @import { Side } from "./state.js" */
/** @import { Dial, Outline } from "./types.js" */
import { rulesAsked } from "./drafts.js";
import { state } from "./state.js";

/** What the pack offers. @type {{ outline: Outline | null, dials: Dial[] }} */
export const offered = { outline: null, dials: [] };

/** @type {(dial: Dial, value: string) => boolean} */
export function admits({ type, low = 0, high = 0, open, labels = [] }, value) {
  if (type === "text") return true;
  if (type === "label") return labels.includes(value);
  if (type === "truth") return value === "true" || value === "false";
  const number = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(value) ? Number(value) : NaN;
  const isWithin = open || (low <= number && number <= high);
  return Number.isFinite(number) && isWithin && (type !== "whole" || Number.isInteger(number));
}

/** @param {Side} side @returns {Side} */
export function fitted({ culture, phase, set }) {
  const known = offered.outline?.cultures.find(({ name }) => name === culture);
  const isAdmitted = (/** @type {string[]} */ [name, value]) =>
    offered.dials.some((dial) => dial.name === name && admits(dial, value));
  return {
    culture: known?.name ?? "",
    phase: known?.phases.includes(phase) ? phase : (known?.phases[0] ?? ""),
    set: new Map([...set].filter(isAdmitted)),
  };
}

/** The chosen language, if the pack has it or the one that it falls back to. */
export const language = () =>
  offered.outline?.languages.some((tag) => `${state.language}-`.toLowerCase().startsWith(`${tag}-`.toLowerCase()))
    ? state.language
    : "";

/** The description that the cards carry, or "". */
export function caption() {
  const names = offered.outline?.descriptions ?? [];
  return state.caption === null ? (names[0] ?? "") : (names.find((name) => name === state.caption) ?? "");
}

const texts = () => [...state.texts].filter(([name]) => offered.outline?.remembered.includes(name));

/** One side's context, as a question states it. @param {Side} side */
export function context(side) {
  const { culture, phase, set } = fitted(side);
  return {
    ...rulesAsked(),
    culture: culture || null,
    phase: phase || null,
    set: [...set],
    start: state.start || null,
    language: language() || null,
    run: state.run,
    texts: texts(),
  };
}

/** A sentence for each thing that is set aside. */
export function setAside() {
  const ofSides = state.sides.flatMap((side) => {
    const { culture, phase, set } = fitted(side);
    return [
      side.culture !== culture && `The pack has no culture named “${side.culture}”.`,
      culture && side.phase && side.phase !== phase && `“${culture}” has no phase named “${side.phase}”.`,
      ...[...side.set].map(([name, value]) => !set.has(name) && `“${name}” can’t be set to ${value} in this pack.`),
    ];
  });
  const unread = [...state.texts.keys()].filter((name) => !offered.outline?.remembered.includes(name));
  const all = [
    ...ofSides,
    ...unread.map((name) => `No rule reads $${name}.`),
    state.language !== language() && `The pack has no language “${state.language}”.`,
  ];
  return [...new Set(all.filter(Boolean))];
}

/** The culture and phase of a side, or else the pack's name. @param {Side} side */
export function title(side) {
  const { culture, phase } = fitted(side);
  return offered.outline?.cultures.length ? [culture || "no culture", phase].filter(Boolean).join(" · ") : state.pack;
}

/** What tells a side from its culture and from the other side, such as "level 20". @param {Side} side */
export function departures(side) {
  const own = fitted(side).set;
  const moved = new Set(state.sides.flatMap((one) => [...fitted(one).set.keys()]));
  return offered.dials.flatMap(({ name, default: usual }) => {
    const value = moved.has(name) ? (own.get(name) ?? usual) : undefined;
    return value === undefined ? [] : [`${name} ${value}`];
  });
}
