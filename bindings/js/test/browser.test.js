// The installed package in Chromium, with no bundler, from a server that knows only static files.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { expandedCases, freshProject, launchBrowser } from "./project.js";

const project = freshProject();
symlinkSync(expandedCases(), join(project, "cases"));
writeFileSync(join(project, "index.html"), '<!doctype html><link rel="icon" href="data:,">');
writeFileSync(
  join(project, "play.js"),
  `import * as rulesmith from "./node_modules/rulesmith/index.js";
   import { runCases } from "./cases.js";
   export const play = () => runCases(rulesmith, async (name) => (await fetch("cases/" + name)).text());`,
);
writeFileSync(
  join(project, "worker.js"),
  'import { play } from "./play.js"; play().then(postMessage, (error) => postMessage(String(error)));',
);

const asked = [];
const server = createServer(async ({ url }, response) => {
  asked.push(url);
  response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
  response.setHeader("content-security-policy", "default-src 'self' 'wasm-unsafe-eval'");
  response.end(await readFile(join(project, url)));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await launchBrowser();
after(() => browser.close().then(() => server.close()));

async function blankPage() {
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
  return page;
}

test("analysis and drawing are fetched only when asked for", async () => {
  const page = await blankPage();
  const text = await page.evaluate(async () => {
    const { Pack } = await import("./node_modules/rulesmith/index.js");
    window.generator = (await Pack.fromSources({ "a.rules": '<a> ::= "é"' })).generator();
    return window.generator.text("s");
  });
  assert.equal(text, "é");
  assert(!asked.some((url) => url.endsWith("full.js")));
  assert.equal(await page.evaluate(async () => (await window.generator.odds()).rules.a[0].chance), 1);
  assert(asked.some((url) => url.endsWith("full.js")));
});

test("the shared cases pass in a page", async () => {
  const page = await blankPage();
  assert((await page.evaluate(async () => (await import("./play.js")).play())) > 500);
});

test("the shared cases pass in a worker", async () => {
  const page = await blankPage();
  const compared = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const worker = new Worker("worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => resolve(`the worker failed: ${message}`);
      }),
  );
  assert(compared > 500, compared);
});
