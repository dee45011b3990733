// The page loses no work, and shows what it solves.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { FIREFOX, PHONE, SITE, User, launchBrowser } from "./harness.js";
import { openBoard, savedAnswer, scenario, server, stopEarly } from "./scenario.js";

scenario(
  "a stopped packing outlasts a question, a reload and a click, and Solve goes on from it",
  async (user) => {
    await user.open("hard.json", openBoard("41x41", "W5"));
    const { value } = await stopEarly(user);
    await user.press("Pictures");
    await user.press("Pieces");
    await user.page.reload();
    assert.match(await user.result(), new RegExp(`^${value} pieces Best so far`));
    await user.drag([20.5, 20.5]);
    const kept = Number(/^(\d+) pieces kept/.exec(await user.result())?.[1]);
    assert.ok(kept >= value - 1);
    assert.ok((await stopEarly(user)).value >= kept);
  },
);

test(
  "the end of the browser's memory keeps the best so far, and the page goes on",
  { skip: !SITE || Boolean(FIREFOX) },
  async (context) => {
    const small = await launchBrowser("--js-flags=--wasm-max-mem-pages=400");
    context.after(() => small.close());
    const user = await User.visit(small, server.address);
    await user.open("hard.json", openBoard("41x41", "W5"));
    await user.page.selectOption("#time-limit", { label: "Never" });
    assert.match(await user.solve(), /Best so far.*Memory is full/);
    assert.equal((await savedAnswer(user)).stopped_by, "memory");
    await user.resize(3, 3);
    assert.match(await user.solve(), /^1 piece Proved/);
  },
);

scenario("an idle tab overwrites nothing", async (user) => {
  await user.page.reload();
  const visit = async () => {
    const other = new User(await user.page.context().newPage());
    await other.page.goto(server.address);
    await other.result();
    return other;
  };
  const idle = await visit();
  await user.page.bringToFront();
  await user.resize(5, 7);
  await user.page.reload();
  await idle.page.goto("about:blank");
  assert.equal(await (await visit()).page.inputValue("#columns"), "7");
});

scenario("unfinished work is saved, and a file reopens as it was", async (user) => {
  await user.open("soma.json", {
    board: { shape: ["..?", "..."] },
    piece: [{ name: "I2", count: 3 }],
  });
  await user.choose("Pack");
  const saved = (await user.save("toml")).text;
  await user.choose("Tile");
  await user.open("bare.txt", "..\n..");
  assert.ok(await user.page.isChecked("[value=tile]"));
  await user.open("saved.toml", saved);
  assert.ok(await user.page.isChecked("[value=pack]"));
  await user.press("Remove I2");
  const unfinished = (await user.save("toml")).text;
  await user.example(/backpack/i);
  await user.open("unfinished.toml", unfinished);
  assert.equal((await user.save("toml")).text, unfinished);
  assert.match(unfinished, /\.\.\?\n\.\.\.\n"""\n$/);
});

scenario("a number that is refused is not solved as another", async (user) => {
  await user.open("row.json", openBoard("1x4", "1x1"));
  for (const [field, wrong, right] of [
    ["#rows", "0", "2"],
    ["[name=count]", "-1", "7"],
  ]) {
    await user.enter(field, wrong);
    await user.choose("Erase");
    assert.match(await user.solve(), /^How much fits/);
    assert.equal(await user.page.inputValue(field), wrong);
    await user.enter(field, right);
  }
  assert.match(await user.solve(), /^7 pieces/);
});

scenario("each hint is a step, of one solution", async (user) => {
  await user.open("box.json", { board: "6x10", set: "pentominoes" });
  await user.press("Hint");
  await user.result();
  const [first] = (await savedAnswer(user)).placements;
  assert.equal(await user.page.locator(".used:not(:empty)").count(), 1);
  await user.choose("Pin");
  await user.drag([first.cells[0][0] + 0.5, first.cells[0][1] + 0.5]);
  assert.equal(await user.page.innerText("#hinted"), "0 of 11 pieces shown");
  const solution = (await user.save("answer")).text;
  await user.press("Hint");
  await user.press("Hint");
  assert.equal((await user.save("answer")).text, solution);
  await user.press("Undo");
  assert.equal(await user.page.innerText("#hinted"), "1 of 11 pieces shown");
  await user.choose("Erase");
  await user.drag([first.cells[0][0] + 0.5, first.cells[0][1] + 0.5]);
  assert.doesNotMatch((await user.save("toml")).text, /\[\[pin/);
});

scenario("the saved picture has the screen's colours and labels", async (user) => {
  await user.example(/calendar/i);
  await user.solve();
  await user.choose("Pin");
  await user.drag([5.5, 5.5]);
  const { text } = await user.save("svg");
  assert.match(text, /<pattern id="lines".*fill="url\(#lines\)"/);
  const hex = (await user.colorAt(0, 3))
    .split(",")
    .map((level) => Number(level).toString(16).padStart(2, "0"));
  assert.ok(text.includes(`#${hex.join("")}`) && text.includes(">L5<"));
  await user.press("Unpin all");
  await user.choose("Count");
  assert.match((await user.save("svg")).text, />Dec<.*>25</);
});

scenario("a line is as it was dragged, and a stray one is blamed alone", async (user) => {
  await user.open("empty.json", {
    picture: { edges: Array(6).fill(" ".repeat(11)) },
    piece: [{ name: "3x3" }],
  });
  await user.drag([1.1, 1.05], [1, 4], [4, 4], [4, 1], [1, 1]);
  assert.match(await user.solve(), /^1 sheet Proved/);
  await user.drag([1.05, 2.1], [2, 2]);
  assert.match(await user.solve(), /without the red line left of row 1, column 2/);
});

scenario("the problems of a BurrTools file are a choice", async (user) => {
  const path = new URL("../../format/tests/fixtures/two-problems.xmpuzzle", import.meta.url);
  await user.open("two.xmpuzzle", readFileSync(path, "utf8"));
  const first = (await user.save("toml")).text;
  assert.match(await user.page.innerText("#toast"), /first of 2 problems/);
  await user.page.selectOption("#problem", "2");
  await user.page.locator("#toast", { hasNotText: "first of" }).waitFor();
  assert.notEqual((await user.save("toml")).text, first);
  await user.example(/backpack/i);
  await user.press("Undo");
  await user.page.reload();
  assert.equal(await user.page.inputValue("#problem"), "2");
  await user.page.selectOption("#problem", "1");
  await user.page.getByText("Opened two").waitFor();
  assert.equal((await user.save("toml")).text, first);
});

scenario(
  "a double click removes one piece, Enter takes a field, and a name needs a letter",
  async (user) => {
    await user.open("two.json", { board: "4x4", pieces: ["I2", "L3", "T4"] });
    // In Firefox, Playwright's double click is two single ones.
    await user.page
      .getByRole("button", { name: "Remove I2" })
      .click({ clickCount: FIREFOX ? 1 : 2 });
    assert.equal(await user.page.locator("#pieces li").count(), 2);
    await user.page.click("#pieces .name");
    await user.page.fill("#piece-rows", "7");
    await user.page.keyboard.press("Enter");
    await user.page.fill("#piece-name", " ");
    await user.page.click("#keep-piece");
    assert.ok(await user.page.isVisible("#editor"));
    await user.press("Cancel");
    await user.press("Pictures");
    await user.press("Built-in");
    assert.equal(await user.page.getByRole("button", { name: "soma" }).count(), 0);
  },
);

scenario(
  "on a narrow phone nothing overlaps, a swipe pans a large board, and a pinch zooms",
  async (user) => {
    await user.open("large.json", openBoard("60x60", "2x2"));
    await user.painted();
    const overlaps = await user.page
      .locator("#app :is(button, select, input)")
      .evaluateAll((controls) => {
        const boxes = controls
          .map((it) => ({ it, box: it.getBoundingClientRect() }))
          .filter(({ box }) => box.width);
        const meets = (/** @type {DOMRect} */ a, /** @type {DOMRect} */ b) =>
          a !== b &&
          a.left + 1 < b.right &&
          b.left + 1 < a.right &&
          a.top + 1 < b.bottom &&
          b.top + 1 < a.bottom;
        return boxes
          .filter(({ box }) => box.right > 320 || boxes.some((other) => meets(box, other.box)))
          .map(({ it }) => it.id || it.textContent);
      });
    assert.deepEqual(overlaps, []);
    const before = (await user.save("toml")).text;
    await user.page.locator("#board").scrollIntoViewIfNeeded();
    const { y = 0 } = (await user.page.locator("#board").boundingBox()) ?? {};
    const touch = (/** @type {(step: number) => number[]} */ across) =>
      user.touch(
        ...Array.from({ length: 9 }, (_, step) =>
          across(step).map((x) => /** @type {[number, number]} */ ([x, y + 150])),
        ),
      );
    const scrolled = () => user.page.locator("#board").evaluate((it) => it.scrollLeft);
    await touch((step) => [140 - 10 * step, 180 + 10 * step]);
    const zoomed = await scrolled();
    await touch((step) => [250 - 20 * step]);
    assert.ok(zoomed > 0 && (await scrolled()) > zoomed);
    assert.equal((await user.save("toml")).text, before);
  },
  { ...PHONE, viewport: { width: 320, height: 640 } },
);
