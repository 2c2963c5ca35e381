// The keys that work anywhere.

import { closeInspector, stepInspector } from "./inspector.js";
import { byId, field } from "./dom.js";
import { depth, state } from "./state.js";

const FIELDS = "#code, select, textarea, input:not([type=range], [type=checkbox])";
/** Whoever is arranging a writing means a letter for it, and not as a shortcut. */
const WRITING_TOOLS = "#view-desk, #manuscript button, #palette";
/** Where the arrows have a meaning of their own. */
const STEERED = "input, select, #palette";

/** @param {HTMLElement} input */
function leave(input) {
  if (input instanceof HTMLInputElement && input.type === "search" && input.value) {
    input.value = "";
    input.dispatchEvent(new Event("input"));
  }
  const inner = input.shadowRoot?.activeElement;
  (inner instanceof HTMLElement ? inner : input).blur();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!(target instanceof HTMLElement) || event.defaultPrevented || target.closest("dialog")) return;
  if (event.altKey) {
    if (!event.shiftKey || event.code !== "KeyF") return;
    event.preventDefault();
    byId("format").click();
  } else if ((event.ctrlKey || event.metaKey) && key.toLowerCase() === "s") {
    event.preventDefault();
    byId("save").click();
  } else if (event.ctrlKey || event.metaKey) {
    // A field has an undo of its own.
    if (key.toLowerCase() !== "z" || (target.matches(FIELDS) && !target.matches("select"))) return;
    event.preventDefault();
    if (event.shiftKey) history.forward();
    else if (depth() > 0) history.back();
  } else if (target.matches(FIELDS)) {
    if (key === "Escape") leave(target);
  } else if (key === "Escape") {
    if (state.sample !== null) closeInspector();
    else target.blur();
  } else if (state.sample !== null && (key === "ArrowLeft" || key === "ArrowRight") && !target.closest(STEERED)) {
    stepInspector(key === "ArrowLeft" ? -1 : 1);
  } else if (state.desk && /^\S$/u.test(key) && target.closest(WRITING_TOOLS)) {
    const { length } = field("writing").value;
    field("writing").focus();
    field("writing").setSelectionRange(length, length);
  } else {
    const button = [...document.querySelectorAll("button")].find((one) => one.ariaKeyShortcuts === key.toLowerCase());
    if (!button?.checkVisibility()) return;
    // Or the letter would be typed into a field that the button gives the focus.
    event.preventDefault();
    button.click();
  }
});
