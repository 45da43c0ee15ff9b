import assert from "node:assert/strict";
import { becomes, browserTest, phone, play } from "./support/index.js";
import { faults, reader, said } from "./support/pseudo.js";
import { createTournament } from "./support/tournament.js";

const projector = { viewport: { width: 1920, height: 1080 } };
const clock = { initialMs: 600_000, incrementMs: 0 };

/** The addresses of the sockets that a visitor's page has open. */
function socketsOf({ page }) {
  const open = new Set();
  page.on("websocket", (socket) => open.add(socket.on("close", () => open.delete(socket))));
  return () => [...open].map((socket) => new URL(socket.url()).pathname.replace("/api/v1/", ""));
}

const tiles = ({ page }) => page.locator(".wall-tile");

/** Fails if a board is off the screen, over another or too small to read. */
async function checkFit(visitor, count) {
  await becomes(() => tiles(visitor).count(), count);
  const boxes = await tiles(visitor).evaluateAll((all) =>
    all.map((tile) => ({
      ...tile.getBoundingClientRect().toJSON(),
      text: Number.parseFloat(getComputedStyle(tile.querySelector(".wall-name")).fontSize),
    })),
  );
  const side = await visitor.page.locator(".wall-side").boundingBox();
  for (const box of boxes) {
    assert.ok(box.left >= side.x + side.width && box.right <= 1920 && box.top >= 0 && box.bottom <= 1080);
    assert.ok(box.width >= 160 && box.text >= 21.9, JSON.stringify(box));
  }
  return boxes[0].width;
}

browserTest(
  "the club's wall follows an unlisted game over one socket, through a restart",
  async (site) => {
    const coach = await site.visitor({ name: "Coach", host: true, ...projector });
    const sockets = socketsOf(coach);
    await coach.goto("host");
    await coach.link("The wall").click();
    await coach.sees("Games appear here as they start.");

    const { white, black, room } = await site.game({ private: true, clock });
    await play(white, black, "f2f3 e7e5");
    await tiles(coach).locator(".wall-time.white .running").waitFor();
    assert.deepEqual(await tiles(coach).locator(".wall-name").allTextContents(), ["Bo", "Ann"]);
    assert.deepEqual(sockets(), ["host/wall/ws"]);
    assert.ok(!(await coach.page.content()).includes(room));
    await coach.checkAccessibility();

    await site.server.stop();
    await coach.sees("Reconnecting");
    await site.server.start();
    await coach.page.locator(".wall:not(.down)").waitFor();
    await Promise.all([white.enter(room), black.enter(room)]);
    await play(white, black, "g2g4 d8h4");
    await becomes(() => coach.region("Latest results").locator("li").allTextContents(), ["Ann0–1Bo"]);

    await white.goto("wall");
    await white.sees("This wall cannot be shown");
  },
  {},
);

browserTest("a tournament's wall fits 32 boards, pages through more, and enlarges one", async (site) => {
  const coach = await site.visitor({ name: "Coach", host: true, ...projector });
  const names = Array.from({ length: 66 }, (_, i) => `${"W".repeat(28)} ${i}`);
  const show = async (players) => {
    const { id, change } = await createTournament(site, coach, {
      name: "Κύπελλο",
      format: "swiss",
      rounds: 2,
      clock,
    });
    await change("POST", "/players", { names: names.slice(0, players - 2) });
    const { player } = await site.api("sessions", { body: { name: "Ann" } });
    await change("POST", "/players", { players: [coach.id, player.id] });
    const { boards } = await change("POST", "/rounds/1/preview");
    const seats = boards.flatMap(({ white, black }) => [white.id, black.id]);
    // The two who have devices meet, so that one board is on a screen.
    const rival = seats[seats.indexOf(coach.id) ^ 1];
    await change("PUT", "/rounds/1", { swaps: rival === player.id ? [] : [[rival, player.id]] });
    await coach.goto(`tournament/${id}/wall`);
  };
  for (const count of [2, 12, 32]) {
    await show(2 * count);
    await checkFit(coach, count);
  }
  const small = await checkFit(coach, 32);
  await tiles(coach).first().click();
  assert.ok((await checkFit(coach, 1)) > 4 * small);
  await coach.page.keyboard.press("Escape");
  await checkFit(coach, 32);

  await coach.page.clock.install();
  await show(66);
  await checkFit(coach, 17);
  await coach.page.clock.runFor(12_000);
  await checkFit(coach, 16);
  assert.match(coach.page.url(), /\/wall$/, "the coach has a game, and is not called to it");
});

browserTest(
  "a rated round on real sets goes from joining to the podium and a player's page",
  async (site) => {
    const coach = await site.visitor({ name: "Ήρα", host: true });
    const [wall, ann, bo] = await Promise.all([
      reader(site, projector),
      reader(site, { name: "Άννα", ...phone }),
      site.visitor({ name: "Βο" }),
    ]);
    const check = async (visitor, selector) => {
      await visitor.page.locator(selector).first().waitFor();
      assert.deepEqual(await faults(visitor), [], selector);
    };
    const sockets = socketsOf(wall);
    const { id, change } = await createTournament(site, coach, {
      name: "Κύπελλο",
      format: "swiss",
      rounds: 1,
      rated: true,
      overTheBoard: true,
    });
    await wall.goto(`tournament/${id}/wall`);
    assert.equal(
      await wall.page.locator("[data-link]").getAttribute("data-link"),
      `${wall.home}tournament/${id}`,
    );
    await change("POST", "/players", { players: [ann.id, bo.id] });
    await becomes(() => wall.page.locator(".wall-joined li").allTextContents(), ["Άννα", "Βο"]);
    await check(wall, ".wall-joined");

    const { rounds } = await change("PUT", "/rounds/1");
    await check(wall, ".wall-pairings li");
    await change("PUT", "/rounds/1/boards/1", {
      result: rounds[0].boards[0].white.id === ann.id ? "1-0" : "0-1",
    });
    await check(wall, ".wall-podium");
    assert.deepEqual(await wall.page.locator(".wall-winners").allTextContents(), ["Άννα", "Βο"]);
    assert.deepEqual(sockets(), [`tournaments/${id}/wall/ws`]);

    await ann.goto("games");
    await ann.link(said("player.title")).click();
    await check(ann, ".appearance .badge.good");
    assert.match(await ann.page.locator(".rating-value").textContent(), /1662/);
    await ann.checkAccessibility();

    await bo.goto(`player/${ann.id}`);
    await bo.sees("a rating is seen only by its player and by hosts");
    await coach.goto("host");
    await coach.page.getByRole("switch", { name: "Show ratings to all" }).click();
    await bo.sees("1662?");
    assert.equal(await bo.region("Tournaments").count(), 0);
    await bo.link("Club ratings").click();
    await bo.sees("1338?");
  },
);
