// The text of one file, in CodeMirror.

/** @import { File } from "./files.js" */
import { assistance } from "./assistance.js";
import { byId, make } from "./dom.js";
import { edit, openFile } from "./files.js";
import { marks } from "./marks.js";
import { difference } from "./patches.js";
import * as mirror from "./vendor/codemirror.js";

const { EditorState, EditorView, keymap } = mirror;

// In a shadow root CodeMirror adds its styles in the one way that the page's security policy allows.
const root = byId("code").attachShadow({ mode: "open" });
const sheet = make("link", { rel: "stylesheet", href: "code.css", onload: () => view.requestMeasure() });
root.append(sheet);
export const view = new EditorView({ parent: root });

/** The file in the view. @type {File | undefined} */
export let viewed;
/**
 * The others, each with its own history, caret and scrolling.
 * @type {WeakMap<File, [mirror.EditorState, mirror.StateEffect<unknown>]>}
 */
const putAway = new WeakMap();

/** Completion's timer outlives a change of file, and throws if the next state has no completion at all. */
const noAssistance = mirror.autocompletion({ override: [] });

/** @param {File} file */
const stateOf = (file) =>
  EditorState.create({
    doc: file.text,
    extensions: [
      mirror.lineNumbers(),
      mirror.highlightActiveLine(),
      mirror.highlightActiveLineGutter(),
      mirror.highlightSpecialChars(),
      mirror.highlightSelectionMatches(),
      mirror.history(),
      mirror.search({ top: true }),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": `The text of ${file.name}` }),
      EditorState.languageData.of(() => (file.table ? [] : [{ commentTokens: { line: "#" } }])),
      marks,
      file.table ? noAssistance : assistance(file),
      keymap.of([...mirror.defaultKeymap, ...mirror.historyKeymap, ...mirror.searchKeymap, ...mirror.lintKeymap]),
      EditorView.updateListener.of(({ docChanged, state }) => docChanged && edit(file, state.doc.toString())),
    ],
  });

/** Shows the open file as it now is. */
export function drawCode() {
  const file = openFile();
  if (file !== viewed) {
    if (viewed) putAway.set(viewed, [view.state, view.scrollSnapshot()]);
    viewed = file;
    const [state, scrolling] = (file && putAway.get(file)) ?? [];
    view.setState(state ?? (file ? stateOf(file) : EditorState.create({ extensions: noAssistance })));
    view.dispatch({ effects: scrolling ?? EditorView.scrollIntoView(0) });
  }
  if (!file) return;
  const [old, { changedElsewhere }] = [view.state.doc.toString(), file];
  file.changedElsewhere = false;
  if (old === file.text) return;
  // Dropped edits that came back mixed with a later change wouldn't be known for what they are.
  if (changedElsewhere && file.dropped !== undefined) return view.setState(stateOf(file));
  // Only what differs is replaced, so that the caret and the marks stay.
  const changes = difference(old, file.text);
  const effects = view.hasFocus ? [] : EditorView.scrollIntoView(changes.from, { yMargin: 60 });
  const annotations = changedElsewhere ? mirror.Transaction.addToHistory.of(false) : mirror.isolateHistory.of("full");
  view.dispatch({ changes, effects, annotations });
}

/** Both count from 1, and the column in characters. @type {(line: number, column: number) => number} */
export function placeOf(line, column) {
  const { from, text } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
  return from + [...text].slice(0, column - 1).join("").length;
}

/** @param {number} place */
export function putCaret(place) {
  view.dispatch({ selection: { anchor: place }, effects: EditorView.scrollIntoView(place, { y: "center" }) });
  view.focus();
}
