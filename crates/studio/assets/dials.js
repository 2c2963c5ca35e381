// Sliders for inputs, affinities and attributes.

/** @import { Dial } from "./types.js" */
import { box, byId, make, rebuild, setValue } from "./dom.js";
import { announce } from "./problems.js";
import { ask } from "./server.js";
import { state, update } from "./state.js";

const tuned = () => state.sides[state.side];
const sideButtons = [...byId("tuned").querySelectorAll("button")];
sideButtons.forEach((button, side) => (button.onclick = () => update({ side })));
byId("reset").onclick = () => {
  tuned().set.clear();
  update();
};

/** @type {(dial: Dial, value: number) => boolean} */
const admits = ({ low, high, whole, open }, value) =>
  Number.isFinite(value) && (open || (low <= value && value <= high)) && (!whole || Number.isInteger(value));

/** @type {(dial: Dial, place: number) => HTMLElement} */
function dialView(dial, place) {
  const { name, group, low, high, whole } = dial;
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const slider = make("input", { type: "range", id: `dial-${place}`, min: `${low}`, max: `${high}`, step: `${step}` });
  const exact = make("input", { type: "number", step: whole ? "1" : "any", ariaLabel: `${name}, as a number` });
  slider.ariaLabel = name;
  const move = (/** @type {number} */ value) => {
    if (value === dial.value) tuned().set.delete(name);
    else if (admits(dial, value)) tuned().set.set(name, value);
    update();
  };
  for (const input of [slider, exact]) input.oninput = () => move(input.valueAsNumber);
  exact.onblur = () => update();
  slider.ondblclick = () => move(dial.value);
  const label = make("label", { htmlFor: slider.id, title: name }, name.replace(`${group}.`, ""));
  return box("dial", label, exact, slider);
}

/** Also lets go of values that the pack no longer admits, so it comes before all that uses them. */
export async function drawDials() {
  const { pack, sides } = state;
  /** @type {Dial[][]} */
  const all = await Promise.all(
    sides.map(({ culture, phase }) => ask("dials", { pack, culture: culture || null, phase: phase || null })),
  );
  if (pack !== state.pack || sides !== state.sides) return;
  sides.forEach(({ set }, side) => {
    for (const [name, value] of set) {
      if (all[side].some((dial) => dial.name === name && admits(dial, value))) continue;
      announce(`“${name}” can’t be set to ${value} in this pack.`);
      set.delete(name);
    }
  });

  const dials = all[state.side];
  byId("tuning").hidden = dials.length === 0;
  byId("tuning").className = `side-${state.side}`;
  byId("tuned").hidden = sides.length === 1;
  byId("compare").hidden = state.desk;
  byId("context").hidden = dials.length === 0 && sides.length === 1 && byId("sides").hidden;
  byId("reset").ariaDisabled = String(tuned().set.size === 0);
  sideButtons.forEach((button, side) => (button.ariaPressed = String(side === state.side)));
  rebuild(byId("dials"), dials, () =>
    dials.flatMap((dial, place) => [
      dial.group !== dials[place - 1]?.group && make("h3", {}, dial.group),
      dialView(dial, place),
    ]),
  );
  byId("dials")
    .querySelectorAll(".dial")
    .forEach((row, place) => {
      const { name, value: usual, low, high } = dials[place];
      const value = tuned().set.get(name) ?? usual;
      const [exact, slider] = row.querySelectorAll("input");
      row.classList.toggle("moved", value !== usual);
      setValue(slider, String(value));
      slider.style.setProperty("--share", String((value - low) / (high - low || 1)));
      if (exact !== document.activeElement) setValue(exact, String(value));
    });
}
