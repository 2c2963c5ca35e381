// What the playground does in place of a file manager.

/** @import { Named } from "../../../crates/studio/assets/files.js" */
import { strToU8, zipSync } from "fflate";
import { post } from "../../../crates/studio/assets/asking.js";
import { make } from "../../../crates/studio/assets/dom.js";
import { latestDraft } from "../../../crates/studio/assets/drafts.js";
import { files, isTableName, openFile, rewrite, texts } from "../../../crates/studio/assets/files.js";
import { announce, attempt } from "../../../crates/studio/assets/problems.js";
import { state, switchPack } from "../../../crates/studio/assets/state.js";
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

/** @param {File} chosen @returns {Promise<Named>} */
async function readChosen(chosen) {
  checkFileName(chosen.name);
  const bytes = await chosen.arrayBuffer();
  try {
    // One of the same name is replaced, in whichever folder the pack has it.
    const name = files().find(({ name }) => `/${name}`.endsWith(`/${chosen.name}`))?.name ?? chosen.name;
    return [name, new TextDecoder("utf-8", { fatal: true }).decode(bytes)];
  } catch {
    throw refusal(`\`${chosen.name}\` isn’t UTF-8`, "save it as UTF-8, which a spreadsheet calls “CSV UTF-8”");
  }
}

export function addFiles() {
  const chooser = make("input", { type: "file", multiple: true, accept: ".rules,.csv,.tsv" });
  chooser.onchange = () =>
    attempt(async () => {
      const added = await Promise.all([...(chooser.files ?? [])].map(readChosen));
      if (added.length > 0) rewrite(added, { file: added[0][0], editing: true });
    });
  chooser.click();
}

/** @type {(name: string, content: BlobPart) => void} */
function handOver(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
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

/** A shipped pack goes back to what it was; any other is deleted. */
export function discardPack() {
  const { pack } = state;
  const shipped = original(pack);
  if (shipped) {
    const added = files().filter(({ name }) => shipped.every(([own]) => own !== name));
    const removals = added.map(({ name }) => /** @type {[string, null]} */ ([name, null]));
    return askFor(
      `Reset ${pack}`,
      `This drops your edits, and the files that you added. ${UNDOABLE}`,
      null,
      "Reset it",
      () => rewrite([...shipped, ...removals]),
    );
  }
  askFor(
    `Delete ${pack}`,
    "This can’t be undone. To keep a copy, download the project first.",
    null,
    "Delete it",
    () => {
      switchPack(packNames()[0]);
      removePack(pack);
    },
  );
}
