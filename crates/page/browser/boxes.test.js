// Cut lists and loads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, User } from "./harness.js";
import { browser, firstVisit, savedAnswer, server } from "./scenario.js";

const ROWS = "Part\tLength\tWidth\tQty\tGrain\nside\t1200\t600\t4\tyes\nback\t1000\t1000\t1\tno\n";

/** @type {(user: User) => Promise<string>} */
async function pixels(user) {
  await user.result();
  await user.painted();
  return user.page
    .locator("#solids")
    .evaluate((/** @type {HTMLCanvasElement} */ it) => it.toDataURL());
}

/** @type {(user: User, selector: string) => Promise<string[]>} */
const values = ({ page }, selector) =>
  page
    .locator(selector)
    .evaluateAll((/** @type {HTMLInputElement[]} */ all) => all.map((it) => it.value));

test("each choice of the first screen opens on an example that works", async () => {
  for (const [choice, result] of /** @type {const} */ ([
    ["Pieces on a board", /^\d+ pieces worth 40 Proved optimal/],
    ["Parts to cut", /^20 pieces on 2 boards Proved optimal/],
    ["Boxes to load", /^\d+ pieces on 2 boards Proved optimal/],
    ["A picture to explain", /^6 sheets Proved optimal/],
  ])) {
    const user = await User.arrive(browser, server.address);
    await user.page.getByRole("button", { name: choice }).press("Enter");
    assert.match(await user.result(), result);
    await user.page.reload();
    assert.match(await user.result(), result);
    assert.deepEqual(user.errors, []);
    await user.page.context().close();
  }
});

firstVisit(
  "main: a cut list is pasted, edited, cut from sheets and offcuts, and printed",
  async (user) => {
    await user.press("Parts to cut", false);
    await user.paste(ROWS);
    assert.deepEqual(await values(user, "#parts [name=size]"), ["1200x600", "1000x1000"]);
    assert.match(await user.solve(), /^5 pieces on 2 boards Proved optimal/);

    await user.press("Offcut");
    await user.enter("#boards tr:last-child [name=size]", "1x1m");
    await user.enter("#boards tr:first-child [name=cost]", 52);
    assert.match(
      await user.solve(),
      /^5 pieces on 2 boards that cost 52 Proved.*sheet \(1\), offcut \(1\)/,
    );
    await user.enter("#gap", "25");
    assert.match(await user.solve(), /cost 104 Proved/);

    const { cuts } = await savedAnswer(user);
    await user.press("Check");
    assert.match(await user.result(), new RegExp(`Proof checked.* ${cuts.length} cuts`));
    assert.deepEqual((await savedAnswer(user)).cuts, cuts);
    await user.press("One step on");
    assert.match(await user.page.innerText("#move"), /^Board \d · Cut 1: \d+ from the (left|top)$/);
    assert.match((await user.save("pdf")).text, /^%PDF/);
    assert.equal((await user.save("cuts")).text.trim().split("\n").length, 1 + cuts.length);
    assert.match((await user.save("svg")).text, /Board 3 of 3/);
    await user.press("List");
    assert.match(await user.page.innerText("#list"), /back\s+1000x1000\s+1/);
  },
);

firstVisit("main: a table is filled in and solved by keyboard alone", async (user) => {
  const { keyboard } = user.page;
  await user.press("Parts to cut", false);
  await user.press("Remove all");
  await user.page.press("#add-box", "Enter");
  for (const row of ["top\t2400x600\t2\t ", "leg\t70x7cm\t4"]) {
    for (const [at, text] of row.split("\t").entries()) {
      if (at > 0) await keyboard.press("Tab");
      await keyboard.type(text);
    }
    if (row.startsWith("top")) await keyboard.press("Enter");
  }
  await keyboard.press("ArrowUp");
  await keyboard.type("1");
  await keyboard.press("Control+Enter");
  assert.match(await user.result(), /^5 pieces on 1 board Proved/);
  assert.match(
    (await user.save("toml")).text,
    /name = "top"[^[]*orient = "fixed"[^]*size = "70x7cm"/,
  );

  const whole = await pixels(user);
  await user.page.press("#solids", "+");
  const near = await pixels(user);
  await user.page.press("#solids", "ArrowRight");
  assert.equal(new Set([whole, near, await pixels(user)]).size, 3);
  await user.page.press("#peel", "Home");
  await user.page.press("#peel", "ArrowRight");
  assert.match(await user.page.innerText("#move"), /^Cut 1/);
});

firstVisit("rows with no titles, a wrong row, and a workbook", async (user) => {
  await user.press("Parts to cut", false);
  await user.paste("plinth;2400;60,5;4\nside;1;2;3", "Add to the list");
  assert.match(await user.page.inputValue("#pasted"), /^name;length;width;quantity\nplinth/);
  await user.press("Add to the list");
  await user.page.getByText("Read 2 rows").waitFor();
  assert.deepEqual((await values(user, "#parts [name=name]")).slice(-3), [
    "drawer",
    "plinth",
    "side-2",
  ]);

  await user.paste(ROWS.replace("1000", "a metre"));
  assert.match(await user.page.innerText("#paste-error"), /^Rows:3:2: under `Length`/);
  await user.press("Cancel");

  await user.press("Pieces");
  const buffer = readFileSync(new URL("../../cli/tests/fixtures/parts.xlsx", import.meta.url));
  await user.page.setInputFiles("#file", { name: "parts.xlsx", mimeType: "text/plain", buffer });
  await user.page.getByText("Opened parts.xlsx").waitFor();
  assert.match(await user.solve(), /pieces on \d+ boards?/);
  assert.match(await user.page.locator("#earlier").innerText(), /2440x1220mm, 7 rows/);
});

firstVisit("an order that does not all fit says so, and names what is left", async (user) => {
  const piece = [
    { name: "panel", size: "40x40cm", count: 13 },
    { name: "door", size: "2x0.9m", count: 2 },
  ];
  await user.open("order.json", { board: "5.2x0.4m", piece, maximize: "area" });
  assert.match(
    await user.solve(),
    /^13 of 15 pieces covering 2.08 m² Proved.*Left over: door \(2\)/,
  );
  assert.deepEqual(await user.page.locator("#parts .placed").allInnerTexts(), ["13", "0"]);
  assert.deepEqual(await values(user, "#parts [name=size]"), ["40x40cm", "2x0.9m"]);
  assert.equal((await user.save("csv")).text.trim().split("\n").length, 14);
});

firstVisit("a load that leaves boxes out outlasts their new name", async (user) => {
  await user.open("van.json", {
    board: "1x1x1m",
    piece: [{ name: "a", size: "1x1x0.5m", count: 3 }],
  });
  assert.match(await user.solve(), /^2 of 3 pieces Proved/);
  await user.enter("#parts [name=name]", "crate");
  assert.match(await user.result(), /^2 of 3 pieces Proved.*Left over: crate/);
  assert.deepEqual((await savedAnswer(user)).left_out, { crate: 1 });
});

firstVisit("boxes are tiled at the least cost, and fitted on a roll", async (user) => {
  await user.open("tiles.json", { board: "1x2m", pieces: { small: "50x50cm", large: "1x1m" } });
  await user.choose("Tile");
  await user.page.selectOption("#minimize", "cost");
  await user.enter("#parts tr:last-child [name=cost]", 5);
  assert.match(await user.solve(), /^Tiled with 8 pieces that cost 8 Proved/);
  await user.choose("Cut all");
  await user.page.selectOption("#fit-goal", "smallest");
  await user.enter("#fit-width", "1.5m");
  assert.match(await user.solve(), /^2 pieces in 150x100cm \(15000 cm²\) Proved smallest/);
  assert.deepEqual((await savedAnswer(user)).size, [150, 100]);
});

firstVisit("a size is drawn alike however it is typed, and so is a pin", async (user) => {
  const pin = [{ piece: "a", at: "0x0x0", size: "40x40x30cm" }];
  await user.open("load.json", { board: "120x80x60cm", pieces: { a: "40x40x30cm" }, pin });
  const outlines = async () => {
    await user.result();
    const { text } = await user.save("svg");
    assert.match(text, /url\(#lines\)/);
    return text.match(/ d="[^"]*"/g);
  };
  const first = await outlines();
  for (const size of ["1.2x0.8m x 60cm", "1,2x0,8x0,6m"]) {
    await user.enter("#boards [name=size]", size);
    assert.deepEqual(await outlines(), first);
  }
});

firstVisit(
  "main: a load has weights and several pallets, and is loaded box by box",
  async (user) => {
    await user.press("Boxes to load", false);
    await user.paste("name,length,width,height,qty,weight\ncrate,60,40,30,6,50\n");
    await user.page.check("#parts [name=held]");
    await user.enter("#boards [name=max_weight]", 200);
    assert.match(await user.solve(), /^6 pieces on 2 boards Proved optimal/);
    const { placements } = await savedAnswer(user);
    assert.ok(placements.every((/** @type {{ size: number[] }} */ { size }) => size[2] === 30));

    await user.press("Check");
    assert.match(await user.result(), /Proof checked/);
    assert.deepEqual((await savedAnswer(user)).placements, placements);

    const pictures = new Set();
    for (let box = 1; box <= 3; box++) {
      await user.press("One step on");
      assert.match(await user.page.innerText("#move"), new RegExp(`Box ${box}: crate, at .* cm`));
      pictures.add(await pixels(user));
    }
    await user.page.press("#solids", "ArrowLeft");
    assert.equal(pictures.add(await pixels(user)).size, 4);
    await user.page.selectOption("#rooms", "1");
    await user.press("List");
    assert.match(await user.page.innerText("#list"), /^Board 2 of 2[^]*1\s+crate/);
  },
);

firstVisit(
  "touch: a plan is pinched and panned, a load is turned, and a row is ticked",
  async (user) => {
    for (const [tab, turns] of /** @type {const} */ ([
      ["Parts to cut", false],
      ["Loads", true],
    ])) {
      await user.page.getByRole("button", { name: tab }).tap();
      const whole = await pixels(user);
      await user.page.locator("#solids").scrollIntoViewIfNeeded();
      const y = ((await user.page.locator("#solids").boundingBox())?.y ?? 0) + 150;
      const swipe = () => user.touch([[200, y]], [[170, y]], [[120, y]]);
      await swipe();
      assert.equal((await pixels(user)) !== whole, turns);
      await user.touch(
        [
          [160, y],
          [200, y],
        ],
        [
          [140, y],
          [220, y],
        ],
        [
          [100, y],
          [260, y],
        ],
      );
      assert.ok(await user.page.isEnabled("#zoom-out"));
      const near = await user.page.locator("#space").screenshot();
      await swipe();
      assert.notDeepEqual(await user.page.locator("#space").screenshot(), near);
    }
    await user.page.tap("#parts tr:last-child [name=held]");
    await user.page.tap("#solve-below");
    assert.match(await user.result(), /boards (Proved|Best)/);
  },
  PHONE,
);
