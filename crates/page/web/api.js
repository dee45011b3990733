// The program's routes.

/** @import { Answer, Fault, Opened, Parts, Report, Start, View } from "./types.js" */

import { messageOf } from "./dom.js";
import { send } from "./transport.js";

/** A request that the program has refused. */
class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.error);
    this.fault = fault;
  }
}

/** @type {(error: unknown) => Fault} */
export const faultOf = (error) =>
  error instanceof Refusal ? error.fault : { error: messageOf(error) };

/** @type {typeof send} */
async function call(route, request) {
  const response = await send(route, request);
  if (!response.ok) throw new Refusal(await response.json());
  return response;
}

/**
 * @param {string} route
 * @param {object} body
 * @param {AbortSignal} [signal]
 */
const post = (route, body, signal) => call(route, { body: JSON.stringify(body), signal });

/** @returns {Promise<Start>} */
export const start = async () => (await call("start", {})).json();

/**
 * @param {File} file
 * @param {Record<string, unknown>} how such as `free`, `solid` and `problem`
 * @returns {Promise<Opened | Parts | { answer: Answer }>}
 */
export async function open(file, how) {
  return (await call("open", { query: { name: file.name, ...how }, body: file })).json();
}

/** @type {(request: object) => Promise<View>} */
export const show = async (request) => (await post("show", request)).json();

/** @param {object} request */
export const save = async (request) => (await post("save", request)).blob();

/** @param {number} job */
export const stop = (job) => post("stop", { job });

/**
 * Runs a search, which ends when the signal closes the connection.
 * @param {object} request
 * @param {AbortSignal} signal
 * @param {(report: Report) => void} listener
 */
export async function solve(request, signal, listener) {
  const { body } = await post("solve", request, signal);
  const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
  let line = "";
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    const [rest, ...starts] = chunk.value.split("\n");
    line += rest;
    for (const start of starts) {
      listener(JSON.parse(line));
      line = start;
    }
  }
}
