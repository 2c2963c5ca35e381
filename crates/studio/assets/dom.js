// Builds the page from nodes. Strings only ever become text, so nothing in a pack can act as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {Child[]} children */
const present = (children) => children.filter((child) => child !== false && child !== null && child !== undefined);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...present(children));
  return element;
}

/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const box = (className, ...children) => make("div", { className }, ...children);
/** @type {(className: string, ...children: Child[]) => HTMLElement} */
export const span = (className, ...children) => make("span", { className }, ...children);
/** @type {(parent: Element, ...children: Child[]) => void} */
export const fill = (parent, ...children) => parent.replaceChildren(...present(children));

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** A message, with what it puts in backticks set as code. @param {string} message */
export const prose = (message) =>
  message.split(/`([^`]+)`/).map((piece, place) => (place % 2 === 1 ? make("code", {}, piece) : piece));

/**
 * Leaves a field alone when it is right, so that the caret stays put.
 * @type {(input: { value: string }, value: string) => void}
 */
export function setValue(input, value) {
  if (input.value !== value) input.value = value;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Refills `parent` only when `source` differs from last time, so that focus and a drag survive a redraw.
 * @type {(parent: Element, source: unknown, build: () => Child[]) => void}
 */
export function rebuild(parent, source, build) {
  const key = JSON.stringify(source);
  if (builtFrom.get(parent) === key) return;
  builtFrom.set(parent, key);
  fill(parent, ...build());
}

/** @type {(select: Element & { value: string }, choices: string[], chosen: string, none?: string) => void} */
export function offer(select, choices, chosen, none = "") {
  rebuild(select, choices, () => choices.map((value) => make("option", { value }, value || none)));
  setValue(select, chosen);
}

/**
 * Fills a bar to `share`, with a tick at `mark`.
 * @type {(element: HTMLElement, share: number, mark?: number) => void}
 */
export function setBar(element, share, mark) {
  element.classList.toggle("marked", mark !== undefined);
  element.style.setProperty("--share", String(share));
  element.style.setProperty("--mark", String(mark ?? 0));
}

/** @type {(share: number, side?: number) => HTMLElement} */
export function bar(share, side = 0) {
  const element = span(`bar side-${side}`);
  setBar(element, share);
  return element;
}

/**
 * Opens a dialog, which leaves the page when it is closed.
 * @type {(title: string, ...content: Child[]) => HTMLDialogElement}
 */
export function openDialog(title, ...content) {
  const close = make("button", { ariaLabel: "Close", title: "Close (Esc)", onclick: () => dialog.close() }, "×");
  const dialog = make(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    box("heading", make("h2", {}, title), close),
    ...content,
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Gives the user a file, as a download. @type {(name: string, content: BlobPart) => void} */
export function handOver(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Lets the arrow keys move among the buttons of a grid, which is then one stop for Tab. @param {HTMLElement} grid */
export function arrowKeys(grid) {
  grid.addEventListener("focusin", ({ target }) => {
    for (const button of grid.querySelectorAll("button")) button.tabIndex = button === target ? 0 : -1;
  });
  grid.addEventListener("keydown", (event) => {
    const buttons = [...grid.querySelectorAll("button")];
    const columns = getComputedStyle(grid).gridTemplateColumns.split(" ").length;
    const at = buttons.findIndex((button) => button === event.target);
    /** @type {Record<string, number>} */
    const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, ArrowUp: at - columns, ArrowDown: at + columns };
    const next = buttons[{ ...moves, Home: 0, End: buttons.length - 1 }[event.key] ?? -1];
    if (!next || event.altKey) return;
    event.preventDefault();
    next.focus();
  });
}
