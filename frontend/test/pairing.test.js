// Quick pairing, and how the lobby and the page's shell tell of games.

import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";

const people = (site, ...names) => Promise.all(names.map((name) => site.visitor({ name })));
const rows = (visitor) => async () => (await visitor.page.locator(".room-list li").allInnerTexts()).join("|");
// An open dialog repeats the call, so there can be two.
const summons = (visitor) => visitor.page.locator(".summons").first();

async function seek(visitor, clock) {
  await visitor.goto();
  await visitor.press(clock);
  await visitor.sees("Looking for an opponent");
}

async function sitDown(visitor, room) {
  await visitor.enter(room);
  await visitor.press("Play");
}

for (const store of ["sqlite", "redis"]) {
  browserTest(
    `two who wait apart are taken to one game once both are online (${store})`,
    async (site) => {
      const [ann, bo] = await people(site, "Ann", "Bo");
      await seek(ann, "15+10 Rapid");
      await ann.page.goto("about:blank");
      await becomes(async () => (await site.api("lobby")).rooms[0].open, false);
      await seek(bo, "15+10 Rapid");
      await ann.page.goBack();
      for (const player of [ann, bo]) await player.hasStatus(/first move/);
      assert.equal(bo.page.url(), ann.page.url());
      await bo.hears("Opponent found");
      assert.equal((await site.api("lobby")).rooms.length, 1);
      await bo.back();
      await bo.sees("Sit down and play");
    },
    { store },
  );
}

browserTest("a search passes over a friend's room, listed or not, and can be stopped", async (site) => {
  const [ann, bo, cy] = await people(site, "Ann", "Bo", "Cy");
  for (const host of [ann, bo]) {
    await host.goto();
    await host.page.getByRole("button", { name: "Play a friend" }).click();
    if (host === bo) await host.page.getByLabel("List it in the lobby").check();
    await host.press("Create room");
    await host.sees("Invite a friend");
  }
  await cy.goto();
  await becomes(rows(cy), /^Bo\s+Wants a game[^|]*$/);

  await seek(cy, "Untimed No clock");
  await cy.checkAccessibility();
  // A program's pairing takes the oldest room that it may, and that is not Bo's.
  const program = await site.api("sessions", { body: { name: "Program" } });
  const { white, black } = await site.api("pairings", { token: program.token, body: {} });
  assert.deepEqual([white.name, black.name].sort(), ["Cy", "Program"]);

  await seek(ann, "1+0 Bullet");
  await ann.press("Stop looking");
  await ann.sees("Sit down and play");
  assert.equal((await site.api("me/games", ann)).current.length, 1);
  await ann.region("Your games in progress").getByRole("link").click();
  await ann.sees("Invite a friend");
});

browserTest(
  "the lobby leads with the people, shows the result, and drops a game that both have left",
  async (site) => {
    const [{ white, black }, cy] = await Promise.all([site.game(), site.visitor()]);
    await cy.goto();
    await becomes(rows(cy), /^Ann against Bo\s+Playing now.*Watch$/s);
    await play(white, black, "f2f3 e7e5 g2g4 d8h4");
    await becomes(rows(cy), /^Ann against Bo\s+Finished\s+Bo won.*Look$/s);
    await white.press("Leave");
    await becomes(rows(cy), /^Ann against Bo\s+Seat free\s+Bo won.*Play$/s);
    await cy.checkAccessibility();
    await black.page.goto("about:blank");
    await cy.sees("No open rooms yet");
  },
  {},
);

browserTest("a host who is elsewhere is called to their game, once, in every tab", async (site) => {
  const [ann, bo] = await Promise.all([
    site.visitor({ name: "Ann", ...phone }),
    site.visitor({ name: "Bo" }),
  ]);
  await ann.page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (...when) {
      window.sounded = true;
      start.apply(this, when);
    };
  });
  const { name } = await site.createRoom(ann, { private: true });
  const otherTab = await ann.context.newPage();
  await otherTab.goto(`${ann.home}games`);
  await ann.goto("import");
  await ann.page.getByRole("heading").first().tap();

  await sitDown(bo, name);
  await ann.hears("Your game against Bo has started.");
  await becomes(() => ann.page.evaluate(() => window.sounded), true);
  await ann.checkAccessibility();
  await ann.page.reload();
  await otherTab.locator(".summons").waitFor();
  await ann.link("Go to game").tap();
  await otherTab.locator(".summons").waitFor({ state: "detached" });
  await play(ann, bo, "e2e4 e7e5");
  for (const player of [ann, bo]) assert.equal(await summons(player).count(), 0);
});

browserTest("the call reaches another room, and goes with Not now, its game or its player", async (site) => {
  const [{ white: ann }, cy] = await Promise.all([site.game(), site.visitor({ name: "Cy" })]);
  async function call() {
    await sitDown(cy, (await site.createRoom(ann)).name);
    await ann.sees("Your game against Cy has started.");
  }
  await call();
  await ann.press("Not now");
  await summons(ann).waitFor({ state: "detached" });

  await call();
  await cy.press("Abort");
  await cy.confirm("Abort");
  await summons(ann).waitFor({ state: "detached" });

  await ann.goto();
  await call();
  await ann.press("Not you?");
  await ann.confirm("New player");
  await summons(ann).waitFor({ state: "detached" });
});

browserTest("the call can be answered over a dialog, and leaves the player's other device", async (site) => {
  const [ann, tablet, bo] = await Promise.all([
    site.visitor({ name: "Ann", ...phone }),
    site.visitor(),
    site.visitor({ name: "Bo" }),
  ]);
  await tablet.context.addCookies(await ann.context.cookies());
  const { name } = await site.createRoom(ann, { private: true });
  await tablet.goto("games");
  await ann.goto("analysis");
  await ann.press("Share");
  await sitDown(bo, name);
  await summons(tablet).waitFor();
  await ann.link("Go to game").waitFor();
  await ann.checkAccessibility();
  await ann.link("Go to game").tap();
  await play(ann, bo, "e2e4");
  await summons(tablet).waitFor({ state: "detached" });
});
