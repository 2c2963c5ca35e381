/** What `rulesmith odds --format json` gives. Later releases may add members. */
export interface Odds {
  culture: string | null;
  phase: string | null;
  tier: string | null;
  /** By rule, its alternatives in the order of the source. */
  rules: Record<string, AlternativeOdds[]>;
  /** The same for drawn values, by `form.value`. */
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
  /** The share of attempts that were rejected, with its 95% interval, if any was. */
  rejected?: { count: number; of: number; share: number; interval: number[] };
  /** The means among the attempts that were kept. */
  after_rejection?: Record<string, number | null>;
  after_rejection_intervals?: Record<string, number[]>;
}

export interface AlternativeOdds {
  /** As it is written. */
  alternative: string;
  weight: number;
  chance: number;
  /** Why it can't be drawn. */
  shut?: "never" | "guard" | "unfinishable";
  /** The chance changes as a sample grows. */
  varies?: true;
  formula: Formula;
  file: string;
  line: number;
}

/** The terms of a weight. */
export interface Formula {
  /** Null for `never`. */
  base: number | null;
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
