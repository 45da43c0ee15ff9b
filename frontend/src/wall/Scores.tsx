import type { BoardResult, Color, Player, WallBoard } from "../api/wire";
import { PlayerName } from "../game/PlayerName";
import { classes } from "../ui/Button";

/** What White and Black score, as players write it. */
const scores: Partial<Record<BoardResult, Record<Color, string>>> = {
  "1-0": { white: "1", black: "0" },
  "0-1": { white: "0", black: "1" },
  "1/2-1/2": { white: "½", black: "½" },
  "+-": { white: "+", black: "−" },
  "-+": { white: "−", black: "+" },
  "--": { white: "−", black: "−" },
};

export const scoreOf = ({ result }: WallBoard, color: Color) =>
  result ? scores[result]?.[color] : undefined;

export const hasWon = (board: WallBoard, color: Color) => ["1", "+"].includes(scoreOf(board, color) ?? "");

/** A name on one line, cut short if it must be. */
export function Name({ player, won }: { player: Player; won?: boolean }) {
  return <PlayerName class={classes("wall-name", won && "won")} of={player} />;
}
