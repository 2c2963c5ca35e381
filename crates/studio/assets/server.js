// The way to the studio's server: its token, its answers, and finding it again after a restart.

/** @import { Host, Reply, Session } from "./types.js" */
import { Unreachable, ask } from "./asking.js";

const RETRY_PAUSE = 400;

// The token moves from the address to this origin's storage, so that an address is safe to share.
const query = new URLSearchParams(location.search);
const offered = query.get("token");
if (offered) localStorage.setItem("token", offered);
query.delete("token");
history.replaceState(history.state, "", `?${query}`);

/**
 * The token of the run that this tab has met. Another tab may store that of a later run, which may be of another
 * project, so no edit must reach it before this tab knows which.
 * @type {string | null}
 */
let met = null;

/** @type {(route: string, body: object, token?: string | null, signal?: AbortSignal) => Promise<Reply>} */
async function post(route, body, token = met, signal) {
  const headers = { "content-type": "application/json", authorization: `Bearer ${token}` };
  const lost = () => Promise.reject(new Unreachable("away"));
  const response = await fetch(`/api/${route}`, { method: "POST", headers, body: JSON.stringify(body), signal }).catch(
    lost,
  );
  if (response.status === 401) throw new Unreachable("locked");
  return { status: response.status, text: await response.text().catch(lost) };
}

/** Trades the pass of an earlier run for this run's token, and says whether that worked. */
async function resume() {
  const granted = await post("resume", { pass: localStorage.getItem("pass") ?? "" }).catch(() => null);
  if (granted?.status === 200) localStorage.setItem("token", JSON.parse(granted.text).token);
  return granted?.status === 200;
}

const tabSwitch = () => new Promise((done) => document.addEventListener("visibilitychange", done, { once: true }));

/** @type {Host["follow"]} */
async function follow(changed, linked) {
  /** @type {number | null} */
  let tick = null;
  // A browser allows one host only a few connections, so a hidden tab gives up its own.
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden && waiting.abort());
  for (;;) {
    waiting = new AbortController();
    try {
      const token = localStorage.getItem("token");
      if (token !== met) tick = null;
      /** @type {Session & { pass: string, tick: number }} */
      const session = JSON.parse((await post("session", { tick }, token, waiting.signal)).text);
      met = token;
      localStorage.setItem("pass", session.pass);
      linked("live");
      if (session.tick !== tick) changed(session);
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

/** @type {Host} */
export const server = {
  name: "studio",
  post: (route, body) => post(route, body),
  follow,
  files: (pack) => ask("files", { pack }),
};
