// A browser may delete a site's storage by itself, unless it has agreed not to.

import { byId, make } from "../../../crates/studio/assets/dom.js";

const WARNING = "No lasting storage: this browser may delete your packs, so download them.";

let isAsked = false;

/** Asks once, and warns until the browser agrees. Some put the question to the user, who may never answer. */
export async function askForLastingStorage() {
  if (isAsked) return;
  isAsked = true;
  // Only a secure site has `navigator.storage`.
  if (await navigator.storage?.persisted().catch(() => false)) return;
  const warning = make("span", { id: "lasting", role: "status" }, `${WARNING} `);
  byId("notes").prepend(warning);
  if (await navigator.storage?.persist().catch(() => false)) warning.remove();
}
