// The types of what the Vite plug-in lets a page import. Add "rulesmith/client" to `types` in tsconfig.json.

declare module "*?rulesmith" {
  const live: import("rulesmith").LivePack;
  export default live;
}

declare module "rulesmith:*" {
  const live: import("rulesmith").LivePack;
  export default live;
}
