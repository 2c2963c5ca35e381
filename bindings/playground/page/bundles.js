// A pack's files as the text of a bundle, which is how the playground stores and shares them.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
import { Refusal } from "../../../crates/studio/assets/asking.js";

/** @type {(message: string, help?: string | null) => Refusal} */
export const refusal = (message, help = null) => new Refusal([{ message, help }]);

/**
 * A downloaded project has these as its paths, so none may lead out of its folder, or be a program.
 * @param {string} name
 */
export function checkFileName(name) {
  const isPlain = (/** @type {string} */ piece) => /^[^.\s\\:*?"<>|\p{C}][^\\:*?"<>|\p{C}]{0,99}$/u.test(piece);
  if (name.split("/").every(isPlain) && /\.(rules|csv|tsv|txt)$/i.test(name)) return;
  throw refusal(`“${name.slice(0, 80)}” can’t be a file’s name`, "write one such as `names.rules` or `data/items.csv`");
}

/** @param {Named[]} files */
export const toBundle = (files) => JSON.stringify({ format: 1, given: [], sources: Object.fromEntries(files) });

/** @type {(text: string, subject: string) => Named[]} */
export function fromBundle(text, subject) {
  let bundle;
  try {
    bundle = JSON.parse(text);
  } catch {
    throw refusal(`${subject} is damaged`);
  }
  if (bundle?.format > 1) throw refusal(`${subject} comes from a newer playground`);
  const files = Object.entries(bundle?.sources ?? {});
  if (files.length === 0 || files.some(([, own]) => typeof own !== "string")) throw refusal(`${subject} holds no pack`);
  for (const [name] of files) checkFileName(name);
  return files;
}
