// What is being looked at. It lives in the address, so that a view can be reloaded or shared, and each change is a
// step of the browser's history, so that Back undoes it.

/** @typedef {{ culture: string, phase: string, set: Map<string, string> }} Side */
/** @typedef {{ undo: () => void, redo: () => void }} Deed */
/** @typedef {ReturnType<typeof parse>} State */

export const COUNTS = [12, 24, 48];
const LAST_INDEX = Number.MAX_SAFE_INTEGER - 100;
/** Browsers refuse to rewrite the address much more often than this, in milliseconds. */
const ADDRESS_PAUSE = 350;

/** @param {URLSearchParams} query */
function parse(query) {
  const text = (/** @type {string} */ key) => query.get(key) ?? "";
  const index = (/** @type {string} */ key) => (/^\d+$/.test(text(key)) ? Math.min(+text(key), LAST_INDEX) : null);
  /** @type {(key: string) => Map<string, string>} */
  const pairs = (key) => new Map(query.getAll(key).map((pair) => [pair.split("=")[0], pair.replace(/^[^=]*=?/, "")]));
  /** @type {(prefix: string) => Side} */
  const side = (prefix) => ({
    culture: text(`${prefix}culture`),
    phase: text(`${prefix}phase`),
    set: pairs(`${prefix}set`),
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
    language: text("language"),
    run: query.has("run"),
    /** The description on the cards. Until one is chosen, even "none", the pack decides. */
    caption: query.get("caption"),
    sides,
    /** Until a culture is chosen, even "none", the pack's first is shown. */
    chosen: query.has("culture"),
    /** The side that the sliders and the inspector are about. */
    side: text("side") === "b" ? sides.length - 1 : 0,
    sample: index("sample"),
    writing: text("write"),
    counts: text("odds") === "counts",
    filter: text("filter"),
    /** The condition that the samples must meet. */
    where: text("where"),
    /** The input that is plotted, and the table whose chances are. */
    plot: text("plot"),
    plotted: text("of"),
    editing: text("editor") !== "no",
    file: text("file"),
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
  if (state.caption !== null) query.set("caption", state.caption);
  const optional = {
    view: state.desk && "desk",
    from: state.from,
    n: state.count !== COUNTS[1] && state.count,
    start: state.start,
    language: state.language,
    run: state.run && "yes",
    side: state.side > 0 && "b",
    sample: state.sample?.toString(),
    write: state.writing,
    odds: state.counts && "counts",
    filter: state.filter,
    where: state.where,
    plot: state.plot,
    of: state.plot && state.plotted,
    editor: !state.editing && "no",
    file: state.file,
  };
  for (const [key, value] of Object.entries(optional)) if (value) query.set(key, String(value));
  return `?${query}`;
}

// The address may have been a few letters behind when the page was reloaded.
const isReload = performance
  .getEntriesByType("navigation")
  .some((entry) => entry instanceof PerformanceNavigationTiming && entry.type === "reload");
export const state = parse(new URLSearchParams((isReload && sessionStorage.getItem("view")) || location.search));
export const changes = new EventTarget();

/** The view before the latest change. */
let view = address();
/** What made the latest change, if more changes of it belong to the same step. @type {unknown} */
let lastGesture;
/** Set while the address mustn't be rewritten. @type {ReturnType<typeof setTimeout> | undefined} */
let pause;
/** The last view of each pack. @type {Map<string, string>} */
const views = new Map();

/** How many steps there are to undo. @returns {number} */
export const depth = () => history.state?.depth ?? 0;

/** Puts the view in the address, in place of the one there. */
export function writeAddress() {
  view = address();
  views.set(state.pack, view);
  try {
    sessionStorage.setItem("view", view);
  } catch {
    // Unsaved edits have filled the storage, so a reload goes by the address.
    sessionStorage.removeItem("view");
  }
  if (pause !== undefined || location.search === view) return;
  history.replaceState(history.state, "", view);
  pause = setTimeout(() => {
    pause = undefined;
    writeAddress();
  }, ADDRESS_PAUSE);
}

/** What else each step did, by its depth. @type {Map<number, Deed>} */
const deeds = new Map();
let lastDepth = depth();

/**
 * Redraws after `change`, or after a change made in place. Changes in a row of one `gesture`, such as typing in one
 * field, are one step to undo. A `deed` that has been done is undone with its step.
 * @type {(change?: Partial<State>, gesture?: unknown, deed?: Deed) => void}
 */
export function update(change = {}, gesture, deed) {
  Object.assign(state, change);
  if (address() !== view || deed) {
    if (gesture === undefined || gesture !== lastGesture) {
      if (location.search !== view) history.replaceState(history.state, "", view);
      lastDepth = depth() + 1;
      history.pushState({ depth: lastDepth }, "", address());
      deeds.delete(lastDepth);
    }
    if (deed) deeds.set(lastDepth, deed);
    lastGesture = gesture;
    writeAddress();
  }
  changes.dispatchEvent(new Event("change"));
}

/** Shows the view of a query, as no step of its own. @param {string | string[][]} query */
export function visit(query) {
  Object.assign(state, parse(new URLSearchParams(query)));
  lastGesture = undefined;
  writeAddress();
  update();
}

/** Goes to a pack as it was last left, but for the seed and the editor. @param {string} pack */
export const switchPack = (pack) =>
  update({ ...parse(new URLSearchParams(views.get(pack) ?? { pack })), seed: state.seed, editing: state.editing });

history.replaceState({ depth: lastDepth }, "");
addEventListener("popstate", () => {
  // A link to a fragment makes a step that undoes nothing.
  if (history.state === null) history.replaceState({ depth: lastDepth }, "");
  visit(location.search);
  while (lastDepth > depth()) deeds.get(lastDepth--)?.undo();
  while (lastDepth < depth()) deeds.get(++lastDepth)?.redo();
});
document.addEventListener("focusout", () => (lastGesture = undefined));
document.addEventListener("pointerdown", () => (lastGesture = undefined));
