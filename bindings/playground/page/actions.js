// What the playground does in place of a file manager.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
import { strToU8, zipSync } from "fflate";
import { post } from "../../../crates/studio/assets/asking.js";
import { handOver, make } from "../../../crates/studio/assets/dom.js";
import { latestDraft } from "../../../crates/studio/assets/drafts.js";
import {
  files,
  forget,
  isTableName,
  openFile,
  packOf,
  plain,
  rewrite,
  texts,
} from "../../../crates/studio/assets/files.js";
import { announce, attempt } from "../../../crates/studio/assets/problems.js";
import { state, switchPack } from "../../../crates/studio/assets/state.js";
import { counted } from "../../../crates/studio/assets/wording.js";
import { checkFileName, refusal } from "./bundles.js";
import { askFor, nameField, tell } from "./dialogs.js";
import { linkTo } from "./sharing.js";
import { addPack, original, packNames, removePack } from "./shelf.js";

const UNDOABLE = "Undo can take it back until the page is reloaded.";
const BLANK = 'start <greeting>\n\n<greeting> ::= "Hello" @ 3 | "Well met"\n';

export const newPack = () =>
  askFor("New pack", "Give it a name.", nameField("my-pack"), "Create", (name) =>
    switchPack(addPack(name, [["main.rules", BLANK]])),
  );

export const importTracery = () =>
  askFor(
    "Import a Tracery grammar",
    "Paste its JSON. It becomes a new pack with the same odds.",
    make("textarea", { rows: 12 }),
    "Import",
    async (grammar) => {
      const { rules, warnings } = await post("import", { grammar });
      switchPack(addPack("tracery", [["grammar.rules", rules]]));
      if (warnings.length > 0) tell("Imported, with some differences", warnings);
    },
  );

/** @param {string} name */
function checkIsNew(name) {
  checkFileName(name);
  if (files().some((file) => file.name.toLowerCase() === name.toLowerCase()))
    throw refusal(`the pack has a \`${name}\` already`);
}

/** @param {string} typed */
const withEnding = (typed) => (/\.\w+$/.test(typed.trim()) ? typed.trim() : `${typed.trim()}.rules`);

export const newFile = () =>
  askFor(
    "New file",
    "End its name in `.rules`, or in `.csv` for a table.",
    nameField("more.rules"),
    "Create",
    (typed) => {
      const name = withEnding(typed);
      checkIsNew(name);
      rewrite([[name, isTableName(name) ? "id,weight\nfirst,1\n" : ""]], { file: name, editing: true });
    },
  );

export function renameFile() {
  const file = openFile();
  if (!file) return;
  askFor("Rename the file", "A `table` that names it must be changed too.", nameField(file.name), "Rename", (typed) => {
    const name = withEnding(typed);
    if (name === file.name) return;
    checkIsNew(name);
    rewrite(
      [
        [file.name, null],
        [name, file.text],
      ],
      { file: name },
    );
  });
}

export function deleteFile() {
  const file = openFile();
  if (!file || files().length === 1) throw refusal("a pack needs one file");
  askFor(`Delete ${file.name}`, UNDOABLE, null, "Delete it", () => rewrite([[file.name, null]], { file: "" }));
}

/** The pack's file of this name, in whichever folder, unless several folders have one. @param {string} chosen */
function namesake(chosen) {
  const alike = files().filter(({ name }) => `/${name}`.toLowerCase().endsWith(`/${chosen}`.toLowerCase()));
  return alike.length === 1 ? alike[0] : alike.find(({ name }) => name.toLowerCase() === chosen.toLowerCase());
}

/** @param {File} chosen @returns {Promise<Named>} */
async function readChosen(chosen) {
  checkFileName(chosen.name);
  const bytes = await chosen.arrayBuffer();
  try {
    return [namesake(chosen.name)?.name ?? chosen.name, new TextDecoder("utf-8", { fatal: true }).decode(bytes)];
  } catch {
    throw refusal(`\`${chosen.name}\` isn’t UTF-8`, "save it as UTF-8, which a spreadsheet calls “CSV UTF-8”");
  }
}

/** Asks before any of the pack's files is replaced. @param {Named[]} added */
function add(added) {
  const names = added.map(([name]) => name.toLowerCase());
  const twice = added.find((_, place) => names.indexOf(names[place]) < place);
  if (twice) throw refusal(`two of those files would both be \`${twice[0]}\``, "rename one");
  const act = () => rewrite(added, { file: added[0][0], editing: true });
  const replaced = added.filter(([name, text]) => files().some((own) => own.name === name && own.text !== plain(text)));
  if (replaced.length === 0) return act();
  const list = replaced.map(([name]) => `\`${name}\``).join(", ");
  const words = `The pack has ${list} already, with other text. ${UNDOABLE} Close this to add nothing.`;
  askFor(`Replace ${counted(replaced.length, "file")}`, words, null, "Replace", act);
}

export function addFiles() {
  const chooser = make("input", { type: "file", multiple: true, accept: ".rules,.csv,.tsv" });
  chooser.onchange = () =>
    attempt(async () => {
      const added = await Promise.all([...(chooser.files ?? [])].map(readChosen));
      if (added.length > 0) add(added);
    });
  chooser.click();
}

export function downloadProject() {
  const { pack } = state;
  /** @type {Named[]} */
  const all = [["rulesmith.toml", `[packs]\n${JSON.stringify(pack)} = ["."]\n`], ...texts(pack)];
  /** Excel takes a file for UTF-8 only by its byte order mark. @type {(file: Named) => Uint8Array} */
  const bytes = ([name, text]) => strToU8(/\.[ct]sv$/i.test(name) && /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text);
  const zip = zipSync(Object.fromEntries(all.map((file) => [`${pack}/${file[0]}`, bytes(file)])));
  handOver(`${pack}.zip`, new Uint8Array(zip));
}

export async function downloadBundle() {
  const [{ pack }, { draft, outline }] = [state, await latestDraft()];
  if (!outline) throw refusal("rules with errors aren’t bundled", "mend them, or download the project");
  handOver(`${pack}.json`, await post("bundle", { pack, draft }));
}

export async function share() {
  const link = await linkTo(texts(state.pack));
  const words = `The link holds a copy of the whole pack and this view, in ${link.length.toLocaleString("en")} characters. Nothing is uploaded.`;
  askFor("Share", words, make("input", { type: "text", value: link, readOnly: true }), "Copy", async () => {
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      throw refusal("this page may not use the clipboard", "copy the link from its field");
    }
    announce("The link is copied.");
  });
}

/** A shipped pack goes back to what it was. */
export async function resetPack() {
  const { pack } = state;
  const shipped = await original(pack);
  if (pack !== state.pack) return;
  if (!packOf().sources)
    return askFor(`Reset ${pack}`, "This drops the stored copy for good.", null, "Reset it", () => removePack(pack));
  askFor(`Reset ${pack}`, `This drops your edits, and the files that you added. ${UNDOABLE}`, null, "Reset it", () => {
    const added = files().filter(({ name }) => shipped.every(([own]) => own !== name));
    rewrite([...shipped, ...added.map(({ name }) => /** @type {[string, null]} */ ([name, null]))]);
  });
}

export function deletePack() {
  const { pack } = state;
  const words = "This can’t be undone. To keep a copy, download the project first.";
  askFor(`Delete ${pack}`, words, null, "Delete it", () => {
    switchPack(packNames()[0]);
    forget(packOf(pack));
    removePack(pack);
  });
}
