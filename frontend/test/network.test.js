import assert from "node:assert/strict";
import { becomes, browserTest, eventually, phone, play } from "./support/index.js";
import { startNetwork } from "./support/network.js";
import { startChessroom } from "./support/processes.js";

const flakyPhone = { ...phone, flaky: true };
const fiveMinutes = { initialMs: 300_000, incrementMs: 0 };

/** The commands of one type that a visitor's page sends over sockets opened from now on. */
function sentCommands(visitor, type) {
  const commands = [];
  visitor.page.on("websocket", (socket) =>
    socket.on(
      "framesent",
      ({ payload }) => JSON.parse(payload).type === type && commands.push(JSON.parse(payload)),
    ),
  );
  return commands;
}

async function secondsLeft(visitor, color) {
  const [minutes, seconds] = (await visitor.region(color).getByRole("timer").innerText()).split(":");
  return minutes * 60 + Number(seconds);
}

browserTest("a move made offline is played once the page has reconnected by itself", async (site) => {
  const { white, black } = await site.game({ white: flakyPhone });
  white.network.cut();
  await white.hasStatus(/Reconnecting/);
  await black.hasStatus(/Ann is disconnected/);
  await white.move("e2e4");
  await white.hasStatus(/Your move will be sent/);
  await white.hasPiece("e4", "white pawn");

  white.network.restore();
  await black.hasMoves("e4");
  await play(black, white, "e7e5");
});

browserTest("a move whose answer was lost is sent again with the same id, and played once", async (site) => {
  const { white, black, gameId } = await site.game({ white: flakyPhone });
  const sent = sentCommands(white, "move");
  await white.page.reload();
  await white.hasStatus(/Your move/);

  white.network.loseAnswers();
  await white.move("e2e4");
  await black.hasMoves("e4");
  await black.move("e7e5");
  await black.hasMoves("e4 e5");
  white.network.cut();
  white.network.restore();

  await white.hasMoves("e4 e5");
  await becomes(() => sent.length, 2);
  assert.deepEqual(sent[1], sent[0]);
  assert.equal(sent[0].game, gameId);
  await play(white, black, "g1f3");
  assert.doesNotMatch(await white.page.getByRole("alert").innerText(), /not played/);
});

browserTest("a move that the game has passed by is visibly withdrawn", async (site) => {
  const { white, black } = await site.game({ white: flakyPhone });
  white.network.cut();
  await white.hasStatus(/Reconnecting/);
  await white.move("e2e4");
  await black.press("Abort");
  await black.confirm("Abort");
  await black.hasStatus(/Aborted/);

  white.network.restore();
  await white.sees("Your move was not played. The game was already over.");
  await white.hasPiece("e2", "white pawn");
  await white.hasPiece("e4", null);
});

browserTest("both ends notice a connection that goes silent, and the page catches up", async (site) => {
  const { white, black, room } = await site.game({ white: flakyPhone, clock: fiveMinutes });
  await play(white, black, "e2e4 e7e5 g1f3");
  white.network.goSilent();
  await black.move("b8c6");
  await white.hasStatus(/Reconnecting/);
  await black.hasStatus(/Ann is disconnected.*you can claim the game in \d+ seconds/s);

  white.network.restore();
  await white.hasMoves("e4 e5 Nf3 Nc6");
  await black.sees("Ann is back");
  await eventually(async () => {
    const { game } = await site.api(`rooms/${encodeURIComponent(room)}`);
    assert.ok(Math.abs((await secondsLeft(white, "White")) - game.clock.whiteMs / 1000) < 2);
  });
});

browserTest("a clock counts the time that its device slept, then takes the server's word", async (site) => {
  const { white, black } = await site.game({ white: flakyPhone, clock: fiveMinutes });
  await play(white, black, "e2e4 e7e5");
  const before = await secondsLeft(white, "White");

  // To a page, sleep is the date leaping on while its timers and its socket know nothing.
  white.network.goSilent();
  await white.page.evaluate(() => {
    const { now } = Date;
    Date.now = () => now() + 120_000;
  });
  await white.hasStatus(/Reconnecting/);
  assert.ok((await secondsLeft(white, "White")) <= before - 120);

  white.network.restore();
  await white.hasStatus(/^Your move/);
  assert.ok((await secondsLeft(white, "White")) > before - 120);
});

browserTest(
  "a move waits out a store that is down",
  async (site) => {
    const { white, black } = await site.game();
    await site.redis.stop();
    await white.move("e2e4");
    await white.hasStatus(/Your move will be sent/);
    await site.redis.start();
    await black.hasMoves("e4");
    await white.hasStatus(/Black to move/);
  },
  { store: "redis" },
);

browserTest(
  "both the mover and the one who waits leave a node that has lost its store",
  async (site, t) => {
    const storeLink = await startNetwork(site.redis.port);
    t.after(() => storeLink.close());
    const doomed = await startChessroom({ redis: storeLink });
    t.after(() => doomed.close());
    const { white, black } = await site.game({ white: { flaky: true }, black: { flaky: true } });
    for (const player of [white, black]) {
      player.network.leadTo(doomed.port);
      await player.page.reload();
      await player.button("Draw").waitFor();
      player.network.leadTo(site.server.port);
    }

    storeLink.cut();
    await white.move("e2e4");
    await white.hasStatus(/Your move will be sent/);
    await black.hasMoves("e4");
    await play(black, white, "e7e5");
  },
  { store: "redis" },
);

browserTest(
  "chat that meets the rate limit is delivered late, and once",
  async (site) => {
    const ann = await site.visitor({ name: "Ann" });
    const sent = sentCommands(ann, "chat");
    let refused = false;
    ann.page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        refused ||= JSON.parse(payload).code === "rate_limited";
      }),
    );
    await ann.enter((await site.createRoom(ann)).name);
    // Each line past the limit takes a second to go through, so this stops at the first.
    let said = 0;
    while (!refused) await ann.say(`line ${said++}`);
    await becomes(
      () =>
        ann
          .region("Chat")
          .getByText(/^line \d+$/)
          .count(),
      said,
    );
    assert.equal(new Set(sent.map(({ id }) => id)).size, said);
    assert.ok(sent.length > said);
  },
  { flags: [] },
);
