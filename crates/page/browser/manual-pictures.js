// Makes the pictures of the page in the README and the manual: node manual-pictures.js

import { fileURLToPath } from "node:url";
import { User, launchBrowser, startServer } from "./harness.js";

const PICTURES = { page: /village/i, "page-cut-list": /Kitchen/, "page-load": /pallets/ };

const [browser, server] = await Promise.all([launchBrowser(), startServer()]);
try {
  for (const [name, example] of Object.entries(PICTURES)) {
    const user = await User.arrive(browser, server.address, {
      viewport: { width: 1180, height: 760 },
    });
    await user.example(example);
    await user.painted();
    const path = fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url));
    await user.page.screenshot({ path });
  }
} finally {
  await browser.close().finally(server.stop);
}
