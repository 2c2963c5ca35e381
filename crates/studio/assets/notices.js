// What the page says about work that isn't safe yet: in the open file, and in any pack.

/** @import { File, Pack } from "./files.js" */
import { host } from "./asking.js";
import { box, byId, handOver, make, openDialog, prose, rebuild, span } from "./dom.js";
import { dropEdits, forget, isOffered, isUnsaved, keepEdits, packOf, unsavedPacks } from "./files.js";
import { state, switchPack, update } from "./state.js";

/** @type {(name: string, onclick: () => unknown) => HTMLElement} */
const button = (name, onclick) => make("button", { onclick }, name);
/** @type {(words: string, ...buttons: (HTMLElement | false)[]) => HTMLElement} */
const notice = (words, ...buttons) => box("notice", span("", ...prose(words)), ...buttons);

/** @param {File} file */
function fileNotice(file) {
  if (!file.shown) return notice(`This file can’t be edited here: ${file.locked}.`);
  if (file.locked) return isUnsaved(file) && notice(`These edits can’t be saved: ${file.locked}.`);
  const [where, other] = host.keep ? ["in another tab", "the other tab’s"] : ["on disk", "the one on disk"];
  const choices = [button("Keep my version", () => keepEdits(file)), button(`Take ${other}`, () => dropEdits(file))];
  return file.clashes && notice(`This file has changed ${where} since you began to edit it.`, ...choices);
}

/** What must be said of a pack that has unsaved work. @param {Pack} pack */
export function warningOf(pack) {
  const name = `\`${pack.name}\``;
  if (pack.unkept) {
    const advice = host.keep ? "Download it, or delete another pack" : "Save them first";
    return `This browser couldn’t keep the edits to the pack ${name} (${pack.unkept}), so a reload would lose them. ${advice}.`;
  }
  if (isOffered(pack)) return `The pack ${name} has unsaved edits.`;
  const place = pack.folder ? ` in \`${pack.folder}\`` : "";
  const advice = host.keep ? "" : " Start the studio on it again to save them.";
  return `This tab holds unsaved edits to the pack ${name}${place}, which this ${host.name} doesn’t have.${advice}`;
}

/** @param {Pack} pack */
function offerEdits(pack) {
  const download = (/** @type {File} */ { name, text }) =>
    button(`Download ${name}`, () => handOver(name.replace(/^.*[/\\]/, ""), text));
  const drop = () => {
    forget(pack);
    dialog.close();
    update();
  };
  const dialog = openDialog(
    `Unsaved edits to ${pack.name}`,
    make("p", {}, "Only this tab has them, and dropping them can’t be undone."),
    box("cluster", ...pack.files.filter(isUnsaved).map(download)),
    button("Drop them", drop),
  );
}

/** @param {Pack} pack */
const packNotice = (pack) =>
  notice(
    warningOf(pack),
    isOffered(pack)
      ? pack !== packOf() && button("Open it", () => switchPack(pack.name))
      : button("Download or drop them…", () => offerEdits(pack)),
  );

/** @param {File | undefined} open */
export function drawNotices(open) {
  const file = state.editing ? open : undefined;
  const packs = unsavedPacks().filter((pack) => pack.unkept || pack !== packOf());
  // They must be seen even when the editor is put away.
  const above = state.editing ? byId("shelf") : byId("locked");
  if (above.nextElementSibling !== byId("notice")) above.after(byId("notice"));
  const own = file && [file.name, file.shown, file.locked, file.clashes, isUnsaved(file)];
  const key = [packOf().folder, state.pack, own, packs.map((pack) => [warningOf(pack), isOffered(pack)])];
  rebuild(byId("notice"), key, () => [...packs.map(packNotice), file && fileNotice(file)]);
}
