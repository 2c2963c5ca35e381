// What the compiler lays over the text: colours, reports, and the chance of each alternative.

/** @import { Marks, Report } from "./types.js" */
import { box, byId, make, prose, span } from "./dom.js";
import { Decoration, EditorView, StateEffect, StateField, WidgetType, setDiagnostics } from "./vendor/codemirror.js";
import { percent } from "./wording.js";

class Chance extends WidgetType {
  /** @param {string} figure */
  constructor(figure) {
    super();
    this.figure = figure;
  }

  /** @param {Chance} other */
  eq(other) {
    return other.figure === this.figure;
  }

  toDOM() {
    // The figure is drawn by the style sheet, so that it is never copied or read as part of the rules.
    const element = span("chance");
    element.dataset.figure = this.figure;
    element.title = this.figure.startsWith("≈") ? "What a sample has drawn so far changes this chance" : "";
    return element;
  }

  ignoreEvent() {
    return false;
  }
}

/** Decorations that move with the text until new ones are set. */
function layer() {
  /** @type {import("@codemirror/state").StateEffectType<typeof Decoration.none>} */
  const set = StateEffect.define();
  const field = StateField.define({
    create: () => Decoration.none,
    update: (old, { effects, changes }) => effects.find((effect) => effect.is(set))?.value ?? old.map(changes),
    provide: (own) => EditorView.decorations.from(own),
  });
  return { set, field };
}

const [colours, chances] = [layer(), layer()];
export const marks = [colours.field, chances.field];

/** @param {Report} report @returns {import("@codemirror/lint").Diagnostic} */
const diagnostic = ({ from, to, severity, message, help, fix }) => ({
  ...{ from, to, severity, message },
  renderMessage: () => box("", make("strong", {}, ...prose(message)), help && box("", ...prose(help))),
  actions: fix
    ? [
        {
          name: fix.insert ? `Write ${fix.insert.trim()}` : "Remove it",
          // The report may have moved with the text.
          apply: (view, now) =>
            view.dispatch({ changes: { ...fix, from: fix.from + now - from, to: fix.to + now - from } }),
        },
      ]
    : [],
});

/** While the rules have errors, the last chances stay. @type {(view: EditorView, marks: Marks) => void} */
export function showMarks(view, marks) {
  const coloured = marks.colours.map(([from, to, kind]) => Decoration.mark({ class: kind }).range(from, to));
  const effects = [colours.set.of(Decoration.set(coloured, true))];
  const figures = marks.chances?.map(([at, chance, varies]) =>
    Decoration.widget({ widget: new Chance(`${varies ? "≈" : ""}${percent(chance)}`), side: 1 }).range(at),
  );
  if (figures) effects.push(chances.set.of(Decoration.set(figures, true)));
  byId("code").classList.toggle("stale", !figures);
  view.dispatch({ effects }, setDiagnostics(view.state, marks.reports.map(diagnostic)));
}
