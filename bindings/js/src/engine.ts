// The one engine of this page, worker or process: loading it, calling it, and starting it again after a trap.

import { RulesmithError } from "./error.js";
import { decoder, Instance } from "./instance.js";
import { type Recipe, Shelf } from "./shelf.js";
import core from "./wasm/core.js";

let module: WebAssembly.Module;
let shelf: Shelf | undefined;
let loadingCore: Promise<void> | undefined;
let loadingFull: Promise<void> | undefined;

/** Modules travel as text in scripts, which every runtime and bundler can load with no setting. */
async function install(gzippedBase64: string): Promise<void> {
  const text = atob(gzippedBase64);
  const gzipped = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) gzipped[at] = text.charCodeAt(at);
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const collect = new WritableStream({ write: (chunk) => void chunks.push(chunk) });
  await new Blob([gzipped]).stream().pipeThrough(new DecompressionStream("gzip")).pipeTo(collect);
  const loaded = await WebAssembly.instantiate(await new Blob(chunks).arrayBuffer());
  module = loaded.module;
  shelf = new Shelf(new Instance(loaded.instance));
}

export function load(): Promise<void> {
  return (loadingCore ??= install(core));
}

/** Replaces the module with the one that can also analyse and draw. `rulesmith/runtime` has no other, and refuses. */
export function loadFull(): Promise<void> {
  return (loadingFull ??= Promise.all([import("./wasm/full.js"), load()]).then(
    ([full]) => (full.default === core ? undefined : install(full.default)),
    (cause) => {
      loadingFull = undefined;
      throw new RulesmithError({ kind: "io", message: `can't load analysis and drawing: ${cause}` }, { cause });
    },
  ));
}

function current(): Shelf {
  return (shelf ??= new Shelf(new Instance(new WebAssembly.Instance(module))));
}

/** What to throw for `cause`. If it interrupted the instance, that is dropped, and the next call makes another. */
function reported(cause: unknown): RulesmithError {
  if (cause instanceof RulesmithError) return cause;
  const stopped = shelf;
  shelf = undefined;
  const panic = stopped?.instance.panic();
  if (panic) return new RulesmithError({ kind: "internal", message: `a bug in rulesmith: ${panic}` }, { cause });
  return new RulesmithError({ kind: "limit", message: `the engine ran out of memory or stack: ${cause}` }, { cause });
}

/** Makes an object now, so that its mistakes are reported now. */
export function make(recipe: Recipe): Recipe {
  try {
    current().numberOf(recipe);
    return recipe;
  } catch (cause) {
    throw reported(cause);
  }
}

export function free(recipe: Recipe): void {
  shelf?.remove(recipe);
}

export function draw(form: "text" | "sample", generator: Recipe, seed: string, index: number): string {
  try {
    const shelf = current();
    return shelf.instance.draw(form, shelf.numberOf(generator), seed, index);
  } catch (cause) {
    throw reported(cause);
  }
}

/** The reply to a request, which holds until the next call. Its subjects are a recipe, a lent object, or both. */
export function askBytes(request: string, subject?: Recipe, lent = 0): Uint8Array {
  try {
    const shelf = current();
    return shelf.instance.ask(request, subject ? shelf.numberOf(subject) : 0, lent);
  } catch (cause) {
    throw reported(cause);
  }
}

export function askText(request: string, subject?: Recipe, lent = 0): string {
  return decoder.decode(askBytes(request, subject, lent));
}

export function ask<Reply>(request: string, subject?: Recipe, lent = 0): Reply {
  return JSON.parse(askText(request, subject, lent));
}

/** Lends `use` the object that a request makes, and frees it afterwards. */
export function lend<Result>(request: string, use: (object: number) => Result): Result {
  let object = 0;
  try {
    object = current().instance.make(request, 0);
    return use(object);
  } catch (cause) {
    throw reported(cause);
  } finally {
    shelf?.instance.free(object);
  }
}
