// Runs the workbench, away from the page's own thread. The first message is the module, and each later one a question.

/**
 * @typedef {object} Exports See ../src/lib.rs.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} playground_text
 * @property {() => number} playground_length
 * @property {() => number} playground_answer
 */

/** @type {Exports} */
let engine;

/** @type {(route: string, question: string) => import("../../../crates/studio/assets/types.js").Reply} */
function answer(route, question) {
  /** The memory may grow, so it is looked at afterwards. @param {number} length */
  const text = (length) => {
    const address = engine.playground_text(length) >>> 0;
    return new Uint8Array(engine.memory.buffer, address, length);
  };
  const bytes = new TextEncoder().encode(`${route}\n${question}`);
  text(bytes.length).set(bytes);
  const status = engine.playground_answer();
  return { status, text: new TextDecoder().decode(text(engine.playground_length() >>> 0)) };
}

/** @param {MessageEvent<WebAssembly.Module | [route: string, question: string]>} message */
self.onmessage = ({ data }) => {
  try {
    if (!Array.isArray(data)) {
      const { exports } = new WebAssembly.Instance(data, { page: { milliseconds: () => performance.now() } });
      engine = /** @type {Exports} */ (/** @type {unknown} */ (exports));
      return;
    }
    postMessage(answer(data[0], data[1]));
  } catch (error) {
    postMessage({ status: 500, text: String(error) });
  }
};
