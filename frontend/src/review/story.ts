// What a review tells first: where the game turned, and something that a side did well.

import type { Color, Review, ReviewedMove } from "../api/wire";

/** Winning chances, in percent, below which a side is losing. */
const losing = 40;
/** Below these, no move can cost much, so making no mistake is no feat. */
const hopeless = 15;
/** The most that a move may cost and be called good by itself. */
const trifle = 2;
/** The fewest sound moves in a row that are worth a mention. */
const steadyRun = 5;

interface Turn {
  ply: number;
  move: ReviewedMove;
  /** The mover's winning chances before it. */
  chances: number;
}

function turnsOf(review: Review): Turn[] {
  return review.moves.map((move, i) => {
    const { win } = review.moves[i - 1] ?? review;
    return { ply: i + 1, move, chances: move.color === "white" ? win : 100 - win };
  });
}

const greatest = <T>(all: T[], size: (one: T) => number) => [...all].sort((a, b) => size(b) - size(a))[0];

/**
 * The ply of the marked move that decided the game: the loser's worst since they last stood level.
 * In a game that ended level, or slid away unmarked, it is the worst of all.
 */
export function turningPoint(review: Review): number | undefined {
  const turns = turnsOf(review);
  const { win } = review.moves.at(-1) ?? review;
  const loser = win < losing ? "white" : 100 - win < losing ? "black" : undefined;
  const own = turns.filter(({ move }) => move.color === loser);
  const lastLevel = own.filter(({ chances }) => chances >= losing).at(-1)?.ply ?? 0;
  const worst = (among: Turn[]) =>
    greatest(
      among.filter(({ move }) => move.mark),
      ({ move }) => move.drop,
    );
  return (worst(own.filter(({ ply }) => ply >= lastLevel)) ?? worst(turns))?.ply;
}

export interface Feat {
  kind: "mate" | "punished" | "steady" | "best" | "sound";
  ply: number;
  move: ReviewedMove;
  /** For "steady": how many moves, from this one on. */
  count?: number;
}

function longestRun(turns: Turn[], holds: (turn: Turn) => boolean): Turn[] {
  const runs: Turn[][] = [[]];
  for (const turn of turns) {
    if (holds(turn)) runs.at(-1)?.push(turn);
    else runs.push([]);
  }
  return greatest(runs, (run) => run.length) ?? [];
}

/** The best thing that can truly be said of a side's play. A very short game may have none. */
export function featOf(review: Review, color: Color): Feat | undefined {
  const own = turnsOf(review).filter(({ move }) => move.color === color);
  const sound = own.filter(({ move }) => !move.mark);
  const gift = ({ ply }: Turn) => {
    const before = review.moves[ply - 2];
    return before?.mark && before.mark !== "inaccuracy" ? before.drop : 0;
  };
  const run = longestRun(own, ({ move, chances }) => !move.mark && chances >= hopeless);
  const candidates: [Feat["kind"], Turn | undefined][] = [
    ["mate", sound.find(({ move }) => move.san.endsWith("#"))],
    ["punished", greatest(sound.filter(gift), gift)],
    ["steady", run.length >= steadyRun ? run[0] : undefined],
    ["best", sound.filter(({ move, chances }) => move.best && chances >= hopeless).at(-1)],
    ["sound", sound.find(({ move }) => move.drop <= trifle)],
  ];
  for (const [kind, turn] of candidates) {
    if (turn)
      return { kind, ply: turn.ply, move: turn.move, count: kind === "steady" ? run.length : undefined };
  }
  return undefined;
}
