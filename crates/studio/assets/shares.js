// Setting a chance by hand, which changes a weight in the source.

import { post } from "./asking.js";
import { make } from "./dom.js";
import { isCurrent } from "./drafts.js";
import { edition, rewrite } from "./files.js";
import { context } from "./fitting.js";
import { announce, attempt } from "./problems.js";
import { state } from "./state.js";

/** Whether the rules in force may be edited by a tool; if not, it says why. */
export function mayRewrite() {
  if (!isCurrent()) announce("Mend the rules’ errors first: these figures are from before them.");
  return isCurrent();
}

/**
 * Begins to change one alternative's chance. Each value is worked out from the rules as they were at the beginning,
 * so that rounding doesn't pile up, and all of them are one step to undo.
 * @type {(row: number, side: number) => (chance: number) => void}
 */
function begin(row, side) {
  if (!mayRewrite()) return () => {};
  const [from, gesture] = [context(state.sides[side]), {}];
  let [own, wanted, isBusy] = [edition, NaN, false];
  const work = async () => {
    for (let chance = NaN; chance !== wanted;) {
      chance = wanted;
      const { files } = await post("reweigh", { context: from, row, chance });
      if (own !== edition || from.pack !== state.pack) return;
      rewrite(files, { file: files[0][0] }, gesture);
      own = edition;
    }
  };
  return (chance) => {
    wanted = chance;
    if (isBusy) return;
    isBusy = true;
    void attempt(work).then(() => (isBusy = false));
  };
}

/** A slider to lay over an alternative's bar. @type {(row: number, side: number, label: string) => HTMLInputElement} */
export function handleView(row, side, label) {
  const handle = make("input", { type: "range", min: "0", max: "100", step: "any", ariaLabel: `Chance of ${label}` });
  /** @type {ReturnType<typeof begin> | undefined} */
  let set;
  handle.oninput = () => (set ??= begin(row, side))(Math.round(handle.valueAsNumber) / 100);
  handle.onpointerdown = () => {
    set = undefined;
    handle.classList.add("held");
  };
  handle.onpointerup = handle.onpointercancel = () => handle.classList.remove("held");
  handle.onblur = () => (set = undefined);
  return handle;
}

/**
 * A figure that turns into a field when it is clicked.
 * @type {(row: number, side: number, label: string) => HTMLElement}
 */
export function shareView(row, side, label) {
  const figure = make("button", { title: "Type a share" });
  figure.onclick = () => {
    const shown = figure.textContent?.replace(/[^\d.]/g, "") ?? "";
    const typed = make("input", {
      className: "share",
      value: shown,
      inputMode: "decimal",
      ariaLabel: `Share of ${label}, in percent`,
    });
    typed.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== "Escape") return;
      event.preventDefault();
      if (event.key === "Escape") typed.value = shown;
      typed.blur();
      figure.focus();
    };
    typed.onblur = () => {
      typed.onblur = null;
      typed.remove();
      figure.hidden = false;
      if (typed.value === shown) return;
      const share = Number(typed.value.replace(",", ".").replace(/%\s*$/, "").trim() || NaN);
      if (share >= 0 && share <= 100) begin(row, side)(share / 100);
      else announce(`“${typed.value}” isn’t a share. Give a number from 0 to 100.`);
    };
    figure.hidden = true;
    figure.after(typed);
    typed.focus();
    typed.select();
  };
  return figure;
}
