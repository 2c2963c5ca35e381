// One instance of the WebAssembly module. bindings/wasm/src/lib.rs describes what it exports.

import { RulesmithError } from "./error.js";

interface Exports {
  memory: WebAssembly.Memory;
  engine_input(length: number): number;
  engine_call(first: number, second: number): number;
  engine_compiled(): number;
  engine_text(generator: number, high: number, low: number): number;
  engine_sample(generator: number, high: number, low: number): number;
  engine_free(object: number): void;
  engine_panic(): number;
}

const encoder = new TextEncoder();
export const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export class Instance {
  readonly #exports: Exports;
  #words: Uint32Array;
  #buffer: ArrayBuffer;
  /** The seed that is the module's input, if one is. */
  #seed: string | undefined;

  constructor(instance: WebAssembly.Instance) {
    this.#exports = instance.exports as unknown as Exports;
    this.#buffer = this.#exports.memory.buffer;
    this.#words = new Uint32Array(this.#buffer);
  }

  /** The reply to a request, which holds until the next call. */
  ask(request: string, first: number, second: number): Uint8Array {
    return this.#bytes(this.#call(request, first, second));
  }

  /** The object that a request makes, or the pack in the bytes of a compiled file. */
  make(request: string | Uint8Array, subject: number): number {
    const at = this.#call(request, subject, 0);
    return this.#words[at + 1];
  }

  draw(form: "text" | "sample", generator: number, seed: string, index: number): string {
    if (seed !== this.#seed) {
      this.#write(seed);
      this.#seed = seed;
    }
    const draw = form === "text" ? this.#exports.engine_text : this.#exports.engine_sample;
    return decoder.decode(this.#bytes(this.#succeeded(draw(generator, (index / 2 ** 32) >>> 0, index >>> 0))));
  }

  free(object: number): void {
    this.#exports.engine_free(object);
  }

  panic(): string {
    return decoder.decode(this.#bytes(this.#located(this.#exports.engine_panic())));
  }

  #call(request: string | Uint8Array, first: number, second: number): number {
    this.#seed = undefined;
    this.#write(request);
    const exports = this.#exports;
    return this.#succeeded(typeof request === "string" ? exports.engine_call(first, second) : exports.engine_compiled());
  }

  #write(input: string | Uint8Array): void {
    const bytes = typeof input === "string" ? encoder.encode(input) : input;
    const address = this.#exports.engine_input(bytes.length) >>> 0;
    new Uint8Array(this.#exports.memory.buffer).set(bytes, address);
  }

  /** The place of an answer among the words. */
  #located(answer: number): number {
    // Memory that has grown leaves its old views empty.
    if (this.#words.length === 0) {
      this.#buffer = this.#exports.memory.buffer;
      this.#words = new Uint32Array(this.#buffer);
    }
    return answer >>> 2;
  }

  #succeeded(answer: number): number {
    const at = this.#located(answer);
    if (this.#words[at] === 1) throw new RulesmithError(JSON.parse(decoder.decode(this.#bytes(at))));
    return at;
  }

  #bytes(at: number): Uint8Array {
    return new Uint8Array(this.#buffer, this.#words[at + 1], this.#words[at + 2]);
  }
}
