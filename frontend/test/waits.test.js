import assert from "node:assert/strict";
import { test } from "node:test";
import { importSource } from "./support/source.js";

const { aged, withWholeWaits } = await importSource("room/state.ts");

test("a seat's wait counts the time for which it is held after an outage", () => {
  const black = { claimableInMs: 5000, heldMs: 10_000 };
  const room = withWholeWaits({ white: { replaceableInMs: 0, heldMs: 10_000 }, black, game: {} });
  assert.equal(aged(room, 6000).black.claimableInMs, 9000);
  assert.equal(room.white.replaceableInMs, 0);
});
