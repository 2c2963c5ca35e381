import { ask, askText, lend, load } from "./engine.js";
import { misuse } from "./error.js";
import { checkedIndex, checkedSeed, request, textOf } from "./request.js";
import type { Sample } from "./schemas.js";
import type { Recipe } from "./shelf.js";

/** A series of samples that follow from each other. `generator.next(run)` draws one. */
export class Run {
  #state: string;
  #position: { seed: string; index: number };

  private constructor(runRequest: string) {
    [this.#state, this.#position] = lend(runRequest, (run) => [
      askText(request("save"), undefined, run),
      ask<{ seed: string; index: number }>(request("position"), undefined, run),
    ]);
    checkedIndex(this.index);
  }

  static async start(seed: string): Promise<Run> {
    await load();
    return new Run(request("run", { seed: checkedSeed(seed) }));
  }

  /** Goes on from what `save` gave, also if the rules have changed since. */
  static async open(state: string | object): Promise<Run> {
    await load();
    return new Run(request("open-run", { state: textOf(state) }));
  }

  /** @internal The state lives here between steps, so that nothing that befalls the engine can lose it. */
  static step(run: Run, generator: Recipe, nextRequest: string): Sample {
    if (!(run instanceof Run)) throw misuse("`next` takes a `Run`", "make one with `await Run.start(seed)`");
    return lend(request("open-run", { state: run.#state }), (lent) => {
      const sample = ask<Sample>(nextRequest, generator, lent);
      const index = checkedIndex(sample.index + 1);
      run.#state = askText(request("save"), undefined, lent);
      run.#position.index = index;
      return sample;
    });
  }

  get seed(): string {
    return this.#position.seed;
  }

  /** The index of the next sample. */
  get index(): number {
    return this.#position.index;
  }

  /** The state as text, for a save file. The program's `--state` reads the same. */
  save(): string {
    return this.#state;
  }
}
