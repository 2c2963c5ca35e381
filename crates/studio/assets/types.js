// The shapes of the answers, which crates/workbench/src/questions gives, and of whoever brings them.

/**
 * @typedef {object} Problem A diagnostic, or an error that has no place in the rules.
 * @property {string} message
 * @property {string | null} help
 * @property {string} [code]
 * @property {string} [subcode] Tells apart problems that share a code.
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {{ number: number, before: string, marked: string, after: string, label: string }[]} [excerpt]
 */

/** @typedef {{ folder: string, packs: string[], defaults: [string, string][] }} Session */
/** @typedef {{ status: number, text: string }} Reply */

/**
 * @typedef {object} Source One file of a pack, as it is stored.
 * @property {string} name
 * @property {string | null} text Nothing, if it can't be edited here.
 * @property {boolean} table
 * @property {string | null} locked Why it can't be saved.
 */

/**
 * @typedef {object} Host The studio's server, or the playground.
 * @property {string} name
 * @property {(route: string, body: object, isSlow: boolean) => Promise<Reply>} post
 * @property {(changed: (session: Session) => void, linked: (link: string) => void) => unknown} follow Calls `changed`
 *   on connecting and whenever a stored file changes.
 * @property {(pack: string) => Promise<Source[]>} files
 * @property {(pack: string, files: [string, string][]) => void} [keep] Stores each edit as it is made, or throws. A
 *   host that has this answers only about drafts, which hold every file.
 * @property {(pack: string) => Source[] | undefined} [kept] What such a host holds at this moment, if anything.
 * @property {() => void} [hurry] Says that the answers now awaited may be out of date.
 */

/**
 * @typedef {object} Outline What the rules in force declare.
 * @property {string} revision
 * @property {{ name: string, phases: string[] }[]} cultures
 * @property {string[]} rules
 * @property {string[]} remembered
 * @property {{ name: string, unsupported: string | null }[]} symbols
 * @property {string[]} descriptions
 * @property {string[]} languages The pack's own comes first.
 * @property {boolean} illustrated Whether symbols have pages.
 */

/**
 * @typedef {object} Dial An input, an affinity or an attribute.
 * @property {string} name
 * @property {string} group
 * @property {"whole" | "number" | "label" | "truth" | "text"} type
 * @property {number | string | boolean} value Where the culture's phase puts it.
 * @property {number | string | boolean} [default] An input's, which is the same in every culture.
 * @property {number} [low]
 * @property {number} [high]
 * @property {boolean} [open] Whether it may lie beyond those ends.
 * @property {string[]} [labels]
 */

/**
 * @typedef {object} Card One sample in short. It has a drawing, text, names or a problem.
 * @property {number} index
 * @property {string} digest
 * @property {string} [svg]
 * @property {string} [text]
 * @property {[name: string, count: number][]} [names]
 * @property {string} [problem]
 * @property {string | null} [caption] The chosen description.
 * @property {Card | null} [before] What it was before the last save, if that changed it.
 */

/**
 * @typedef {{ revision: string, tier: string | null, cards: Card[], searched: number | null }}
 *   Gallery
 */

/**
 * @typedef {{ id?: number, label: string, value: number | null, estimated: boolean, interval: number[] | null }}
 *   OddsRow
 */
/**
 * @typedef {{ title: string, unreached?: boolean, tunable?: string | null, rows: OddsRow[], omitted: number }}
 *   OddsTable
 */
/** @typedef {{ expected: OddsTable, countable: boolean, rules: OddsTable[], omitted: number }} Odds */

/**
 * @typedef {object} Part
 * @property {number} id
 * @property {string} name
 * @property {[string, unknown][]} values
 * @property {number | null} consumer
 * @property {number | null} written
 * @property {string | null} arranged
 * @property {string[]} joins
 */

/**
 * @typedef {object} Details One sample in full.
 * @property {Card} card
 * @property {string} command
 * @property {string} text
 * @property {[string, string][]} texts Each description.
 * @property {Part[]} parts
 * @property {number} omitted
 * @property {[string, unknown][]} facts
 * @property {[string, unknown][]} mechanical
 * @property {[string, number][]} scores
 */

/**
 * @typedef {{ depth: number, title: string, choice: string, chance: number | null, file: string | null, line: number |
 *   null }} Step
 */
/**
 * @typedef {{ command: string, details: Details | null, problems: Problem[], trace: Step[], cut: boolean }} Inspection
 */
/** @typedef {{ kind: string, position?: number, suggestion?: string, message: string }} Finding */
/**
 * @typedef {{ details: Details, problems: Problem[], writing: string[], status: string, findings: Finding[] }}
 *   Completion
 */

/** @typedef {{ chance: number, certainty: string, interval: [number, number] }} Chance */
/** @typedef {{ label: string, chances: (number | null)[] }} Line */
/** @typedef {{ tables: string[], table: string, lines: Line[], omitted: number }} Curve */

/**
 * @typedef {object} Tuning The JSON of `rulesmith tune`, and the files that it would write.
 * @property {boolean} met
 * @property {{ in: string, name: string, before: number, after: number, file: string, line: number }[]} changes
 * @property {{ label: string, expected: number[], before: number, after: number, holds: boolean, obstacle: string |
 *   null }[]} claims
 * @property {boolean[]} means Which claims are of a mean, and not of a share.
 * @property {{ share: number } | null} changed
 * @property {string | null} refused
 * @property {[string, string][]} files
 */

/** @typedef {{ from: number, to: number, insert: string }} Change */
/**
 * @typedef {{ from: number, to: number, severity: "error" | "warning", message: string, help: string | null, fix:
 *   Change | null }} Report
 */

/**
 * @typedef {object} Marks What the editor lays over one file. Places count UTF-16 units.
 * @property {[from: number, to: number, kind: string][]} colours
 * @property {Report[]} reports
 * @property {[at: number, chance: number, varies: boolean][] | null} chances
 */

export {};
