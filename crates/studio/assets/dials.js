// Controls for inputs, affinities, attributes and text from outside.

/** @import { Dial } from "./types.js" */
import { ask, post } from "./asking.js";
import { box, byId, make, offer, rebuild, setValue, span } from "./dom.js";
import { rulesAsked } from "./drafts.js";
import { edition, rewrite } from "./files.js";
import { admits, context, fitted, offered } from "./fitting.js";
import { attempt } from "./problems.js";
import { mayRewrite } from "./shares.js";
import { state, update } from "./state.js";

const tuned = () => state.sides[state.side];
const sideButtons = [...byId("tuned").querySelectorAll("button")];
sideButtons.forEach((button, side) => (button.onclick = () => update({ side })));
byId("reset").onclick = () => {
  tuned().set.clear();
  update();
};

/** The affinities and attributes that have been moved. Inputs are the game's to give. */
const leanings = () =>
  [...fitted(tuned()).set].filter(([name]) =>
    offered.dials.some((dial) => dial.name === name && dial.group !== "inputs"),
  );

byId("lean").onclick = () =>
  attempt(async () => {
    if (!mayRewrite()) return;
    const [side, moved, began] = [tuned(), leanings(), edition];
    const values = moved.map(([name, value]) => [name, Number(value)]);
    const { files } = await post("lean", { context: context(side), values });
    if (edition !== began || side !== tuned()) return;
    for (const [name] of moved) side.set.delete(name);
    rewrite(files, { file: files[0][0] });
  });

/** @type {(dial: Dial, value: string, gesture?: unknown) => void} */
function move({ name, value: usual }, value, gesture) {
  if (value === String(usual)) tuned().set.delete(name);
  else tuned().set.set(name, value);
  update({}, gesture);
}

/** @param {Dial} dial */
const demand = ({ type, low, high, open }) =>
  open ? "Give a number." : `Give a ${type === "whole" ? "whole " : ""}number from ${low} to ${high}.`;

/** @type {(dial: Dial, id: string) => HTMLElement[]} */
function numberControls(dial, id) {
  const { name, low = 0, high = 0, open } = dial;
  const whole = dial.type === "whole";
  const step = whole ? 1 : 10 ** Math.floor(Math.log10((high - low || 1) / 100));
  const slider = make("input", { type: "range", id, min: `${low}`, max: `${high}`, step: `${step}`, ariaLabel: name });
  const exact = make("input", { type: "number", step: whole ? "1" : "any", ariaLabel: `${name}, as a number` });
  const refusal = make("p", { className: "refusal", role: "alert" });
  /** On the way to a number that is refused, its first digits may have been taken. */
  let untyped = String(dial.value);
  exact.onfocus = () => {
    untyped = exact.value;
    exact.select();
  };
  exact.oninput = () => {
    const isAdmitted = admits(dial, exact.value);
    exact.ariaInvalid = String(!isAdmitted);
    refusal.textContent = isAdmitted ? "" : `${demand(dial)} The samples are of ${untyped}.`;
    move(dial, isAdmitted ? String(exact.valueAsNumber) : untyped, exact);
  };
  exact.onblur = () => {
    exact.ariaInvalid = null;
    refusal.textContent = "";
    update();
  };
  slider.oninput = () => move(dial, slider.value, slider);
  slider.ondblclick = () => move(dial, String(dial.value));
  const ends = [low, high].map((end) => span("end", open ? "" : String(end)));
  const onclick = () => update({ plot: state.plot === name ? "" : name, desk: false });
  const plot =
    dial.group === "inputs" &&
    make("button", { className: "quiet plot", name, ariaLabel: `Plot ${name}`, onclick }, "Plot");
  return [exact, box("track", ends[0], slider, ends[1], plot), refusal];
}

/** @type {(dial: Dial, id: string) => HTMLElement[]} */
function controls(dial, id) {
  if (dial.type === "label") {
    const select = make("select", { id, onchange: () => move(dial, select.value) });
    offer(select, dial.labels ?? [], "");
    return [select];
  }
  if (dial.type === "truth") {
    const tick = make("input", { id, type: "checkbox", onchange: () => move(dial, String(tick.checked)) });
    return [tick];
  }
  if (dial.type !== "text") return numberControls(dial, id);
  const words = make("input", { id, spellcheck: false, oninput: () => move(dial, words.value, words) });
  return [words];
}

/** @type {(dial: Dial, place: number) => HTMLElement} */
function dialView(dial, place) {
  const id = `dial-${place}`;
  const label = make("label", { htmlFor: id, title: dial.name }, dial.name.replace(`${dial.group}.`, ""));
  return box(`dial of-${dial.type}`, label, ...controls(dial, id));
}

/** @type {(row: Element, dial: Dial, value: string) => void} */
function show(row, { value: usual, low = 0, high = 0 }, value) {
  row.classList.toggle("moved", value !== String(usual));
  row.querySelectorAll("select").forEach((select) => setValue(select, value));
  for (const input of row.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = value === "true";
    else if (input.type !== "number" || input !== document.activeElement) setValue(input, value);
    input.style.setProperty("--share", String((Number(value) - low) / (high - low || 1)));
    input.style.setProperty("--letters", String(input.value.length));
  }
}

/** @type {(name: string, place: number) => HTMLElement} */
function textView(name, place) {
  const words = make("input", { id: `let-${place}`, name, spellcheck: false, placeholder: "as the rules say" });
  words.oninput = () => {
    if (words.value) state.texts.set(name, words.value);
    else state.texts.delete(name);
    update({}, words);
  };
  return box("dial of-text", make("label", { htmlFor: words.id, title: `--let ${name}` }, `$${name}`), words);
}

function drawTexts() {
  const names = offered.outline?.remembered ?? [];
  byId("remembered").hidden = names.length === 0;
  rebuild(byId("texts"), names, () => names.map(textView));
  for (const input of byId("texts").querySelectorAll("input")) {
    setValue(input, state.texts.get(input.name) ?? "");
    input.parentElement?.classList.toggle("moved", state.texts.has(input.name));
  }
}

/** Also finds out which values the pack admits, so it comes before all that uses them. */
export async function drawDials() {
  const { pack } = state;
  const { culture, phase } = fitted(tuned());
  /** @type {Dial[]} */
  const dials = await ask("dials", { ...rulesAsked(), culture: culture || null, phase: phase || null });
  if (pack !== state.pack) return;
  offered.dials = dials;
  drawTexts();

  const { set } = fitted(tuned());
  const isAlone = state.sides.length === 1;
  byId("tuning").hidden = dials.length === 0;
  byId("tuning").className = `side-${state.side}`;
  byId("tuned").hidden = isAlone;
  byId("compare").hidden = state.desk || (isAlone && dials.length === 0 && byId("sides").hidden);
  byId("context").hidden = dials.length === 0 && isAlone && byId("sides").hidden && byId("remembered").hidden;
  byId("reset").ariaDisabled = String(tuned().set.size === 0);
  byId("lean").hidden = !culture || leanings().length === 0;
  byId("lean").textContent = `Write to ${[culture, phase].filter(Boolean).join(" · ")}`;
  sideButtons.forEach((button, side) => (button.ariaPressed = String(side === state.side)));
  rebuild(byId("dials"), dials, () =>
    dials.flatMap((dial, place) => [
      dial.group !== dials[place - 1]?.group && make("h3", {}, dial.group),
      dialView(dial, place),
    ]),
  );
  for (const plot of byId("dials").querySelectorAll("button")) plot.ariaPressed = String(plot.name === state.plot);
  byId("dials")
    .querySelectorAll(".dial")
    .forEach((row, place) => show(row, dials[place], set.get(dials[place].name) ?? String(dials[place].value)));
}
