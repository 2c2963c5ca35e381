// Completion, hover and formatting, as the language server gives them to other editors.

/** @import { File } from "./files.js" */
import { post } from "./asking.js";
import { box } from "./dom.js";
import { latestDraft } from "./drafts.js";
import { edit, plain } from "./files.js";
import { state } from "./state.js";
import * as mirror from "./vendor/codemirror.js";

/** Nothing, if the file has changed meanwhile. @type {(route: string, file: File, at?: number) => Promise<any>} */
async function askAbout(route, file, at = 0) {
  const [{ pack }, { name, text }] = [state, file];
  const { draft } = await latestDraft();
  const answer = await post(route, { context: { pack, draft }, file: name, at });
  return file.text === text && state.pack === pack ? answer : null;
}

/**
 * @type {(file: File, asked: mirror.CompletionContext) => Promise<import("@codemirror/autocomplete").CompletionResult
 *   | null>}
 */
async function suggest(file, asked) {
  if (!asked.explicit && !asked.matchBefore(/(?:[<$]|\p{L}\.|\p{L}[\p{L}\p{N}_-]*)$/u)) return null;
  /**
   * @type {{ from: number, incomplete: boolean, suggestions: { label: string, bare: string, written: string, noun:
   *   string, comment: string | null }[] } | null}
   */
  const found = await askAbout("suggest", file, asked.pos).catch(() => null);
  if (!found) return null;
  const typed = asked.state.sliceDoc(found.from, asked.pos);
  // Or Enter, after a name that is whole, wouldn't start a new line.
  if (!asked.explicit && found.suggestions.some(({ written }) => written === typed)) return null;
  const options = found.suggestions.map(({ label, bare, written, noun, comment }) => ({
    ...{ label: bare, displayLabel: label, apply: written, detail: noun },
    info: comment ?? undefined,
  }));
  return { from: found.from, options };
}

/** @type {(file: File, at: number) => Promise<import("@codemirror/view").Tooltip | null>} */
async function hover(file, at) {
  /** @type {{ from: number, to: number, words: string } | null} */
  const found = await askAbout("hover", file, at).catch(() => null);
  return found && { pos: found.from, end: found.to, create: () => ({ dom: box("hover", found.words) }) };
}

/** @param {File} file */
export async function format(file) {
  const text = await askAbout("format", file);
  if (text !== null) edit(file, plain(text));
}

/** @param {File} file */
export const assistance = (file) => [
  mirror.autocompletion({ override: [(asked) => suggest(file, asked)], icons: false }),
  mirror.keymap.of([{ key: "Tab", run: mirror.acceptCompletion }]),
  mirror.hoverTooltip((_, at) => hover(file, at), { hideOnChange: true }),
];
