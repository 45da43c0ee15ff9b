import type { ComponentChildren } from "preact";
import type { Color, Move } from "../api/wire";
import { opposite } from "../board/position";
import { PlayerBar } from "../game/PlayerBar";

/** Both players' bars, as GameLayout takes them. */
export function playerStrips(
  game: { names: Record<Color, string>; initialFen: string; moves: Move[] },
  ply: number,
  orientation: Color,
  atEnd?: (color: Color) => ComponentChildren,
) {
  const bar = (color: Color) => (
    <PlayerBar color={color} name={game.names[color]} game={game} ply={ply}>
      {atEnd?.(color)}
    </PlayerBar>
  );
  return { top: bar(opposite(orientation)), bottom: bar(orientation) };
}
