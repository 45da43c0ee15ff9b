import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { IconButton } from "../ui/Button";
import { t } from "../words/say";
import { useWheel } from "./useWheel";

interface Props {
  ply: number;
  /** The last ply that can be shown. */
  plies: number;
  onPly(ply: number): void;
  onFlip(): void;
  /** Draws the eye to the latest move, while a game goes on without the viewer. */
  behind?: boolean;
  /** More buttons for the same row. */
  children?: ComponentChildren;
}

/** Whether a key belongs to a field, a dialog or the browser, and not to the page's shortcuts. */
function isTaken(event: KeyboardEvent): boolean {
  const inField = event.target instanceof Element && event.target.closest("input, textarea, select, dialog");
  return event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey || !!inField;
}

/** Buttons to step through the moves and flip the board, and their keys: ← → Home End F. */
export function MoveNav({ ply, plies, onPly, onFlip, behind, children }: Props) {
  const goTo = (target: number) => () => {
    if (target !== ply && target >= 0 && target <= plies) onPly(target);
  };
  const [first, previous, next, last] = [goTo(0), goTo(ply - 1), goTo(ply + 1), goTo(plies)];
  useWheel(previous, next);

  useLayoutEffect(() => {
    const shortcuts: Record<string, () => void> = {
      Home: first,
      ArrowLeft: previous,
      ArrowRight: next,
      End: last,
      f: onFlip,
    };
    function onKeyDown(event: KeyboardEvent) {
      const action = shortcuts[event.key];
      if (!action || isTaken(event)) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });

  return (
    <div class="move-nav">
      <IconButton icon="flip" label={t("common.flipBoard")} onClick={onFlip} />
      <IconButton
        icon="first"
        label={t("common.startingPosition")}
        aria-disabled={ply === 0}
        onClick={first}
      />
      <IconButton
        icon="previous"
        label={t("board.previousMove")}
        aria-disabled={ply === 0}
        onClick={previous}
      />
      <IconButton icon="next" label={t("board.nextMove")} aria-disabled={ply === plies} onClick={next} />
      <IconButton
        icon="last"
        label={t("board.latestMove")}
        variant={behind ? "primary" : "quiet"}
        aria-disabled={ply === plies}
        onClick={last}
      />
      {children}
    </div>
  );
}
