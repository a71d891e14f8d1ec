// The library, as WebAssembly: on this thread for what is instant, and in a worker for what searches.

import { byId } from "./dom.js";
import { lackOf, requireFeatures } from "./features.js";

/** @typedef {import("./protocol.js").Request} Request */

/**
 * `web/src/lib.rs` is the other side. A worker runs a copy of this text, so it must stand alone.
 * @param {WebAssembly.Instance} instance @param {Request} request @returns {any}
 */
function callEngine(instance, request) {
  const engine = /** @type {any} */ (instance.exports);
  // The memory can grow during any call, so it is looked up after the address.
  /** @param {number} address @param {number} length */
  const bytesAt = (address, length) => new Uint8Array(engine.memory.buffer, address >>> 0, length);
  const bytes = new TextEncoder().encode(JSON.stringify(request));
  bytesAt(engine.request(bytes.length), bytes.length).set(bytes);
  const length = engine.answer();
  return JSON.parse(new TextDecoder().decode(bytesAt(engine.reply(), length)));
}

/** The whole of a worker. Its first message is the module. @param {typeof callEngine} call */
function serve(call) {
  onmessage = ({ data: module }) => {
    const instance = new WebAssembly.Instance(module);
    onmessage = ({ data: request }) => postMessage(call(instance, request));
  };
}

/** @param {any} reply */
function unwrap(reply) {
  if (reply.error) throw new Error(reply.error);
  return reply;
}

export class Engine {
  /** @throws With what the browser lacks, or the site forbids. */
  static async load() {
    requireFeatures();
    const packed = Uint8Array.from(atob(byId("engine").textContent ?? ""), (byte) => byte.charCodeAt(0));
    const bytes = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    // Of all that the engine uses, SIMD came last to every browser.
    if (!WebAssembly.validate(bytes)) throw lackOf("WebAssembly's SIMD");
    const explain = (/** @type {unknown} */ error) => {
      throw error instanceof WebAssembly.CompileError || error instanceof EvalError ? new Error("this site's content policy must allow `'wasm-unsafe-eval'`") : error;
    };
    return new Engine(await WebAssembly.instantiate(bytes).catch(explain));
  }

  /** @param {WebAssembly.WebAssemblyInstantiatedSource} source */
  constructor({ module, instance }) {
    this.module = module;
    this.instance = instance;
    this.workerAddress = URL.createObjectURL(new Blob([`(${serve})(${callEngine})`], { type: "text/javascript" }));
  }

  /** For the verbs that do not search. @param {Request} request */
  ask(request) {
    return unwrap(callEngine(this.instance, request));
  }
}

/** Does one request at a time in a worker. */
export class Searcher {
  /** @type {Worker | null} */
  #worker = null;
  #isBusy = false;

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  /**
   * It cancels the request before it. The promise of a cancelled request is never settled.
   * @param {Request} request @returns {Promise<any>}
   */
  async ask(request) {
    this.cancel();
    const worker = this.prepare();
    this.#isBusy = true;
    const reply = await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = (event) => {
        event.preventDefault();
        this.cancel();
        reject(new Error(event.message ? `the engine failed: ${event.message}` : "this site's content policy must allow `worker-src blob:`"));
      };
      worker.postMessage(request);
    });
    this.#isBusy = false;
    return unwrap(reply);
  }

  /** A busy worker reads no message, so it is ended. */
  cancel() {
    if (!this.#isBusy || !this.#worker) return;
    Object.assign(this.#worker, { onmessage: null, onerror: null }).terminate();
    [this.#worker, this.#isBusy] = [null, false];
  }

  /** Starts the worker, so that the next request need not. */
  prepare() {
    if (this.#worker) return this.#worker;
    this.#worker = new Worker(this.engine.workerAddress);
    // A worker that may not start is forgotten, and the next request finds out why.
    this.#worker.onerror = () => (this.#worker = null);
    this.#worker.postMessage(this.engine.module);
    return this.#worker;
  }
}
