// Questions about the rules. The studio's server answers them, or the playground's workers.

/** @import { Host, Problem } from "./types.js" */

const REMEMBERED_ANSWERS = 300;
const REMEMBERED_DRAFTS = 12;
/** These may draw many thousands of samples, and mustn't hold up the answer to a keystroke. */
const SLOW = ["warnings", "chance", "curve", "tune"];

/** The question was understood, and the rules or the request are at fault. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** No answer will come. Whatever mends that also redraws the page, so others just wait. */
export class Unreachable extends Error {}

/** @type {Host} */
export let host;

/** @param {Host} chosen */
export const connect = (chosen) => (host = chosen);

/**
 * Keeps `value` as the most recently used.
 * @type {<T>(map: Map<string, T>, key: string, value: T, most: number) => void}
 */
function remember(map, key, value, most) {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete(map.keys().next().value ?? key);
}

/** What made each draft, for a host that has dropped it. @type {Map<string, object>} */
const drafts = new Map();

/** @type {(route: string, body: any) => Promise<any>} */
export async function post(route, body) {
  const id = route === "draft" ? body.id : (body.context ?? body).draft;
  const draft = route === "draft" ? body : drafts.get(id);
  if (draft) remember(drafts, id, draft, REMEMBERED_DRAFTS);
  const isSlow = SLOW.includes(route) || body.counts === true;
  let reply = await host.post(route, body, isSlow);
  for (let tries = 0; reply.status === 409 && draft && tries < 3; tries++) {
    await host.post("draft", draft, isSlow);
    reply = await host.post(route, body, isSlow);
  }
  const { status, text } = reply;
  if (status === 200) return JSON.parse(text);
  if (status === 409) throw new Unreachable("outdated");
  throw new Refusal(status === 422 && text.startsWith("[") ? JSON.parse(text) : [{ message: text, help: null }]);
}

/** @type {Map<string, Promise<any>>} */
const answers = new Map();

/**
 * The same question gets the very same answer until a file is saved.
 * @type {(route: string, body: object) => Promise<any>}
 */
export function ask(route, body) {
  const key = route + JSON.stringify(body);
  const answer = answers.get(key) ?? post(route, body);
  answer.catch((error) => error instanceof Unreachable && answers.delete(key));
  remember(answers, key, answer, REMEMBERED_ANSWERS);
  return answer;
}

export const forgetAnswers = () => answers.clear();

/** The problems of a refusal; any other error goes on its way. @type {(error: unknown) => Problem[]} */
export function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  throw error;
}
