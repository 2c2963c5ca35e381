import { Pack, type Value } from "rulesmith";
import * as runtime from "rulesmith/runtime";
import { readSources } from "rulesmith/node";

const generator = (await Pack.fromSources(await readSources("rules"))).generator({ set: { level: 5 } });
const completion = generator.complete(["Sun"], "seed", 0);

export const opened: Pack = await runtime.Pack.fromCompiled(new ArrayBuffer(0));
export const status: "compiled" | "degraded" | "random" = completion.status;
export const value: Value | undefined = completion.parts[0].values.length;

// @ts-expect-error A sample may have no culture.
export const culture: string = completion.culture;
// @ts-expect-error A class that no reading awarded is left out.
export const score: number = completion.scores.weapon;
// @ts-expect-error Only a completion has findings.
export const findings = generator.sample("seed").findings;
// @ts-expect-error A seed is a string.
generator.text(7);
// @ts-expect-error A context has no such member.
generator.pack.generator({ level: 5 });
