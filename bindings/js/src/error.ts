import type { Diagnostic, Failure } from "./schemas.js";

/** Every mistake that rulesmith reports. Whatever threw it can still be used. */
export class RulesmithError extends Error {
  override readonly name = "RulesmithError";
  /** Whose mistake it is: that of the `rules`, of the `usage` of this package, a passed `limit`, and so on. */
  readonly kind: Failure["kind"];
  /** The first mistake's code, as `rulesmith explain` takes it, or else the kind. */
  readonly code: string;
  /** What to do about it. */
  readonly help: string | null;
  readonly file: string | null;
  /** Counted from 1. */
  readonly line: number | null;
  /** Counted from 1, in characters. */
  readonly column: number | null;
  /** Every report on the rules, if they are at fault. */
  readonly diagnostics: Diagnostic[];

  /** @internal */
  constructor(failure: Pick<Failure, "kind" | "message"> & Partial<Failure>, options?: ErrorOptions) {
    super(failure.message, options);
    this.kind = failure.kind;
    this.code = failure.code ?? failure.kind;
    this.help = failure.help ?? null;
    this.file = failure.file ?? null;
    this.line = failure.line ?? null;
    this.column = failure.column ?? null;
    this.diagnostics = failure.diagnostics ?? [];
  }
}

/** @internal */
export function misuse(message: string, help: string | null = null): RulesmithError {
  return new RulesmithError({ kind: "usage", message, help });
}
