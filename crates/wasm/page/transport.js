// In the static site this takes the place of the server: requests go to the program in a worker.

/** @import { Fault, Report } from "../../page/web/types.js" */

/** Compiled from bytes, so that the host need not know the media type. */
const program = fetch(new URL("tilewright.wasm", import.meta.url))
  .then((response) => response.arrayBuffer())
  .then((bytes) => WebAssembly.compile(bytes));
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
  const scored = answer?.value === undefined ? answer : { ...answer, status, bound };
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
  const worker = idle.pop() ?? new Worker(new URL("worker.js", import.meta.url));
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
