// The editor's pane: its tabs, its tools, and what it has to say about saving.

/** @import { File } from "./files.js" */
/** @import { Marks, Problem } from "./types.js" */
import { ask, host } from "./asking.js";
import { format } from "./assistance.js";
import { drawCode, placeOf, putCaret, view, viewed } from "./code.js";
import { byId, field, make, offer, rebuild } from "./dom.js";
import { latestDraft } from "./drafts.js";
import { catchUp, dropEdits, files, isUnsaved, openFile, save, unsavedPacks } from "./files.js";
import { context } from "./fitting.js";
import { drawGrid, enterCell, markCells, prepareGrid } from "./grid.js";
import { showMarks } from "./marks.js";
import { drawNotices, warningOf } from "./notices.js";
import { announce, attempt, jumps } from "./problems.js";
import { state, update } from "./state.js";
import { counted } from "./wording.js";

/** With more files than this, a list of them stands beside the tabs. */
const FEW_FILES = 4;

let tablesAsText = false;
/** The names of the files that have errors. @type {unknown[]} */
let faulty = [];

const isGrid = (/** @type {File | undefined} */ file) => Boolean(file?.table && file.shown && !tablesAsText);

byId("edit").onclick = () => update({ editing: !state.editing });
field("file").onchange = () => update({ file: field("file").value });
byId("format").onclick = () => attempt(async () => viewed && !viewed.table && format(viewed));
byId("revert").onclick = () => viewed && dropEdits(viewed);
byId("as-text").onclick = () => {
  tablesAsText = !tablesAsText;
  update();
};
byId("save").onclick = () =>
  attempt(async () => {
    catchUp();
    drawEditor();
    const edited = files().filter(isUnsaved);
    const obstacle = edited.find(({ clashes, locked }) => clashes || locked);
    if (obstacle) {
      update({ editing: true, file: obstacle.name });
      return announce(`Nothing was saved. ${obstacle.name}: ${obstacle.locked ?? "choose which version to keep"}.`);
    }
    const isSaving = !host.keep && edited.length > 0;
    if (isSaving) await save(edited);
    const news = [...(isSaving ? [`Saved ${counted(edited.length, "file")}.`] : []), ...unsavedPacks().map(warningOf)];
    const allIsWell = host.keep ? "Every edit is kept in this browser as you make it." : "There is nothing to save.";
    announce(news.join(" ") || allIsWell);
  });

byId("divider").onpointerdown = (event) => {
  event.preventDefault();
  byId("divider").setPointerCapture(event.pointerId);
};
byId("divider").onpointermove = ({ pointerId, clientX }) =>
  byId("divider").hasPointerCapture(pointerId) && document.body.style.setProperty("--dragged", `${clientX}px`);

jumps.to = async (name, line, column) => {
  if (!files().some((file) => file.name === name)) return;
  update({ editing: true, file: name });
  const file = openFile();
  if (!file || !isGrid(file)) return putCaret(placeOf(line, column));
  await prepareGrid(file);
  enterCell(placeOf(line, column));
};

/** Without its folders, unless another file has the same name. @param {string} name */
function shortName(name) {
  const last = (/** @type {string} */ path) => path.replace(/^.*[/\\]/, "");
  return files().filter((file) => last(file.name) === last(name)).length > 1 ? name : last(name);
}

/** @param {File | undefined} open */
function drawTabs(open) {
  const names = files().map(({ name }) => name);
  byId("file").hidden = names.length <= FEW_FILES;
  offer(field("file"), names, open?.name ?? "");
  const tab = (/** @type {string} */ name) =>
    make("button", { role: "tab", title: name, onclick: () => update({ file: name }) }, shortName(name));
  rebuild(byId("tabs"), names, () => names.map(tab));
  files().forEach((file, place) => {
    const own = byId("tabs").children[place];
    if (file === open && own.ariaSelected !== "true") own.scrollIntoView({ block: "nearest", inline: "nearest" });
    own.ariaSelected = String(file === open);
    own.classList.toggle("unsaved", isUnsaved(file));
    own.classList.toggle("faulty", file.clashes || faulty.includes(file.name));
  });
}

/** All that needs no answer, so that the text is never behind the files. @param {Problem[]} [problems] */
export function drawEditor(problems) {
  faulty = problems?.map(({ file }) => file) ?? faulty;
  const file = openFile();
  const edited = files().filter(isUnsaved);
  document.body.classList.toggle("editing", state.editing);
  byId("edit").ariaPressed = String(state.editing);
  byId("editor").hidden = !state.editing;
  byId("save").hidden = Boolean(host.keep);
  byId("save").ariaDisabled = String(edited.length === 0 || edited.some(({ locked }) => locked));
  byId("revert").hidden = !file || !isUnsaved(file) || Boolean(host.keep);
  byId("format").hidden = !file?.shown || file.table;
  byId("as-text").hidden = !file?.shown || !file.table;
  byId("as-text").textContent = tablesAsText ? "As a grid" : "As text";
  byId("grid").hidden = !isGrid(file);
  byId("code").hidden = !file?.shown || isGrid(file);
  drawTabs(file);
  drawNotices(file);
  drawCode();
  if (file && state.editing && isGrid(file)) drawGrid(file);
}

/** The marks now shown, and the file that they are on. @type {unknown[]} */
let marked = [];

export async function drawMarks() {
  // So that each table opens at once, even if the studio is away by then.
  for (const table of files().filter(({ table, shown }) => table && shown)) void prepareGrid(table);
  const file = openFile();
  if (!state.editing || !file?.shown) return;
  const [{ name, text }, own] = [file, context(state.sides[state.side])];
  const [{ draft }] = await Promise.all([latestDraft(), isGrid(file) && prepareGrid(file)]);
  /** @type {Marks | null} */
  const marks = await ask("marks", { context: { ...own, draft }, file: name });
  if (file !== viewed || file.text !== text || !marks) return;
  if (isGrid(file)) markCells(marks.reports);
  if (marked[0] !== marks || marked[1] !== file) showMarks(view, marks);
  marked = [marks, file];
}
