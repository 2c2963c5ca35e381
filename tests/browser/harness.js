// Starts the real program in a temporary folder, serves the playground, and opens the browser that $BROWSER names.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { deflateSync } from "node:zlib";
import { chromium, firefox } from "playwright-core";

const program = resolve(process.env.RULESMITH ?? "target/debug/rulesmith");

export const PLAYGROUND = "target/dist/playground";
export const isFirefox = process.env.BROWSER === "firefox";

export function launchBrowser() {
  const search = isFirefox ? "command -v firefox-esr || command -v firefox" : "command -v chromium";
  const executablePath = execFileSync("sh", ["-c", search], { encoding: "utf8" }).trim();
  return isFirefox ? firefox.launch({ channel: "moz-firefox", executablePath }) : chromium.launch({ executablePath });
}

/** The playground's files whose requests fail for now. @type {Set<string>} */
export const withheld = new Set();

/** Like a plain web server, it knows few types, and has the files below its root. */
export async function servePlayground() {
  if (!existsSync(`${PLAYGROUND}/engine.wasm.xz`)) throw new Error("run `scripts/package playground` first");
  const types = new Map(
    Object.entries({ ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" }),
  );
  /** @type {Set<string>} */
  const served = new Set();
  const server = createServer((request, response) => {
    const name = new URL(request.url ?? "", "http://host").pathname.replace(/^\/a\/folder\//, "") || "index.html";
    if (name.startsWith("/") || !existsSync(join(PLAYGROUND, name))) return void response.writeHead(404).end();
    if (withheld.has(name)) return void response.writeHead(503).end();
    served.add(name);
    response.writeHead(200, { "content-type": types.get(extname(name)) ?? "application/octet-stream" });
    response.end(readFileSync(join(PLAYGROUND, name)));
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${port}/a/folder/`, served };
}

/** The fragment that shares these files. @param {Record<string, string>} sources */
export const fragmentOf = (sources) =>
  `#rules=${deflateSync(JSON.stringify({ format: 1, sources })).toString("base64url")}`;

export class Studio {
  folder = mkdtempSync(join(tmpdir(), "rulesmith-"));
  home = this.folder;
  address = "";
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #process;

  /** Another project, whose studio takes this one's port and lets the same browsers in. */
  neighbour() {
    return Object.assign(new Studio(), { address: this.address, home: this.home });
  }

  /** @type {(name: string, text: string) => void} */
  save(name, text) {
    writeFileSync(join(this.folder, name), text);
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.folder, name), "utf8");
  }

  /** Runs another command of the program in the same folder. @param {string[]} words */
  run(...words) {
    return execFileSync(program, words, { cwd: this.folder, encoding: "utf8" });
  }

  /** A second start takes the port of the first. @param {string[]} words */
  async start(...words) {
    const port = this.address ? new URL(this.address).port : "0";
    const env = { ...process.env, HOME: this.home };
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
