// The page in a real browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { PHONE, PROGRAM, SITE, User, startServer } from "./harness.js";
import { browser, openBoard, savedAnswer, scenario, stopEarly } from "./scenario.js";

/**
 * The picture of so many 2x2, 2x3 and 3x3 sheets that the fewest are beyond proof.
 * @param {number} side
 */
function heapOfSheets(side) {
  let seed = 1;
  const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;
  const top = Array.from({ length: side }, () => Array(side).fill(0));
  for (let sheet = 1; sheet <= side * side; sheet++) {
    const [rows, columns] = [2 + random(2), 2 + random(2)];
    const [row, column] = [random(side - rows + 1), random(side - columns + 1)];
    top.slice(row, row + rows).forEach((line) => line.fill(sheet, column, column + columns));
  }
  const at = (/** @type {number} */ row, /** @type {number} */ column) => top[row]?.[column] ?? 0;
  return Array.from({ length: side + 1 }, (_, y) =>
    Array.from(
      { length: side + 1 },
      (_, x) =>
        (at(y - 1, x - 1) === at(y - 1, x) ? " " : "|") + (at(y - 1, x) === at(y, x) ? " " : "_"),
    )
      .join("")
      .slice(0, -1),
  );
}

scenario(
  "every example is one choice away, and opens solved but for the calendar",
  async (user) => {
    assert.match(await user.result(), /pieces Proved optimal/);
    for (const label of await user.page.locator("#examples option:not([hidden])").allInnerTexts()) {
      await user.page.selectOption("#examples", { label });
      assert.match(
        await (/calendar/.test(label) ? user.solve() : user.result()),
        /Proved|Solved|Exact/,
        label,
      );
      await user.painted();
    }
  },
);

scenario("main: pack: draw, solve, reload and save", async (user) => {
  await user.resize(3, 4);
  await user.drag([0.5, 0.5], [0.5, 2.5]);
  await user.press("Remove T4");
  await user.press("Draw");
  await user.drag([0.5, 0.5], [0.5, 1.5], [1.5, 1.5]);
  await user.press("Add");
  assert.match(await user.solve(), /^2 pieces Proved optimal 3 cells empty/);

  await user.enter("[name=count]", 1);
  await user.enter("[name=value]", 7);
  await user.page.reload();
  assert.match(await user.solve(), /^1 piece worth 7 Proved optimal/);
  assert.match((await user.save("toml")).text, /###\.\n\.\.\.\.\n\.\.\.\./);
  assert.equal((await savedAnswer(user)).value, 7);
  assert.match((await user.save("svg")).text, /^<svg/);
  assert.match((await user.save("png")).text, /^.PNG/);
});

scenario("main: pack: the best so far shows live, and Stop keeps it", async (user) => {
  await user.open("hard.json", openBoard("41x41", "W5"));
  await stopEarly(user);
});

scenario("main: stack: draw, solve, peel, reload and save", async (user) => {
  await user.open("empty.json", {
    picture: { edges: Array(5).fill(" ".repeat(9)) },
    piece: [{ name: "2x2" }],
  });
  await user.drag([0, 0.5], [0, 2], [2, 2], [2, 0], [0, 0]);
  await user.choose("Sheet");
  await user.drag([1.5, 1.5]);
  assert.match(await user.solve(), /^2 sheets Proved optimal/);
  await user.page.fill("#peel", "1");
  assert.equal(await user.page.innerText("#peeled"), "1 of 2");

  await user.page.reload();
  assert.match((await user.save("toml")).text, /"\| {2}_\|_ {3}",\s+"\|_\| {3}\| {2}"/);
  assert.equal((await savedAnswer(user)).placements.length, 2);
  await user.drag([4, 3.5]);
  assert.match(await user.solve(), /^Impossible/);
});

scenario("main: stack: Stop keeps the best so far", async (user) => {
  const piece = ["2x2", "2x3", "3x3", "2x4"].map((name) => ({ name }));
  await user.open("heap.json", { picture: { edges: heapOfSheets(220) }, piece });
  await stopEarly(user);
});

scenario("a name that looks like markup stays text", async (user) => {
  const name = "<img src=x onerror=alert(1)>";
  user.page.on("dialog", (dialog) => user.errors.push(`a script ran: ${dialog.message()}`));
  await user.page.click("#pieces .name");
  await user.page.fill("#piece-name", name);
  await user.page.click("#keep-piece");
  assert.equal(await user.page.innerText("#pieces .name"), name);
  await user.enter("[name=count]", 1);
  await user.enter("[name=minCount]", 2);
  assert.ok((await user.solve()).includes(name));
  await user.page.reload();
  await user.result();
  await user.open(`${name}.txt`, "..\n...");
  assert.equal(await user.page.locator("img[src=x]").count(), 0);
});

scenario("hints, several solutions, pins and counts", async (user) => {
  await user.open("strip.json", openBoard("2x4", "1x2"));
  await user.choose("Tile");
  await user.press("Hint");
  await user.result();
  assert.equal(await user.page.innerText("#hinted"), "1 of 4 pieces shown");
  await user.press("Show all");
  await user.press("Next solution");
  await user.result();
  assert.equal(await user.page.innerText("#solution"), "Solution 2 of 5");

  await user.choose("Count");
  await user.choose("Pin");
  await user.drag([0.5, 0.5]);
  assert.match(await user.solve(), /^2 tilings Exact/);
  await user.drag([0.5, 0.5]);
  assert.match(await user.solve(), /^5 tilings Exact/);
  await user.drag([0.5, 3.5]);
  assert.match(await user.result(), /^1 piece pinned/);
});

scenario("the board shows the pieces, or why there is no tiling", async (user) => {
  await user.open("row.json", openBoard("1x4", "1x2"));
  await user.choose("Tile");
  await user.solve();
  assert.equal(await user.colorAt(0, 0), await user.colorAt(0, 1));
  assert.notEqual(await user.colorAt(0, 1), await user.colorAt(0, 2));

  await user.enter("#columns", 5);
  await user.drag([0.5, 1.5]);
  assert.match(await user.solve(), /^Impossible/);
  assert.equal(await user.colorAt(0, 0), "201,50,15");

  assert.match(
    await user.example(/without two corners/),
    /as a chessboard, the board has 30 black cells/,
  );
  assert.notEqual(await user.colorAt(3, 3), await user.colorAt(3, 4));

  await user.open("box.json", { board: "6x11", set: "pentominoes" });
  await user.choose("Tile");
  assert.match(await user.solve(), /pieces have 60 cells and the board 66/);
  await user.press("Check");
  assert.match(await user.result(), /Proof checked/);
  assert.equal(await user.colorAt(0, 0), await user.colorAt(1, 1));
});

scenario("the keyboard draws, undoes and solves", async (user) => {
  await user.open("row.json", openBoard("1x5", "1x1"));
  await user.page.focus("#board [role=application]");
  for (const key of [
    "ArrowRight",
    "Space",
    "Shift+ArrowRight",
    "Shift+ArrowRight",
    "Control+Enter",
  ]) {
    await user.page.keyboard.press(key);
  }
  assert.match(await user.result(), /^2 pieces/);
  assert.equal(await user.page.textContent("#announcer"), "Row 0, column 3: obstacle");
  await user.page.keyboard.press("Control+z");
  await user.page.keyboard.press("Control+z");
  assert.doesNotMatch((await user.save("toml")).text, /#\./);
  await user.press("Redo");
  await user.press("Redo");
  assert.match(await user.result(), /^2 pieces/);
});

scenario("a file in other marks opens once they are named", async (user) => {
  await user.open("room.csv", "0,0,0\n1,0,1\n");
  await user.page.fill("[name=free]", "0");
  await user.page.fill("[name=solid]", "1");
  await user.press("Try again");
  await user.page.getByText("Opened room.csv").waitFor();
  assert.match(await user.solve(), /^1 piece Proved optimal 0 cells empty/);
});

scenario(
  "a file of another kind gets plain words, and a slip in a puzzle its place",
  async (user) => {
    for (const [name, text, said] of /** @type {const} */ ([
      ["shopping.txt", "milk\neggs\n", /not look like a file for tilewright/],
      ["package.json", '{"name": "x"}', /not look like a file for tilewright/],
      ["room.txt", "..\n...", /room\.txt:2/],
      ["room.json", '{"board": "2x2",}', /room\.json:1:16/],
    ])) {
      await user.open(name, text);
      assert.match(await user.page.innerText("#open-form"), said);
      assert.equal(await user.page.isVisible("#open-error"), name.startsWith("room"));
      await user.press("Close");
    }
  },
);

scenario("a puzzle in 3D, with colours, comes back as it went in", async (user) => {
  const board = {
    layers: [
      ["..", "?#"],
      ["..", ".."],
    ],
    colors: [
      ["1 12", ". ."],
      ["..", ".2"],
    ],
  };
  const piece = [
    { name: "a", layers: [["#"], ["#"]], colors: [["1"], ["."]], count: 3, min_count: 1 },
  ];
  const pin = [
    {
      piece: "a",
      cells: [
        [0, 0, 0],
        [0, 0, 1],
      ],
    },
  ];
  const file = JSON.stringify({
    title: "Box",
    board,
    piece,
    pin,
    color_pairs: [[1, 1]],
    max_holes: 1,
  });
  await user.open("box.json", file);
  const exported = execFileSync(PROGRAM, ["export", "-", "--to", "toml"], { input: file });
  assert.equal((await user.save("toml")).text, `# For: tile\n${exported}`);
});

scenario(
  "a phone needs no sideways scrolling, and a tap paints",
  async (user) => {
    await user.open("cell.json", openBoard("3x3", "1x1"));
    await user.painted();
    await user.page.tap("#board [role=application]");
    assert.match(await user.solve(), /^8 pieces/);
    assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 375);
  },
  PHONE,
);

test(
  "edits of the command line's puzzle survive a reload",
  { skip: Boolean(SITE) },
  async (context) => {
    const own = await startServer("--board", "4x4", "--piece", "T4");
    context.after(own.stop);
    const user = await User.visit(browser, own.address);
    assert.match(await user.result(), /^4 pieces/);
    await user.resize(8, 4);
    await user.page.reload();
    assert.match(await user.solve(), /^8 pieces/);
  },
);
