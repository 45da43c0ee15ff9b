import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import { findProgram } from "./binary.js";
import { startNetwork } from "./network.js";
import { startChessroom, startRedis } from "./processes.js";
import { Visitor } from "./visitor.js";
import { patienceMs } from "./wait.js";

/** Not localhost, which a browser trusts in ways that it does not trust a server on a LAN. */
export const host = "chess.test";

export const desktop = { viewport: { width: 1440, height: 900 } };
export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

// The first is Chromium without its windows, which runs the tests with a third less work.
const chromiums = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

const disabledFeatures = [
  // Each new window would render two hidden pages for its address bar: a third of a test's work.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup"],
  // This list replaces Playwright's own, so it repeats what matters here.
  ...["HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", "DestroyProfileOnBrowserClose", "PaintHolding"],
  ...["MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"],
];

export function launchBrowser() {
  return chromium.launch({
    executablePath: process.env.CHESSROOM_CHROMIUM || findProgram(...chromiums),
    args: [
      `--host-resolver-rules=MAP ${host} 127.0.0.1`,
      "--no-proxy-server",
      "--disable-gpu",
      "--disable-quic",
      `--disable-features=${disabledFeatures.join()}`,
    ],
  });
}

/** A running server, and the people who visit it. */
export class Site {
  #cleanups = [];
  #faults = [];

  /** store is "sqlite" or "redis"; flags go to the server. */
  static async start(browser, { store = "sqlite", basePath = "", flags = ["--rate-limit=false"] } = {}) {
    const redis = store === "redis" ? await startRedis() : undefined;
    const server = await startChessroom({
      redis,
      flags: basePath ? [...flags, "--base-path", basePath] : flags,
    });
    return Object.assign(new Site(), { browser, redis, server, basePath });
  }

  /** Calls the API as a program would, with a player's token if there is one. */
  async api(path, { token, body, method } = {}) {
    const response = await fetch(`http://127.0.0.1:${this.server.port}${this.basePath}/api/v1/${path}`, {
      method: method ?? (body ? "POST" : "GET"),
      headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
      body: body && JSON.stringify(body),
    });
    assert.ok(response.ok, `${path}: ${response.status} ${response.ok || (await response.text())}`);
    return { ...(await response.json()), headers: response.headers };
  }

  /**
   * A new browser profile, on no page yet. With a name it has a session, which with host is a
   * host's; with flaky it has a network that can be broken; origin replaces the server's. The rest
   * are Playwright's options.
   */
  async visitor({ name, host: isHost, flaky, origin, ...options } = {}) {
    const network = flaky ? await startNetwork(this.server.port) : undefined;
    const home = `${origin ?? `http://${host}:${(network ?? this.server).port}`}${this.basePath}/`;
    const context = await this.browser.newContext({ ...desktop, reducedMotion: "reduce", ...options });
    this.#cleanups.push(
      () => context.close(),
      () => network?.close(),
    );
    context.setDefaultTimeout(patienceMs);
    context.on("weberror", (fault) => this.#faults.push(fault.error().stack));
    context.on(
      "console",
      (line) => /Content.Security.Policy/.test(line.text()) && this.#faults.push(line.text()),
    );

    const visitor = Object.assign(new Visitor(await context.newPage(), home, options.hasTouch), { network });
    if (name) {
      const hostCode = isHost ? await this.hostCode() : undefined;
      const { token, player, headers } = await this.api("sessions", { body: { name, hostCode } });
      const [, cookie, value] = headers.get("Set-Cookie").match(/^(.*?)=(.*?);/);
      await context.addCookies([{ name: cookie, value, url: home, httpOnly: true }]);
      Object.assign(visitor, { token, id: player.id });
    }
    return visitor;
  }

  async hostCode() {
    await this.api("config"); // The port is open before the store is.
    return String(this.server.admin("host-link")).trim().split("#host=")[1];
  }

  /** Creates a room through the API, with its creator as White unless options say otherwise. */
  createRoom(creator, options = {}) {
    return this.api("rooms", { token: creator.token, body: { color: "white", ...options } });
  }

  /** Ann as White and Bo as Black, in a game that has begun. white and black are visitor options. */
  async game({ white: whiteOptions, black: blackOptions, ...options } = {}) {
    const [white, black] = await Promise.all([
      this.visitor({ name: "Ann", ...whiteOptions }),
      this.visitor({ name: "Bo", ...blackOptions }),
    ]);
    const { name, game } = await this.createRoom(white, options);
    await Promise.all([white.enter(name), black.enter(name)]);
    await black.press("Play");
    await Promise.all([white, black].map((player) => player.button("Draw").waitFor()));
    return { white, black, room: name, gameId: game.id };
  }

  /** Closes every visitor, and fails if any page threw an error or broke the security policy. */
  async dismissVisitors() {
    await Promise.all(this.#cleanups.splice(0).map((cleanUp) => cleanUp()));
    assert.deepEqual(this.#faults.splice(0), []);
  }

  async close() {
    await this.server.close();
    await this.redis?.close();
  }
}
