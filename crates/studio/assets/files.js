// The files of each pack, as they are stored and as they stand in the editor.

/** @import { Session, Source } from "./types.js" */
import { Refusal, host, post } from "./asking.js";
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
 * @property {string | null} base What the edits began from, or what was last saved from here. A new file has nothing.
 * @property {string | null} stored What the host last said that it holds.
 * @property {boolean} clashes Whether saving `text` would overwrite a change that was made elsewhere.
 * @property {string} [dropped] Edits that gave way to such a change. If they come back, so does the clash.
 * @property {boolean} [changedElsewhere] Set until the editor has shown that change, which isn't its to undo.
 */

/**
 * @typedef {object} Pack
 * @property {string} name
 * @property {string} [folder] The project's. Another project may have the same names, and be served on the same port.
 * @property {File[]} files
 * @property {File[]} removed Those that the host may still hold.
 * @property {Source[]} [sources] As they were last read.
 * @property {string} unkept Why the browser couldn't keep the latest edit.
 */

/** @typedef {[name: string, text: string]} Named */

const GONE = "it is no longer one of the pack’s files";
const PREFIX = "edits ";

/** @type {Pick<Session, "folder" | "packs">} */
let project = { folder: "", packs: [] };
/** Grows with every change of a text. */
export let edition = 0;

/** @type {(pack: { name: string, folder?: string }) => string} */
const keyOf = ({ name, folder }) => PREFIX + (folder === undefined ? name : `${name}\n${folder}`);

/** Every pack that this tab has opened, and those that had unsaved edits when it was reloaded. @type {Map<string, Pack>} */
const packs = new Map();
for (const [key, edits] of Object.entries(sessionStorage).filter(([key]) => key.startsWith(PREFIX))) {
  const [name, folder] = key.slice(PREFIX.length).split(/\n(.*)/s);
  packs.set(key, { name, folder, files: JSON.parse(edits), removed: [], unkept: "" });
}

/** The present project's pack of this name. */
export function packOf(name = state.pack) {
  const key = keyOf({ name, folder: project.folder });
  const pack = packs.get(key) ?? { name, folder: project.folder, files: [], removed: [], unkept: "" };
  packs.set(key, pack);
  return pack;
}

export const files = (pack = state.pack) => packOf(pack).files;
export const isUnsaved = (/** @type {File} */ { text, base }) => text !== base;
/** Those with work that closing the tab would lose. */
export const unsavedPacks = () => [...packs.values()].filter((one) => one.files.some(isUnsaved) || one.removed[0]);
/** @param {Pack} pack */
export const isOffered = ({ name, folder }) => folder === project.folder && project.packs.includes(name);
/** With the line ends of the editor. @param {string} text */
export const plain = (text) => text.replace(/\r\n?/g, "\n");

/** The file in the editor: the one chosen, or else the one with the start. @returns {File | undefined} */
export function openFile() {
  const all = files();
  const hasStart = (/** @type {File} */ { stored }) => /^start\s/m.test(stored ?? "");
  return all.find(({ name }) => name === state.file) ?? all.find(hasStart) ?? all[0];
}

/** @type {(pack: string) => Named[]} */
export const texts = (pack) => files(pack).map(({ name, text }) => [name, text]);

/** What a draft of the pack must be told. @type {(pack: string) => Named[]} */
export const draftTexts = (pack) =>
  host.keep ? texts(pack) : files(pack).flatMap(({ name, text, stored }) => (text === stored ? [] : [[name, text]]));

/** Puts the edits where a reload will find them. @param {Pack} pack */
function keep(pack) {
  edition++;
  try {
    if (host.keep) {
      // Another tab may have written since this one last looked.
      adopt(pack, host.kept?.(pack.name));
      host.keep(
        pack.name,
        pack.files.map(({ name, text, stored, clashes }) => [name, clashes ? (stored ?? text) : text]),
      );
      pack.removed = [];
      adopt(pack, host.kept?.(pack.name));
    } else if (pack.files.some(isUnsaved)) {
      sessionStorage.setItem(keyOf(pack), JSON.stringify(pack.files.filter(isUnsaved)));
    } else {
      sessionStorage.removeItem(keyOf(pack));
    }
    pack.unkept = "";
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    pack.unkept = isFull ? "its storage is full" : error instanceof Error ? error.message : String(error);
  }
}

/** @param {string} name */
export const isTableName = (name) => !/\.rules$/i.test(name);

/** @type {(name: string, text: string, stored: string | null) => File} */
const fresh = (name, text, stored) => ({
  ...{ name, table: isTableName(name), locked: null, shown: true },
  ...{ text, base: stored, stored, clashes: false },
});

/**
 * An edit that hasn't been saved outlasts whatever happens to its file.
 * @type {(known: File | undefined, source: Source) => File}
 */
function merged(known, { name, text, table, locked }) {
  const stored = plain(text ?? "");
  const file = Object.assign(known ?? fresh(name, stored, stored), { table, locked });
  if (stored !== file.stored) {
    // Where files are saved by hand, nothing is mixed into unsaved edits.
    const both = file.text !== stored && (host.keep || !isUnsaved(file)) && merge(file.base, file.text, stored);
    if (typeof both === "string" && both !== file.text)
      Object.assign(file, { text: both, base: stored, changedElsewhere: true });
    if (file.text === stored) file.base = stored;
    Object.assign(file, { stored, clashes: stored !== file.base });
  }
  file.shown = text !== null || isUnsaved(file);
  return file;
}

/** Takes in what the host now holds, and says whether that was news. @type {(pack: Pack, sources?: Source[]) => boolean} */
function adopt(pack, sources) {
  if (!sources || pack.sources === sources) return false;
  const isRemoved = (/** @type {Source} */ { name, text }) =>
    pack.removed.some((file) => file.name === name && file.stored === plain(text ?? ""));
  const known = new Map(pack.files.map((file) => [file.name, file]));
  const now = sources.filter((source) => !isRemoved(source)).map((source) => merged(known.get(source.name), source));
  const gone = pack.files.filter((file) => isUnsaved(file) && !now.includes(file));
  for (const file of gone)
    Object.assign(file, host.keep ? { base: null, stored: null, clashes: false } : { locked: GONE });
  Object.assign(pack, { sources, files: [...now, ...gone] });
  edition++;
  return true;
}

/** @param {string} name */
export async function readFiles(name) {
  const pack = packOf(name);
  if (adopt(pack, await host.files(name)) && !host.keep) keep(pack);
}

/** Tries again to keep what couldn't be, and takes in the edits of other tabs, with no wait for any answer. */
export function catchUp() {
  for (const pack of packs.values()) {
    try {
      if (pack.unkept) keep(pack);
      else if (pack.sources) adopt(pack, host.kept?.(pack.name));
    } catch (error) {
      // `readFiles` reports a pack that is damaged.
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/** @param {Session} session */
export function enterProject(session) {
  if (session.folder !== project.folder) edition++;
  project = session;
  catchUp();
}

/** `own` is `text` as it was before later edits were mixed in. @type {(file: File, text: string, own?: string) => void} */
function setText(file, text, own = text) {
  file.text = text;
  if (own === file.dropped) file.clashes = true;
  if (file.clashes && text === file.stored) Object.assign(file, { base: text, clashes: false });
}

/** For typing, which the editor can undo. @type {(file: File, text: string) => void} */
export function edit(file, text) {
  if (file.text === text) return;
  // A file that is open only for its `start` must stay open when that line is edited.
  if (file === openFile() && state.file !== file.name) {
    state.file = file.name;
    writeAddress();
  }
  setText(file, text);
  for (const pack of packs.values()) if (pack.files.includes(file)) keep(pack);
  update();
}

/** A text of `null` means that there is no such file. @type {(pack: Pack, name: string, text: string | null, own?: string) => void} */
function put(pack, name, text, own) {
  const known = [...pack.files, ...pack.removed].find((file) => file.name === name);
  const file = known ?? fresh(name, "", null);
  pack.removed = pack.removed.filter((other) => other.name !== name);
  if (text === null) {
    pack.files = pack.files.filter((other) => other !== file);
    if (file.stored !== null) pack.removed.push(file);
  } else {
    if (!pack.files.includes(file)) pack.files.push(file);
    setText(file, plain(text), own);
  }
}

/**
 * Gives files new texts, or removes them, as a step that Undo takes back.
 * @type {(after: [string, string | null][], change?: Partial<typeof state>, gesture?: { before?: typeof after }) => void}
 */
export function rewrite(after, change = {}, gesture = {}) {
  const pack = packOf();
  const textOf = (/** @type {string} */ name) => pack.files.find((file) => file.name === name)?.text ?? null;
  const before = (gesture.before ??= after.map(([name]) => [name, textOf(name)]));
  /** What has been typed since is never thrown away. @type {(from: typeof after, to: typeof after) => void} */
  const turn = (from, to) => {
    // Nothing is changed out of sight, in another project or in a pack that has been deleted.
    if (!isOffered(pack) || pack !== packOf(pack.name)) return;
    /** @type {string[]} */
    const passed = [];
    to.forEach(([name, text], place) => {
      const [was, now, wanted] = [from[place][1], textOf(name), text].map((own) => own && plain(own));
      const both = merge(was, now, wanted);
      if (both === undefined) passed.push(name);
      else put(pack, name, both, wanted ?? undefined);
    });
    keep(pack);
    update();
    if (passed.length > 0)
      announce(`${passed.join(", ")} has been edited there since, so undo it in the editor, with Ctrl+Z.`);
  };
  for (const [name, text] of after) put(pack, name, text);
  keep(pack);
  update(change, gesture, { undo: () => turn(after, before), redo: () => turn(before, after) });
}

/** Ends a clash: the next save overwrites what is stored. @param {File} file */
export function keepEdits(file) {
  Object.assign(file, { base: file.stored, clashes: false, dropped: undefined });
  keep(packOf());
  update();
}

/** Undo brings the edits back, and the clash if there was one. @param {File} file */
export function dropEdits(file) {
  Object.assign(file, { base: file.stored, clashes: false }, file.clashes && { dropped: file.text });
  rewrite([[file.name, file.stored]]);
}

/** Drops all that this tab holds of a pack. @param {Pack} pack */
export function forget(pack) {
  packs.delete(keyOf(pack));
  sessionStorage.removeItem(keyOf(pack));
}

/** Writes all of them or none. @param {File[]} edited */
export async function save(edited) {
  const pack = packOf();
  const sent = edited.map(({ name, base, text }) => ({ name, was: base, text }));
  await post("save", { pack: pack.name, files: sent });
  edited.forEach((file, place) => Object.assign(file, { base: sent[place].text, clashes: false }));
  keep(pack);
  update();
}

let isReloading = false;

/** Reloads the page with no question, unless that would lose edits. */
export function reloadIfKept() {
  isReloading = unsavedPacks().every(({ unkept }) => !unkept);
  if (isReloading) location.reload();
}

addEventListener("beforeunload", (event) => {
  if (!isReloading && unsavedPacks().length > 0) event.preventDefault();
});
