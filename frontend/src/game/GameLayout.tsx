import type { ComponentChildren } from "preact";
import { BackToRoom } from "../room/KeptSeat";
import { classes } from "../ui/Button";

interface Props {
  /** The page's heading, for screen readers. */
  title: string;
  board: ComponentChildren;
  /** Strips above and below the board, such as the players. Give both or neither. */
  top?: ComponentChildren;
  bottom?: ComponentChildren;
  /** A narrow strip beside the board, as tall as it. */
  gauge?: ComponentChildren;
  /** The column beside the board, or under it on a phone. */
  children: ComponentChildren;
  /** A third column on a wide screen, and otherwise the end of the second. */
  extra?: ComponentChildren;
  class?: string | false;
}

/** On a phone the panels lie under the board, which may be off the screen when one of them changes it. */
export function revealBoard() {
  document.querySelector(".game-board")?.scrollIntoView({ block: "nearest" });
}

/** The largest board that fits the screen, with everything else around it. */
export function GameLayout({ title, board, top, bottom, gauge, children, extra, class: own }: Props) {
  return (
    <div
      class={classes(
        "game-layout",
        !!top && "with-strips",
        !!gauge && "with-gauge",
        !!extra && "with-extra",
        own,
      )}
    >
      <h1 class="visually-hidden">{title}</h1>
      {top && <div class="game-top">{top}</div>}
      <div class="game-board">
        {gauge && <div class="game-gauge">{gauge}</div>}
        {board}
      </div>
      {bottom && <div class="game-bottom">{bottom}</div>}
      <div class="game-panels">
        <div class="game-side">
          <BackToRoom />
          {children}
        </div>
        {extra && <div class="game-extra">{extra}</div>}
      </div>
    </div>
  );
}
