export { RulesmithError } from "./error.js";
export { openFrozen } from "./frozen.js";
export { Generator } from "./generator.js";
export { LivePack, type Reload } from "./live.js";
export { check, Pack } from "./pack.js";
export { Run } from "./run.js";
export type * from "./odds.js";
export type * from "./options.js";
export type * from "./schemas.js";
