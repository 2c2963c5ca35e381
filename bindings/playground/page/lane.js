// One worker and the questions that wait for it. A worker that takes too long, or fails, gives way to a new one.

/** @import { Reply } from "../../../crates/studio/assets/types.js" */
import { Unreachable } from "../../../crates/studio/assets/asking.js";

/**
 * @typedef {{ message: string[], isOutdated: boolean, resolve: (reply: Reply) => void, reject: (error: Error) => void
 *   }} Job
 */

/** How long an answer that is out of date may keep a newer one waiting, in milliseconds. */
const PATIENCE = 1000;
const HELP =
  "look for a rule that uses itself too often, or for counts that multiply; the program has more room than a page";

/** The page's policy takes a script's address only from here. @type {any} */
const trusted = Reflect.get(globalThis, "trustedTypes")?.createPolicy("worker", { createScriptURL: () => "worker.js" });

export class Lane {
  /** The first is being worked on. @type {Job[]} */
  #jobs = [];
  /** @type {Worker | undefined} */
  #worker;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  #began = 0;
  #module;
  #seconds;

  /** @param {WebAssembly.Module} module @param {number} seconds How long one answer may take. */
  constructor(module, seconds) {
    this.#module = module;
    this.#seconds = seconds;
  }

  /** @type {(route: string, body: object) => Promise<Reply>} */
  post(route, body) {
    return new Promise((resolve, reject) => {
      const message = [route, JSON.stringify(body)];
      if (this.#jobs.push({ message, isOutdated: false, resolve, reject }) === 1) this.#begin();
    });
  }

  hurry() {
    for (const job of this.#jobs) job.isOutdated = true;
    this.#watch();
  }

  #begin() {
    if (this.#jobs.length > 0) {
      (this.#worker ??= this.#hire()).postMessage(this.#jobs[0].message);
      this.#began = performance.now();
    }
    this.#watch();
  }

  #hire() {
    const worker = new Worker(trusted?.createScriptURL("") ?? "worker.js");
    /** @param {MessageEvent<Reply>} message */
    worker.onmessage = ({ data }) => {
      if (data.status === 500) return this.#dismiss(`these rules need more memory than a page has (${data.text})`);
      this.#jobs.shift()?.resolve(data);
      this.#begin();
    };
    worker.onerror = () => this.#dismiss("the playground’s worker didn’t start", "reload the page");
    worker.postMessage(this.#module);
    return worker;
  }

  #watch() {
    clearTimeout(this.#timer);
    if (this.#jobs.length === 0) return;
    const left = (this.#jobs[0].isOutdated ? PATIENCE : this.#seconds * 1000) - (performance.now() - this.#began);
    this.#timer = setTimeout(() => this.#dismiss(`these rules were stopped after ${this.#seconds} seconds`), left);
  }

  /** @param {string} message */
  #dismiss(message, help = HELP) {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    this.#worker = undefined;
    if (!this.#jobs[0]?.isOutdated)
      this.#jobs.shift()?.resolve({ status: 422, text: JSON.stringify([{ message, help }]) });
    while (this.#jobs[0]?.isOutdated) this.#jobs.shift()?.reject(new Unreachable("outdated"));
    this.#begin();
  }
}
