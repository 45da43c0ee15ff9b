// What the tests of puzzles share. They pin no built-in puzzle, and no choice of the engine's.

import { execFileSync } from "node:child_process";
import { binary } from "./support/binary.js";

/** Waits until the board has acted out whatever came last. */
export const boardRests = (visitor) => visitor.page.locator(".solver[data-busy=false]").waitFor();

/** The puzzle that a visitor has open, with its solution as `chessroom puzzles` prints it. */
export async function openPuzzle(site, { token }, theme = "") {
  const { puzzle } = (await site.api("practice/next", { token, body: { theme } })).dealt;
  const rows = String(execFileSync(binary(), ["puzzles"])).split("\n");
  const row = rows.find((row) => row.includes(`,${puzzle.fen},${puzzle.moves[0].uci} `));
  return { ...puzzle, solution: row.split(",")[2].split(" ").slice(1) };
}

/**
 * Makes a move with move, and waits for the reply, if one is due. The marks alone would not do: a piece
 * that goes back where it came from has the same two squares.
 */
export async function playStep(visitor, move, reply) {
  await boardRests(visitor);
  await Promise.all([visitor.page.waitForResponse("**/steps"), move()]);
  await boardRests(visitor);
  if (reply) await visitor.hasMarks("last-move", [reply.slice(0, 2), reply.slice(2, 4)].sort());
}

/** Makes the solver's moves of a solution with move, which is given each in UCI. */
export async function solve(visitor, solution, move = (uci) => visitor.move(uci)) {
  for (let ply = 0; ply < solution.length; ply += 2) {
    await playStep(visitor, () => move(solution[ply]), solution[ply + 1]);
  }
  await visitor.page.locator(".solver.solved").waitFor();
}
