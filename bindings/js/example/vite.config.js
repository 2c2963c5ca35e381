import rulesmith from "rulesmith/vite";

// The game plays with the checkout's own rules, so that a save there shows in the page.
const checkout = process.env.RULESMITH_CHECKOUT ?? "../../..";

export default {
  plugins: [rulesmith({ packs: { artefacts: [`${checkout}/rules/artefacts`, `${checkout}/cultures`] } })],
};
