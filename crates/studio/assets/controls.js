// The header, and the choice of cultures.

/** @import { Side } from "./state.js" */
/** @import { Outline } from "./types.js" */
import { host } from "./asking.js";
import { box, byId, field, make, offer, rebuild, setValue, span } from "./dom.js";
import { caption, fitted, language, offered } from "./fitting.js";
import { COUNTS, depth, state, switchPack, update } from "./state.js";
import { SIDES } from "./wording.js";

/** Each pack's side B, from when it was last put away. @type {Map<string, Side>} */
const putAway = new Map();

field("pack").onchange = () => switchPack(field("pack").value);
field("seed").oninput = () => update({ seed: field("seed").value }, "seed");
field("start").onchange = () => update({ start: field("start").value });
field("caption").onchange = () => update({ caption: field("caption").value });
field("language").onchange = () => update({ language: field("language").value });
field("run").onchange = () => update({ run: field("run").checked });
field("count").onchange = () => update({ count: Number(field("count").value) });
byId("skip").onclick = () => byId(state.desk ? "writing" : "gallery").focus();
byId("undo").onclick = () => depth() > 0 && history.back();
byId("reseed").onclick = () => update({ seed: String(Math.floor(Math.random() * 1e6)) });
byId("earlier").onclick = () => update({ from: Math.max(0, state.from - state.count) });
byId("later").onclick = () => update({ from: state.from + state.count });
byId("view-gallery").onclick = () => update({ desk: false });
byId("view-desk").onclick = () => {
  update({ desk: true, sample: null });
  // Whoever opens the desk types next, and won't wait for the server.
  drawView();
  field("writing").focus();
};
byId("compare").onclick = () => {
  const [first, second] = state.sides;
  if (second) putAway.set(state.pack, second);
  const cultures = offered.outline?.cultures ?? [];
  const next = cultures[(cultures.findIndex(({ name }) => name === first.culture) + 1) % cultures.length];
  const other = putAway.get(state.pack) ?? { culture: next?.name ?? "", phase: "", set: new Map() };
  update({ side: 0, sides: second ? [first] : [first, other] });
};

/** @param {string} theme */
function useTheme(theme) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = field("theme").value = theme;
}
useTheme(localStorage.getItem("theme") ?? "");
field("theme").onchange = () => useTheme(field("theme").value);

/** Fills in what the address leaves to the pack. @param {Outline} outline */
export function fitToPack(outline) {
  if (!state.chosen && outline.cultures.length > 0) {
    state.sides[0].culture = outline.cultures[0].name;
    state.chosen = true;
  }
  state.desk &&= outline.symbols.length > 0;
}

/** @param {number} place */
function sideView(place) {
  const suffix = state.sides.length > 1 ? ` ${SIDES[place]}` : "";
  const culture = make("select", { ariaLabel: `Culture${suffix}` });
  const phase = make("select", { ariaLabel: `Phase${suffix}` });
  /** Sliders are departures from one culture's phase, so only the inputs carry over to another. */
  const choose = (/** @type {string} */ phase) => {
    const inputs = offered.dials.filter(({ group }) => group === "inputs").map(({ name }) => name);
    const set = new Map([...state.sides[place].set].filter(([name]) => inputs.includes(name)));
    state.sides[place] = { culture: culture.value, phase, set };
    update({ chosen: true });
  };
  culture.onchange = () => choose("");
  phase.onchange = () => choose(phase.value);
  return box("side", suffix && span(`badge side-${place}`, SIDES[place]), culture, phase);
}

function drawView() {
  document.body.classList.toggle("comparing", state.sides.length > 1 && !state.desk);
  byId("view-gallery").ariaPressed = String(!state.desk);
  byId("view-desk").ariaPressed = String(state.desk);
  for (const id of ["gallery", "asking", "odds-panel"]) byId(id).hidden = state.desk;
  for (const id of ["desk", "palette-panel"]) byId(id).hidden = !state.desk;
}

/** @type {(packs: string[], outline: Outline | null) => void} */
export function drawControls(packs, outline) {
  document.title = `${state.pack} · rulesmith ${host.name}`;
  drawView();
  offer(field("pack"), packs, state.pack);
  offer(field("count"), COUNTS.map(String), String(state.count));
  setValue(field("seed"), state.seed);
  field("run").checked = state.run;
  byId("span").textContent = `${state.from}–${state.from + state.count - 1}`;
  byId("earlier").ariaDisabled = String(state.from === 0);
  byId("undo").ariaDisabled = String(depth() === 0);
  byId("context").hidden ||= !outline;
  byId("starts").hidden = !outline;
  byId("views").hidden = !outline?.symbols.length;
  byId("captions").hidden = !outline?.descriptions.length || state.desk;
  byId("language").hidden = !outline?.descriptions.length || outline.languages.length < 2;
  if (!outline) return;

  const { cultures, rules, descriptions, languages } = outline;
  byId("cultures").firstElementChild?.toggleAttribute("hidden", cultures.length === 0);
  byId("sides").hidden = cultures.length === 0;
  byId("compare").textContent = state.sides.length > 1 ? "Stop comparing" : "Compare side by side";
  offer(field("start"), [...new Set(["", state.start, ...rules])], state.start, "as declared");
  offer(field("caption"), ["", ...descriptions], caption(), "none");
  const spoken = language() || (languages[0] ?? "");
  offer(field("language"), [...new Set([...languages, spoken])], spoken);
  rebuild(byId("sides"), state.sides.length, () => state.sides.map((_, place) => sideView(place)));
  state.sides.map(fitted).forEach((side, place) => {
    const [culture, phase] = byId("sides").children[place].querySelectorAll("select");
    offer(culture, ["", ...cultures.map(({ name }) => name)], side.culture, "no culture");
    offer(phase, cultures.find(({ name }) => name === side.culture)?.phases ?? [], side.phase);
    phase.hidden = !side.phase;
  });
}
