// The plug-in and the example game, under Vite's server and in its build.

import assert from "node:assert/strict";
import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { build, createServer, preview } from "vite";
import { freshProject, importFrom, launchBrowser, top } from "./project.js";

const project = freshProject();
const { default: rulesmith } = await importFrom(project, "rulesmith/vite");
const browser = await launchBrowser();
after(() => browser.close());

const local = { host: "127.0.0.1", port: 0 };
const settings = (root, more) => ({ root: join(project, root), logLevel: "silent", server: local, preview: local, ...more });

function save(name, text) {
  mkdirSync(dirname(join(project, name)), { recursive: true });
  writeFileSync(join(project, name), text);
}

async function opened(t, server, path = "") {
  const page = await browser.newPage();
  page.setDefaultTimeout(60_000);
  t.after(() => page.close().then(() => server.close()));
  await page.goto(server.resolvedUrls.local[0] + path);
  return page;
}

function site(root, rules, script) {
  save(`${root}/index.html`, '<!doctype html><meta charset="utf-8"><p></p><script type="module" src="main.js"></script>');
  save(`${root}/rules/a.rules`, rules);
  save(`${root}/main.js`, script);
  return settings(root, { plugins: [rulesmith()] });
}

const SHOWING = `import live from "./rules?rulesmith";
  const show = () => (document.querySelector("p").textContent = live.generator().text("s") + " " + live.latest.revision);
  live.subscribe(show);
  show();`;

test("a save swaps the rules in the running page, and a mistake shows in the overlay", async (t) => {
  const page = await opened(t, await (await createServer(site("hot", '<a> ::= "thé"', SHOWING))).listen());
  const shows = (text) => page.locator("body > p", { hasText: text }).waitFor();
  const overlay = page.locator("vite-error-overlay");
  await shows("thé 1");
  save("hot/rules/a.rules", '<a> ::= "café"');
  await shows("café 2");

  save("hot/rules/a.rules", '# a note\n<a> ::= <drink>');
  assert.match(await overlay.locator(".message-body").innerText(), /drink/);
  assert.match(await overlay.locator(".file").innerText(), /a\.rules:2:10/);
  assert.match(await overlay.locator(".frame").innerText(), /<a> ::= <drink>/);
  await shows("café 2");

  save("hot/rules/more/drinks.rules", '<drink> ::= "maté"');
  await shows("maté 3");
  await overlay.waitFor({ state: "detached" });
  rmSync(join(project, "hot/rules/more/drinks.rules"));
  await overlay.waitFor({ state: "attached" });
});

test("a page that opens on broken rules starts when they are mended", async (t) => {
  const page = await opened(t, await (await createServer(site("mended", "<a> ::= <b>", SHOWING))).listen());
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  save("mended/rules/a.rules", '<a> ::= "mended"');
  await page.locator("body > p", { hasText: "mended 1" }).waitFor();
});

test("broken rules fail a build", async () => {
  await assert.rejects(build(site("broken", "<a> ::= <nothing>", SHOWING)), /a\.rules:1:10/);
});

test("the package needs no plug-in, in a page or a worker", async (t) => {
  const config = site("plain", "", `new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
    .onmessage = async ({ data }) => (document.querySelector("p").textContent = data + (await (await import("./say.js")).say()));`);
  save("plain/worker.js", 'import { say } from "./say.js"; say().then(postMessage);');
  save("plain/say.js", `import { Pack } from "rulesmith";
    export const say = async () => (await (await Pack.fromSources({ "a.rules": '<a> ::= "x"' })).generator().odds()).certainty;`);
  config.plugins = [];
  await build(config);
  for (const server of [await preview(config), await (await createServer(config)).listen()]) {
    await (await opened(t, server)).locator("p", { hasText: "exactexact" }).waitFor();
  }
});

test("the example is a game: dig, see the plate, guess, and read", async (t) => {
  cpSync(join(top, "bindings/js/example"), join(project, "dig"), { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  process.env.RULESMITH_CHECKOUT = top;
  await build(settings("dig"));
  const page = await opened(t, await preview(settings("dig")), "?seed=1");
  await page.getByRole("button", { name: "Square 6" }).click();
  await page.waitForFunction(() => document.querySelector("#plate").naturalWidth > 0);
  assert.equal(await page.locator("meter").count(), 0);
  await page.getByRole("button", { name: "tool" }).click();
  assert.match(await page.locator("#verdict").innerText(), /You said tool: \d+ points/);
  assert.equal(await page.locator("meter").count(), 6);
  assert.match(await page.locator("#score").innerText(), /^\d+ of 10 points/);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});
