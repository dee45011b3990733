// Each kind of puzzle and of question.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { PROGRAM, User } from "./harness.js";
import { browser, openBoard, savedAnswer, scenario } from "./scenario.js";

/** @type {(user: User, label: string) => Promise<string>} */
async function pick(user, label) {
  await user.page.selectOption("#kind", { label });
  return user.result();
}

scenario("every example is saved as the program has it", async (user) => {
  const list = String(execFileSync(PROGRAM, ["examples"]))
    .split("\n\n")[0]
    .split("\n");
  for (const [index, line] of list.entries()) {
    const text = String(execFileSync(PROGRAM, ["examples", line.split(" ")[0]]));
    await user.page.selectOption("#examples", String(index));
    for (const menu of await user.page.locator("#date select").all()) await menu.selectOption("-1");
    const exported = String(
      execFileSync(PROGRAM, ["export", "-", "--to", "toml"], { input: text }),
    );
    assert.equal(
      (await user.save("toml")).text.replace(/^#.*\n/, ""),
      exported.replace(/title.*\n/, ""),
      line,
    );
  }
});

scenario("hexagons are painted, and a piece of them drawn", async (user) => {
  await pick(user, "Hexagons");
  await user.press("Clear");
  await user.resize(1, 3);
  await user.page.selectOption("#spacing", "");
  await user.press("Remove town");
  await user.press("Draw");
  await user.page.focus("#piece-grid [role=application]");
  for (const key of ["Space", "Shift+ArrowRight"]) await user.page.keyboard.press(key);
  await user.press("Add");
  assert.match(await user.solve(), /^1 piece Proved optimal 1 cell empty/);
  await user.painted();
  await user.page.click("#board [role=application]");
  assert.match(await user.solve(), /^0 pieces/);
});

scenario("a hexagon above two is edited, and keeps its result", async (user) => {
  const piece = [{ name: "cap", shape: [" # ", "# #"] }];
  await user.open("caps.json", { grid: "hex", board: "4x4", piece });
  const [result, file] = [await user.solve(), (await user.save("toml")).text];
  await user.press("Edit cap");
  await user.page.click("#keep-piece");
  assert.deepEqual([await user.result(), (await user.save("toml")).text], [result, file]);
});

scenario("the held piece is pinned in each of its turns, on triangles too", async (user) => {
  await user.open("strip.json", {
    grid: "triangle",
    board: "4x9",
    piece: [{ name: "a", shape: "###" }],
  });
  await user.result();
  await user.choose("Pin");
  const pins = new Set();
  for (let turn = 0; turn < 7; turn++) {
    await user.painted();
    await user.page.click("#board [role=application]");
    pins.add((await user.save("toml")).text);
    assert.match(await user.solve(), /Proved optimal/);
    await user.press("Undo");
    await user.press("Undo");
    await user.page.click("#turn");
  }
  assert.equal(pins.size, 6);
});

scenario("cut cubes and tetrahedra show in space", async (user) => {
  for (const [title, faces] of /** @type {const} */ ([
    [/six pyramids/, 12],
    [/eighths/, 6],
  ])) {
    await user.example(title);
    await user.press("3D");
    const pressed = await user.page
      .locator("#in-space")
      .evaluate((it) => getComputedStyle(it).backgroundColor);
    await user.painted();
    // Three sides of the cube show, each in four triangles or in two.
    assert.equal((await user.save("svg")).text.match(/<path[^>]*fill="#/g)?.length, faces);
    await user.press("3D");
    assert.notEqual(
      await user.page.locator("#in-space").evaluate((it) => getComputedStyle(it).backgroundColor),
      pressed,
    );
  }
});

scenario("the calendar opens on today's date, and a date is picked by its labels", async (user) => {
  await user.example(/calendar/i);
  const [month, day] = [user.page.getByLabel("Month"), user.page.getByLabel("Day")];
  const picked = () => user.page.locator("#date :checked").allInnerTexts();
  const today = await user.page.evaluate(() =>
    new Date().toLocaleString("en", { month: "short", day: "numeric" }),
  );
  assert.deepEqual(await picked(), today.split(" "));
  await month.selectOption({ label: "Dec" });
  await day.selectOption({ label: "25" });
  await user.drag([5.5, 3.5]);
  await user.drag([2.5, 0.5]);
  assert.deepEqual(await picked(), ["Dec", "1"]);
  assert.match((await user.save("toml")).text, /\n\?{6}#\n\?{5}##\n#\?{6}\n(\?{7}\n){3}/);
  assert.match(await user.solve(), /^Tiled with 8 pieces/);
});

scenario("drawn boards of several kinds show side by side", async (user) => {
  const boards = [
    { name: "notched", shape: ["#...", "...."], count: 1 },
    { name: "square", size: "2x2" },
  ];
  await user.open("two.json", { boards, piece: [{ name: "L3", count: 4 }] });
  assert.match(await user.solve(), /^4 pieces on 3 boards Proved/);
  assert.equal((await user.save("svg")).text.match(/>Board \d: (notched|square)</g)?.length, 3);
  assert.equal((await savedAnswer(user)).boards.length, 3);
});

scenario(
  "a long search shows its best board beside its bound, in the library's words",
  async (user) => {
    await user.open("all.json", { fit: {}, set: "hexominoes" });
    await user.press("Solve");
    await user.page
      .locator("#result.running", { hasText: /35 pieces in \d+x\d+.*At least 2\d\d/s })
      .waitFor();
    await user.press("Stop");
    assert.match(await user.result(), /^35 pieces in .*Best so far At least 2\d\d/);
  },
);

scenario("the other goals, and the smallest board", async (user) => {
  await user.open("squares.json", { board: "5x6", pieces: ["1x1", "2x2", "3x3"] });
  await user.choose("Tile");
  await user.page.selectOption("#minimize", "pieces");
  assert.match(await user.solve(), /^Tiled with 5 pieces Proved optimal/);
  await user.choose("Fit");
  assert.match(await user.solve(), /^3 pieces in (3x5|5x3) .*Proved smallest/);
  assert.equal((await savedAnswer(user)).placements.length, 3);
  await user.choose("Pack");
  await user.choose("Write");
  await user.page.selectOption("#ink-what", "values");
  await user.page.fill("#ink", "70");
  await user.drag([0.5, 0.5]);
  assert.match(await user.solve(), /^30 pieces worth 100 Proved/);
});

scenario("colours are edited on the board and on a piece", async (user) => {
  await user.open("row.json", openBoard("1x2", "1x1"));
  await user.choose("Write");
  await user.page.selectOption("#ink-what", "colors");
  await user.drag([0.5, 0.5]);
  await user.page.click("#pieces .name");
  await user.page.fill("#piece-color", "2");
  await user.drag([1.5, 1.5]);
  await user.page.click("#keep-piece");
  assert.match(await user.solve(), /^1 piece Proved/);
});

scenario("letters are written and put in order", async (user) => {
  await user.press("Pictures");
  assert.match(await pick(user, "Letters"), /Bottom first: A B [CD] [CD]/);
  await user.page.fill("#ink", "A");
  await user.drag([2.5, 2.5]);
  assert.match(await user.solve(), /^Impossible/);
});

scenario("a sheet is named where it shows", async (user) => {
  const picture = { letters: ["AAA", "ABA", "AAA"] };
  await user.open("ring.json", { picture, sheet_shape: "rectangle" });
  await user.solve();
  const { text } = await user.save("svg");
  assert.equal(new Set(text.match(/<text[^>]*>(?=[AB]<)/g)).size, 2);
});

scenario("a burr comes apart move by move", async (user) => {
  assert.match(await user.example(/burr/), /^1 solution Exact 4 assemblies · Level 3\./);
  const { x = 0, y = 0, width = 0 } = (await user.page.locator("#peel").boundingBox()) ?? {};
  await user.page.mouse.move(x + 4, y + 8);
  await user.page.mouse.down();
  const moves = new Set();
  for (let step = 0; step <= 20; step++) {
    await user.page.mouse.move(x + (width * step) / 20, y + 8);
    moves.add(await user.page.inputValue("#peel"));
  }
  await user.page.mouse.up();
  assert.equal([...moves].join(""), "01234567");
  for (const step of ["on", "on", "on", "on", "back"]) await user.press(`One step ${step}`);
  assert.match(await user.page.innerText("#move"), /^Take .* out/);
  assert.ok(await user.page.isVisible("#solids"));
  await user.press("Check");
  assert.match(await user.result(), /Legal/);
});

scenario("a button checks the proof", async (user) => {
  await user.press("Check");
  assert.match(await user.result(), /^41 pieces Proof checked.*Optimal by certificate/);
  assert.ok((await savedAnswer(user)).proof);
});

scenario("a link holds the whole puzzle", async (user) => {
  await user.example(/Towns/);
  const saved = (await user.save("toml")).text;
  const [link, friend] = [await user.link(), new User(await browser.newPage())];
  await friend.page.goto(link);
  await friend.page.getByText("Opened link").waitFor();
  assert.equal((await friend.save("toml")).text, saved);
  await friend.page.goto(link.slice(0, -40));
  await friend.page.getByText("The link is damaged").waitFor();
  await friend.page.close();
});

scenario("a link of an earlier release opens", async (user) => {
  const path = "../../cli/tests/fixtures/version-1-second-release/link.txt";
  await user.page.goto(user.page.url() + readFileSync(new URL(path, import.meta.url), "utf8"));
  await user.page.getByText("Opened link").waitFor();
  await user.result();
  assert.match(await user.solve(), /^10 pieces Proved/);
});
