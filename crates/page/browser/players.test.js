// Zones, bonuses, budgets and random tilings.

import assert from "node:assert/strict";
import { PHONE } from "./harness.js";
import { TOWN, firstVisit, openBoard, savedAnswer } from "./scenario.js";

firstVisit("main: a zone is painted, and a piece kept within it or next to it", async (user) => {
  await user.open("plot.json", openBoard("3x4", "1x1"));
  await user.choose("Zone");
  await user.page.fill("#zone", "lake");
  await user.drag([0.5, 0.5], [0.5, 2.5]);
  assert.notEqual(await user.colorAt(0, 1), await user.colorAt(1, 1));
  for (const [key, pieces] of /** @type {const} */ ([
    ["within", 3],
    ["beside", 7],
  ])) {
    await user.press("Edit 1x1");
    await user.page.check(`#${key} [value=lake]`);
    await user.page.click("#keep-piece");
    assert.match(await user.solve(), new RegExp(`^${pieces} pieces Proved`));
    await user.press("Undo");
    await user.press("Undo");
  }
  await user.enter("#budget", 10);
  await user.enter("[name=cost]", 3);
  assert.match(await user.solve(), /^3 pieces.* Proved/);
});

firstVisit("main: a reach is drawn by keyboard, and the list says who earns what", async (user) => {
  const piece = ["tower", "farm"].map((name) => ({ name, size: "1x1", count: 1, orient: "fixed" }));
  await user.open("row.json", { board: "1x3", piece });
  await user.choose("Pack");
  await user.page.getByRole("button", { name: "Edit tower" }).press("Enter");
  await user.page.getByRole("radio", { name: "Shape" }).press("ArrowRight");
  await user.page.focus("#piece-grid [role=application]");
  const keys = ["ArrowDown", "ArrowRight", "ArrowRight", "ArrowRight", "Space"];
  for (const key of keys) await user.page.keyboard.press(key);
  await user.page.press("#piece-rules summary", "Enter");
  await user.page.locator("#bonus").getByLabel("farm").pressSequentially("5");
  await user.page.press("#keep-piece", "Enter");
  assert.match(await user.solve(), /^2 pieces worth 7 Proved/);
  assert.match((await user.save("toml")).text, /#\.\*/);
  assert.match((await user.save("svg")).text, />\+5</);
  await user.press("List");
  assert.match(await user.page.innerText("#list"), /tower\s+0, 0\s+1\s+\+5\s+\+5 for farm/);
  assert.equal((await savedAnswer(user)).value, 7);
});

firstVisit("a bonus follows a piece's new name, and goes with the piece", async (user) => {
  await user.open("town.json", TOWN);
  const [value] = /worth \d+/.exec(await user.solve()) ?? [];
  await user.press("Edit park");
  await user.page.fill("#piece-name", "garden");
  await user.page.click("#keep-piece");
  assert.match(await user.result(), new RegExp(`${value} Proved.*garden`));
  assert.equal(await user.page.innerText("#pieces .rules"), "+2 for each garden");
  await savedAnswer(user);
  await user.press("Remove garden");
  assert.match(await user.solve(), /^4 pieces Proved/);
});

firstVisit("main: Random gives other tilings", async (user) => {
  await user.open("floor.json", openBoard("8x8", "1x2"));
  await user.choose("Tile");
  const tilings = new Set();
  for (let press = 0; press < 3; press++) {
    await user.press("Random");
    assert.match(await user.result(), /^Tiled with 32 pieces/);
    tilings.add(JSON.stringify((await savedAnswer(user)).placements));
  }
  assert.equal(tilings.size, 3);
});

firstVisit(
  "touch: a finger paints a zone and a reach",
  async (user) => {
    await user.open("town.json", TOWN);
    await user.page.locator("#zones").getByText("shore").tap();
    await user.painted();
    await user.page.tap("#board [role=application]", { position: { x: 120, y: 190 } });
    assert.equal((await user.save("toml")).text.match(/shore;/g)?.length, 3);
    await user.page.getByRole("button", { name: "Edit house" }).tap();
    await user.page.getByRole("radio", { name: "Reach" }).tap();
    await user.painted();
    await user.page.tap("#piece-grid [role=application]", { position: { x: 90, y: 20 } });
    await user.page.tap("#keep-piece");
    assert.match((await user.save("toml")).text, /\*\.\n##/);
    assert.match(await user.solve(), /worth \d+ Proved/);
  },
  PHONE,
);
