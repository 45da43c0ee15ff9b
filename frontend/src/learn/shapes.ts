import type { DrawShape } from "../board/Board";
import { squaresOf } from "../board/position";

/** A null move, which imported games may hold, has no squares to mark. */
export function lastMoveOf(move: { uci?: string } | undefined): string | undefined {
  return move?.uci === "0000" ? undefined : move?.uci;
}

export function arrow(uci: string, brush: "green" | "red" | "blue" | "paleBlue"): DrawShape {
  const [orig, dest] = squaresOf(uci);
  return { orig, dest, brush };
}
