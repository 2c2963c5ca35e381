// Dig up a find, guess what it was for, and see what its shape suggests.

import type { Sample } from "rulesmith";
import artefacts from "rulesmith:artefacts";

const SQUARES = 16;
const PURPOSES = ["weapon", "tool", "container", "fastener", "ornament", "ritual"];

const world = new URLSearchParams(location.search).get("seed") ?? String(Date.now());
const byId = (id: string): HTMLElement => document.getElementById(id)!;
const cultures = byId("culture") as HTMLSelectElement;

/** The squares dug at this site, each with the player's guess once it is made. Finds needn't be stored. */
let dug = new Map<number, string | null>();
let held: number | undefined;

function element<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, members: Partial<HTMLElementTagNameMap[Tag]>) {
  return Object.assign(document.createElement(tag), members);
}

function act(change: () => unknown): () => void {
  return () => {
    change();
    void show();
  };
}

/** The share of the strongest reading that a guess earns, out of 10. */
function points(find: Sample, guess: string): number {
  const best = Math.max(...PURPOSES.map((purpose) => find.scores[purpose] ?? 0));
  return best > 0 ? Math.round((10 * (find.scores[guess] ?? 0)) / best) : 0;
}

function squareButton(square: number): HTMLButtonElement {
  const guess = dug.get(square);
  return element("button", {
    className: dug.has(square) ? "dug" : "",
    textContent: guess ? "✓" : guess === null ? "?" : "",
    ariaLabel: `Square ${square}`,
    ariaCurrent: String(square === held),
    onclick: act(() => dug.set((held = square), guess ?? null)),
  });
}

function readingRow(purpose: string, score: number, max: number): HTMLLabelElement {
  const row = element("label", { textContent: purpose });
  row.append(element("meter", { max, value: score }), score.toFixed(1));
  return row;
}

async function show(): Promise<void> {
  const { descriptions } = artefacts.pack.outline();
  const site = artefacts.generator({ culture: cultures.value });
  const seed = `${world}, ${cultures.value}`;

  const guessed = [...dug].flatMap(([square, guess]) => (guess ? [points(site.sample(seed, square), guess)] : []));
  byId("score").textContent = `${guessed.reduce((sum, each) => sum + each, 0)} of ${10 * guessed.length} points`;
  byId("trench").replaceChildren(...Array.from({ length: SQUARES }, (_, before) => squareButton(before + 1)));
  byId("heading").textContent = held === undefined ? "Choose a square to dig" : `Find ${held}`;
  byId("find").hidden = held === undefined;
  if (held === undefined) return;

  const square = held;
  const find = site.sample(seed, square);
  const guess = dug.get(square);
  byId("entry").textContent = descriptions.includes("catalogue") ? site.describe("catalogue", seed, square) : "";
  byId("verdict").textContent = guess ? `You said ${guess}: ${points(find, guess)} points.` : "What was it for?";

  const choices = guess ? [] : PURPOSES;
  byId("guesses").replaceChildren(
    ...choices.map((purpose) => element("button", { textContent: purpose, onclick: act(() => dug.set(square, purpose)) })),
  );
  const readings = (guess ? PURPOSES : []).map((purpose) => [purpose, find.scores[purpose] ?? 0] as const);
  readings.sort((a, b) => b[1] - a[1]);
  byId("readings").replaceChildren(...readings.map(([purpose, score]) => readingRow(purpose, score, readings[0][1] || 1)));

  const plate = await site.svg(seed, square);
  (byId("plate") as HTMLImageElement).src = `data:image/svg+xml,${encodeURIComponent(plate)}`;
}

function listCultures(): void {
  const chosen = cultures.value;
  const names = artefacts.pack.outline().cultures.map(({ name }) => name);
  cultures.replaceChildren(...names.map((name) => new Option(name, name, false, name === chosen)));
}

cultures.onchange = act(() => ([dug, held] = [new Map(), undefined]));
artefacts.subscribe(act(listCultures));
act(listCultures)();
