// Numbers and values as people read them.

/** At most two decimals, or two significant digits for a small number. @param {number} value */
export const number = (value) => String(Number(Math.abs(value) < 0.1 ? value.toPrecision(2) : value.toFixed(2)));

/** @param {number} chance */
export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  if (chance < 1 && chance >= 0.9995) return ">99.9%";
  return `${(chance * 100).toFixed(1)}%`;
}

/** As `percent`, but a small chance keeps its digits. @param {number} chance */
export const precisePercent = (chance) =>
  chance > 0 && chance < 0.01 ? `${Number((chance * 100).toPrecision(2))}%` : percent(chance);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {(value: unknown) => string} */
export function shown(value) {
  if (typeof value === "number") return number(value);
  if (Array.isArray(value)) return `[${value.map(shown).join(", ")}]`;
  if (typeof value !== "object" || value === null) return String(value);
  const { name, values } = /** @type {{ name: string, values: [string, unknown][] }} */ (value);
  return values.length > 0 ? `${name} (${values.map(([key, own]) => `${key} ${shown(own)}`).join(", ")})` : name;
}

export const SIDES = ["A", "B"];
