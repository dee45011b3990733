// A user who edits, stops, reloads and opens files at random finds every earlier piece of work again.

import assert from "node:assert/strict";
import { savedAnswer, scenario, stopEarly } from "./scenario.js";

/** @import { User } from "./harness.js" */

/** Other seeds walk other ways: SEED=7 node --test wandering.test.js */
let seed = Number(process.env.SEED ?? 32);
/** Fewer than the browser keeps. */
const PIECES_OF_WORK = 9;

const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;

/** @type {<T>(items: T[]) => T} */
const anyOf = (items) => items[random(items.length)];

/**
 * Ways to begin a piece of work. That with 41 columns has to be stopped.
 * @type {((user: User) => Promise<unknown>)[]}
 */
const BEGINNINGS = [
  (user) => user.example(anyOf([/backpack/i, /Kitchen/, /pallets/, /fewest 3x3/, /Soma/])),
  (user) => user.open("board.json", { board: `${3 + random(5)}x9`, pieces: ["L3", "T4"] }),
  (user) => user.open("parts.csv", `name,length,width\na,${100 + random(900)},50\n`),
  (user) => user.open("hard.json", { board: `${41 + random(3)}x41`, pieces: ["W5"] }),
  (user) => user.press(anyOf(["Pieces", "Cut list", "Loads", "Pictures"])),
];

/** Things to do in between, none of which may cost the puzzle or its result. @type {((user: User) => Promise<unknown>)[]} */
const DETOURS = [
  (user) => user.page.reload(),
  (user) => user.open("shopping.txt", "milk\neggs\n").then(() => user.press("Close")),
  (user) => user.page.click("#solve", { clickCount: 2 }),
  (user) => user.example(/Towns/).then(() => user.press("Undo")),
];

scenario("every piece of work is found again, with its result", async (user) => {
  const { page } = user;
  /** The value of each puzzle's best answer, by the puzzle's file. @type {Map<string, number | undefined>} */
  const done = new Map();
  const file = async () => (await user.save("toml")).text;
  for (let work = 0; work < PIECES_OF_WORK; work++) {
    await anyOf(BEGINNINGS)(user);
    await user.result();
    // A tab may lead to a piece of work that is done, which this one then continues.
    done.delete(await file());
    if (await page.isVisible("#cover")) {
      await page.focus("#board [role=application]");
      for (let keys = random(8); keys > 0; keys--)
        await page.keyboard.press(anyOf(["ArrowDown", "ArrowRight", "Space"]));
    }
    // No two pieces of work have the same count.
    const copies = (await page.isVisible("#parts [name=count]")) ? 21 : 1000;
    await user.enter(":is(#pieces, #parts) > :first-child [name=count]", copies + work);
    await page.selectOption("#time-limit", "5");
    if ((await page.inputValue("#columns")) === "41") await stopEarly(user);
    else await user.solve();
    const [text, { value }] = [await file(), await savedAnswer(user)];
    done.set(text, value);
    for (let detours = random(3); detours > 0; detours--) {
      await anyOf(DETOURS)(user);
      await user.result();
      assert.equal(await file(), text);
    }
  }

  await user.example(/Towns/);
  await user.example(/window/);
  await page.reload();
  // The oldest goes to the top once another replaces it, and so each comes in its turn.
  const length = await page.locator("#earlier option:not([hidden])").count();
  for (let turn = 0; turn < length; turn++) {
    await user.example(/Towns/);
    await user.example(/window/);
    await page.selectOption("#earlier", { index: length });
    await user.result();
    const text = await file();
    if (!done.has(text)) continue;
    const [{ value, command }, known] = [await savedAnswer(user), done.get(text)];
    assert.ok(
      value === known || (command === "pack" ? value > Number(known) : value < Number(known)),
    );
    done.delete(text);
  }
  assert.deepEqual([...done.keys()], []);
});
