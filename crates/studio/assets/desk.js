// The writing desk: the pages written, the completion that they lead to, and its findings.

/** @import { Completion, Finding, Outline } from "./types.js" */
import { ask } from "./asking.js";
import { commandView, omittedView, partsView, phrasesView, readingsView, section, wordsView } from "./details.js";
import { box, byId, field, make, prose, rebuild, setValue, span } from "./dom.js";
import { context } from "./fitting.js";
import { drawPalette, write } from "./palette.js";
import { artwork, breakable, cardView, pageView } from "./pictures.js";
import { problemView } from "./problems.js";
import { state, update } from "./state.js";

/** @type {Record<string, string>} */
const MEANINGS = {
  compiled: "Every entry took effect.",
  degraded: "Only some entries took effect.",
  random: "Nothing written took effect, so all of it is drawn.",
};

field("writing").oninput = () => update({ writing: field("writing").value }, "writing");
byId("clear").onclick = () => write([]);

/** The tool to focus once the pages are rebuilt, so that a page can be moved again and again by key. */
let heldTool = "";

/** @type {(writing: string[], position: number, finding?: Finding) => HTMLElement} */
function entryView(writing, position, finding) {
  const name = writing[position];
  const others = writing.toSpliced(position, 1);
  /** @type {(sign: string, label: string, to: number, rewritten: string[]) => HTMLElement} */
  const tool = (sign, label, to, rewritten) => {
    const onclick = (/** @type {MouseEvent} */ { detail }) => {
      // The second click of a pair would land on the page that has taken this one's place.
      if (detail > 1) return;
      heldTool = `${sign}${to}`;
      write(rewritten);
    };
    return make(
      "button",
      { className: "quiet", name: `${sign}${position}`, ariaLabel: label, title: label, onclick },
      sign,
    );
  };
  const [earlier, later] = [Math.max(0, position - 1), Math.min(others.length, position + 1)];
  const tools = box(
    "tools",
    tool("‹", `Move ${name} earlier`, earlier, others.toSpliced(earlier, 0, name)),
    tool("×", `Remove ${name}`, Math.min(position, others.length - 1), others),
    tool("›", `Move ${name} later`, later, others.toSpliced(later, 0, name)),
  );
  const page = finding?.kind === "unknown" ? artwork.illustrated && box("page") : pageView(name);
  const tile = box(finding ? "tile void" : "tile", page, breakable(name), finding && span("flag", finding.kind));
  return make("li", {}, tile, tools);
}

/** @type {(writing: string[], finding: Finding) => HTMLElement} */
function findingView(writing, { kind, message, position = 0, suggestion }) {
  const mend =
    suggestion && make("button", { onclick: () => write(writing.with(position, suggestion)) }, `Write ${suggestion}`);
  return make("p", { className: "finding" }, span("kind", kind), span("", ...prose(message)), mend);
}

/** @param {Completion} completion */
function completionView({ status, writing, findings, details, problems }) {
  const findingViews = findings.map((finding) => findingView(writing, finding));
  const { card, parts, omitted } = details;
  return [
    make("p", { className: "verdict", role: "status" }, span(`status ${status}`, status), MEANINGS[status]),
    section("Findings", findingViews),
    ...problems.map(problemView),
    !card.names && box("figures", make("figure", {}, cardView(card))),
    ...wordsView(details),
    artwork.illustrated ? section("Completion", [phrasesView(parts), omittedView(omitted)]) : partsView(details),
    ...readingsView(details),
    commandView(details.command),
  ];
}

/** @param {Outline} outline */
export function drawDeskControls(outline) {
  setValue(field("writing"), state.writing);
  if (state.desk) drawPalette(outline);
}

export async function drawDesk() {
  if (!state.desk) return;
  const { seed, sides, side } = state;
  /** @type {Completion} */
  const completion = await ask("complete", { context: context(sides[side]), seed, writing: state.writing });
  const { writing } = completion;
  const findings = new Map(completion.findings.map((finding) => [finding.position, finding]));
  rebuild(byId("written"), [writing, completion.findings, artwork], () =>
    writing.map((_, position) => entryView(writing, position, findings.get(position))),
  );
  // Unless the focus has been put somewhere else meanwhile.
  if (heldTool && document.activeElement === document.body)
    (document.getElementsByName(heldTool)[0] ?? field("writing")).focus();
  heldTool = "";
  rebuild(byId("completion"), [completion, artwork], () => completionView(completion));
}
