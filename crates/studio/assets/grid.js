// A table's file as a grid. An edit rewrites one cell, and leaves the rest of the file as it was.
// Only the separator is asked of the host, so the grid is never behind the file, and works while the studio is away.

/** @import { Separator } from "./cells.js" */
/** @import { File } from "./files.js" */
/** @import { Problem, Report } from "./types.js" */
import { Unreachable, host, post, problemsOf } from "./asking.js";
import { join, pastedOver, reworded, split, wordsOf } from "./cells.js";
import { byId, fill, make } from "./dom.js";
import { edit, plain, rewrite } from "./files.js";
import { announce, problemView } from "./problems.js";

const PAGE = 100;

/** The host's last word on each table. @type {WeakMap<File, Separator | Problem[]>} */
const separators = new WeakMap();
/** The text that it was last asked about. @type {WeakMap<File, { text: string, answer?: Promise<void> }>} */
const asked = new WeakMap();

/** What the grid stands for. */
const sheet = {
  file: /** @type {File | undefined} */ (undefined),
  text: "",
  found: /** @type {ReturnType<typeof separators.get>} */ (undefined),
  separator: /** @type {Separator} */ (null),
  rows: /** @type {string[][]} */ ([]),
  /** The rows that the grid has are those from `header` and before `end`. */
  header: 0,
  end: 0,
  width: 0,
  /** How many of those below the header are on earlier pages. */
  skipped: 0,
};
/** The fields of each row on the page. @type {Map<number, HTMLTextAreaElement[]>} */
const fields = new Map();

const isFilled = (/** @type {string[]} */ cells) => cells.some((cell) => wordsOf(cell).trim() !== "");

/** A row that is too short grows. @type {(cells: string[], column: number, cell: string) => void} */
function put(cells, column, cell) {
  if (cell === (cells[column] ?? "")) return;
  while (cells.length < column) cells.push("");
  cells[column] = cell;
}

/** @type {(row: number, column: number, cell: string) => void} */
function write(row, column, cell) {
  const { file, rows, separator } = sheet;
  if (!file) return;
  put(rows[row], column, cell);
  sheet.text = join(rows, separator);
  asked.set(file, { text: sheet.text });
  edit(file, sheet.text);
}

/**
 * Lays a block that was copied from a spreadsheet over the cells from this one on. Its empty cells count too.
 * @type {(block: string, row: number, column: number) => void}
 */
function paste(block, row, column) {
  const { file, separator, end, width } = sheet;
  const rows = sheet.rows.map((cells) => [...cells]);
  for (const [down, cells] of split(plain(block).replace(/\n$/, ""), "\t").entries()) {
    for (const [across, copied] of cells.entries()) {
      const [own, at] = [rows[row + down], column + across];
      if (row + down < end && at < width) put(own, at, pastedOver(own[at] ?? "", copied, separator));
      else if (isFilled([copied]))
        return announce("Nothing was pasted, since it wouldn’t fit. Add rows first, or paste it as text.");
    }
  }
  const text = join(rows, separator);
  if (!file || text === file.text) return announce("Those cells hold that already.");
  rewrite([[file.name, text]]);
  enter(row, column);
}

/** @type {(row: number, column: number) => HTMLElement} */
function cellView(row, column) {
  const { rows, header, separator } = sheet;
  const cell = rows[row][column] ?? "";
  const heading = wordsOf(rows[header][column]) || column + 1;
  const field = make("textarea", { rows: 1, cols: 1, wrap: "off", value: wordsOf(cell), spellcheck: false });
  field.ariaLabel =
    row === header ? `Heading ${column + 1}` : `${heading} of ${wordsOf(rows[row][0]) || `row ${row + 1}`}`;
  // The hidden copy gives the column its width.
  const copy = make("span", { ariaHidden: "true" }, field.value);
  field.oninput = () => write(row, column, reworded(cell, (copy.textContent = field.value), separator));
  field.onfocus = () => field.select();
  field.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(pasted)) return;
    event.preventDefault();
    paste(pasted, row, column);
  };
  field.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    enter(row + by, column);
  };
  fields.get(row)?.push(field);
  return make(row === header ? "th" : "td", {}, copy, field);
}

/** @type {(row: number, column: number) => void} */
function enter(row, column) {
  if (row < sheet.header || row >= sheet.end) return;
  if (!fields.has(row)) build(Math.floor((row - sheet.header - 1) / PAGE) * PAGE);
  fields.get(row)?.[column]?.focus();
}

/** Copies the last row, whose cells are of the right types, under a new name. */
function addRow() {
  const { file, rows, header, separator } = sheet;
  const at = rows.findLastIndex(isFilled) + 1;
  if (!file || at === 0) return;
  const added = [`new-${at - header}`, ...rows[at - 1].slice(1)];
  rewrite([[file.name, join(rows.toSpliced(at, 0, added), separator)]]);
  enter(at, 0);
}

/** @param {number} skipped */
function build(skipped) {
  const { header, end, width } = sheet;
  const body = end - header - 1;
  sheet.skipped = skipped = skipped < body ? skipped : 0;
  fields.clear();
  const rowView = (/** @type {number} */ row) => {
    fields.set(row, []);
    return make("tr", {}, ...Array.from({ length: width }, (_, column) => cellView(row, column)));
  };
  const shown = Array.from({ length: Math.min(PAGE, body - skipped) }, (_, at) => rowView(header + 1 + skipped + at));
  const turn = (/** @type {string} */ name, /** @type {number} */ to) =>
    to >= 0 && to < body && make("button", { onclick: () => build(to) }, name);
  fill(
    byId("grid"),
    body >= 0 && make("table", {}, make("thead", {}, rowView(header)), make("tbody", {}, ...shown)),
    make(
      "p",
      { className: "cluster faint" },
      body >= 0 ? make("button", { onclick: addRow }, "Add a row") : "The file is empty. Write its header as text.",
      body > PAGE && `rows ${skipped + 1}–${skipped + shown.length} of ${body}`,
      turn("Earlier rows", skipped - PAGE),
      turn("Later rows", skipped + PAGE),
    ),
  );
}

/** Builds the page again, and leaves the caret in its cell if that is still there. */
function buildAroundCaret() {
  const old = document.activeElement;
  const row = [...fields].find(([, own]) => own.some((field) => field === old));
  build(sheet.skipped);
  if (!row || !(old instanceof HTMLTextAreaElement)) return;
  const field = fields.get(row[0])?.[row[1].indexOf(old)];
  if (field?.ariaLabel !== old.ariaLabel) return;
  field.focus();
  if (field.value === old.value) field.setSelectionRange(old.selectionStart, old.selectionEnd);
}

/** @param {File} file */
function show(file) {
  const [{ text }, found] = [file, separators.get(file)];
  if (sheet.file === file && sheet.text === text && sheet.found === found) return;
  Object.assign(sheet, { file, text, found, rows: [], end: 0, skipped: sheet.file === file ? sheet.skipped : 0 });
  if (found === undefined || Array.isArray(found)) {
    const waiting = `Waiting for the ${host.name} to read this table. Meanwhile, “As text” can edit it.`;
    fields.clear();
    return fill(byId("grid"), ...(found?.map(problemView) ?? [make("p", { className: "faint" }, waiting)]));
  }
  const rows = split(text, found);
  const isStated = /^[" ]*sep=.[" ]*$/i.test(join([rows[0]], found));
  const header = rows.findIndex((cells, row) => (row > 0 || !isStated) && isFilled(cells));
  const end = rows.length - Number(text.endsWith("\n"));
  const width = rows.slice(header).reduce((most, cells) => Math.max(most, cells.length), 0);
  Object.assign(sheet, { separator: found, rows, header: header < 0 ? end : header, end, width });
  buildAroundCaret();
}

/** Finds a table's separator, unless that has been done for its present text. @param {File} file */
export function prepareGrid(file) {
  const { text } = file;
  const find = async () => {
    try {
      const found = await post("separator", { text }).catch(problemsOf);
      if (asked.get(file)?.text !== text) return;
      separators.set(file, found);
      if (sheet.file === file) show(file);
    } catch (error) {
      asked.delete(file);
      if (!(error instanceof Unreachable)) throw error;
    }
  };
  if (asked.get(file)?.text !== text) asked.set(file, { text, answer: find() });
  return asked.get(file)?.answer;
}

/** @param {File} file */
export function drawGrid(file) {
  show(file);
  void prepareGrid(file);
}

/** Each cell, and where it is in the file's text. */
function* places() {
  let from = 0;
  for (const [row, cells] of sheet.rows.entries()) {
    for (const [column, { length }] of cells.entries()) {
      yield { row, column, from, to: from + length };
      from += length + 1;
    }
  }
}

/** @param {Report[]} reports */
export function markCells(reports) {
  for (const { row, column, from, to } of places()) {
    const field = fields.get(row)?.[column];
    if (!field) continue;
    const report = reports.find((one) => one.from <= to && from <= one.to);
    field.className = report?.severity ?? "";
    field.title = report?.message ?? "";
  }
}

/** @param {number} place In the file's text. */
export function enterCell(place) {
  for (const { row, column, to } of places()) if (to >= place && row >= sheet.header) return enter(row, column);
}
