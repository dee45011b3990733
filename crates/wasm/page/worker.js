// Runs the program for one request after another, with the few calls of WASI that it makes.

const UNSUPPORTED = 52;
/** With this exit status, the standard error is JSON. */
const REFUSED = 2;
/** Thrown to leave the program. */
class Exit {
  constructor(/** @type {number} */ status) {
    this.status = status;
  }
}

/** @param {MessageEvent<{ program: WebAssembly.Module, input: Uint8Array }>} event */
onmessage = async ({ data: { program, input } }) => {
  let [read, errors] = [0, ""];
  /** @type {WebAssembly.Memory} */
  let memory;
  const view = () => new DataView(memory.buffer);
  const bytes = (/** @type {number} */ at, /** @type {number} */ length) =>
    new Uint8Array(memory.buffer, at >>> 0, length);
  /** @type {(list: number, count: number, total: number, pass: (buffer: Uint8Array) => number) => number} */
  const transfer = (list, count, total, pass) => {
    let passed = 0;
    for (let at = list >>> 0; count-- > 0; at += 8) {
      passed += pass(bytes(view().getUint32(at, true), view().getUint32(at + 4, true)));
    }
    view().setUint32(total >>> 0, passed, true);
    return 0;
  };
  /** @type {Record<string, (...numbers: any[]) => number>} */
  const calls = {
    fd_read: (_, list, count, total) =>
      transfer(list, count, total, (buffer) => {
        const part = input.subarray(read, (read += buffer.length));
        buffer.set(part);
        return part.length;
      }),
    fd_write: (stream, list, count, total) =>
      transfer(list, count, total, (buffer) => {
        if (stream === 1) postMessage({ output: buffer.slice() });
        else errors += new TextDecoder().decode(buffer);
        return buffer.length;
      }),
    clock_time_get(_, __, at) {
      view().setBigUint64(at >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return 0;
    },
    random_get: (at, length) => (crypto.getRandomValues(bytes(at, length)), 0),
    environ_sizes_get: (count, size) => (bytes(count, 4).fill(0), bytes(size, 4).fill(0), 0),
    sched_yield: () => 0,
    proc_exit(status) {
      throw new Exit(status);
    },
  };
  const wasi = new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => UNSUPPORTED) });
  try {
    const { exports } = await WebAssembly.instantiate(program, { wasi_snapshot_preview1: wasi });
    memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    /** @type {() => void} */ (exports._start)();
    postMessage({ ending: "done" });
  } catch (cause) {
    const isMemory = cause instanceof RangeError || errors.includes("memory allocation");
    const ending =
      cause instanceof Exit && cause.status === REFUSED
        ? "refused"
        : isMemory
          ? "memory"
          : "crashed";
    postMessage({ ending, errors: errors || String(cause) });
  }
};
