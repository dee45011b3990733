// One browser and one host for a file of tests.

/** @import { BrowserContextOptions } from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { FIREFOX, PROGRAM, SITE, User, launchBrowser, startHost, startServer } from "./harness.js";

export const [browser, server] = await Promise.all([
  launchBrowser(),
  SITE ? startHost(SITE) : startServer(),
]);
after(() => browser.close().finally(server.stop));

/**
 * @param {typeof User.visit} begin
 * @returns {(name: string, steps: (user: User) => Promise<void>, device?: BrowserContextOptions) => void}
 */
const testAfter = (begin) => (name, steps, device) => {
  // Playwright cannot touch in Firefox.
  test(name, { skip: Boolean(FIREFOX && device?.hasTouch) }, async () => {
    const user = await begin(browser, server.address, device);
    user.page.setDefaultTimeout(15000);
    await steps(user).finally(() => user.page.context().close());
    assert.deepEqual(user.errors, []);
  });
};

/** A test that starts on a solved example. */
export const scenario = testAfter(User.visit);
/** One that starts on the first screen. */
export const firstVisit = testAfter(User.arrive);

/** @type {(size: string, name: string) => object} */
export const openBoard = (size, name) => ({ board: { size }, piece: [{ name }] });

/**
 * Saves the puzzle and the answer, has the program verify them, and gives the answer.
 * @param {User} user
 */
export async function savedAnswer(user) {
  const [puzzle, answer] = [await user.save("toml"), await user.save("answer")];
  execFileSync(PROGRAM, ["verify", puzzle.path, answer.path]);
  return JSON.parse(answer.text);
}

/**
 * Stops a search once it has something to show, and checks that this is kept.
 * @param {User} user
 */
export async function stopEarly(user) {
  await user.page.selectOption("#time-limit", { label: "Never" });
  await user.press("Solve");
  await user.page.locator("#result[aria-busy=true]", { hasText: "Best so far" }).waitFor();
  await user.press("Stop");
  assert.match(await user.result(), /Best so far.*Stopped after/);
  const answer = await savedAnswer(user);
  assert.equal(answer.status, "feasible");
  return answer;
}

/** A house earns 2 for each park beside it, and a pier must lie on the shore. */
export const TOWN = {
  board: { size: "3x4", labels: ["shore shore . .", ". . . .", ". . . ."] },
  piece: [
    { name: "house", size: "1x2", count: 3, bonus: { park: 2 } },
    { name: "park", size: "1x1", count: 1 },
    { name: "pier", size: "1x2", within: "shore" },
  ],
};
