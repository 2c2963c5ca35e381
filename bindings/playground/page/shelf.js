// The playground's packs: the shipped ones, and whatever has been edited or made in this browser.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
/** @import { Source } from "../../../crates/studio/assets/types.js" */
import { isTableName } from "../../../crates/studio/assets/files.js";
import { fromBundle, refusal, toBundle } from "./bundles.js";

const PREFIX = "rulesmith pack ";

/** Hears of each change to the list, and of each edit in another tab. */
export const shelf = new EventTarget();
/** @type {string[]} */
let shipped = [];
/** The bundles of those that have been opened. @type {Map<string, string>} */
const originals = new Map();
/** @type {Map<string, Source[]>} */
const read = new Map();

function changed() {
  read.clear();
  shelf.dispatchEvent(new Event("change"));
}
addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && changed());

/** @param {string} path */
export async function download(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok)
    throw refusal(`\`${path}\` couldn’t be loaded`, "serve the playground’s folder with a web server, and reload");
  return response;
}

export async function listShipped() {
  shipped = await (await download("packs.json")).json();
}

export function packNames() {
  const stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return [...new Set([...shipped, ...stored.sort()])];
}

/** A shipped pack's files as they came. @param {string} pack */
export const original = (pack) => (originals.has(pack) ? fromBundle(originals.get(pack) ?? "", `\`${pack}\``) : null);

/** @param {string} pack */
export async function sourcesOf(pack) {
  if (shipped.includes(pack) && !originals.has(pack))
    originals.set(pack, await (await download(`packs/${pack}.json`)).text());
  const stored = () =>
    fromBundle(localStorage.getItem(PREFIX + pack) ?? originals.get(pack) ?? "", `The stored pack \`${pack}\``);
  const sources =
    read.get(pack) ?? stored().map(([name, text]) => ({ name, text, table: isTableName(name), locked: null }));
  read.set(pack, sources);
  return sources;
}

/**
 * A shipped pack that is as it came isn't stored, so that it follows later releases.
 * @type {(pack: string, files: Named[]) => void}
 */
export function keep(pack, files) {
  const bundle = toBundle(files);
  if (bundle === originals.get(pack)) localStorage.removeItem(PREFIX + pack);
  else localStorage.setItem(PREFIX + pack, bundle);
}

/**
 * Stores a pack without touching another, and gives the name that it got.
 * @type {(wanted: string, files: Named[]) => string}
 */
export function addPack(wanted, files) {
  const stem =
    wanted
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 40) ?? "pack";
  const [taken, bundle] = [packNames(), toBundle(files)];
  let name = stem;
  for (let number = 2; taken.includes(name) && localStorage.getItem(PREFIX + name) !== bundle; number++)
    name = `${stem}-${number}`;
  try {
    keep(name, files);
  } catch {
    throw refusal("this browser has no room to store the pack", "download and delete some of your others");
  }
  changed();
  return name;
}

/** @param {string} pack */
export function removePack(pack) {
  localStorage.removeItem(PREFIX + pack);
  changed();
}
