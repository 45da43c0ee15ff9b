import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Color, Move } from "../api/wire";
import { PieceIcon } from "../board/PieceIcon";
import { capturedBy, materialLead, opposite } from "../board/position";
import { listText, numberText } from "../words/format";
import { t } from "../words/say";
import { colorName } from "./words";

interface Props {
  color: Color;
  name: ComponentChildren;
  game: { initialFen: string; moves: Move[] };
  /** How many of the game's moves the board shows. */
  ply: number;
  /** Shown after the name. */
  badges?: ComponentChildren;
  /** Shown at the far end: the clock. */
  children?: ComponentChildren;
}

/** One side's name and colour, and the pieces that it has taken. */
export function PlayerBar({ color, name, game: { initialFen, moves }, ply, badges, children }: Props) {
  const captured = useMemo(
    () => capturedBy(color, initialFen, moves.slice(0, ply)),
    [color, initialFen, moves, ply],
  );
  const lead = materialLead(moves[ply - 1]?.fen ?? initialFen, color);
  return (
    <section class="player" aria-label={colorName(color)}>
      <span class={`player-color ${color}`}>
        <PieceIcon color={color} role={"king" as const} />
      </span>
      <div class="player-text">
        <div class="player-line">
          <bdi class="player-name">{name}</bdi>
          {badges}
        </div>
        <div class="player-line player-material">
          {colorName(color)}
          {captured.length > 0 && (
            <span
              class="captured"
              role="img"
              aria-label={t("game.captured", {
                pieces: listText(captured.map((piece) => t("game.capturedPiece", { piece }))),
              })}
            >
              {captured.map((role) => (
                <PieceIcon color={opposite(color)} role={role} />
              ))}
            </span>
          )}
          {lead > 0 && <span>{numberText(lead, { signDisplay: "always" })}</span>}
        </div>
      </div>
      {children}
    </section>
  );
}
