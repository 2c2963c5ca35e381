// What is being looked at. It lives in the address, so that a view can be reloaded or shared.

/** @typedef {{ culture: string, phase: string, set: Map<string, number> }} Side */
/** @typedef {ReturnType<typeof parse>} State */

export const COUNTS = [12, 24, 48];
const LAST_INDEX = Number.MAX_SAFE_INTEGER - 100;
/** Browsers refuse to rewrite the address much more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;

/** @param {URLSearchParams} query */
function parse(query) {
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const index = (/** @type {string} */ key) => (/^\d+$/.test(text(key)) ? Math.min(+text(key), LAST_INDEX) : null);
  /** @type {(key: string) => [string, string][]} */
  const pairs = (key) => query.getAll(key).map((pair) => [pair.split("=")[0], pair.replace(/^[^=]*=?/, "")]);
  /** @type {(prefix: string) => Side} */
  const side = (prefix) => ({
    culture: text(`${prefix}culture`),
    phase: text(`${prefix}phase`),
    set: new Map(pairs(`${prefix}set`).flatMap(([name, value]) => (isFinite(+value) ? [[name, +value]] : []))),
  });
  const sides = query.has("b-culture") ? [side(""), side("b-")] : [side("")];
  return {
    pack: text("pack"),
    desk: text("view") === "desk",
    seed: query.get("seed") ?? "1",
    from: index("from") ?? 0,
    count: COUNTS.find((count) => count === index("n")) ?? COUNTS[1],
    start: text("start"),
    texts: pairs("let"),
    sides,
    /** Until a culture is chosen, even "none", the pack's first is shown. */
    chosen: query.has("culture"),
    /** The side that the sliders and the inspector are about. */
    side: text("side") === "b" ? sides.length - 1 : 0,
    sample: index("sample"),
    writing: text("write"),
    counts: text("odds") === "counts",
    filter: text("filter"),
  };
}

function address() {
  const query = new URLSearchParams({ pack: state.pack, seed: state.seed });
  state.sides.forEach(({ culture, phase, set }, place) => {
    const prefix = place === 0 ? "" : "b-";
    if (state.chosen || place > 0) query.set(`${prefix}culture`, culture);
    if (phase) query.set(`${prefix}phase`, phase);
    for (const [name, value] of set) query.append(`${prefix}set`, `${name}=${value}`);
  });
  for (const [name, text] of state.texts) query.append("let", `${name}=${text}`);
  const optional = {
    view: state.desk && "desk",
    from: state.from,
    n: state.count !== COUNTS[1] && state.count,
    start: state.start,
    side: state.side > 0 && "b",
    sample: state.sample?.toString(),
    write: state.writing,
    odds: state.counts && "counts",
    filter: state.filter,
  };
  for (const [key, value] of Object.entries(optional)) if (value) query.set(key, String(value));
  return `?${query}`;
}

export const state = parse(new URLSearchParams(location.search));
export const changes = new EventTarget();

let pausing = false;

export function writeAddress() {
  if (pausing || location.search === address()) return;
  history.replaceState(null, "", address());
  pausing = true;
  setTimeout(() => {
    pausing = false;
    writeAddress();
  }, ADDRESS_PAUSE);
}

/** Redraws after `change`, or after a change made in place. @param {Partial<State>} change */
export function update(change = {}) {
  Object.assign(state, change);
  changes.dispatchEvent(new Event("change"));
}

/** Starts afresh, as if at an address with this query. @param {string[][]} query */
export const visit = (query) => update(parse(new URLSearchParams(query)));

/** One side's context, as the server takes it. @param {Side} side */
export const context = ({ culture, phase, set }) => ({
  pack: state.pack,
  culture: culture || null,
  phase: phase || null,
  set: [...set],
  start: state.start || null,
  texts: state.texts,
});

/** @param {Side} side */
export const title = ({ culture, phase }) => [culture || "no culture", phase].filter(Boolean).join(" · ");
