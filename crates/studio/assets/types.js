// The shapes that the server answers with; see the files of ../src/api.

/**
 * @typedef {object} Problem A diagnostic, or an error that has no place in the rules.
 * @property {string} message
 * @property {string | null} help
 * @property {string} [code]
 * @property {string | null} [file]
 * @property {number | null} [line]
 * @property {number | null} [column]
 * @property {{ number: number, before: string, marked: string, after: string, label: string }[]} [excerpt]
 */

/** @typedef {{ pass: string, tick: number, packs: string[], defaults: [string, string][] }} Session */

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
 * @property {string[]} [names]
 * @property {string} [problem]
 * @property {string | null} [caption] The chosen description.
 * @property {Card | null} [before] What it was before the last save, if that changed it.
 */

/** @typedef {{ revision: string, tier: string | null, cards: Card[] }} Gallery */

/** @typedef {{ label: string, value: number | null, estimated: boolean, interval: number[] | null }} OddsRow */
/** @typedef {{ title: string, unreached?: boolean, rows: OddsRow[], omitted: number }} OddsTable */
/** @typedef {{ expected: OddsTable, rules: OddsTable[], omitted: number }} Odds */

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

/** @typedef {{ depth: number, title: string, choice: string, chance: number | null, place: string }} Step */
/** @typedef {{ command: string, details: Details | null, problems: Problem[], trace: Step[], cut: boolean }} Inspection */
/** @typedef {{ kind: string, position?: number, suggestion?: string, message: string }} Finding */
/** @typedef {{ details: Details, problems: Problem[], writing: string[], status: string, findings: Finding[] }} Completion */

export {};
