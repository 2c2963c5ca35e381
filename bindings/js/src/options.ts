/** A pack's files, by name. Names use `/`, and a table is found from the name of the file that declares it. */
export type Sources = Readonly<Record<string, string | Uint8Array>> | ReadonlyMap<string, string | Uint8Array>;

/** What a generator draws for. The members are the program's options of the same names. */
export interface Context {
  culture?: string | null | undefined;
  phase?: string | null | undefined;
  /** A rule or form to start from. */
  start?: string | null | undefined;
  /** The language of descriptions. */
  language?: string | null | undefined;
  /** Inputs, attributes and the affinities of tags, by name. */
  set?: Readonly<Record<string, number | string | boolean>> | undefined;
  /** The text remembered as `$name`, by name. */
  let?: Readonly<Record<string, string>> | undefined;
}

export interface LoadOptions {
  /** The names that contexts will `let`. Needed only if a rule may read one before it remembers it. */
  given?: readonly string[] | undefined;
}

export interface DrawOptions {
  /** The descriptions to put in the result's `texts`. */
  describe?: readonly string[] | undefined;
}

export interface FindOptions extends DrawOptions {
  /** How many samples to try; by default 1,000,000. */
  draws?: number | undefined;
}

export interface ViewOptions {
  /** Shows the completion of this writing, in place of the plain sample. */
  writing?: readonly string[] | undefined;
}

export interface PageOptions {
  /** A PNG file, which is the default, or 128×128 pixels of four bytes each. */
  format?: "png" | "rgba" | undefined;
  /** A PNG of 512×512 pixels to cut the words from, in place of the built-in sheet. */
  sheet?: Uint8Array | undefined;
}
