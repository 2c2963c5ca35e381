// The page as a folder of static files serves it: workers give the answers, and the browser keeps the packs.

/** @import { Host } from "../../../crates/studio/assets/types.js" */
import { XzReadableStream } from "xz-decompress";
import { problemsOf } from "../../../crates/studio/assets/asking.js";
import { byId, make } from "../../../crates/studio/assets/dom.js";
import { packOf } from "../../../crates/studio/assets/files.js";
import { start } from "../../../crates/studio/assets/main.js";
import { attempt, report } from "../../../crates/studio/assets/problems.js";
import { state, update, writeAddress } from "../../../crates/studio/assets/state.js";
import * as actions from "./actions.js";
import { refusal } from "./bundles.js";
import { tell } from "./dialogs.js";
import { Lane } from "./lane.js";
import { isShared, sharedFiles } from "./sharing.js";
import { addPack, download, isShipped, keep, kept, listShipped, packNames, shelf, sourcesOf } from "./shelf.js";

const QUICK_SECONDS = 15;
const SLOW_SECONDS = 120;
/** A bare address opens the pack that was last used. */
const LAST_PACK = "rulesmith last pack";

/** For what follows a keystroke, and for what draws many samples. @type {Lane[]} */
let lanes = [];

async function loadModule() {
  const packed = await download("engine.wasm.xz");
  return WebAssembly.compile(await new Response(new XzReadableStream(packed.stream())).arrayBuffer());
}

/** A shared pack becomes one of this browser's own. @param {string} address */
async function openShared(address) {
  const { hash, searchParams } = new URL(address);
  if (!isShared(hash)) return;
  try {
    state.pack = addPack(searchParams.get("pack") ?? "shared", await sharedFiles(hash));
    history.replaceState(history.state, "", location.search || "?");
    writeAddress();
    update();
  } catch (error) {
    tell("The link couldn’t be opened", problemsOf(error));
  }
}

/** @type {Host["follow"]} */
async function follow(changed, linked) {
  const address = location.href;
  try {
    const [module] = await Promise.all([loadModule(), listShipped()]);
    lanes = [new Lane(module, QUICK_SECONDS), new Lane(module, SLOW_SECONDS)];
  } catch (error) {
    return report("loading", problemsOf(error));
  }
  await openShared(address);
  addEventListener("hashchange", ({ newURL }) => void openShared(newURL));
  const tellPacks = () => {
    const packs = packNames();
    changed({
      folder: "",
      packs,
      defaults: [["pack", packs.find((name) => name === localStorage.getItem(LAST_PACK)) ?? packs[0]]],
    });
  };
  shelf.addEventListener("change", tellPacks);
  addEventListener("pagehide", () => {
    try {
      localStorage.setItem(LAST_PACK, state.pack);
    } catch {
      // With the storage full, a bare address opens an earlier pack.
    }
  });
  linked("alone");
  tellPacks();
}

/** @type {(name: string, act: () => unknown, more?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
const button = (name, act, more) => make("button", { onclick: () => attempt(async () => act()), ...more }, name);

/**
 * For what must know the pack's files. A pack that hasn't been read would be taken for empty.
 * @type {(act: () => unknown) => () => unknown}
 */
const onceRead = (act) => () => {
  if (!packOf().sources) throw refusal("this pack hasn’t been loaded", "wait for it, or reload the page");
  return act();
};

const discard = button("", () => (isShipped(state.pack) ? actions.resetPack() : actions.deletePack()));
const menu = make(
  "div",
  { id: "menu", popover: "auto", onclick: () => menu.hidePopover() },
  button("New pack…", actions.newPack),
  button("Import a Tracery grammar…", actions.importTracery),
  make("hr"),
  button("New file…", onceRead(actions.newFile)),
  button("Add files from disk…", onceRead(actions.addFiles)),
  button("Rename this file…", onceRead(actions.renameFile)),
  button("Delete this file", onceRead(actions.deleteFile)),
  make("hr"),
  button("Download as a project", onceRead(actions.downloadProject)),
  button("Download as a bundle", onceRead(actions.downloadBundle)),
  make("hr"),
  discard,
);
const opener = make("button", { popoverTargetElement: menu }, "File");
opener.onclick = () => {
  const { left, bottom } = opener.getBoundingClientRect();
  Object.assign(menu.style, { left: `min(${left}px, 100vw - 17rem)`, top: `${bottom + 4}px` });
  discard.textContent = isShipped(state.pack) ? "Reset this pack" : "Delete this pack…";
};
byId("pack").after(opener, menu);
byId("save").after(button("Share", onceRead(actions.share), { className: "main" }));
byId("tools").prepend(
  button("+", onceRead(actions.newFile), { className: "quiet", title: "New file", ariaLabel: "New file" }),
);

start({
  name: "playground",
  post: (route, body, isSlow) => lanes[Number(isSlow)].post(route, body),
  follow,
  files: sourcesOf,
  keep,
  kept,
  hurry: () => lanes.forEach((lane) => lane.hurry()),
});
