// Starts the real program in a temporary folder, and opens its page in headless Chromium.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const program = resolve(process.env.RULESMITH ?? "target/debug/rulesmith");

export function launchBrowser() {
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath });
}

export class Studio {
  folder = mkdtempSync(join(tmpdir(), "rulesmith-"));
  address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** @type {(name: string, text: string) => void} */
  save(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** Runs another command of the program in the same folder. @param {string[]} words */
  run(...words) {
    return execFileSync(program, words, { cwd: this.folder, encoding: "utf8" });
  }

  /** A second start takes the port of the first. @param {string[]} words */
  async start(...words) {
    const port = this.address ? new URL(this.address).port : "0";
    const env = { ...process.env, HOME: this.folder };
    const started = spawn(program, ["studio", "--port", port, ...words], { cwd: this.folder, env });
    this.#process = started;
    for await (this.address of createInterface(started.stdout)) return;
    throw new Error(`the studio didn't start: ${started.stderr.read()}`);
  }

  async stop() {
    if (this.#process?.kill()) await once(this.#process, "exit");
    this.#process = undefined;
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }
}
