// Which rules the page is about: those that are stored, or the last edit of them that compiled.

/** @import { Outline, Problem } from "./types.js" */
import { Unreachable, ask, host, post } from "./asking.js";
import { draftTexts, edition, packOf } from "./files.js";
import { state } from "./state.js";

/** @typedef {{ draft: string | null, outline: Outline | null, problems: Problem[] }} Rules */

/** Edits that are less than this far apart count as one when samples are marked, in milliseconds. */
const BURST = 2500;

/** Two pages may share one studio. */
const pageName = Math.random().toString(36).slice(2);
let count = 0;
/** The last draft of each pack that compiled. @type {WeakMap<object, Rules>} */
const sound = new WeakMap();
/** @type {{ pack: string, edition: number, time: number, after: string | null, answer: Promise<Rules> } | undefined} */
let latest;

/** The rules whose samples are shown. `edition` is that of the files, if those rules are just what the files say. */
export const inForce = { pack: "", draft: /** @type {string | null} */ (null), edition: -1 };

/** Whether an edit that is worked out from the rules in force fits the files. */
export const isCurrent = () => inForce.pack === state.pack && inForce.edition === edition;

/** The files just as they stand, sound or not. */
export function latestDraft() {
  const { pack } = state;
  if (latest?.pack === pack && latest.edition === edition) return latest.answer;
  const [id, time] = [`${pageName}-${count++}`, performance.now()];
  // Where files are saved by hand, samples are marked against those.
  const lastSound = (host.keep && sound.get(packOf(pack))?.draft) || null;
  const after = latest?.pack === pack && time - latest.time < BURST ? (latest.after ?? lastSound) : lastSound;
  const answer = post("draft", { pack, id, after, files: draftTexts(pack) }).then((own) => ({ ...own, draft: id }));
  answer.catch((error) => error instanceof Unreachable && latest?.answer === answer && (latest = undefined));
  latest = { pack, edition, time, after, answer };
  return answer;
}

/** The compiler's own help for a missing table is meant for a programmer. @param {Problem} problem */
function withAdvice(problem) {
  if (problem.subcode !== "missing-table" && problem.subcode !== "misspelt-table") return problem;
  const advice = host.keep
    ? "add a file of that name, under File"
    : "if it is on disk, save these rules and it will be read";
  return { ...problem, help: problem.subcode === "misspelt-table" ? `${advice}; or ${problem.help}` : advice };
}

/** The last rules that compiled, and the mistakes of the latest. @param {string} pack @returns {Promise<Rules>} */
export async function settleRules(pack) {
  /** @type {Rules} */
  let rules = { draft: null, outline: null, problems: [], ...(!host.keep && (await ask("pack", { pack }))) };
  if (pack !== state.pack) return rules;
  const [asked, held] = [edition, packOf(pack)];
  if (host.keep || draftTexts(pack).length > 0) {
    const own = await latestDraft();
    if (own.outline) sound.set(held, own);
    rules = { ...(sound.get(held) ?? rules), problems: own.problems.map(withAdvice) };
  } else {
    sound.delete(held);
  }
  Object.assign(inForce, { pack, draft: rules.draft, edition: rules.problems.length > 0 ? -1 : asked });
  return rules;
}

/** The part of a question that says which rules it is about. */
export const rulesAsked = () => ({ pack: state.pack, draft: inForce.pack === state.pack ? inForce.draft : null });
