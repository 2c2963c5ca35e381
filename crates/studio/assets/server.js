// The way to the studio's server: its token, its answers, and finding it again after a restart.

/** @import { Problem, Session } from "./types.js" */

const REMEMBERED_ANSWERS = 300;
const RETRY_PAUSE = 400;

/** The server understood, and the rules or the request are at fault. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** The server is away, or doesn't know us. `follow` says so and mends it; others just wait. */
export class Unreachable extends Error {}

// The token moves from the address to this origin's storage, so that an address is safe to share.
const query = new URLSearchParams(location.search);
const offered = query.get("token");
if (offered) localStorage.setItem("token", offered);
query.delete("token");
history.replaceState(history.state, "", `?${query}`);
export const addressIsBare = query.size === 0;

/** @type {(route: string, body: object, signal?: AbortSignal) => Promise<any>} */
async function post(route, body, signal) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${localStorage.getItem("token")}` };
  const lost = () => Promise.reject(new Unreachable("away"));
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
    lost,
  );
  if (response.status === 401) throw new Unreachable("locked");
  const text = await response.text().catch(lost);
  if (response.ok) return JSON.parse(text);
  throw new Refusal(
    response.status === 422 && text.startsWith("[") ? JSON.parse(text) : [{ message: text, help: null }],
  );
}

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/** The same question gets the very same answer until the rules change. @type {(route: string, body: object) => Promise<any>} */
export function ask(route, body) {
  const key = route + JSON.stringify(body);
  const answer = answers.get(key) ?? post(route, body);
  answer.catch((error) => error instanceof Unreachable && answers.delete(key));
  answers.delete(key);
  answers.set(key, answer);
  if (answers.size > REMEMBERED_ANSWERS) answers.delete(answers.keys().next().value ?? key);
  return answer;
}

/** Trades the pass of an earlier run for this run's token, and says whether that worked. */
async function resume() {
  const granted = await post("resume", { pass: localStorage.getItem("pass") ?? "" }).catch(() => null);
  if (granted) localStorage.setItem("token", granted.token);
  return Boolean(granted);
}

const tabSwitch = () => new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

/**
 * Calls `changed` on connecting and whenever a rules file changes, for ever.
 * @param {(session: Session) => void} changed
 * @param {(link: "live" | "away" | "locked") => void} linked
 */
export async function follow(changed, linked) {
  /** @type {number | null} */
  let tick = null;
  // A browser allows one host only a few connections, so a hidden tab gives up its own.
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden && waiting.abort());
  for (;;) {
    waiting = new AbortController();
    try {
      /** @type {Session} */
      const session = await post("session", { tick }, waiting.signal);
      localStorage.setItem("pass", session.pass);
      linked("live");
      if (session.tick !== tick) {
        answers.clear();
        changed(session);
      }
      tick = session.tick;
    } catch (error) {
      tick = null;
      const locked = error instanceof Unreachable && error.message === "locked";
      if (locked && (await resume())) continue;
      if (!waiting.signal.aborted) linked(locked ? "locked" : "away");
      await new Promise((done) => setTimeout(done, RETRY_PAUSE));
    }
    if (document.hidden) await tabSwitch();
  }
}
