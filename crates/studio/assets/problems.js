// Errors, laid over the last good view, and warnings, folded away beside it.

/** @import { Problem } from "./types.js" */
import { Refusal, Unreachable } from "./asking.js";
import { box, byId, fill, make, prose, rebuild, span } from "./dom.js";
import { counted } from "./wording.js";

/** The editor fills this in. @type {{ to: (file: string, line: number, column: number) => unknown }} */
export const jumps = { to: () => {} };

/**
 * A button that shows a place in the editor.
 * @type {(file: string, line: number, column?: number | null) => HTMLElement}
 */
function placeView(file, line, column) {
  const onclick = () => jumps.to(file, line, column ?? 1);
  return make("button", { className: "place", onclick }, [file, line, column].filter(Boolean).join(":"));
}

/** @param {Problem} problem */
export function problemView({ message, help, code, file, line, column, excerpt = [] }) {
  const lines = excerpt.map(({ number, before, marked, after, label }) =>
    box(
      "line",
      span("number", String(number)),
      make(
        "code",
        {},
        before,
        (marked || label) && make("mark", {}, marked || " "),
        after,
        label && span("label", label),
      ),
    ),
  );
  return box(
    "problem",
    make("p", { className: "message" }, ...prose(message), code && span("code", code)),
    file && placeView(file, line ?? 1, column),
    lines.length > 0 && box("excerpt", ...lines),
    help && make("p", { className: "help" }, ...prose(help)),
  );
}

/** What each part of the page last ran into. @type {Map<string, Problem[]>} */
const standing = new Map();

/** @type {(reporter: string, problems: Problem[]) => void} */
export function report(reporter, problems) {
  standing.set(reporter, problems);
  const distinct = [...new Map([...standing.values()].flat().map((one) => [JSON.stringify(one), one])).values()];
  document.body.classList.toggle("broken", distinct.length > 0);
  rebuild(byId("problems"), distinct, () =>
    distinct.length === 0
      ? []
      : [make("h2", {}, "Mend this, and the view will catch up"), ...distinct.map(problemView)],
  );
}

/**
 * Wraps the drawing of one part of the page. It never runs twice at once, and runs once more if it was asked to
 * meanwhile, so that a drag goes as fast as the answers do and ends on its last value.
 * @type {(name: string, draw: () => Promise<void>) => () => Promise<void>}
 */
export function panel(name, draw) {
  let [running, wanted] = [false, false];
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    while (wanted) {
      wanted = false;
      try {
        await draw();
        report(name, []);
      } catch (error) {
        if (error instanceof Refusal) report(name, error.problems);
        else if (!(error instanceof Unreachable)) reportError(error);
      }
    }
    running = false;
  };
}

/** @param {{ count: number, shown: Problem[] }} warnings */
export function showWarnings({ count, shown }) {
  const [summary, list] = byId("warnings").children;
  byId("warnings").hidden = count === 0;
  summary.textContent = counted(count, "warning");
  rebuild(list, shown, () => shown.map(problemView));
}

/** @param {string} news */
export function announce(news) {
  fill(byId("news"), ...prose(news));
}

/** Does what a button asks, and says in the bottom bar if that is refused. @param {() => Promise<unknown>} act */
export async function attempt(act) {
  try {
    await act();
  } catch (error) {
    if (error instanceof Unreachable) return announce("There was no answer, so nothing was done. Try again.");
    if (!(error instanceof Refusal)) return reportError(error);
    const [{ message, help }] = error.problems;
    announce([message, help].filter(Boolean).join(": "));
  }
}
