import { ask, askText, draw, free, loadFull } from "./engine.js";
import type { Chance, Odds } from "./odds.js";
import type { DrawOptions, FindOptions, ViewOptions } from "./options.js";
import type { Pack } from "./pack.js";
import { checkedIndex, checkedSeed, position, request } from "./request.js";
import { Run } from "./run.js";
import type { Completion, Sample } from "./schemas.js";
import type { Recipe } from "./shelf.js";

/** A pack's rules in one context. The same seed and index give the same result, here and in every other host. */
export class Generator {
  /** The pack that this draws from. */
  readonly pack: Pack;
  readonly #recipe: Recipe;

  /** @internal */
  constructor(pack: Pack, recipe: Recipe) {
    this.pack = pack;
    this.#recipe = recipe;
  }

  /** What `rulesmith generate --format jsonl` gives. */
  sample(seed: string, index = 0, options?: DrawOptions): Sample {
    if (options) return ask(request("sample", { ...options, ...position(seed, index) }), this.#recipe);
    return JSON.parse(this.json(seed, index));
  }

  /** A sample as the program's line of JSON, byte for byte. */
  json(seed: string, index = 0): string {
    return draw("sample", this.#recipe, checkedSeed(seed), checkedIndex(index));
  }

  /** A sample's text alone, by the fastest path. */
  text(seed: string, index = 0): string {
    return draw("text", this.#recipe, checkedSeed(seed), checkedIndex(index));
  }

  /** A sample drawn around the written symbols. An entry that has no effect gets a finding, and is no error. */
  complete(writing: readonly string[], seed: string, index = 0, options: DrawOptions = {}): Completion {
    return ask(request("complete", { ...options, writing, ...position(seed, index) }), this.#recipe);
  }

  /** A completion as text to store, which `openFrozen` opens whatever becomes of the rules. */
  freeze(writing: readonly string[], seed: string, index = 0): string {
    return askText(request("freeze", { writing, ...position(seed, index) }), this.#recipe);
  }

  /** One of the pack's descriptions of a sample, in the context's language. */
  describe(name: string, seed: string, index = 0, options: ViewOptions = {}): string {
    return ask(request("describe", { ...options, name, ...position(seed, index) }), this.#recipe);
  }

  /** The next sample of a run, which moves on unless this throws. Any generator may draw any step. */
  next(run: Run, options: DrawOptions = {}): Sample {
    return Run.step(run, this.#recipe, request("next", options));
  }

  /** The first sample from this index on of which a condition holds, or null if none of those tried is one. */
  find(condition: string, seed: string, index = 0, options: FindOptions = {}): Sample | null {
    const findRequest = request("find", { ...options, where: condition, ...position(seed, index) });
    const found = ask<Sample | null>(findRequest, this.#recipe);
    if (found) checkedIndex(found.index);
    return found;
  }

  /** The chance that a condition holds of a sample. */
  async chance(condition: string): Promise<Chance> {
    await loadFull();
    return ask(request("chance", { condition }), this.#recipe);
  }

  /** A sample's plate, as an SVG document. */
  async svg(seed: string, index = 0, options: ViewOptions = {}): Promise<string> {
    const svgRequest = request("svg", { ...options, ...position(seed, index) });
    await loadFull();
    return ask(svgRequest, this.#recipe);
  }

  /** What `rulesmith odds --format json` gives. */
  async odds(): Promise<Odds> {
    await loadFull();
    return ask(request("odds"), this.#recipe);
  }

  /** Releases the generator's memory now. Using it afterwards makes it again. */
  free(): void {
    free(this.#recipe);
  }
}
