// In the static site this takes the place of the server: requests go to the program in a worker.

/** @import { Fault, Report } from "../../page/web/types.js" */

/** @param {string} name */
async function bytesOf(name) {
  const response = await fetch(new URL(name, import.meta.url)).catch(() => Response.error());
  if (!response.ok) throw new Error(`Its file ${name} did not arrive.`);
  return new Uint8Array(await response.arrayBuffer());
}

const newWorker = () => new Worker(new URL("worker.js", import.meta.url));

/** The solver comes packed, with a small program that unpacks it. Neither needs a media type. */
async function loadSolver() {
  const [unpacker, input] = await Promise.all(["unpack.wasm", "tilewright.wasm.lzma"].map(bytesOf));
  const [worker, parts] = [newWorker(), /** @type {BlobPart[]} */ ([])];
  worker.postMessage({ program: await WebAssembly.compile(unpacker), input });
  await new Promise((done, fail) => {
    worker.onerror = () => fail(new Error("The solver did not start."));
    worker.onmessage = ({ data: { output, ending } }) => {
      if (output) parts.push(output);
      else if (ending === "done") done(idle.push(worker));
      else fail(new Error("The solver's file is damaged, or the browser has no memory for it."));
    };
  });
  return WebAssembly.compile(await new Blob(parts).arrayBuffer());
}

const program = loadSolver();
/** @type {Worker[]} */
const idle = [];
/** Ends the running search with what it has. */
let stopSearch = () => {};

/**
 * A worker cannot be interrupted, only ended. So a search's last line is made from what it has said.
 * @param {Report} said
 * @param {string} limit
 */
function lastReport({ answer, bound = answer?.bound }, limit) {
  const status = answer?.value === bound ? "optimal" : "feasible";
  const scored = answer?.status === "feasible" ? { ...answer, status, bound } : answer;
  return { done: true, answer: { version: 1, status: "unknown", ...scored, stopped_by: limit } };
}

/** @type {typeof import("../../page/web/transport.js").send} */
export async function send(route, { query = {}, body = "", signal }) {
  if (route === "stop") {
    stopSearch();
    return Response.json({ running: true });
  }
  const request = new Blob([`${JSON.stringify({ route, query })}\n`, body]);
  const input = new Uint8Array(await request.arrayBuffer());
  const task = { program: await program, input };
  signal?.throwIfAborted();
  const worker = idle.pop() ?? newWorker();
  return new Promise((answer) => {
    const { readable, writable } = new TransformStream();
    const [writer, decoder, response] = [
      writable.getWriter(),
      new TextDecoder(),
      new Response(readable),
    ];
    let [isOver, unfinished] = [false, ""];
    /** @type {Report} */
    const said = {};
    const say = (/** @type {string} */ line) =>
      void writer.write(new TextEncoder().encode(`${line}\n`));
    const end = (/** @type {object | undefined} */ report) => {
      isOver = true;
      if (report) say(JSON.stringify(report));
      void writer.close();
      answer(response);
    };
    const cancel = () => {
      if (isOver) return;
      worker.terminate();
      end(lastReport(said, "cancelled"));
    };
    if (route === "solve") stopSearch = cancel;
    signal?.addEventListener("abort", cancel);
    const refuse = (/** @type {Fault} */ fault) => {
      answer(Response.json(fault, { status: 400 }));
      end({ done: true, ...fault });
    };
    worker.onerror = () => refuse({ error: "The solver did not start." });
    worker.onmessage = ({ data: { output, ending, errors } }) => {
      if (isOver) return;
      if (output && route === "solve") {
        const lines = (unfinished + decoder.decode(output, { stream: true })).split("\n");
        unfinished = lines.pop() ?? "";
        for (const line of lines) {
          Object.assign(said, JSON.parse(line));
          say(line);
        }
        return answer(response);
      }
      if (output) return void writer.write(output);
      idle.push(worker);
      if (ending === "done") end(undefined);
      else if (ending === "refused") refuse(JSON.parse(errors));
      else if (ending === "crashed") refuse({ error: errors });
      else if (route === "solve") end(lastReport(said, "memory"));
      else refuse({ error: "The browser has no more memory for this." });
    };
    worker.postMessage(task);
  });
}
