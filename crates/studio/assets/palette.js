// Ways to put a symbol into the writing without typing all of it: a palette, and suggestions under the field.

/** @import { Outline } from "./types.js" */
import { arrowKeys, byId, field, make, rebuild } from "./dom.js";
import { artwork, breakable, pageView } from "./pictures.js";
import { state, update } from "./state.js";

const MOST_TILES = 400;
const MOST_SUGGESTIONS = 6;

const entries = () => state.writing.split(/[\s,]+/).filter(Boolean);
/** The space at the end leaves the field ready for the next symbol. @param {string[]} entries */
export const write = (entries) => update({ writing: entries.map((entry) => `${entry} `).join("") });

arrowKeys(byId("palette"));
field("palette-filter").oninput = () => update();
enterTakesFirst("palette-filter", "palette");
enterTakesFirst("writing", "suggestions");

/** @type {(input: string, choices: string) => void} */
function enterTakesFirst(input, choices) {
  field(input).addEventListener("keydown", ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) byId(choices).querySelector("button")?.click();
  });
}

/** Those that start with `typed` come first. @type {(symbols: Outline["symbols"], typed: string) => Outline["symbols"]} */
function matching(symbols, typed) {
  const place = (/** @type {{ name: string }} */ { name }) => name.toLowerCase().indexOf(typed.toLowerCase());
  return [...symbols.filter((symbol) => place(symbol) === 0), ...symbols.filter((symbol) => place(symbol) > 0)];
}

/** @param {Outline} outline */
export function drawPalette({ symbols }) {
  const filter = field("palette-filter").value.trim();
  rebuild(byId("palette"), [state.pack, artwork, filter], () => {
    const found = matching(symbols, filter);
    const tiles = found.slice(0, MOST_TILES).map(({ name, unsupported }) => {
      const className = unsupported === null ? "tile" : "tile void";
      const onclick = () => write([...entries(), name]);
      return make(
        "button",
        { className, onclick, title: unsupported ?? "", ariaLabel: name },
        pageView(name),
        breakable(name),
      );
    });
    const note = found.length > MOST_TILES ? `and ${found.length - MOST_TILES} more: filter to see them` : "";
    return [...tiles, make("p", { className: "faint" }, found.length === 0 ? "Nothing matches." : note)];
  });

  const unfinished = /[^\s,]$/.test(state.writing) ? entries().at(-1) : undefined;
  const offered = unfinished ? matching(symbols, unfinished).slice(0, MOST_SUGGESTIONS) : [];
  rebuild(byId("suggestions"), offered, () =>
    offered.map(({ name }) => {
      const onclick = () => {
        write([...entries().slice(0, -1), name]);
        field("writing").focus();
      };
      return make("button", { onclick }, name);
    }),
  );
}
