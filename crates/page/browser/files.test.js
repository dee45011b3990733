// Whatever replaces the user's work, it can be had back; and whatever is on the page can be saved.

import assert from "node:assert/strict";
import { test } from "node:test";
import { SITE, User, startServer } from "./harness.js";
import { browser, openBoard, scenario, server } from "./scenario.js";

/** @type {(user: User) => Promise<string>} */
const saved = async (user) => (await user.save("toml")).text;

/**
 * Draws and solves a puzzle of the user's own, and gives its file.
 * @param {User} user
 */
async function drawOwn(user) {
  await user.resize(5, 7);
  await user.drag([0.5, 0.5], [0.5, 2.5]);
  await user.solve();
  return saved(user);
}

/** @type {(user: User, text: string) => Promise<void>} */
async function bringBack(user, text) {
  const label = await user.page.locator("#earlier option", { hasText: text }).first().innerText();
  await user.page.selectOption("#earlier", { label });
}

/**
 * Saves the puzzle, puts another in its place, and opens the file.
 * @param {User} user
 */
async function saveAndReopen(user) {
  const fields = () =>
    user.page
      .locator("main :is(input, select):visible")
      .evaluateAll((/** @type {HTMLInputElement[]} */ all) =>
        all.map((it) => `${it.id || it.name}: ${it.value} ${it.checked}`),
      );
  const [text, before] = [await saved(user), await fields()];
  await user.example(/backpack/i);
  await user.open("saved.toml", text);
  assert.ok(await user.page.isHidden("#open-help"));
  assert.deepEqual(await fields(), before);
  assert.equal(await saved(user), text);
  return text;
}

scenario(
  "work that a link, a file or an example replaced is there after a reload",
  async (user) => {
    await user.example(/Towns/);
    const link = await user.link();
    assert.ok(await user.page.isHidden("#earlier"));
    await user.example(/T.tetromino/);
    const own = await drawOwn(user);
    const result = await user.result();
    for (const replace of [
      () => user.page.goto(link).then(() => user.page.getByText("Opened link").waitFor()),
      () => user.open("other.json", openBoard("2x2", "1x1")),
      () => user.example(/backpack/i),
      () => user.press("Clear"),
    ]) {
      await replace();
      await user.page.reload();
      assert.notEqual(await saved(user), own);
      await bringBack(user, "5x7, 1 piece");
      assert.deepEqual([await saved(user), await user.result()], [own, result]);
    }
  },
);

scenario("pieces that were all removed are there after a reload", async (user) => {
  await user.open("two.json", { board: "5x7", pieces: ["I2", "L3"] });
  const own = await saved(user);
  await user.press("Remove all");
  await user.page.reload();
  await bringBack(user, "5x7, 2 pieces");
  assert.equal(await saved(user), own);
});

scenario("a tab or a kind of cell goes back to the user's own of that kind", async (user) => {
  await user.choose("Count");
  const own = await drawOwn(user);
  const { page } = user;
  for (const [away, back] of [
    [() => page.selectOption("#kind", "hex"), () => page.selectOption("#kind", "square")],
    [() => user.press("Cut list"), () => user.press("Pieces")],
    [() => user.press("Pictures"), () => user.press("Pieces")],
  ]) {
    await away();
    await user.result();
    await page.reload();
    await back();
    assert.equal(await saved(user), own);
  }
});

scenario("work that another tab has overwritten can be had back", async (user) => {
  await user.page.reload();
  const other = new User(await user.page.context().newPage());
  await other.page.goto(server.address);
  await other.page.locator("#app").waitFor();
  await user.page.bringToFront();
  const own = await drawOwn(user);
  await user.page.goto("about:blank");
  await other.page.bringToFront();
  await other.resize(2, 2);
  await other.page.reload();
  await bringBack(other, "5x7");
  assert.equal(await saved(other), own);
});

test("work that the command line's puzzle replaced is kept", { skip: Boolean(SITE) }, async (t) => {
  const own = await startServer("--board", "4x4", "--piece", "T4");
  t.after(own.stop);
  const user = await User.visit(browser, own.address);
  const text = await drawOwn(user);
  // This is what the page hears when the program is started again on another puzzle.
  await user.page.route("**/api/start", async (route) => {
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, opened: { ...json.opened, fingerprint: "other" } } });
  });
  await user.page.reload();
  assert.notEqual(await saved(user), text);
  await bringBack(user, "5x7");
  assert.equal(await saved(user), text);
});

scenario("work that an earlier release stored is restored", async (user) => {
  const piece = { name: "a", orient: "rotate", count: null, minCount: 0, value: 1 };
  const onBoard = {
    board: { size: [2, 3, 1], marks: "#....." },
    edges: null,
    pieces: [{ ...piece, shape: { size: [1, 2, 1], marks: "##" } }],
    pins: [],
    keys: { version: 1 },
  };
  const onPicture = { ...onBoard, board: { size: [1, 1, 1], marks: "." }, edges: "00000000" };
  const work = { command: "pack", onBoard, onPicture };
  const state = { work, run: null, results: {}, timeLimit: 30, unique: false };
  await user.page.addInitScript(
    (record) => sessionStorage.setItem("tilewright", record),
    JSON.stringify({ version: 1, source: "", state }),
  );
  await user.page.reload();
  assert.match(await user.solve(), /^2 pieces Proved optimal 1 cell empty/);
});

scenario("under Stack, a file that is no picture is refused", async (user) => {
  await user.press("Pictures");
  const picture = await saved(user);
  for (const text of ["milk\neggs\nrice\n", "0,0,0\n1,0,1\n", "..#\n...\n"]) {
    await user.open("wrong.txt", text);
    assert.match(await user.page.innerText("#open-error"), /no picture/);
    await user.press("Close");
    assert.equal(await saved(user), picture);
  }
  await user.open("letters.txt", "AAB\nAAB\n");
  assert.equal(await user.page.inputValue("#kind"), "letters");
});

scenario("a puzzle that the program refuses is saved, and reopens as it was", async (user) => {
  await user.example(/calendar/i);
  await user.enter("#pieces li:first-child [name=minCount]", 5);
  await saveAndReopen(user);
  assert.match(await user.solve(), /^Not solved/);

  await user.open("cell.json", openBoard("1x1", "1x1"));
  await user.drag([0.5, 0.5]);
  await saveAndReopen(user);

  await user.example(/Cartons/);
  await user.enter("#parts [name=size]", "40 by 30");
  await user.enter("#gap", "a bit");
  await saveAndReopen(user);
});

scenario("every example reopens as it was with conflicting copies", async (user) => {
  for (const label of await user.page.locator("#examples option:not([hidden])").allInnerTexts()) {
    await user.page.selectOption("#examples", { label });
    if (await user.page.isHidden("#piece-card")) continue;
    const isTable = await user.page.isVisible("#all-columns");
    if (isTable) await user.page.check("#all-columns");
    if (isTable) await user.choose("Most that fits");
    const first = isTable ? "#parts tr:first-child" : "#pieces li:first-child";
    await user.enter(`${first} [name=count]`, 1);
    await user.enter(`${first} [name=minCount]`, 2);
    const text = await saved(user);
    await user.enter(`${first} [name=minCount]`, 3);
    await user.open("saved.toml", text);
    assert.equal(await saved(user), text, label);
  }
});

scenario("boxes with no unit reopen as boxes, and many cells as cells", async (user) => {
  await user.example(/Cartons/);
  await user.enter("#boards [name=size]", "12x8");
  await user.enter("#parts [name=size]", "4x3");
  await user.result();
  await saveAndReopen(user);
  assert.match(await user.solve(), /^8 pieces Proved/);
  await user.page.getByRole("button", { name: "Remove carton" }).click();
  await saveAndReopen(user);

  await user.open("square.json", openBoard("30x30", "30x30"));
  await user.resize(300, 300);
  await saveAndReopen(user);
});

scenario("a saved file that was edited by hand is read by the program", async (user) => {
  await user.open("strip.json", openBoard("2x4", "1x2"));
  await user.press("Remove 1x2");
  const text = await saved(user);
  await user.open("more.toml", `${text}\n[[piece]]\nname = "L4"\n`);
  assert.match(await user.solve(), /^2 pieces Proved/);
  for (const wrong of [text.replace("....", "..."), `${text}\n[[piece]]\nname = 7\n`]) {
    await user.open("wrong.toml", wrong);
    assert.match(await user.page.innerText("#open-error"), /wrong\.toml:\d+/);
    await user.press("Close");
  }
});

scenario("keys that the page has no control for outlast its edits", async (user) => {
  const lines = ["on_top = 1", "on_ground = 2", "on_piece = 3", "on_pin = 4"];
  for (const [ground, piece, pin] of [
    ['[board]\nshape = "..."', 'shape = "#"', "cells = [[0, 0, 0]]"],
    ['[board]\nsize = "3x3m"', 'size = "1x1m"', 'at = [0, 0]\nsize = "1x1m"'],
    ['[picture]\nedges = [" _ ", "|_|"]', 'shape = "#"', "cells = [[0, 0, 0]]"],
  ]) {
    const file = [
      ...["# As it stood on the page.", lines[0], ground, lines[1]],
      ...['[[piece]]\nname = "a"', piece, lines[2], '[[pin]]\npiece = "a"', pin, lines[3]],
    ];
    await user.open("later.toml", file.join("\n"));
    await user.enter(":is(#pieces, #parts) [name=count]", 2);
    await user.page.reload();
    assert.deepEqual((await saved(user)).match(/on_.*/g), lines);
    const tags = await user.page.locator(".key code:visible").allInnerTexts();
    assert.deepEqual(tags.join("\n").match(/on_.*/g)?.sort(), lines.slice(0, 3).sort());
    if (await user.page.isHidden("#clear")) continue;
    await user.press("Clear");
    assert.deepEqual((await saved(user)).match(/on_.*/g), lines.slice(0, 3));
  }
});

scenario("a key with no control is shown and solved with, until it is removed", async (user) => {
  await user.open("room.json", {
    title: "<b>Hall</b>",
    board: { size: "2x3m", obstacles: [{ at: [0, 0], size: "1x1m" }] },
    piece: [{ name: "a", size: "1x1m", cost: 7, group: 1 }],
  });
  assert.deepEqual(await user.page.locator(".key code").allInnerTexts(), [
    'title = "<b>Hall</b>"',
    "group = [1]",
  ]);
  assert.ok(await user.page.isVisible("#parts [name=cost]"));
  assert.match(await user.solve(), /^5 pieces Proved/);
  for (const key of ["title", "group"]) await user.press(`Remove the key ${key}`);
  await user.press("Remove obstacle 1");
  assert.match(await user.solve(), /^6 pieces Proved/);
  assert.doesNotMatch(await saved(user), /title|obstacles|group/);
  assert.ok(await user.page.isHidden("#other-keys"));
});

scenario(
  "a rule that is set stays in view under a question that has no use for it",
  async (user) => {
    await user.open("strip.json", { board: "2x4", piece: [{ name: "I2", count: 4 }], cover: true });
    await user.choose("Fit");
    await user.page.uncheck("#cover");
    assert.ok(await user.page.isHidden("#cover"));
    assert.match(await user.solve(), /Proved smallest/);
  },
);

scenario(
  "axial and negative cells open as the same puzzle, and so does a value of 0",
  async (user) => {
    const ring = [
      [1, 0],
      [0, 1],
      [-1, 1],
      [-1, 0],
      [0, -1],
      [1, -1],
    ];
    const pair = {
      name: "a",
      cells: [
        [0, 0],
        [1, 0],
      ],
    };
    for (const [keys, result] of /** @type {const} */ ([
      [
        { coordinates: "axial", board: ring, pin: [{ piece: "a", cells: ring.slice(0, 2) }] },
        /^1 tiling /,
      ],
      [
        {
          board: [
            [-1, -1],
            [-1, 0],
            [0, -1],
            [0, 0],
          ],
          pin: [
            {
              piece: "a",
              cells: [
                [-1, -1],
                [-1, 0],
              ],
            },
          ],
        },
        /^1 tiling /,
      ],
      [{ board: "2x2", piece: [{ ...pair, value: 0 }] }, /^2 tilings/],
    ])) {
      await user.open("cells.json", { piece: [pair], ...keys });
      await user.choose("Count");
      assert.match(await user.solve(), result);
      await saveAndReopen(user);
    }
  },
);
