// The editor in the studio, and what it does to the disk.

import assert from "node:assert/strict";
import { editing } from "./editing.js";
import { RULES, code, gallery, scenario, settles, textsOf, typeAtEnd } from "./scenario.js";

editing(scenario);

const WINDOWS = '\ufeff<a> ::= "x"\r\n';

scenario("Ctrl+S saves in the file's own form, and a save elsewhere shows", WINDOWS, async (page, studio) => {
  await typeAtEnd(page, "# note\n");
  await page.locator("#tabs .unsaved").waitFor();
  await page.keyboard.press("Control+s");
  await settles(async () => studio.read("a.rules"), `${WINDOWS}# note\r\n`);
  await page.locator("#tabs .unsaved").waitFor({ state: "detached" });
  studio.save("a.rules", '<a> ::= "y"');
  await settles(code(page), '<a> ::= "y"');
  await settles(gallery(page), Array(24).fill("y"));
});

scenario("a file that has changed on disk is overwritten only when asked", RULES, async (page, studio) => {
  await typeAtEnd(page, "# mine");
  studio.save("a.rules", `${RULES}# theirs`);
  await page.locator(".notice", { hasText: "changed on disk" }).waitFor();
  await page.keyboard.press("Control+s");
  await page.locator("#news", { hasText: "Nothing was saved" }).waitFor();
  assert.equal(studio.read("a.rules"), `${RULES}# theirs`);
  await page.getByRole("button", { name: "Take the one on disk" }).click();
  await settles(code(page), `${RULES}# theirs`);
  await page.getByRole("button", { name: "Undo" }).click();
  await settles(code(page), `${RULES}# mine`);

  studio.save("a.rules", `${RULES}# theirs again`);
  await page.getByRole("button", { name: "Keep my version" }).click();
  await page.getByRole("button", { name: "Save", exact: true }).click();
  await settles(async () => studio.read("a.rules"), `${RULES}# mine`);
});

scenario("with --read-only, edits can be tried but not saved", '<a> ::= "x"', async (page, studio) => {
  await studio.stop();
  await studio.start("a.rules", "--read-only");
  await page.goto(studio.address);
  await typeAtEnd(page, ' "y"');
  await settles(gallery(page), Array(24).fill("xy"));
  await page.keyboard.press("Control+s");
  await settles(textsOf(page, ".notice code, #news code"), ["--read-only", "--read-only"]);
  assert.equal(studio.read("a.rules"), '<a> ::= "x"');
});

scenario("edits outlast a restart of the studio", '<a> ::= "x"', async (page, studio) => {
  await typeAtEnd(page, ' "y"');
  await studio.stop();
  await page.keyboard.type(' "z"');
  await studio.start("a.rules");
  await settles(gallery(page), Array(24).fill("xyz"));
});
