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

scenario("boxes are typed in real units, and a load can be turned", async (user) => {
  assert.match(await pick(user, "Boxes in real units"), /^51 pieces/);
  const before = (await user.save("svg")).text;
  await user.page.press("#solids", "ArrowLeft");
  assert.notEqual((await user.save("svg")).text, before);
  await user.enter("#room", "1.2x1m");
  await user.enter("[name=size]", "40x30cm");
  assert.match(await user.solve(), /^10 pieces Proved optimal/);
  await user.page.locator("#plan-picture[src]").waitFor();
  assert.equal((await savedAnswer(user)).unit, "m");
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

scenario("the other goals, and the smallest board", async (user) => {
  await user.open("squares.json", { board: "5x6", pieces: ["1x1", "2x2", "3x3"] });
  await user.choose("Tile");
  await user.page.selectOption("#minimize", "pieces");
  assert.match(await user.solve(), /^5 pieces Proved optimal/);
  await user.choose("Fit");
  assert.match(await user.solve(), /^(3 × 5|5 × 3) Proved smallest/);
  assert.equal((await savedAnswer(user)).placements.length, 3);
  await user.choose("Pack");
  await user.choose("Write");
  await user.page.selectOption("#ink-what", "values");
  await user.page.fill("#ink", "70");
  await user.drag([0.5, 0.5]);
  assert.match(await user.solve(), /^Value 100 Proved/);
});

scenario("colours are edited on the board and on a piece", async (user) => {
  await user.open("row.json", openBoard("1x2", "1x1"));
  await user.choose("Write");
  await user.page.selectOption("#ink-what", "colors");
  await user.drag([0.5, 0.5]);
  await user.page.click("#pieces .name");
  await user.page.fill("#piece-color", "2");
  await user.drag([0.5, 0.5]);
  await user.page.click("#keep-piece");
  assert.match(await user.solve(), /^1 piece Proved/);
});

scenario("letters are written and put in order", async (user) => {
  assert.match(await pick(user, "A picture of letters"), /Bottom first: A B [CD] [CD]/);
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
  await user.page.fill("#peel", "3");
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

scenario("axe finds nothing serious", async (user) => {
  await user.page.evaluate(
    readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"),
  );
  const audit = async () => {
    /** @type {import("axe-core").AxeResults} */
    const { violations } = await user.page.evaluate("axe.run()");
    const serious = violations.filter(
      ({ impact }) => impact === "serious" || impact === "critical",
    );
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  };
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    await user.page.emulateMedia({ colorScheme });
    for (const title of [/Cartons/, /burr/, /window/, /two corners/])
      await user.example(title).then(audit);
  }
  for (const [opens, closes] of [
    ["Built-in", "Done"],
    ["Draw", "Cancel"],
  ]) {
    await user.press(opens);
    await audit();
    await user.press(closes);
  }
});
