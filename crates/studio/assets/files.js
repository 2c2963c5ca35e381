// The files of each pack, as they are stored and as they stand in the editor.

/** @import { Source } from "./types.js" */
import { host, post } from "./asking.js";
import { merge } from "./patches.js";
import { announce } from "./problems.js";
import { state, update, writeAddress } from "./state.js";

/**
 * @typedef {object} File
 * @property {string} name
 * @property {boolean} table
 * @property {string | null} locked Why it can't be saved.
 * @property {boolean} shown Whether there is a text to edit.
 * @property {string} text
 * @property {string} base What the edits began from, or what was last saved from here.
 * @property {string} stored What the host last said that it holds.
 * @property {boolean} clashes Whether both `text` and `stored` have left `base`.
 */

/** @typedef {[name: string, text: string]} Named */

const GONE = "it is no longer one of the pack’s files";

/** @type {Map<string, File[]>} */
const packs = new Map();
/** Why the host couldn't keep the latest edit. */
export let unkept = "";
/** Grows with every change of a text. */
export let edition = 0;

export const files = (pack = state.pack) => packs.get(pack) ?? [];
export const isUnsaved = (/** @type {File} */ { text, base }) => text !== base;
/** With the line ends of the editor. @param {string} text */
export const plain = (text) => text.replace(/\r\n?/g, "\n");

/** The file in the editor: the one chosen, or else the one with the start. @returns {File | undefined} */
export function openFile() {
  const all = files();
  return all.find(({ name }) => name === state.file) ?? all.find(({ stored }) => /^start\s/m.test(stored)) ?? all[0];
}

/** @type {(pack: string) => Named[]} */
export const texts = (pack) => files(pack).map(({ name, text }) => [name, text]);

/** What a draft of the pack must be told. @type {(pack: string) => Named[]} */
export const draftTexts = (pack) =>
  host.keep ? texts(pack) : files(pack).flatMap(({ name, text, stored }) => (text === stored ? [] : [[name, text]]));

/** Puts the edits where a reload will find them. @param {string} pack */
function keep(pack) {
  edition++;
  try {
    if (host.keep) {
      host.keep(pack, texts(pack));
      for (const file of files(pack)) file.base = file.stored = file.text;
    } else {
      sessionStorage.setItem(`edits ${pack}`, JSON.stringify(files(pack).filter(isUnsaved)));
    }
    unkept = "";
  } catch (error) {
    unkept = `This browser couldn’t keep the edits, so a reload would lose them (${error}).`;
  }
}

/** @param {string} name */
export const isTableName = (name) => !/\.rules$/i.test(name);

/** @type {(name: string, text: string) => File} */
const fresh = (name, text) => ({
  ...{ name, table: isTableName(name), locked: null, shown: true },
  ...{ text, base: text, stored: text, clashes: false },
});

/**
 * An edit that hasn't been saved outlasts whatever happens to its file.
 * @type {(known: File | undefined, source: Source) => File}
 */
function merged(known, { name, text, table, locked }) {
  const stored = plain(text ?? "");
  const file = Object.assign(known ?? fresh(name, stored), { table, locked });
  if (stored !== file.stored) {
    if (!isUnsaved(file) && stored !== file.base) file.text = stored;
    if (file.text === stored) file.base = stored;
    Object.assign(file, { stored, clashes: stored !== file.base });
  }
  file.shown = text !== null || isUnsaved(file);
  return file;
}

/** @type {Map<string, Source[]>} */
const lastRead = new Map();

/** @param {string} pack */
export async function readFiles(pack) {
  const sources = await host.files(pack);
  if (lastRead.get(pack) === sources) return;
  lastRead.set(pack, sources);
  /** @type {File[]} */
  const known = packs.get(pack) ?? (host.keep ? [] : JSON.parse(sessionStorage.getItem(`edits ${pack}`) ?? "[]"));
  const now = sources.map((source) =>
    merged(
      known.find(({ name }) => name === source.name),
      source,
    ),
  );
  const gone = known.filter((file) => isUnsaved(file) && !now.includes(file));
  packs.set(pack, [...now, ...gone.map((file) => Object.assign(file, { locked: GONE }))]);
  edition++;
}

/** For typing, which the editor can undo. @type {(file: File, text: string) => void} */
export function edit(file, text) {
  if (file.text === text) return;
  // A file that is open only for its `start` must stay open when that line is edited.
  if (file === openFile() && state.file !== file.name) {
    state.file = file.name;
    writeAddress();
  }
  file.text = text;
  keep(state.pack);
  update();
}

/**
 * Gives files new texts, as a step that Undo takes back. A text of `null` means that there is no such file.
 * @type {(after: [string, string | null][], change?: Partial<typeof state>, gesture?: { before?: typeof after }) => void}
 */
export function rewrite(after, change = {}, gesture = {}) {
  const { pack } = state;
  const named = (/** @type {string} */ name) => files(pack).find((file) => file.name === name);
  const before = (gesture.before ??= after.map(([name]) => [name, named(name)?.text ?? null]));
  /** @param {typeof after} wanted */
  const put = (wanted) => {
    for (const [name, text] of wanted) {
      const file = named(name);
      if (text === null)
        packs.set(
          pack,
          files(pack).filter((other) => other !== file),
        );
      else if (file) file.text = plain(text);
      else packs.set(pack, [...files(pack), fresh(name, plain(text))]);
    }
    keep(pack);
  };
  /** What has been typed since is never thrown away. @type {(from: typeof after, to: typeof after) => void} */
  const turn = (from, to) => {
    /** @type {typeof after} */
    const turned = [];
    /** @type {string[]} */
    const passed = [];
    to.forEach(([name, text], place) => {
      const [was, now, wanted] = [from[place][1], named(name)?.text ?? null, text].map((own) => own && plain(own));
      const both = merge(was, now, wanted);
      if (both === undefined) passed.push(name);
      else turned.push([name, both]);
    });
    put(turned);
    update();
    if (passed.length > 0)
      announce(`${passed.join(", ")} has been edited there since, so undo it in the editor, with Ctrl+Z.`);
  };
  put(after);
  update(change, gesture, { undo: () => turn(after, before), redo: () => turn(before, after) });
}

/** Ends a clash: the next save overwrites what is stored. @param {File} file */
export function keepEdits(file) {
  Object.assign(file, { base: file.stored, clashes: false });
  keep(state.pack);
  update();
}

/** Undo brings the edits back. @param {File} file */
export function dropEdits(file) {
  Object.assign(file, { base: file.stored, clashes: false });
  rewrite([[file.name, file.stored]]);
}

/** Writes all of them or none. @param {File[]} edited */
export async function save(edited) {
  const { pack } = state;
  const sent = edited.map(({ name, base, text }) => ({ name, was: base, text }));
  await post("save", { pack, files: sent });
  edited.forEach((file, place) => Object.assign(file, { base: sent[place].text, clashes: false }));
  keep(pack);
  update();
}

addEventListener("beforeunload", (event) => {
  const isShutOut = document.body.dataset.link === "locked";
  if (!isShutOut && [...packs.values()].flat().some(isUnsaved)) event.preventDefault();
});
