// A table's text as rows of cells. A cell is held just as it is written, so that joining them gives the text back.

/** @typedef {string | null} Separator A table of one column has none. */

const QUOTED = '"[^"]*(?:""[^"]*)*"';
const UNSEEN = "\\u200b\\u200e\\u200f";
const PADDED_QUOTES = new RegExp(`^([\\s${UNSEEN}]*)(${QUOTED})([\\s${UNSEEN}]*)$`);

/** Blank rows count, and so does the one after a last line end. @type {(text: string, separator: Separator) => string[][]} */
export function split(text, separator) {
  const ends = `\\n${separator ?? ""}`;
  const padding = `(?:[^\\S${ends}]|[${UNSEEN}])*`;
  /** @type {string[][]} */
  const rows = [[]];
  for (const [, cell, end] of text.matchAll(RegExp(`(${padding}${QUOTED}${padding}|[^${ends}]*)([${ends}]|$)`, "g"))) {
    rows[rows.length - 1].push(cell);
    if (end === "") break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** @type {(rows: string[][], separator: Separator) => string} */
export const join = (rows, separator) => rows.map((cells) => cells.join(separator ?? "")).join("\n");

/** What a cell says, without its quotes and the spaces round them. */
export const wordsOf = (cell = "") => PADDED_QUOTES.exec(cell)?.[2].slice(1, -1).replaceAll('""', '"') ?? cell.trim();

/**
 * `cell` with other words, but with the quotes and the spaces that it had.
 * @type {(cell: string, words: string, separator: Separator) => string}
 */
export function reworded(cell, words, separator) {
  if (words === wordsOf(cell)) return cell;
  const quoted = PADDED_QUOTES.exec(cell);
  const [, before = "", , after = ""] = quoted ?? /^(\s*)(.*\S)?(\s*)$/s.exec(cell) ?? [];
  // In a table of one column, any separator could make it look like two.
  const needsQuotes = [...`"\n${separator ?? ",;\t|"}`].some((mark) => words.includes(mark));
  return before + (quoted || needsQuotes ? `"${words.replaceAll('"', '""')}"` : words) + after;
}

/**
 * `cell` with one from the clipboard laid over it. A spreadsheet quotes only what it must, so other quotes are text.
 * @type {(cell: string, copied: string, separator: Separator) => string}
 */
export function pastedOver(cell, copied, separator) {
  const bare = (/** @type {string} */ words) => words.trim().normalize();
  if ([copied, wordsOf(copied)].map(bare).includes(bare(wordsOf(cell)))) return cell;
  return reworded(cell, /["\t\n]/.test(wordsOf(copied)) ? wordsOf(copied) : copied.trim(), separator);
}
