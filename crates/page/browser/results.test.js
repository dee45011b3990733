// A result outlasts whatever does not change its question.

import assert from "node:assert/strict";
import { openBoard, savedAnswer, scenario, stopEarly } from "./scenario.js";

/** @import { User } from "./harness.js" */

/** Boxes whose best packing no search proves. */
const PANELS = {
  board: "4100x4100mm",
  piece: Array.from({ length: 40 }, (_, at) => ({
    name: `p${at}`,
    size: `${301 + ((at * 137) % 700)}x${253 + ((at * 211) % 900)}mm`,
    count: 2,
  })),
  maximize: "area",
};

/**
 * Both clicks come before the search has said a word.
 * @param {User} user
 */
async function solveAndStopAtOnce(user) {
  await user.page.locator("#solve").evaluate((/** @type {HTMLElement} */ solve) => {
    solve.click();
    solve.click();
  });
  return user.result();
}

/** @type {(text: string) => number} */
const firstNumber = (text) => Number(/[\d,]+/.exec(text)?.[0].replaceAll(",", ""));

scenario("a stopped packing outlasts a piece that is saved as it was, or renamed", async (user) => {
  await user.open("hard.json", openBoard("41x41", "W5"));
  const { value, placements } = await stopEarly(user);
  for (const name of ["W5", "stairs"]) {
    await user.page.click("#pieces .name");
    await user.page.fill("#piece-name", name);
    await user.page.click("#keep-piece");
    assert.match(await user.result(), new RegExp(`^${value} pieces Best so far`));
    const renamed = placements.map((/** @type {object} */ it) => ({ ...it, piece: name }));
    assert.deepEqual((await savedAnswer(user)).placements, renamed);
  }
});

scenario("a stopped packing outlasts Solve and Stop at once, and an error", async (user) => {
  await user.open("hard.json", openBoard("41x41", "W5"));
  const { value } = await stopEarly(user);
  assert.ok(firstNumber(await solveAndStopAtOnce(user)) >= value);
  await user.drag([20.5, 20.5]);
  const kept = firstNumber(await solveAndStopAtOnce(user));
  assert.ok(kept >= value - 1);

  await user.enter("[name=count]", 1000);
  await user.enter("[name=minCount]", 1001);
  assert.match(await user.solve(), /^Not solved Error.*is kept/);
  await user.page.reload();
  await user.enter("[name=minCount]", 1);
  assert.match(await user.result(), new RegExp(`^${kept} pieces kept`));
});

scenario("a stopped packing of boxes outlasts a name, a wrong size and an edit", async (user) => {
  await user.open("panels.json", PANELS);
  const { value, placements } = await stopEarly(user);
  const row = `#parts tr:nth-child(${Number(placements[0].piece.slice(1)) + 1})`;
  await user.enter(`${row} [name=name]`, "door");
  assert.equal((await savedAnswer(user)).placements[0].piece, "door");

  await user.enter("#boards [name=size]", "4100x");
  assert.match(await user.solve(), /^Not solved/);
  await user.enter("#boards [name=size]", PANELS.board);
  assert.ok((await user.result()).includes(`covering ${value} mm²`));

  await user.enter(`${row} [name=count]`, 3);
  assert.match(await user.result(), new RegExp(`^${placements.length} pieces kept`));
  await solveAndStopAtOnce(user);
  assert.ok((await stopEarly(user)).value >= value);
});

scenario("a box cannot take another's name, and its pin follows its own", async (user) => {
  const pin = [{ piece: "a", at: [0, 0], size: "1x1m" }];
  await user.open("two.json", { board: "1x3m", pieces: { a: "1x1m", b: "1x2m" }, pin });
  const field = "#parts tr:first-child [name=name]";
  await user.enter(field, "b");
  assert.match((await user.save("toml")).text, /name = "a"/);
  await user.enter(field, "c");
  assert.match(await user.solve(), /^3 pieces Proved/);
});

scenario("a finished result outlasts a search that is stopped at once", async (user) => {
  await user.open("box.json", { board: "3x20", set: "pentominoes" });
  for (const [question, result] of /** @type {const} */ ([
    ["Pack", /^12 pieces Proved optimal/],
    ["Tile", /^Tiled with 12/],
    ["Count", /^8 tilings Exact/],
    ["Fit", /Proved smallest/],
  ])) {
    await user.choose(question);
    assert.match(await user.solve(), result);
    assert.match(await solveAndStopAtOnce(user), result);
  }
});

scenario("a result comes back when an edit is reversed", async (user) => {
  await user.open("strip.json", openBoard("2x4", "1x2"));
  await user.choose("Count");
  await user.solve();
  await user.drag([0.5, 0.5]);
  assert.match(await user.result(), /^In how many ways/);
  await user.drag([0.5, 0.5]);
  assert.match(await user.result(), /^5 tilings Exact/);
});

scenario("Check leaves the view as it is", async (user) => {
  const check = async () => {
    await user.press("Check");
    assert.match(await user.result(), /checked/i);
  };
  await user.open("strip.json", openBoard("3x5", "1x2"));
  await user.solve();
  await user.press("Next solution");
  await user.result();
  await user.press("Next solution");
  const [{ placements }, place] = [await savedAnswer(user), await user.page.innerText("#solution")];
  await check();
  assert.equal(await user.page.innerText("#solution"), place);
  assert.deepEqual((await savedAnswer(user)).placements, placements);

  await user.enter("#columns", 4);
  await user.choose("Tile");
  await user.press("Hint");
  await user.result();
  await check();
  assert.equal(await user.page.innerText("#hinted"), "1 of 6 pieces shown");

  await user.example(/burr/);
  await user.page.fill("#peel", "3");
  await check();
  assert.match(await user.page.innerText("#peeled"), /^3 of/);
});

scenario("a Check that is stopped keeps the best so far, and calls it no more", async (user) => {
  await user.open("hard.json", openBoard("41x41", "W5"));
  const { value } = await stopEarly(user);
  await user.press("Check");
  await user.press("Stop");
  const result = await user.result();
  assert.ok(firstNumber(result) >= value);
  assert.match(result, /Best so far|Checked in part/);
});

scenario("a saved answer opens on its puzzle, and on no other", async (user) => {
  await user.open("hard.json", openBoard("41x41", "W5"));
  const answer = await stopEarly(user);
  await user.example(/backpack/i);
  const shown = await user.result();
  await user.open("answer.json", answer);
  assert.match(await user.page.innerText("#open-error"), /does not suit the puzzle on the page/);
  await user.press("Close");
  assert.equal(await user.result(), shown);

  await user.open("hard.json", openBoard("42x41", "W5"));
  await user.open("answer.json", { ...answer, status: "optimal", bound: answer.value });
  assert.match(await user.result(), new RegExp(`^${answer.value} pieces Not checked`));
  const { value, bound } = await stopEarly(user);
  assert.ok(value >= answer.value && bound > value);
});

scenario("the answer to each question opens again", async (user) => {
  const reopen = async () => {
    const [puzzle, { text }] = [(await user.save("toml")).text, await user.save("answer")];
    const shown = () => user.page.locator(".used, #peeled:visible").allTextContents();
    const before = await shown();
    await user.page.reload();
    await user.example(/backpack/i);
    await user.open("puzzle.toml", puzzle);
    await user.open("answer.json", text);
    assert.match(await user.result(), /From a file/);
    assert.deepEqual(await shown(), before);
  };
  for (const title of [/Cartons/, /Kitchen/, /burr/, /window/, /Soma/])
    await user.example(title).then(reopen);
  await user.open("squares.json", { fit: {}, pieces: ["1x1", "2x2", "3x3"] });
  await user.solve().then(reopen);
});
