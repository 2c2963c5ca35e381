// The page as a folder of static files serves it: workers give the answers, and the browser keeps the packs.

/** @import { Host } from "../../../crates/studio/assets/types.js" */
import { XzReadableStream } from "xz-decompress";
import { problemsOf } from "../../../crates/studio/assets/asking.js";
import { byId, make } from "../../../crates/studio/assets/dom.js";
import { start } from "../../../crates/studio/assets/main.js";
import { attempt, report } from "../../../crates/studio/assets/problems.js";
import { state, update, writeAddress } from "../../../crates/studio/assets/state.js";
import * as actions from "./actions.js";
import { tell } from "./dialogs.js";
import { Lane } from "./lane.js";
import { isShared, sharedFiles } from "./sharing.js";
import { addPack, download, keep, listShipped, original, packNames, shelf, sourcesOf } from "./shelf.js";

const QUICK_SECONDS = 15;
const SLOW_SECONDS = 120;
/** A bare address opens the pack that was last used. */
const LAST_PACK = "rulesmith last pack";

/** For what follows a keystroke, and for what draws many samples. @type {Lane[]} */
let lanes = [];

async function loadModule() {
  const packed = await (await download("engine.wasm.xz")).blob();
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
      packs,
      defaults: [["pack", packs.find((name) => name === localStorage.getItem(LAST_PACK)) ?? packs[0]]],
    });
  };
  shelf.addEventListener("change", tellPacks);
  addEventListener("pagehide", () => localStorage.setItem(LAST_PACK, state.pack));
  linked("alone");
  tellPacks();
}

/** @type {(name: string, act: () => unknown, more?: Partial<HTMLButtonElement>) => HTMLButtonElement} */
const button = (name, act, more) => make("button", { onclick: () => attempt(async () => act()), ...more }, name);

const discard = button("", actions.discardPack);
const menu = make(
  "div",
  { id: "menu", popover: "auto", onclick: () => menu.hidePopover() },
  button("New pack…", actions.newPack),
  button("Import a Tracery grammar…", actions.importTracery),
  make("hr"),
  button("New file…", actions.newFile),
  button("Add files from disk…", actions.addFiles),
  button("Rename this file…", actions.renameFile),
  button("Delete this file", actions.deleteFile),
  make("hr"),
  button("Download as a project", actions.downloadProject),
  button("Download as a bundle", actions.downloadBundle),
  make("hr"),
  discard,
);
const opener = make("button", { popoverTargetElement: menu }, "File");
opener.onclick = () => {
  const { left, bottom } = opener.getBoundingClientRect();
  Object.assign(menu.style, { left: `min(${left}px, 100vw - 17rem)`, top: `${bottom + 4}px` });
  discard.textContent = original(state.pack) ? "Reset this pack" : "Delete this pack…";
};
byId("pack").after(opener, menu);
byId("save").after(button("Share", actions.share, { className: "main" }));
byId("tools").prepend(button("+", actions.newFile, { className: "quiet", title: "New file", ariaLabel: "New file" }));

start({
  name: "playground",
  post: (route, body, isSlow) => lanes[Number(isSlow)].post(route, body),
  follow,
  files: sourcesOf,
  keep,
  hurry: () => lanes.forEach((lane) => lane.hurry()),
});
