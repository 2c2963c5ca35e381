// Ways to put a symbol into the writing without typing all of it: a palette, and suggestions under the field.

/** @import { Outline } from "./types.js" */
import { arrowKeys, byId, field, make, rebuild } from "./dom.js";
import { artwork, breakable, pageView } from "./pictures.js";
import { state, update } from "./state.js";

const MOST_TILES = 400;
const MOST_SUGGESTIONS = 6;

/** The pack's. @type {Outline["symbols"]} */
let known = [];

const entries = () => state.writing.split(/[\s,]+/).filter(Boolean);

/** The field changes at once, since the next letter may come before the server's answer. @param {string} writing */
function rewrite(writing) {
  field("writing").value = writing;
  update({ writing });
}

/** The space at the end leaves the field ready for the next symbol. @param {string[]} entries */
export const write = (entries) => rewrite(entries.map((entry) => `${entry} `).join(""));

/** The writing before the word that the caret is in or just after, that word, and the rest. */
function aroundCaret() {
  const { value, selectionStart } = field("writing");
  const caret = selectionStart ?? value.length;
  const start = value.slice(0, caret).search(/[^\s,]*$/);
  const end = start === caret ? caret : caret + value.slice(caret).search(/[\s,]|$/);
  return [value.slice(0, start), value.slice(start, end), value.slice(end)];
}

for (const event of ["input", "keyup", "click"]) field("writing").addEventListener(event, drawSuggestions);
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

/**
 * Those that start with `typed` come first.
 * @type {(symbols: Outline["symbols"], typed: string) => Outline["symbols"]}
 */
function matching(symbols, typed) {
  const place = (/** @type {{ name: string }} */ { name }) => name.toLowerCase().indexOf(typed.toLowerCase());
  return [...symbols.filter((symbol) => place(symbol) === 0), ...symbols.filter((symbol) => place(symbol) > 0)];
}

/** @param {Outline} outline */
export function drawPalette({ symbols }) {
  known = symbols;
  const filter = field("palette-filter").value.trim();
  rebuild(byId("palette"), [state.pack, artwork, filter], () => {
    const found = matching(symbols, filter);
    const tiles = found.slice(0, MOST_TILES).map(({ name, unsupported }) => {
      const className = unsupported === null ? "tile" : "tile void";
      const onclick = (/** @type {MouseEvent} */ { detail }) => {
        write([...entries(), name]);
        // With the keyboard, the arrows go on among the symbols.
        if (detail > 0) field("writing").focus();
      };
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
  drawSuggestions();
}

function drawSuggestions() {
  const [, word] = aroundCaret();
  const offered = word ? matching(known, word).slice(0, MOST_SUGGESTIONS) : [];
  rebuild(byId("suggestions"), offered, () =>
    offered.map(({ name }) => {
      const onclick = () => {
        const [before, , after] = aroundCaret();
        const written = `${before}${name} `;
        rewrite(written + after.replace(/^ /, ""));
        field("writing").focus();
        field("writing").setSelectionRange(written.length, written.length);
      };
      return make("button", { onclick }, name);
    }),
  );
}
