import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { FirefoxVisitor, launchFirefox } from "../support/firefox.js";
import { host, Site } from "../support/site.js";
import { becomes } from "../support/wait.js";

/** Long enough for Firefox's delay after failed handshakes to grow far past a player's 10 s. */
const outageMs = 150_000;

/** Ann, as White, and Bo in a game that she has made on the page with this clock. */
async function startGame(t, clock) {
  const browser = await launchFirefox(t);
  const site = await Site.start(browser);
  t.after(() => site.close());
  const ann = await FirefoxVisitor.open(browser, `http://${host}:${site.server.port}/`);
  await ann.page.locator(".start.friend").click();
  for (const choice of ["White", clock]) {
    await ann.page.locator(`::-p-xpath(//dialog//label[contains(., "${choice}")])`).click();
  }
  await ann.press("Create room");
  await ann.giveName("Ann");
  await ann.hasStatus(/Waiting/);
  const bo = await FirefoxVisitor.open(browser, ann.page.url());
  await bo.sitAs("Bo");
  const game = async () => (await site.api(`rooms/${bo.page.url().split("/").at(-1)}`)).game;
  return { site, ann, bo, game };
}

test("in Firefox, a whole game is played and reviewed", async (t) => {
  const { ann, bo } = await startGame(t, "5+3");
  for (const [i, uci] of "e2e4 e7e5 f1c4 b8c6 d1h5 g8f6 h5f7".split(" ").entries()) {
    await (i % 2 ? bo : ann).move(uci);
  }
  await ann.hasStatus(/You won/);
  await bo.hasStatus(/You lost.*White wins by checkmate/);
  await bo.page.locator('a[href$="#review"]:not([inert])').click();
  await becomes(() => bo.text(".review-summary"), /blunder/i);
  assert.deepEqual([...ann.faults, ...bo.faults], []);
});

test("in Firefox, a long outage costs the player to move no time", async (t) => {
  const { site, ann, bo, game } = await startGame(t, "5+3");
  await ann.move("e2e4");
  await bo.move("e7e5");
  await ann.hasStatus(/Your move/);
  await ann.page.evaluate(() => {
    window.handshakes = 0;
    window.WebSocket = class extends WebSocket {
      constructor(url) {
        super(url);
        window.handshakes++;
      }
    };
  });
  const before = (await game()).clock.whiteMs;

  await site.server.stop();
  await sleep(outageMs);
  const handshakes = await ann.page.evaluate(() => window.handshakes);
  await site.server.start();
  await becomes(() => ann.text(".status"), /Your move/, outageMs);

  const lostMs = before - (await game()).clock.whiteMs;
  t.diagnostic(`${lostMs} ms were charged, and ${handshakes} handshakes tried during the outage`);
  assert.ok(lostMs < 3000, `${lostMs} ms were charged`);
  assert.equal(handshakes, 0);
  await ann.move("g1f3");
  await bo.move("b8c6");
});
