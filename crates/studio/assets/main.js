// Redraws the page whenever the view or the rules change.

/** @import { Outline, Problem } from "./types.js" */
import { drawControls, fitToPack } from "./controls.js";
import { drawDesk, drawDeskControls } from "./desk.js";
import { drawDials } from "./dials.js";
import { byId } from "./dom.js";
import { offered, setAside } from "./fitting.js";
import { clearGallery, drawGallery } from "./gallery.js";
import { drawInspector, forgetOtherSample } from "./inspector.js";
import "./keys.js";
import { clearOdds, drawOdds } from "./odds.js";
import { artwork } from "./pictures.js";
import { announce, panel, report, showWarnings } from "./problems.js";
import { addressIsBare, ask, follow } from "./server.js";
import { changes, state, visit, writeAddress } from "./state.js";

const LINKS = { live: "Live", away: "Reconnecting", locked: "Locked" };

/** @type {string[]} */
let packs = [];
/** The pack whose samples are on the page. */
let shownPack = "";

/** @type {Record<string, () => Promise<void>>} */
const panels = {
  // The inspector takes from the gallery what a sample was before a save, so it comes second.
  gallery: panel("gallery", () => drawGallery().finally(() => void panels.inspector())),
  inspector: panel("inspector", drawInspector),
  odds: panel("odds", drawOdds),
  desk: panel("desk", drawDesk),
  warnings: panel("warnings", async () => showWarnings(await ask("warnings", { pack: state.pack }))),
};

function clear() {
  clearGallery();
  clearOdds();
  showWarnings({ count: 0, shown: [] });
  for (const name of ["rules", ...Object.keys(panels)]) report(name, []);
}

const redraw = panel("page", async () => {
  if (packs.length === 0) return;
  if (!packs.includes(state.pack)) {
    if (state.pack) announce(`This studio has no pack named “${state.pack}”.`);
    state.pack = packs[0];
  }
  const { pack } = state;
  /** @type {{ outline: Outline | null, problems: Problem[] }} */
  const { outline, problems } = await ask("pack", { pack });
  if (pack !== state.pack) return;
  if (pack !== shownPack) {
    clear();
    shownPack = pack;
  }
  offered.outline = outline;
  report("rules", problems);
  if (outline) fitToPack(outline);
  drawControls(packs, outline);
  if (outline) {
    Object.assign(artwork, { illustrated: outline.illustrated, revision: outline.revision });
    drawDeskControls(outline);
    await drawDials();
    if (pack !== state.pack) return;
    byId("aside").textContent = setAside().join(" ");
    for (const draw of [panels.gallery, panels.odds, panels.desk, panels.warnings]) void draw();
  } else {
    byId("inspector").hidden = true;
  }
  writeAddress();
});

changes.addEventListener("change", () => {
  announce("");
  // Not even a server that is away may leave one sample's details under another's heading.
  forgetOtherSample();
  void redraw();
});

void follow(
  (session) => {
    const isFirst = packs.length === 0;
    packs = session.packs;
    if (isFirst && addressIsBare) visit(session.defaults);
    else void redraw();
  },
  (link) => {
    document.body.dataset.link = link;
    if (byId("link").textContent !== LINKS[link]) byId("link").textContent = LINKS[link];
    byId("locked").hidden = link !== "locked";
    // Whoever has been shut out sees nothing more of the rules.
    if (link === "locked" && shownPack) location.reload();
  },
);
