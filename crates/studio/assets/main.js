// Redraws the page whenever the view or the rules change.

/** @import { Host, Session } from "./types.js" */
import { ask, connect, forgetAnswers, host } from "./asking.js";
import { drawChance, drawCondition } from "./condition.js";
import { drawControls, fitToPack } from "./controls.js";
import { drawCurve } from "./curve.js";
import { drawDesk, drawDeskControls } from "./desk.js";
import { drawDials } from "./dials.js";
import { byId } from "./dom.js";
import { rulesAsked, settleRules } from "./drafts.js";
import { drawEditor, drawMarks } from "./editor.js";
import { edition, enterProject, readFiles, reloadIfKept } from "./files.js";
import { offered, setAside } from "./fitting.js";
import { clearGallery, drawGallery } from "./gallery.js";
import { drawInspector, forgetOtherSample } from "./inspector.js";
import "./keys.js";
import { clearOdds, drawOdds } from "./odds.js";
import { artwork } from "./pictures.js";
import { announce, panel, report, showWarnings } from "./problems.js";
import { changes, state, visit, writeAddress } from "./state.js";
import "./tune.js";

/** @type {Record<string, string>} */
const LINKS = { live: "Live", away: "Reconnecting", locked: "Locked", alone: "In this browser" };
/** What draws many samples waits for this long a pause in the typing, in milliseconds. */
const LULL = 400;

/** @type {string[]} */
let packs = [];
/** The pack whose samples are on the page. */
let shownPack = "";
let shownEdition = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let lull;

/** @type {Record<string, () => Promise<void>>} */
const panels = {
  // The inspector takes from the gallery what a sample was before a change, so it comes second.
  gallery: panel("gallery", () => drawGallery().finally(() => void panels.inspector())),
  inspector: panel("inspector", drawInspector),
  marks: panel("marks", drawMarks),
  odds: panel("odds", drawOdds),
  desk: panel("desk", drawDesk),
  chance: panel("chance", drawChance),
  curve: panel("curve", drawCurve),
  warnings: panel("warnings", async () => showWarnings(await ask("warnings", rulesAsked()))),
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
    if (state.pack) announce(`This ${host.name} has no pack named “${state.pack}”.`);
    state.pack = packs[0];
  }
  const { pack } = state;
  // Both must be there even for rules that never give an answer.
  drawControls(packs, offered.outline);
  await readFiles(pack);
  drawEditor();
  const { outline, problems } = await settleRules(pack);
  if (pack !== state.pack) return;
  if (pack !== shownPack) {
    clear();
    shownPack = pack;
  }
  offered.outline = outline;
  report("rules", problems);
  if (outline) fitToPack(outline);
  drawControls(packs, outline);
  drawEditor(problems);
  clearTimeout(lull);
  if (outline) {
    Object.assign(artwork, { illustrated: outline.illustrated, revision: outline.revision });
    drawDeskControls(outline);
    await drawDials();
    if (pack !== state.pack) return;
    byId("aside").textContent = setAside().join(" ");
    for (const draw of [panels.gallery, panels.desk]) void draw();
    // The samples are what a keystroke waits for, so they are asked for first.
    setTimeout(panels.odds);
    const drawSlow = () => [panels.chance, panels.curve, panels.warnings].forEach((draw) => void draw());
    lull = setTimeout(drawSlow, shownEdition === edition ? 0 : LULL);
    shownEdition = edition;
  } else {
    byId("inspector").hidden = true;
  }
  setTimeout(panels.marks);
  writeAddress();
});

/** @param {Session} session */
function changed(session) {
  const isBare = packs.length === 0 && location.search.length < 2;
  packs = session.packs;
  forgetAnswers();
  enterProject(session);
  if (isBare) return visit(session.defaults);
  // A redraw may be waiting for samples, and the editor mustn't.
  drawEditor();
  void redraw();
}

/** @param {string} link */
function linked(link) {
  document.body.dataset.link = link;
  if (byId("link").textContent !== LINKS[link]) byId("link").textContent = LINKS[link];
  byId("locked").hidden = link !== "locked";
  // Whoever has been shut out sees nothing more of the rules.
  if (link === "locked" && packs.length > 0) reloadIfKept();
}

/** @param {Host} chosen */
export function start(chosen) {
  connect(chosen);
  changes.addEventListener("change", () => {
    host.hurry?.();
    clearTimeout(lull);
    announce("");
    // Not even a server that is away may leave one sample's details under another's heading.
    forgetOtherSample();
    if (packs.length > 0) drawEditor();
    drawCondition();
    void redraw();
  });
  drawCondition();
  host.follow(changed, linked);
}
