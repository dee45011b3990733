// How a request reaches the program. The static site has a file of its own in place of this one.

/**
 * @param {string} route
 * @param {{ query?: Record<string, unknown>, body?: Blob | string, signal?: AbortSignal }} request
 * @returns {Promise<Response>}
 */
export function send(route, { query, body, signal }) {
  const fields = Object.entries(query ?? {}).map(([name, value]) => [name, String(value)]);
  const path = `/api/${route}${query ? `?${new URLSearchParams(fields)}` : ""}`;
  return fetch(path, { method: body === undefined ? "GET" : "POST", body, signal }).catch(() => {
    throw new Error("The program does not answer. Is “tilewright serve” still running?");
  });
}
