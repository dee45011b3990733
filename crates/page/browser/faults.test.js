// An error leads to the field that it is about.

import assert from "node:assert/strict";
import { scenario } from "./scenario.js";

/** @import { User } from "./harness.js" */

/**
 * Solves into an error, after which just this field is marked, and has the focus.
 * @type {(user: User, field: string) => Promise<void>}
 */
async function assertBlamed(user, field) {
  assert.match(await user.solve(), /^Not solved/);
  assert.equal(await user.page.locator("[aria-invalid]").count(), 1, field);
  assert.ok(await user.page.isVisible(`${field}[aria-invalid]:focus`), field);
}

scenario("a wrong field is marked and focused, until it is mended", async (user) => {
  const piece = ["a", "b"].map((name) => ({ name, size: "1x1m", count: 2 }));
  await user.open("two.json", { board: "2x3m", piece });
  await user.page.check("#all-columns");
  await user.press("Offcut");
  await user.enter("#boards tr:last-child [name=size]", "1x1m");
  await user.press("Obstacle");
  await user.enter("#obstacles [name=size]", "1x1m");
  const second = "#parts tr:nth-child(2)";
  for (const [field, wrong, right] of [
    [`${second} [name=size]`, "1 by", "1x1m"],
    [`${second} [name=size]`, "1x1x1m", "1x1m"],
    [`${second} [name=minCount]`, "3", "0"],
    ["#boards tr:first-child [name=size]", "2x", "2x3m"],
    ["#boards tr:last-child [name=size]", "1x1x1m", "1x1m"],
    ["#boards tr:last-child [name=trim]", "some", ""],
    ["#obstacles [name=at]", "there", "0x0"],
    ["#gap", "a bit", ""],
  ]) {
    await user.enter(field, wrong);
    assert.match(await user.result(), /^Cannot be read/);
    assert.ok(await user.page.isVisible(`${field}[aria-invalid]`), field);
    await assertBlamed(user, field);
    await user.enter(field, right);
    assert.equal(await user.page.locator("[aria-invalid]").count(), 0);
  }
  assert.match(await user.solve(), /^4 pieces on \d boards? Proved/);
});

scenario("an error keeps a name that looks like a flag or a key", async (user) => {
  const name = "--free `count` min_count";
  await user.open("odd.json", { board: "2x2", piece: [{ name, shape: "#", count: 1 }] });
  await user.enter("[name=minCount]", 2);
  assert.ok((await user.solve()).includes(name));
});

scenario("Apart asks whether a closed drawing is a box, and a field answers", async (user) => {
  const layers = [
    ["####", "####", "####"],
    ["####", "#..#", "####"],
    ["####", "####", "####"],
  ];
  await user.open("box.json", { board: { layers }, piece: [{ name: "I1", count: 2 }] });
  await user.choose("Apart");
  await assertBlamed(user, "#walls");
  await user.page.selectOption("#walls", { label: "Fixed walls" });
  assert.match(await user.solve(), /^0 solutions/);
  await user.page.selectOption("#walls", { label: "Air" });
  assert.match(await user.solve(), /^1 solution/);
});
