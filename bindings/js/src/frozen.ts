import { ask, load } from "./engine.js";
import { checkedIndex, request, textOf } from "./request.js";
import type { Frozen } from "./schemas.js";

/** Opens what `generator.freeze` or `rulesmith complete --freeze` wrote. It needs no pack. */
export async function openFrozen(stored: string | object): Promise<Frozen> {
  await load();
  const frozen = ask<Frozen>(request("open-frozen", { frozen: textOf(stored) }));
  checkedIndex(frozen.index);
  return frozen;
}
