// Which packs and generators the instance holds.
//
// JavaScript's collector can't see WebAssembly's memory, and finalisers wait for the event loop. So nothing here depends
// on either. An object is a recipe, and the instance keeps only the most recently used ones made. Making one again
// gives the same object, because requests are pure functions.

import type { Instance } from "./instance.js";

export class Recipe {
  /** The shelf that has the object, if one does, and the object's number in that shelf's instance. */
  shelf: symbol | undefined;
  number = 0;
  lastUse = 0;
  wasCrowdedOut = false;

  /**
   * @param request A request, or the bytes of a compiled pack.
   * @param subject The pack, if this is a generator.
   */
  constructor(
    readonly request: string | Uint8Array,
    readonly subject?: Recipe,
  ) {}
}

interface Row {
  made: Set<Recipe>;
  room: number;
}

export class Shelf {
  readonly #packs: Row = { made: new Set(), room: 8 };
  readonly #generators: Row = { made: new Set(), room: 64 };
  readonly #name = Symbol();
  #clock = 0;

  constructor(readonly instance: Instance) {}

  numberOf(recipe: Recipe): number {
    recipe.lastUse = ++this.#clock;
    if (recipe.subject) recipe.subject.lastUse = this.#clock;
    return recipe.shelf === this.#name ? recipe.number : this.#make(recipe);
  }

  /** Frees an object, and the generators that would keep it in memory. */
  remove(recipe: Recipe): void {
    if (!this.#rowOf(recipe).made.delete(recipe)) return;
    this.instance.free(recipe.number);
    recipe.shelf = undefined;
    if (recipe.subject) return;
    for (const generator of this.#generators.made) {
      if (generator.subject === recipe) this.remove(generator);
    }
  }

  #rowOf(recipe: Recipe): Row {
    return recipe.subject ? this.#generators : this.#packs;
  }

  #make(recipe: Recipe): number {
    recipe.number = this.instance.make(recipe.request, recipe.subject ? this.numberOf(recipe.subject) : 0);
    const row = this.#rowOf(recipe);
    // One that comes back was in use, so the game needs more room.
    if (recipe.wasCrowdedOut) row.room++;
    recipe.wasCrowdedOut = false;
    if (row.made.size >= row.room) {
      const oldest = [...row.made].reduce((a, b) => (b.lastUse < a.lastUse ? b : a));
      oldest.wasCrowdedOut = true;
      this.remove(oldest);
    }
    row.made.add(recipe);
    recipe.shelf = this.#name;
    return recipe.number;
  }
}
