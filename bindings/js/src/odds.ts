/** What `rulesmith odds --format json` gives. Later releases may add members. */
export interface Odds {
  culture: string | null;
  phase: string | null;
  tier: string | null;
  /** What the context sets, by name. */
  set: Record<string, number | string | boolean>;
  /** The value of every input. */
  inputs: Record<string, number | string | boolean>;
  /** By rule, its alternatives in the order of the source. */
  rules: Record<string, AlternativeOdds[]>;
  /** The same for drawn values, by `form.value`, and for the rows of tables. */
  values: Record<string, AlternativeOdds[]>;
  /** The same for choices written in brackets. */
  brackets: { rule: string; text: string; alternatives: AlternativeOdds[] }[];
  /** By name, the mean number in an attempt; null if that is infinite. */
  expected: Record<string, number | null>;
  /** The worst case among `expected`. */
  certainty: "exact" | "estimated" | "infinite";
  estimated: string[];
  /** By name, the 95% interval of each estimate. */
  intervals: Record<string, number[]>;
  infinite: string[];
  /** The share of attempts that were rejected, if any was. */
  rejected?: Share;
  /** The means among the attempts that were kept. */
  after_rejection?: Record<string, number | null>;
  after_rejection_intervals?: Record<string, number[]>;
}

export interface AlternativeOdds {
  /** As it is written. */
  alternative: string;
  key?: string;
  weight: number;
  chance: number;
  /** Why it can't be drawn. */
  shut?: "never" | "guard" | "weight" | "unfinishable";
  /** The chance changes as a sample grows. */
  varies?: true;
  /** If it varies, its share of the picks that were sampled. */
  drawn?: Share;
  formula: Formula;
  file: string;
  line: number;
}

/** A measured share, with its 95% interval. */
export interface Share {
  count: number;
  of: number;
  share: number;
  interval: number[];
}

/** The terms of a weight. */
export interface Formula {
  /** Null for `never`. */
  base: number | null;
  /** The expression that gives the base. */
  computed?: string;
  rank?: number;
  affinities?: { tag: string; affinity: number; modifier: number; adds: number }[];
  multipliers?: { attribute: string; value: number; multiplier: number; factor: number }[];
  /** What the terms come to, if the floor raised that. */
  floored_from?: number;
  /** Those of `*=`. */
  factors?: number[];
  /** The weight is a fixed share, in per cent. */
  share?: true;
}

/** An answer of `rulesmith odds --chance`. */
export interface Chance {
  condition: string;
  chance: number;
  certainty: "exact" | "estimated";
  /** The 95% interval of an estimate. */
  interval: number[];
}
