// Firefox, driven over WebDriver BiDi. Playwright can only drive a build of its own.

import { once } from "node:events";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { findProgram } from "./binary.js";
import { host } from "./site.js";
import { becomes, patienceMs } from "./wait.js";

/** Starts a Firefox that can reach nothing but this machine's test servers, until the test ends. */
export async function launchFirefox(t) {
  const deadEnd = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(deadEnd, "listening");
  t.after(() => deadEnd.close());
  const { address, port } = deadEnd.address();
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr", "firefox"),
    timeout: 3 * patienceMs,
    protocolTimeout: patienceMs,
    defaultViewport: { width: 1280, height: 800 },
    extraPrefsFirefox: {
      "network.dns.localDomains": host,
      "network.proxy.type": 1,
      "network.proxy.http": address,
      "network.proxy.http_port": port,
      "network.proxy.ssl": address,
      "network.proxy.ssl_port": port,
      "network.proxy.no_proxies_on": host,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.dns.disablePrefetch": true,
      "network.trr.mode": 5,
      "dom.security.https_first": false,
      // Firefox's own default, which the outage test is about, whatever automation prefers.
      "network.websocket.delay-failed-reconnects": true,
      "ui.prefersReducedMotion": 1,
    },
  });
  t.after(() => browser.close());
  return browser;
}

/** One person at a Firefox tab with cookies of its own. */
export class FirefoxVisitor {
  faults = [];

  static async open(browser, url) {
    const visitor = new FirefoxVisitor();
    visitor.page = await (await browser.createBrowserContext()).newPage();
    visitor.page.setDefaultTimeout(patienceMs);
    visitor.page.on("pageerror", (fault) => visitor.faults.push(fault.message));
    await visitor.page.goto(url);
    return visitor;
  }

  press(name) {
    return this.page
      .locator(`::-p-xpath(//button[normalize-space()="${name}"][not(@aria-disabled="true")])`)
      .click();
  }

  /** Takes the free seat, as a newcomer with this name. */
  async sitAs(name) {
    await this.press("Play");
    await this.giveName(name);
  }

  async giveName(name) {
    await this.page.locator("#app > dialog input").fill(name);
    await this.press("Continue");
  }

  text(selector) {
    return this.page.$$eval(selector, (all) => all.map((node) => node.textContent).join(" "));
  }

  hasStatus(pattern) {
    return becomes(() => this.text(".status"), pattern);
  }

  /** Waits for the turn, and makes a move, given in UCI, with a click on each square. */
  async move(uci) {
    await this.hasStatus(/Your move/);
    const before = await this.text("button.move");
    // Not page.click, which waits for ever in a tab that is not in front.
    for (const square of [uci.slice(0, 2), uci.slice(2)]) {
      const [x, y] = await this.page.$eval(`[data-square=${square}]`, (node) => {
        const { x, y, width, height } = node.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      });
      await this.page.mouse.click(x, y);
    }
    await becomes(async () => (await this.text("button.move")) !== before, true);
  }
}
