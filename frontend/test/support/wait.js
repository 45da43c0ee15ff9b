import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** Long enough for a badly overloaded machine. */
export const patienceMs = 40_000;

/** Runs check until it stops throwing, and returns its value. */
export async function eventually(check, withinMs = patienceMs) {
  const deadline = Date.now() + withinMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(25);
    }
  }
}

/** Waits until read gives expected, or text that matches it. */
export function becomes(read, expected, withinMs) {
  const compare = expected instanceof RegExp ? assert.match : assert.deepEqual;
  return eventually(async () => compare(await read(), expected), withinMs);
}
