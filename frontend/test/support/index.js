// What a browser test imports.

import { after, test } from "node:test";
import { launchBrowser, Site } from "./site.js";

export { desktop, host, phone } from "./site.js";
export { play } from "./visitor.js";
export { becomes, eventually } from "./wait.js";

let browser;
let sharedSite;

after(async () => {
  await sharedSite?.close();
  await browser?.close();
});

/**
 * Declares a test whose body is given a Site. A file's tests share one browser and one server;
 * a test that gives options, as for Site.start, gets a server of its own.
 */
export function browserTest(name, body, options) {
  test(name, async (t) => {
    browser ??= await launchBrowser();
    if (!options) sharedSite ??= await Site.start(browser);
    const site = options ? await Site.start(browser, options) : sharedSite;
    try {
      await body(site, t);
    } finally {
      await site.dismissVisitors().finally(() => options && site.close());
    }
  });
}
