// The header, the choice of cultures, and the keys that work anywhere.

/** @import { Outline } from "./types.js" */
import { box, byId, field, make, offer, rebuild, setValue, span } from "./dom.js";
import { announce } from "./problems.js";
import { COUNTS, state, update, visit } from "./state.js";
import { SIDES } from "./wording.js";

/** @type {Outline["cultures"]} */
let cultures = [];

field("pack").onchange = () =>
  visit([
    ["pack", field("pack").value],
    ["seed", state.seed],
  ]);
field("seed").oninput = () => update({ seed: field("seed").value });
field("start").onchange = () => update({ start: field("start").value });
field("count").onchange = () => update({ count: Number(field("count").value) });
byId("reseed").onclick = () => update({ seed: String(Math.floor(Math.random() * 1e6)), from: 0 });
byId("earlier").onclick = () => update({ from: Math.max(0, state.from - state.count) });
byId("later").onclick = () => update({ from: state.from + state.count });
byId("view-gallery").onclick = () => update({ desk: false });
byId("view-desk").onclick = () => update({ desk: true, sample: null });
byId("compare").onclick = () => {
  const [first, second] = state.sides;
  const next = cultures[(cultures.findIndex(({ name }) => name === first.culture) + 1) % cultures.length];
  update({ side: 0, sides: second ? [first] : [first, { culture: next?.name ?? "", phase: "", set: new Map() }] });
};

/** @param {string} theme */
function useTheme(theme) {
  localStorage.setItem("theme", theme);
  document.documentElement.dataset.theme = field("theme").value = theme;
}
useTheme(localStorage.getItem("theme") ?? "");
field("theme").onchange = () => useTheme(field("theme").value);

document.addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("select, input:not([type=range])");
  if (typing && event.key === "Escape" && event.target instanceof HTMLInputElement) event.target.blur();
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll("button")];
  const button = buttons.find((button) => button.ariaKeyShortcuts === event.key.toLowerCase());
  if (!button?.checkVisibility()) return;
  // Or the letter would be typed into a field that the button gives the focus.
  event.preventDefault();
  button.click();
});

/** Lets go of whatever the address names and the pack doesn't have, and says so. @param {Outline} outline */
export function fitToPack(outline) {
  cultures = outline.cultures;
  if (!state.chosen && cultures.length > 0) {
    state.sides[0].culture = cultures[0].name;
    state.chosen = true;
  }
  for (const side of state.sides) {
    const known = cultures.find(({ name }) => name === side.culture);
    if (side.culture && !known) {
      announce(`The pack has no culture named “${side.culture}”.`);
      side.culture = "";
    }
    if (known?.phases.includes(side.phase)) continue;
    if (known && side.phase) announce(`“${side.culture}” has no phase named “${side.phase}”.`);
    side.phase = known?.phases[0] ?? "";
  }
  state.texts = state.texts.filter(([name]) => outline.remembered.includes(name));
  state.desk &&= outline.symbols.length > 0;
}

/** @param {number} place */
function sideView(place) {
  const suffix = state.sides.length > 1 ? ` ${SIDES[place]}` : "";
  const culture = make("select", { ariaLabel: `Culture${suffix}` });
  const phase = make("select", { ariaLabel: `Phase${suffix}` });
  /** Sliders are departures from one culture's phase, so they don't carry over to another. */
  const choose = (/** @type {string} */ phase) => {
    state.sides[place] = { culture: culture.value, phase, set: new Map() };
    update({ chosen: true });
  };
  culture.onchange = () => choose("");
  phase.onchange = () => choose(phase.value);
  return box("side", suffix && span(`badge side-${place}`, SIDES[place]), culture, phase);
}

/** @type {(packs: string[], outline: Outline | null) => void} */
export function drawControls(packs, outline) {
  document.title = `${state.pack} · rulesmith studio`;
  document.body.classList.toggle("comparing", state.sides.length > 1 && !state.desk);
  offer(field("pack"), packs, state.pack);
  offer(field("count"), COUNTS.map(String), String(state.count));
  setValue(field("seed"), state.seed);
  byId("span").textContent = `${state.from}–${state.from + state.count - 1}`;
  byId("earlier").ariaDisabled = String(state.from === 0);
  byId("view-gallery").ariaPressed = String(!state.desk);
  byId("view-desk").ariaPressed = String(state.desk);
  for (const id of ["gallery", "odds-panel", "pager"]) byId(id).hidden = state.desk;
  for (const id of ["desk", "palette-panel"]) byId(id).hidden = !state.desk;
  byId("context").hidden ||= !outline;
  byId("starts").hidden = !outline;
  byId("views").hidden = !outline?.symbols.length;
  if (!outline) return;

  byId("cultures").firstElementChild?.toggleAttribute("hidden", cultures.length === 0);
  byId("sides").hidden = cultures.length === 0;
  byId("compare").textContent = state.sides.length > 1 ? "Stop comparing" : "Compare side by side";
  offer(field("start"), [...new Set(["", state.start, ...outline.rules])], state.start, "as declared");
  rebuild(byId("sides"), state.sides.length, () => state.sides.map((_, place) => sideView(place)));
  state.sides.forEach((side, place) => {
    const [culture, phase] = byId("sides").children[place].querySelectorAll("select");
    offer(culture, ["", ...cultures.map(({ name }) => name)], side.culture, "no culture");
    offer(phase, cultures.find(({ name }) => name === side.culture)?.phases ?? [], side.phase);
    phase.hidden = !side.phase;
  });
}
