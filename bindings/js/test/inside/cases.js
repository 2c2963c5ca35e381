// Runs the shared cases, in whichever runtime imports this.

const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

function same(actual, expected, what) {
  if (actual !== expected) throw new Error(`${what}:\n     got ${actual}\nexpected ${expected}`);
}

const sameJson = (actual, line, what) => same(JSON.stringify(actual), JSON.stringify(JSON.parse(line)), what);

/**
 * `read` gives the text of a file of target/cases. `only` chooses among the rows, and `open` gives the pack for a
 * bundle's name. Returns how many results and errors were compared.
 */
export async function runCases({ Pack, Run, RulesmithError, openFrozen }, read, { only = () => true, open } = {}) {
  const packs = new Map();
  const compile = async (row) => (row.sources ? Pack.fromSources(row.sources) : Pack.fromBundle(await read(row.bundle)));

  async function play(row, lines) {
    if (!packs.has(row.bundle)) packs.set(row.bundle, await (open ? open(row.bundle) : compile(row)));
    const pack = packs.get(row.bundle);
    const generator = pack.generator(row.context);
    const { seed, argument } = row;
    let run = row.call === "run" ? await Run.start(seed) : undefined;

    for (const [step, line] of lines.entries()) {
      const index = Number(row.from) + step;
      const what = `${row.name}, index ${index}`;
      if (row.call === "sample") {
        same(generator.json(seed, index), line, what);
        sameJson(generator.sample(seed, index), line, what);
      } else if (row.call === "text") sameJson(generator.text(seed, index), line, what);
      else if (row.call === "complete") sameJson(generator.complete(argument, seed, index), line, what);
      else if (row.call === "describe") sameJson(generator.describe(argument, seed, index), line, what);
      else if (row.call === "odds") sameJson(await generator.odds(), line, what);
      else if (row.call === "check") sameJson({ diagnostics: await pack.check() }, line, what);
      else if (row.call === "page") same(hex(await pack.page(argument)), line, what);
      else if (row.call === "freeze") {
        same(generator.freeze(argument, seed, index).trimEnd(), line, what);
        sameJson(await openFrozen(line), line, what);
      } else if (row.call === "run") {
        if (step % 7 === 3) run = await Run.open(run.save());
        sameJson(generator.next(run), line, what);
      } else throw new Error(`${what}: unknown call`);
    }
  }

  // What needs the larger module goes last, and the rest is played on both.
  const rows = JSON.parse(await read("cases.json")).filter(only);
  const needsFull = (row) => ["odds", "check", "page"].includes(row.call);
  const plain = rows.filter((row) => !needsFull(row));
  let compared = 0;
  for (const row of [...plain, ...rows.filter(needsFull), ...plain.map((row) => ({ ...row, count: 20 }))]) {
    if (row.error) {
      const error = await play(row, [""]).catch((error) => error);
      if (!(error instanceof RulesmithError)) throw new Error(`${row.name}: expected a RulesmithError, got ${error}`);
      for (const [member, value] of Object.entries(row.error)) same(error[member], value, `${row.name}, ${member}`);
      compared++;
    } else {
      const lines = (await read(row.expected)).trimEnd().split("\n").slice(0, row.count);
      await play(row, lines);
      compared += lines.length;
    }
  }
  return compared;
}
