import { ask, askBytes, askText, free, lend, load, loadFull, make } from "./engine.js";
import { Generator } from "./generator.js";
import type { Context, LoadOptions, PageOptions, Sources } from "./options.js";
import { copyOf, request, sourcesOf, textOf } from "./request.js";
import type { Diagnostic, Outline } from "./schemas.js";
import { Recipe } from "./shelf.js";

/** Compiled rules. A pack never changes, and needn't be freed. */
export class Pack {
  readonly #recipe: Recipe;

  private constructor(recipe: Recipe) {
    this.#recipe = recipe;
  }

  /** @internal The engine must be loaded. */
  static from(packRequest: string | Uint8Array): Pack {
    return new Pack(make(new Recipe(packRequest)));
  }

  /** Compiles these files as one pack. Rejects with a `RulesmithError` if the rules have mistakes. */
  static async fromSources(sources: Sources, options: LoadOptions = {}): Promise<Pack> {
    const packRequest = request("pack", { ...options, ...sourcesOf(sources) });
    await load();
    return Pack.from(packRequest);
  }

  /** Compiles a file that `rulesmith bundle` wrote, given as text or already parsed. */
  static async fromBundle(bundle: string | object, options: LoadOptions = {}): Promise<Pack> {
    const packRequest = request("pack", { ...options, bundle: textOf(bundle) });
    await load();
    return Pack.from(packRequest);
  }

  /** Opens a file that this release's `rulesmith compile` wrote. Rejects if it is damaged, or from another release. */
  static async fromCompiled(bytes: Uint8Array | ArrayBuffer): Promise<Pack> {
    const own = copyOf(bytes);
    await load();
    return Pack.from(own);
  }

  /** Sixteen hex digits, which change whenever the rules change in a way that could change a sample. */
  get fingerprint(): string {
    return ask(request("fingerprint"), this.#recipe);
  }

  /** What the pack declares: its cultures, inputs, rules, symbols, descriptions and languages. */
  outline(): Outline {
    return ask(request("outline"), this.#recipe);
  }

  /** Throws if the context names something that the pack lacks, or a value is out of range. */
  generator(context: Context = {}): Generator {
    return new Generator(this, make(new Recipe(request("generator", { context }), this.#recipe)));
  }

  /** The text that `rulesmith bundle` writes. */
  toBundle(): string {
    return askText(request("bundle"), this.#recipe);
  }

  /** The pack's warnings. */
  async check(): Promise<Diagnostic[]> {
    await loadFull();
    return ask(request("check"), this.#recipe);
  }

  /** A symbol's page. */
  async page(symbol: string, { sheet, ...options }: PageOptions = {}): Promise<Uint8Array<ArrayBuffer>> {
    await loadFull();
    const cutFrom = (lent: number) => askBytes(request("page", { ...options, symbol }), this.#recipe, lent).slice();
    return sheet ? lend(request("sheet", { png: sheet }), cutFrom) : cutFrom(0);
  }

  /** Releases the memory of the pack and its generators now. Using one afterwards loads it again. */
  free(): void {
    free(this.#recipe);
  }
}

/** The errors and warnings of files that may not compile. */
export async function check(sources: Sources, options: LoadOptions = {}): Promise<Diagnostic[]> {
  const checkRequest = request("check", { ...options, ...sourcesOf(sources) });
  await loadFull();
  return ask(checkRequest);
}
