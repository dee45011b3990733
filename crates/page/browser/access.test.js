// The page can be used by everyone, and says what is happening when it cannot start.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { PHONE, SITE, User } from "./harness.js";
import { TOWN, browser, scenario, server } from "./scenario.js";

/** @param {User} user */
async function audit({ page }) {
  if (await page.evaluate("!window.axe")) {
    await page.evaluate(readFileSync(new URL(import.meta.resolve("axe-core/axe.min.js")), "utf8"));
  }
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate("axe.run()");
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  assert.deepEqual(
    serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}

/**
 * Goes through the views, and looks at each.
 * @type {(user: User, look: (user: User) => Promise<void>) => Promise<void>}
 */
async function tour(user, look) {
  for (const title of [/burr/, /window/, /calendar/i, /pallets/, /Kitchen/]) {
    await user.example(title);
    await look(user);
  }
  await user.page.check("#all-columns");
  await user.open("town.json", TOWN);
  await user.solve();
  await user.choose("Zone");
  await look(user);
  for (const [opens, closes] of [
    ["List", "List"],
    ["Built-in", "Done"],
    ["Edit house", "Cancel"],
  ]) {
    await user.press(opens);
    await look(user);
    await user.press(closes);
  }
  await user.example(/Kitchen/);
  for (const [opens, closes] of [
    ["List", "List"],
    ["Paste", "Cancel"],
  ]) {
    await user.press(opens);
    await look(user);
    await user.press(closes);
  }
  await user.open("shopping.txt", "milk\neggs\n");
  await look(user);
}

test("axe finds nothing serious", async (context) => {
  const user = await User.arrive(browser, server.address);
  context.after(() => user.page.context().close());
  await audit(user);
  await tour(user, audit);
  await user.press("Close");
  await user.page.emulateMedia({ colorScheme: "dark" });
  for (const title of [/Cartons/, /two corners/]) await user.example(title).then(() => audit(user));
  assert.deepEqual(user.errors, []);
});

scenario(
  "on a phone every button is as large as a finger, and no view is wider than the screen",
  (user) =>
    tour(user, async ({ page }) => {
      const small = await page
        .locator(":is(button, select, summary, .segments label):visible")
        .evaluateAll((all) =>
          all.flatMap((it) => {
            const { width, height } = it.getBoundingClientRect();
            return Math.min(width, height) < 44 ? [it.id || it.textContent] : [];
          }),
        );
      assert.deepEqual(small, []);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 375);
    }),
  PHONE,
);

test("a page that is slow, fails or lies in a folder says so", async (context) => {
  const page = await browser.newPage();
  context.after(() => page.close());
  const solver = SITE ? "**/tilewright.wasm.lzma" : "**/api/start";
  await page.route(solver, () => {});
  await page.goto(server.address);
  await page.getByText("Loading tilewright").waitFor();
  for (const [missing, cause] of /** @type {const} */ ([
    [solver, SITE ? /tilewright\.wasm\.lzma did not arrive/ : /does not answer/],
    ["**/store.js", /One of its files did not arrive/],
  ])) {
    await page.route(missing, (route) => route.abort());
    await page.reload();
    await page.getByText(cause).waitFor();
  }
  await page.goto(new URL("../web/index.html", import.meta.url).href);
  await page.getByText("does not run this page from a folder").waitFor();
});
