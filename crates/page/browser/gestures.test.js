// A gesture that was not meant to paint changes nothing.

import assert from "node:assert/strict";
import { FIREFOX, PHONE } from "./harness.js";
import { openBoard, scenario } from "./scenario.js";

/** @import { User } from "./harness.js" */

/**
 * The points of the screen at some distance across from the middle of a grid.
 * @param {User} user
 * @param {string} grid
 * @returns {Promise<(across: number) => [number, number]>}
 */
async function pointsOn(user, grid) {
  const canvas = user.page.locator(`${grid} [role=application]`);
  await user.painted();
  await canvas.scrollIntoViewIfNeeded();
  const { x = 0, y = 0, width = 0, height = 0 } = (await canvas.boundingBox()) ?? {};
  return (across) => [x + width / 2 + across, y + height / 2];
}

scenario(
  "a pinch zooms a small board and paints nothing, and one finger still paints",
  async (user) => {
    await user.open("small.json", openBoard("3x3", "1x1"));
    const solved = await user.solve();
    // The first finger may slip before the second lands, which may be beside the board.
    for (const [slip, second] of [
      [0, 40],
      [30, 40],
      [0, 130],
    ]) {
      const at = await pointsOn(user, "#board");
      const first = at(-20 - slip);
      await user.touch([at(-20)], [first], [first, at(second)], [at(-90), at(second + 30)]);
      assert.equal(await user.result(), solved);
      assert.ok(await user.page.isDisabled("#redo"));
      while (await user.page.isEnabled("#zoom-out")) await user.press("Zoom out");
      assert.deepEqual((await pointsOn(user, "#board"))(0)[0], at(0)[0]);
    }
    const at = await pointsOn(user, "#board");
    await user.touch([at(-20)], [at(-20), at(20)], [at(-60), at(60)]);
    assert.ok(await user.page.isEnabled("#zoom-out"));
    while (await user.page.isEnabled("#zoom-out")) await user.press("Zoom out");

    const again = await pointsOn(user, "#board");
    await user.touch([again(-72)], [again(-40)], [again(0)]);
    assert.match((await user.save("toml")).text, /\n\.\.\.\n##\.\n\.\.\.\n/);
  },
  PHONE,
);

scenario(
  "a pinch draws nothing in the editor of a piece",
  async (user) => {
    await user.press("Draw");
    const at = await pointsOn(user, "#piece-grid");
    await user.touch([at(-20)], [at(-50)], [at(-50), at(40)], [at(-70), at(70)]);
    assert.ok(await user.page.isDisabled("#keep-piece"));
  },
  PHONE,
);

// In Firefox, Playwright's double click is two single ones.
if (!FIREFOX) {
  scenario("the second click of a double one does not pass through a dialog", async (user) => {
    await user.open("wide.json", openBoard("12x16", "1x1"));
    const solved = await user.solve();
    await user.press("Draw");
    const cancel = await user.page.getByRole("button", { name: "Cancel" }).boundingBox();
    const point = /** @type {const} */ ([(cancel?.x ?? 0) + 4, (cancel?.y ?? 0) + 4]);
    await user.page.mouse.dblclick(...point);
    assert.equal(await user.result(), solved);
    await user.page.mouse.click(...point);
    assert.match((await user.save("toml")).text, /\.#|#\./, "the button lay over the board");
  });
}
