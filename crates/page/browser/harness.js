// Serves the page on a free loopback port, and drives it in a browser as a user would.
//
// With $SITE it is the static site in that folder, and else the program. With $FIREFOX, it is that browser.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const PROGRAM =
  process.env.TILEWRIGHT ??
  fileURLToPath(new URL("../../../target/release/tilewright", import.meta.url));
export const { SITE, FIREFOX } = process.env;
export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
/** The blank border of the canvas, in pixels. */
const MARGIN = 6;
/** The room for the numbers of an impossible picture. */
const RULER = 20;

const downloadsPath = mkdtempSync(join(tmpdir(), "tilewright-"));
process.on("exit", () => rmSync(downloadsPath, { recursive: true, force: true }));

/**
 * Watches the folder, as Playwright misses Firefox's word of a download.
 * @param {() => Promise<void>} start
 */
async function download(start) {
  const earlier = readdirSync(downloadsPath);
  await start();
  for (let tries = 0; tries < 1000; tries++) {
    await setTimeout(20);
    const path = readdirSync(downloadsPath)
      .filter((name) => !earlier.includes(name) && !/^\.|\.(part|crdownload)$/.test(name))
      .map((name) => join(downloadsPath, name))
      .find((it) => statSync(it, { throwIfNoEntry: false })?.size);
    if (path) return path;
  }
  throw new Error("no file was saved");
}

/** @param {string[]} flags for Chromium */
export function launchBrowser(...flags) {
  if (FIREFOX) {
    // The panel of downloads would take the focus.
    const firefoxUserPrefs = {
      "browser.download.alwaysOpenPanel": false,
      "browser.download.panel.shown": true,
    };
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: FIREFOX,
      downloadsPath,
      firefoxUserPrefs,
    });
  }
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) =>
      ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
    )
    .find(existsSync);
  if (!executablePath) throw new Error("there is no chromium on PATH");
  const off = ["gpu", "quic", "background-networking", "component-update", "sync"];
  const args = [...off.map((feature) => `--disable-${feature}`), ...flags];
  return chromium.launch({ executablePath, args, downloadsPath });
}

/** @param {string[]} flags */
export async function startServer(...flags) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...flags], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  return { address: String(/http:\S+/.exec(line)), stop: () => void server.kill() };
}

/**
 * A plain host, which has the site under a path and knows no media type but those of any page.
 * @param {string} folder
 */
export async function startHost(folder) {
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  const host = createServer(({ url = "" }, response) => {
    const path = join(folder, url.endsWith("/") ? "index.html" : basename(url));
    if (!url.startsWith("/any/path/") || !existsSync(path)) return response.writeHead(404).end();
    response.setHeader(
      "Content-Type",
      Reflect.get(types, extname(path)) ?? "application/octet-stream",
    );
    return response.end(readFileSync(path));
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());
  return { address: `http://127.0.0.1:${port}/any/path/`, stop: () => void host.close() };
}

export class User {
  /** Whatever the page has thrown, logged as an error, or asked of another host. @type {string[]} */
  errors = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on(
      "request",
      (it) => /^(blob:)?http:\/\/127\.0\.0\.1:/.test(it.url()) || this.errors.push(it.url()),
    );
    page.on("console", (message) => {
      const refusal = message.text().startsWith("Failed to load resource");
      if (message.type() === "error" && !refusal) this.errors.push(message.text());
    });
  }

  /**
   * Opens the page in a new profile. Past the first screen, if there is one, it waits for an answer.
   * @param {Browser} browser
   * @param {string} address
   * @param {BrowserContextOptions} device
   */
  static async visit(browser, address, device = DESKTOP) {
    const user = await User.arrive(browser, address, device);
    if (await user.page.isVisible("#welcome")) await user.example(/T.tetromino/);
    await user.page.locator("#badge:not(:empty)").waitFor();
    await user.result();
    return user;
  }

  /**
   * Opens the page in a new profile, and does nothing there.
   * @param {Browser} browser
   * @param {string} address
   * @param {BrowserContextOptions} device
   */
  static async arrive(browser, address, device = DESKTOP) {
    const user = new User(await (await browser.newContext(device)).newPage());
    await user.page.goto(address);
    await user.page.locator("#app").waitFor();
    return user;
  }

  /** @param {string} name */
  press(name, exact = true) {
    return this.page.getByRole("button", { name, exact }).click();
  }

  /** @param {string} name a question or a tool */
  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).check();
  }

  /**
   * @param {string} selector
   * @param {string | number} value
   */
  async enter(selector, value) {
    const field = this.page.locator(selector);
    await field.selectText();
    await field.press("Delete");
    await field.pressSequentially(String(value));
    await field.blur();
  }

  /**
   * @param {number} rows
   * @param {number} columns
   */
  async resize(rows, columns) {
    await this.enter("#rows", rows);
    await this.enter("#columns", columns);
  }

  /** @param {RegExp} title */
  async example(title) {
    const label = await this.page
      .locator("#examples option", { hasText: title })
      .first()
      .innerText();
    await this.page.selectOption("#examples", { label });
    return this.result();
  }

  /**
   * @param {string} name
   * @param {string | object} content
   */
  async open(name, content) {
    const buffer = Buffer.from(typeof content === "string" ? content : JSON.stringify(content));
    await this.page.locator("#toast").evaluate((toast) => toast.replaceChildren());
    await this.page.setInputFiles("#file", { name, mimeType: "text/plain", buffer });

    await this.page.locator("#open-help[open], #toast").filter({ hasText: name }).first().waitFor();
  }

  /**
   * Saves a file through the menu.
   * @param {"toml" | "answer" | "svg" | "png" | "pdf" | "csv" | "cuts"} format
   */
  async save(format) {
    await this.press("Save");
    const path = await download(() => this.page.click(`#save-${format}`));
    return { path, text: readFileSync(path, "latin1") };
  }

  /**
   * Gives rows to the dialog for pasting.
   * @param {string} rows
   * @param {string} button
   */
  async paste(rows, button = "Use as the list") {
    await this.press("Paste");
    await this.page.fill("#pasted", rows);
    await this.press(button);
    await this.page
      .locator("#pasting:not([open]), #paste-error:not(:empty)")
      .first()
      .waitFor({ state: "attached" });
  }

  /** The link to the puzzle on show. */
  async link() {
    await this.press("Save");
    await this.press("Link");
    await this.page.locator("#sharing[open]").waitFor();
    const link = await this.page.inputValue("#link");
    await this.press("Done");
    return link;
  }

  /** Waits for the search to end, and reads what the page says. */
  async result() {
    const result = this.page.locator("#result[aria-busy=false]");
    return (await result.innerText({ timeout: 60000 })).replace(/\s+/g, " ");
  }

  async solve() {
    await this.page.click("#solve");
    return this.result();
  }

  painted() {
    return this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
  }

  /**
   * The colour that the flat board shows in a cell, away from its edges and its label.
   * @param {number} row
   * @param {number} column
   */
  async colorAt(row, column) {
    await this.painted();
    const canvas = this.page.locator("#board canvas").first();
    const width = Number(await canvas.getAttribute("width"));
    const pitch = (width - 2 * MARGIN) / Number(await this.page.inputValue("#columns"));
    const point = [column, row].map((at) => MARGIN + (at + 0.2) * pitch);
    return canvas.evaluate((/** @type {HTMLCanvasElement} */ painted, [x, y]) => {
      return String(painted.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3));
    }, point);
  }

  /**
   * Puts fingers on the screen and moves them, in Chromium. Each step has the points of all fingers.
   * @param {...[number, number][]} steps
   */
  async touch(...steps) {
    const session = await this.page.context().newCDPSession(this.page);
    for (const [at, points] of steps.entries()) {
      const type = points.length > (steps[at - 1]?.length ?? 0) ? "touchStart" : "touchMove";
      const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
      await this.painted();
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await this.painted();
  }

  /**
   * Presses at the first point of a flat grid and drags through the rest. A point is a row and a
   * column in cells, so `[0.5, 0.5]` is the middle of the first cell.
   * @param {...[number, number]} points
   */
  async drag(...points) {
    const drawing = await this.page.locator("#editor").isVisible();
    const canvas = this.page.locator(`${drawing ? "#piece-grid" : "#board"} [role=application]`);
    await this.painted();
    await canvas.scrollIntoViewIfNeeded();
    const box = await canvas.boundingBox();
    if (!box) throw new Error("the grid is hidden");
    const columns = Number(await this.page.inputValue(drawing ? "#piece-columns" : "#columns"));
    const ruler =
      (await this.page.innerText("#headline")) === "Impossible" &&
      (await this.page.isVisible("#max_sheets"))
        ? RULER
        : 0;
    const pitch = (box.width - ruler - 2 * MARGIN) / columns;
    for (const [index, [row, column]] of points.entries()) {
      await this.page.mouse.move(
        box.x + ruler + MARGIN + column * pitch,
        box.y + ruler + MARGIN + row * pitch,
      );
      if (index === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }
}
