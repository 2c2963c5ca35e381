// A start from the middle of a pack may need text that another rule remembers, or give what the pack rejects.

/** @import { Side } from "./state.js" */
import { ask } from "./asking.js";
import { context } from "./fitting.js";
import { state } from "./state.js";

/**
 * The context in which a side's samples are drawn, and a sentence for each liberty that it takes.
 * @param {Side} side
 */
export async function sampling(side) {
  const own = context(side);
  if (!own.start) return { context: own, liberties: [] };
  /** @type {{ texts: [string, string][], lenient: boolean }} */
  const { texts, lenient } = await ask("midway", { context: own, seed: state.seed });
  const borrowed = texts.map(([name, text]) => `$${name} = “${text}”`).join(", ");
  const liberties = [
    borrowed && `This rule recalls text that another remembers, so it has that of a whole sample: ${borrowed}.`,
    lenient && "The pack rejects these as whole samples, so they are drawn without its `reject` lines.",
  ];
  return {
    context: { ...own, texts: [...own.texts, ...texts], lenient },
    liberties: liberties.filter((one) => !!one).map(String),
  };
}
