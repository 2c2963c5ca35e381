// Times a keystroke in the page, from the key to the frame that has the new samples, and weighs the playground.
// It fails if a target is missed. Build both first: see docs/performance.md.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { PLAYGROUND, Studio, launchBrowser, servePlayground } from "../../tests/browser/harness.js";

const KEYSTROKES = 21;
/** Each letter goes into text that every card shows, so that no sample can be left as it was. */
const PACKS = [
  { pack: "loot", target: 100, file: "loot.rules", after: '"<Gold.amount> gold', view: "&caption=" },
  { pack: "artefacts", target: 300, file: "catalogue.rules", after: '<say-shape(b).capital> ".', view: "" },
];

/** @type {(what: string, figure: number, unit: string, most: number) => void} */
function report(what, figure, unit, most) {
  console.log(`${what}: ${figure.toFixed(0)} ${unit} (at most ${most}${figure > most ? ": MISSED" : ""})`);
  if (figure > most) process.exitCode = 1;
}

/** Runs in the page. @param {string} wanted @returns {Promise<number>} */
const nextKeystroke = (wanted) =>
  new Promise((done) => {
    let pressed = 0;
    addEventListener("keydown", ({ timeStamp }) => (pressed = timeStamp), { once: true, capture: true });
    const gallery = /** @type {Element} */ (document.getElementById("gallery"));
    const watcher = new MutationObserver(() => {
      if (![...gallery.querySelectorAll(".card")].every((card) => card.textContent?.includes(wanted))) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => done(performance.now() - pressed)));
    });
    watcher.observe(gallery, { childList: true, subtree: true });
  });

/** @type {(page: import("playwright-core").Page, pack: (typeof PACKS)[0]) => Promise<number>} */
async function medianKeystroke(page, { file, after }) {
  await page.locator(".card").first().waitFor();
  await page.getByRole("tab", { name: file, exact: true }).click();
  await page.locator(".cm-line").first().click();
  await page.keyboard.press("Control+f");
  await page.keyboard.type(after);
  for (const key of ["Enter", "Escape", "ArrowRight"]) await page.keyboard.press(key);
  const times = [];
  for (let count = 1; count <= KEYSTROKES; count++) {
    await page.waitForTimeout(300);
    const time = page.evaluate(nextKeystroke, "7".repeat(count));
    await page.waitForTimeout(30);
    await page.keyboard.press("7");
    times.push(await time);
  }
  return times.sort((a, b) => a - b)[KEYSTROKES >> 1];
}

const [browser, studio, playground] = [await launchBrowser(), new Studio(), await servePlayground()];
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(playground.address);
  await page.locator(".card").first().waitFor();
  await page.waitForTimeout(2000);
  const bytes = [...playground.served].reduce(
    (sum, name) => sum + gzipSync(readFileSync(join(PLAYGROUND, name))).length,
    0,
  );
  report("the playground's first load, gzipped", bytes / 1000, "kB", 1500);

  await studio.start();
  for (const [host, address] of [
    ["studio", `${studio.address}&`],
    ["playground", `${playground.address}?`],
  ]) {
    for (const pack of PACKS) {
      await page.goto(`${address}pack=${pack.pack}${pack.view}`);
      report(`${host}, ${pack.pack}: a keystroke`, await medianKeystroke(page, pack), "ms", pack.target);
    }
  }
} finally {
  await browser.close();
  await studio.remove();
}
