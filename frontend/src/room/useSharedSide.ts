import { useRef } from "preact/hooks";
import type { Color, Room } from "../api/wire";
import { useSettled } from "../ui/time";
import { sharedLayout } from "./LayoutChoice";

/** Which side of the board is nearest, for two who share it. It turns once the move has been seen. */
export function useSharedSide({ game }: Room): Color {
  const near = useRef(game.turn);
  const seen = useSettled(game.sameDevice ? `${game.id} ${game.turn}` : "");
  if (seen && !game.result) near.current = game.turn;
  return sharedLayout.value === "flat" ? "white" : near.current;
}
