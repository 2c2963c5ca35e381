// The playground's packs: the shipped ones, and whatever has been edited or made in this browser.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
/** @import { Source } from "../../../crates/studio/assets/types.js" */
import { isTableName } from "../../../crates/studio/assets/files.js";
import { merge } from "../../../crates/studio/assets/patches.js";
import { fromBundle, refusal, toBundle } from "./bundles.js";
import { askForLastingStorage } from "./lasting.js";

const PREFIX = "rulesmith pack ";
/** How many writes a tab may make before it hears of another's. */
const MOST_UNHEARD = 20;

/** Hears of each change to the list, and of each edit in another tab. */
export const shelf = new EventTarget();
/** @type {string[]} */
let shipped = [];
/** The bundles of those that have been opened. @type {Map<string, string>} */
const originals = new Map();
/** @type {Set<string>} */
const requested = new Set();
/** What each pack's bundle was last read as. @type {Map<string, { bundle: string, sources: Source[] }>} */
const read = new Map();
/**
 * This tab's last write of each pack, and the bundles before it, back to the last of another tab's that it had seen.
 * @type {Map<string, { own: string | null, earlier: (string | null)[] }>}
 */
const writes = new Map();

const changed = () => shelf.dispatchEvent(new Event("change"));

addEventListener("storage", ({ key, oldValue, newValue }) => {
  if (!key?.startsWith(PREFIX)) return;
  try {
    restoreUnseen(key.slice(PREFIX.length), oldValue, newValue);
  } finally {
    changed();
  }
});

/**
 * Word of another tab's write can come after this tab has written over it. Its changes are then put back.
 * @type {(pack: string, before: string | null, after: string | null) => void}
 */
function restoreUnseen(pack, before, after) {
  const { own, earlier = [] } = writes.get(pack) ?? {};
  if (own !== localStorage.getItem(PREFIX + pack) || [before, after].includes(own) || !earlier.includes(before)) return;
  const bundles = [before, own, after].flatMap((bundle) => bundle ?? originals.get(pack) ?? []);
  if (bundles.length < 3) return;
  const [base, ours, theirs] = bundles.map((bundle) => new Map(fromBundle(bundle, `\`${pack}\``)));
  /** @type {Named[]} */
  const files = [];
  for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, one, other] = [base, ours, theirs].map((version) => version.get(name) ?? null);
    const both = merge(was, one, other);
    const text = both === undefined ? (one ?? other) : both;
    if (text !== null) files.push([name, text]);
  }
  keep(pack, files);
  writes.set(pack, { own: localStorage.getItem(PREFIX + pack), earlier: [after] });
}

/** @param {string} path */
export async function download(path) {
  const response = await fetch(path).catch(() => null);
  const content = response?.ok && (await response.blob().catch(() => null));
  if (content) return content;
  throw refusal(`\`${path}\` couldn’t be loaded`, "serve the playground’s folder with a web server, and reload");
}

export async function listShipped() {
  shipped = JSON.parse(await (await download("packs.json")).text());
  if (Object.keys(localStorage).some((key) => key.startsWith(PREFIX))) void askForLastingStorage();
}

export function packNames() {
  const stored = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  return [...new Set([...shipped, ...stored.sort()])];
}

/** @param {string} pack */
export const isShipped = (pack) => shipped.includes(pack);

/** A shipped pack's files as they came. @param {string} pack */
export async function original(pack) {
  const bundle = originals.get(pack) ?? (await (await download(`packs/${pack}.json`)).text());
  const files = fromBundle(bundle, `The shipped pack \`${pack}\``);
  originals.set(pack, bundle);
  return files;
}

/** The very same list until the pack changes. @param {string} pack */
export function kept(pack) {
  const bundle = localStorage.getItem(PREFIX + pack) ?? originals.get(pack);
  if (bundle === undefined) return undefined;
  if (read.get(pack)?.bundle !== bundle) {
    const files = fromBundle(bundle, `The stored pack \`${pack}\``);
    const sources = files.map(([name, text]) => ({ name, text, table: isTableName(name), locked: null }));
    read.set(pack, { bundle, sources });
  }
  return read.get(pack)?.sources;
}

/** An edited copy opens whether or not the shipped pack can be had. @param {string} pack */
export async function sourcesOf(pack) {
  if (isShipped(pack) && !originals.has(pack)) {
    if (!kept(pack)) await original(pack);
    else if (!requested.has(pack)) original(pack).catch(() => {});
    requested.add(pack);
  }
  const sources = kept(pack);
  if (!sources) throw refusal(`the pack \`${pack}\` is no longer stored`, "reload the page");
  return sources;
}

/**
 * A shipped pack that is as it came isn't stored, so that it follows later releases.
 * @type {(pack: string, files: Named[]) => void}
 */
export function keep(pack, files) {
  if (files.length === 0) throw refusal("a pack needs one file");
  const [key, bundle, last] = [PREFIX + pack, toBundle(files), writes.get(pack)];
  const before = localStorage.getItem(key);
  if (bundle === originals.get(pack)) localStorage.removeItem(key);
  else localStorage.setItem(key, bundle);
  const earlier = before === last?.own ? last.earlier.slice(-MOST_UNHEARD) : [];
  writes.set(pack, { own: localStorage.getItem(key), earlier: [...earlier, before] });
  void askForLastingStorage();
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
