// `rulesmith tune` in a dialog: choose what may change, see the patch, and apply it to the editor's files.

/** @import { Odds, Tuning } from "./types.js" */
import { ask, post, problemsOf } from "./asking.js";
import { box, byId, fill, make, openDialog, prose, span } from "./dom.js";
import { edition, rewrite } from "./files.js";
import { context, offered } from "./fitting.js";
import { attempt, problemView } from "./problems.js";
import { mayRewrite } from "./shares.js";
import { state } from "./state.js";
import { counted, number, percent, precisePercent } from "./wording.js";

const PURPOSE = "Finds the nearest numbers with which every `expect` holds. Choose which may change.";
/** @type {Record<string, string>} */
const OBSTACLES = {
  conflict: "at odds with another claim",
  unmoved: "what you chose doesn’t move it",
  undecided: "too rare or narrow to confirm",
};

/** @type {(...cells: (Node | string)[]) => HTMLElement} */
const row = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));

/** @type {(tuning: Tuning, apply: () => void) => import("./dom.js").Child[]} */
function tuningView({ met, changes, claims, changed, refused, means }, apply) {
  const claimRows = claims.map(({ label, expected, before, after, holds, obstacle }, place) => {
    const write = means[place] ? number : precisePercent;
    const verdict = span(holds ? "holds" : "fails", holds ? "ok" : (OBSTACLES[obstacle ?? ""] ?? "fails"));
    return row(label, [...new Set(expected.map(write))].join(" to "), `${write(before)} → ${write(after)}`, verdict);
  });
  const changeRows = changes.map(({ file, line, name, before, after, in: owner }) =>
    row(make("code", {}, `${owner} ${name}`), `${before} → ${after}`, span("faint", `${file}:${line}`)),
  );
  const moves = changed ? `, and moves ${percent(changed.share)} of samples` : "";
  const found = `Changing ${counted(changes.length, "number")} meets every claim${moves}.`;
  const passedOver = refused ? ` Some were passed over, because ${refused}.` : "";
  const summary = !met
    ? `No numbers were found that meet every claim.${passedOver}`
    : changes.length > 0
      ? found
      : "Every claim holds already.";
  const isPatch = met && changes.length > 0;
  return [
    make("table", { ariaLabel: "Claims" }, ...claimRows),
    isPatch && make("table", { ariaLabel: "Patch" }, ...changeRows),
    box(
      "heading",
      make("p", { role: "status" }, ...prose(summary)),
      isPatch && make("button", { className: "main", onclick: apply }, "Apply the patch"),
    ),
  ];
}

byId("tune").onclick = () =>
  attempt(async () => {
    if (!mayRewrite()) return;
    const [own, began] = [context(state.sides[state.side]), edition];
    /** @type {Odds} */
    const { rules } = await ask("odds", { context: own, filter: state.filter, counts: false });
    const cultures = offered.outline?.cultures.map(({ name }) => name) ?? [];
    const names = new Set([...rules.flatMap(({ tunable }) => tunable ?? []), ...cultures]);
    const ticks = [...names].map((value) => make("input", { type: "checkbox", value }));
    const result = box("result");
    const find = async () => {
      const vary = ticks.filter(({ checked }) => checked).map(({ value }) => value);
      if (vary.length === 0) return fill(result, make("p", {}, "Choose at least one."));
      fill(result, make("p", { className: "faint" }, "Searching…"));
      try {
        const tuning = await post("tune", { context: own, vary });
        const apply = () => {
          if (edition !== began)
            return fill(result, make("p", {}, "The files have changed meanwhile. Close this, and tune again."));
          dialog.close();
          rewrite(tuning.files, { file: tuning.files[0][0] });
        };
        fill(result, ...tuningView(tuning, apply));
      } catch (error) {
        fill(result, ...problemsOf(error).map(problemView));
      }
    };
    const dialog = openDialog(
      "Tune",
      make("p", {}, ...prose(PURPOSE)),
      box("ticks", ...ticks.map((tick) => make("label", { className: "cluster" }, tick, tick.value))),
      make("button", { onclick: () => attempt(find) }, "Find numbers"),
      result,
    );
  });
