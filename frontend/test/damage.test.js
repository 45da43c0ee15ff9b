// What a player sees of a room that the server can no longer read.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { browserTest } from "./support/index.js";

/** Adds what is no entry to a room's log, while the server is down and so holds no copy of it. */
async function damage({ server, redis }, room) {
  const command = (...args) =>
    execFileSync("redis-cli", ["-p", redis.port, ...args], { encoding: "utf8" }).trim();
  await server.stop();
  const logs = command("KEYS", `*log*${room}*`).split("\n");
  assert.equal(logs.filter(Boolean).length, 1);
  command("RPUSH", logs[0], "not an entry");
  await server.start();
}

browserTest(
  "a damaged room says so and is left alone, and costs its players no other game",
  async (site) => {
    const { white: ann } = await site.game({ name: "den" });
    await site.createRoom(ann, { name: "porch" });
    await damage(site, "den");
    await ann.sees("This room is damaged");
    await ann.sees("Whoever runs this server can close the room");

    // A minute passes on the page's own timers, and no connection to the room is tried in it.
    await ann.page.clock.install();
    await ann.page.reload();
    await ann.sees("This room is damaged");
    const sockets = [];
    for (const attempt of ["websocket", "request"]) {
      ann.page.on(attempt, (way) => way.url().includes("/rooms/") && sockets.push(way.url()));
    }
    await ann.page.clock.runFor(60_000);
    await ann.link("My games").last().click();
    await ann.sees("porch");
    assert.deepEqual(sockets, []);

    site.server.admin("close", "den");
    await ann.goto("room/den");
    await ann.sees("There is no such room");
  },
  { store: "redis" },
);
