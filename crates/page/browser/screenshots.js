// Writes a picture of every state of the page, at two widths and in both themes, to look through.
// Usage: node screenshots.js FOLDER [desktop-light desktop-dark phone-light phone-dark]

import { join } from "node:path";
import { DESKTOP, PHONE, User, launchBrowser, startServer } from "./harness.js";

/** Each state is reached from the one before. @type {Record<string, (user: User) => Promise<unknown>>} */
const STATES = {
  welcome: async () => {},
  async "cut-list"(user) {
    await user.press("Parts to cut", false);
    await user.result();
  },
  async sawing(user) {
    await user.page.selectOption("#rooms", "0");
    await user.page.fill("#peel", "4");
  },
  list: (user) => user.press("List"),
  async paste(user) {
    await user.press("List");
    await user.paste("side\t720\t560\t8\nback\t1900\t780\t3\nplinth\t2400\t60\t4");
  },
  async "wrong-size"(user) {
    await user.press("Use as the list");
    await user.press("Offcut");
    await user.enter("#boards tr:last-child [name=size]", "1300 by 800");
    await user.result();
  },
  async "left-out"(user) {
    await user.enter("#boards tr:last-child [name=size]", "1300x800");
    await user.choose("Most that fits");
    await user.page.selectOption("#time-limit", "5");
    await user.page.check("#all-columns");
    await user.solve();
  },
  async load(user) {
    await user.page.uncheck("#all-columns");
    await user.press("Loads");
    await user.result();
  },
  loading: (user) => user.page.fill("#peel", "9"),
  values: (user) => user.example(/backpack/i),
  village: (user) => user.example(/village/),
  earnings: (user) => user.press("List"),
  async reach(user) {
    await user.press("List");
    await user.press("Edit mill");
  },
  async calendar(user) {
    await user.press("Cancel");
    await user.example(/calendar/i);
  },
  async pinned(user) {
    await user.solve();
    await user.choose("Pin");
    await user.drag([3.5, 3.5]);
  },
  async hint(user) {
    await user.press("Hint");
    await user.result();
  },
  layers: (user) => user.example(/soma/i),
  impossible: (user) => user.example(/without two corners/),
  async "walled-in"(user) {
    await user.choose("Obstacle");
    await user.drag([0.5, 6.5], [1.5, 7.5]);
    await user.solve();
  },
  cartons: (user) => user.example(/Cartons/),
  async "cut-cubes"(user) {
    await user.example(/six pyramids/);
    await user.press("3D");
  },
  hexagons: (user) => user.example(/Towns/),
  letters: (user) => user.example(/window/),
  async burr(user) {
    await user.example(/burr/);
    await user.page.fill("#peel", "2");
  },
  count: (user) => user.example(/square hole/),
  async stack(user) {
    await user.press("Pictures");
    await user.result();
    await user.page.fill("#peel", "2");
  },
  async "stray-line"(user) {
    await user.drag([0, 0.5]);
    await user.solve();
  },
  async running(user) {
    await user.open("large.json", { board: { size: "100x100" }, piece: [{ name: "W5" }] });
    await user.press("Solve");
    await user.page.getByText("Best so far").waitFor();
  },
  async empty(user) {
    await user.resize(8, 8);
    await user.press("Remove W5");
  },
  gallery: (user) => user.press("Built-in"),
  async editor(user) {
    await user.press("Done");
    await user.press("Draw");
    await user.drag([1.5, 1.5], [1.5, 3.5], [3.5, 3.5]);
  },
  async refused(user) {
    await user.press("Add");
    await user.enter("[name=count]", 1);
    await user.enter("[name=minCount]", 2);
    await user.solve();
    await user.press("Save");
  },
  "bad-file": (user) => user.open("shopping.txt", "milk\neggs\n"),
};

const [folder, ...chosen] = process.argv.slice(2);
const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
try {
  for (const [width, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
      const look = `${width}-${colorScheme}`;
      if (chosen.length > 0 && !chosen.includes(look)) continue;
      const user = await User.arrive(browser, server.address, { ...device, colorScheme });
      for (const [name, reach] of Object.entries(STATES)) {
        await reach(user);
        await user.painted();
        const fullPage = (await user.page.locator("dialog[open]").count()) === 0;
        await user.page.screenshot({ path: join(folder, `${look}-${name}.png`), fullPage });
      }
      user.errors.forEach((error) => console.error(error));
    }
  }
} finally {
  await browser.close().finally(server.stop);
}
