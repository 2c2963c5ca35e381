import { load } from "./engine.js";
import { RulesmithError } from "./error.js";
import type { Generator } from "./generator.js";
import type { Context, Sources } from "./options.js";
import { Pack } from "./pack.js";
import { request, sourcesOf } from "./request.js";

/** What became of the newest sources. */
export interface Reload {
  /** How many versions have been put in force: 0 until one compiles. */
  readonly revision: number;
  /** Why the newest sources were refused, if they were. */
  readonly error: RulesmithError | null;
}

/** A pack that takes new sources, and keeps the last good rules if they are broken. */
export class LivePack {
  readonly #context: Context;
  readonly #listeners = new Set<(reload: Reload) => void>();
  #newestRequest = "";
  #inForce: Generator | undefined;
  #latest: Reload = { revision: 0, error: null };

  private constructor(context: Context) {
    this.#context = JSON.parse(request("generator", { context })).context ?? {};
  }

  /** Broken rules are no error here: see `latest`. Rules that don't suit the context count as broken. */
  static async fromSources(sources: Sources, context: Context = {}): Promise<LivePack> {
    const live = new LivePack(context);
    await load();
    live.update(sources);
    return live;
  }

  /** Puts these sources in force, if they are good. The same sources again do nothing. */
  update(sources: Sources): Reload {
    const packRequest = request("pack", { ...sourcesOf(sources), given: Object.keys(this.#context.let ?? {}) });
    if (packRequest === this.#newestRequest) return this.#latest;
    this.#newestRequest = packRequest;
    try {
      const generator = Pack.from(packRequest).generator(this.#context);
      this.#inForce?.pack.free();
      this.#inForce = generator;
      this.#latest = { revision: this.#latest.revision + 1, error: null };
    } catch (error) {
      if (!(error instanceof RulesmithError)) throw error;
      this.#latest = { revision: this.#latest.revision, error };
    }
    for (const listener of [...this.#listeners]) listener(this.#latest);
    return this.#latest;
  }

  get latest(): Reload {
    return this.#latest;
  }

  /** The rules in force. Throws the rules' error if no version has been good. */
  get pack(): Pack {
    return this.generator().pack;
  }

  /** A generator of the rules in force, by default for the live pack's own context. No later update changes it. */
  generator(context?: Context): Generator {
    if (!this.#inForce) throw this.#latest.error;
    return context ? this.#inForce.pack.generator(context) : this.#inForce;
  }

  /** Calls `listener` after each update, good or broken. Returns a function that ends this. */
  subscribe(listener: (reload: Reload) => void): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }
}
