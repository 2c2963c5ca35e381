// Small dialogs that ask for one thing.

import { problemsOf } from "../../../crates/studio/assets/asking.js";
import { box, fill, make, openDialog, prose } from "../../../crates/studio/assets/dom.js";
import { attempt, problemView } from "../../../crates/studio/assets/problems.js";

/**
 * Stays open, with the reason, while `act` refuses what is in the field.
 * @type {(title: string, words: string, field: HTMLInputElement | HTMLTextAreaElement | null, verb: string, act: (value: string) => unknown) => void}
 */
export function askFor(title, words, field, verb, act) {
  const result = box("result");
  const submit = async () => {
    try {
      await act(field?.value ?? "");
      dialog.close();
    } catch (error) {
      fill(result, ...problemsOf(error).map((problem) => problemView({ ...problem, file: null })));
    }
  };
  const button = make("button", { className: "main", onclick: () => attempt(submit) }, verb);
  const dialog = openDialog(title, make("p", {}, ...prose(words)), field, button, result);
  if (!field) return;
  Object.assign(field, { ariaLabel: title, spellcheck: false });
  field.focus();
  field.select();
  field.addEventListener("keydown", (event) => {
    if (!(field instanceof HTMLInputElement && event instanceof KeyboardEvent) || event.key !== "Enter") return;
    // Or the key would press the button that gets the focus back.
    event.preventDefault();
    button.click();
  });
}

/** @param {string} value */
export const nameField = (value) => make("input", { type: "text", value });

/** @type {(title: string, problems: import("../../../crates/studio/assets/types.js").Problem[]) => void} */
export const tell = (title, problems) =>
  void openDialog(title, ...problems.map((problem) => problemView({ ...problem, file: null })));
