// A table's file as a grid. An edit rewrites one cell, and leaves the rest of the file as it was.

/** @import { File } from "./files.js" */
/** @import { Cell, Report } from "./types.js" */
import { post, problemsOf } from "./asking.js";
import { byId, fill, make } from "./dom.js";
import { edit, rewrite } from "./files.js";
import { announce, attempt, problemView } from "./problems.js";

const PAGE = 100;

/** What the grid stands for. @type {{ file?: File, text: string, separator: string, rows: Cell[][], first: number }} */
const sheet = { text: "", separator: ",", rows: [], first: 0 };
/** The field of each cell on the page. @type {Map<Cell, HTMLTextAreaElement>} */
const fields = new Map();

/** @param {string} words */
const quoted = (words) =>
  /["\n]/.test(words) || words.includes(sheet.separator) ? `"${words.replaceAll('"', '""')}"` : words;

/** @type {(cell: Cell, words: string) => void} */
function write(cell, words) {
  const { file, text, rows } = sheet;
  if (file?.text !== text) return;
  const [from, to] = cell;
  const written = quoted(words);
  const growth = written.length - (to - from);
  const all = rows.flat();
  for (const later of all.slice(all.indexOf(cell) + 1)) later.splice(0, 2, later[0] + growth, later[1] + growth);
  cell.splice(1, 2, to + growth, words);
  sheet.text = text.slice(0, from) + written + text.slice(to);
  edit(file, sheet.text);
}

/**
 * Lays a block that was copied from a spreadsheet over the cells from this one on.
 * @type {(block: string, row: number, column: number) => Promise<void>}
 */
async function paste(block, row, column) {
  const { file, text, rows } = sheet;
  /** The first line keeps a comma from being taken for the separator. @type {{ rows: Cell[][] }} */
  const pasted = await post("cells", { text: `sep=\t\n${block}` });
  const pairs = pasted.rows.flatMap((cells, down) =>
    cells.map(([, , words], across) => ({ cell: rows[row + down]?.[column + across], words })),
  );
  if (!file || file.text !== text) return;
  if (pairs.some(({ cell }) => !cell))
    return announce("Nothing was pasted, since it wouldn’t fit. Add rows first, or paste it as text.");
  const after = pairs.reduceRight(
    (own, { cell: [from, to], words }) => own.slice(0, from) + quoted(words) + own.slice(to),
    text,
  );
  rewrite([[file.name, after]]);
  await drawGrid(file);
  enter(sheet.rows[row]?.[column]);
}

/** @type {(row: number, column: number) => HTMLElement} */
function cellView(row, column) {
  const cell = sheet.rows[row][column];
  const heading = sheet.rows[0][column]?.[2] ?? column + 1;
  const field = make("textarea", { rows: 1, cols: 1, wrap: "off", value: cell[2], spellcheck: false });
  field.ariaLabel = row === 0 ? `Heading ${column + 1}` : `${heading} of ${sheet.rows[row][0][2]}`;
  // The hidden copy gives the column its width.
  const copy = make("span", { ariaHidden: "true" }, cell[2]);
  field.oninput = () => write(cell, (copy.textContent = field.value));
  field.onfocus = () => field.select();
  field.onpaste = (event) => {
    const pasted = event.clipboardData?.getData("text/plain") ?? "";
    if (!/[\t\r\n]/.test(pasted)) return;
    event.preventDefault();
    void attempt(() => paste(pasted, row, column));
  };
  field.onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, Enter: event.shiftKey ? -1 : 1 }[event.key];
    if (!by || event.isComposing) return;
    event.preventDefault();
    enter(sheet.rows[row + by]?.[column]);
  };
  fields.set(cell, field);
  return make(row === 0 ? "th" : "td", {}, copy, field);
}

/** @param {Cell | undefined} cell */
function enter(cell) {
  const row = cell ? sheet.rows.findIndex((cells) => cells.includes(cell)) : -1;
  if (!cell || row < 0) return;
  if (!fields.has(cell)) build(row - 1 - ((row - 1) % PAGE));
  fields.get(cell)?.focus();
}

/** Copies the last row, whose cells are of the right types, under a new name. */
async function addRow() {
  const { file, text, rows } = sheet;
  const last = rows.at(-1);
  if (!file || !last) return;
  const line = `new-${rows.length}${text.slice(last[0][1], last.at(-1)?.[1])}`;
  rewrite([[file.name, `${text.replace(/\n*$/, "")}\n${line}\n`]]);
  await drawGrid(file);
  enter(sheet.rows.at(-1)?.[0]);
}

/** @param {number} first Of the rows below the header. */
function build(first) {
  const body = sheet.rows.length - 1;
  sheet.first = first = first < body ? first : 0;
  fields.clear();
  const rowView = (/** @type {number} */ row) => make("tr", {}, ...sheet.rows[row].map((_, at) => cellView(row, at)));
  const shown = Array.from({ length: Math.min(PAGE, body - first) }, (_, place) => rowView(1 + first + place));
  const turn = (/** @type {string} */ name, /** @type {number} */ to) =>
    to >= 0 && to < body && make("button", { onclick: () => build(to) }, name);
  fill(
    byId("grid"),
    body >= 0 && make("table", {}, make("thead", {}, rowView(0)), make("tbody", {}, ...shown)),
    make(
      "p",
      { className: "cluster faint" },
      body >= 0 ? make("button", { onclick: addRow }, "Add a row") : "The file is empty. Write its header as text.",
      body > PAGE && `rows ${first + 1}–${first + shown.length} of ${body}`,
      turn("Earlier rows", first - PAGE),
      turn("Later rows", first + PAGE),
    ),
  );
}

/** @param {File} file */
export async function drawGrid(file) {
  const { text } = file;
  const isDrawn = () => sheet.file === file && sheet.text === text;
  if (isDrawn()) return;
  try {
    const cells = await post("cells", { text });
    if (file.text !== text || isDrawn()) return;
    const first = sheet.file === file ? sheet.first : 0;
    Object.assign(sheet, cells, { file, text });
    build(first);
  } catch (error) {
    sheet.file = undefined;
    fill(byId("grid"), ...problemsOf(error).map(problemView));
  }
}

/** @param {Report[]} reports */
export function markCells(reports) {
  for (const [[from, to], field] of fields) {
    const report = reports.find((one) => one.from <= to && from <= one.to);
    field.className = report?.severity ?? "";
    field.title = report?.message ?? "";
  }
}

/** @param {number} place In the file's text. */
export const enterCell = (place) => enter(sheet.rows.flat().find(([, to]) => to >= place));
