import "./solver.css";
import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { PuzzleView, SolvingAnswer } from "../api/wire";
import { maxHintStep } from "../api/wire";
import { toastError } from "../app/announce";
import { Board, type DrawShape } from "../board/Board";
import { MoveInput } from "../board/MoveInput";
import { PieceIcon } from "../board/PieceIcon";
import { squaresOf } from "../board/position";
import { GameLayout } from "../game/GameLayout";
import { arrow } from "../learn/shapes";
import { Button, classes } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import { feedbackOf, positionOf } from "./feedback";
import { Fireworks, Stars } from "./Stars";
import { type Scene, type Solving, useSolving } from "./useSolving";

interface Props<Answer extends SolvingAnswer> extends Solving<Answer> {
  /** The page's heading, for screen readers. */
  title: string;
  /** A line about where the puzzle comes from. */
  note?: ComponentChildren;
  /** A move, in UCI, to draw in red as the one to improve on. */
  played?: string;
  /** Buttons beside Hint. */
  whileSolving?: ComponentChildren;
  /** Buttons in place of Hint. The last one takes the focus. */
  whenSolved?: ComponentChildren;
  /** More cards for the column beside the board. */
  children?: ComponentChildren;
  /** What comes after the field for typing a move, or in a third column on a wide screen. */
  extra?: ComponentChildren;
}

const badges = { right: { text: "✓", fill: "#1d8a5a" }, wrong: { text: "×", fill: "#c62f25" } };

function shapesOf(puzzle: PuzzleView, scene?: Scene, played?: string): DrawShape[] {
  const { move, mark } = scene ?? (puzzle.stars ? { move: puzzle.moves.at(-1), mark: "right" as const } : {});
  if (move && mark === "refutation") return [arrow(move.uci, "red")];
  if (move && mark && mark !== "refutation") return [{ orig: squaresOf(move.uci)[1], label: badges[mark] }];
  if (scene) return [];
  const { from, move: answer } = puzzle.hint ?? {};
  if (answer) return [arrow(answer.uci, "blue")];
  if (from) return [{ orig: squaresOf(from)[0], brush: "blue" }];
  return played ? [arrow(played, "red")] : [];
}

/** Takes the keyboard to the way on when a puzzle is solved, and back to where it was for the next. */
function useFocusOnward(justSolved: boolean) {
  const buttons = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (!justSolved) return undefined;
    const before = document.activeElement;
    const onward = buttons.current?.lastElementChild;
    if (onward instanceof HTMLElement) onward.focus({ preventScroll: true });
    // A finger has no use for this, and a text field would bring up a phone's keyboard.
    if (!onward?.matches(":focus-visible") || !(before instanceof HTMLElement)) return undefined;
    return () => before.focus({ preventScroll: true });
  }, [justSolved]);
  return buttons;
}

/** A puzzle on its board, from any source. The server judges every move. */
export function Solver<Answer extends SolvingAnswer>(props: Props<Answer>) {
  const { puzzle, played } = props;
  const { scene, wrong, busy, celebrating, take } = useSolving(props);
  const solved = puzzle.stars > 0;
  const buttons = useFocusOnward(solved && celebrating);
  const shapes = useMemo(() => shapesOf(puzzle, scene, played), [puzzle, scene, played]);
  const move = scene ? scene.move : puzzle.moves.at(-1);
  const { tone, title, text } = feedbackOf(puzzle, wrong, scene?.mark === "right");
  const king = { color: puzzle.solver, role: "king" } as const;
  const hintStep = Math.min((puzzle.hint?.step ?? 0) + 1, maxHintStep);

  return (
    <GameLayout
      title={props.title}
      extra={props.extra}
      board={
        <Board
          fen={move?.fen ?? puzzle.fen}
          orientation={puzzle.solver}
          legal={scene ? undefined : puzzle.legal}
          lastMove={move?.uci}
          check={move?.check ?? puzzle.check}
          shapes={shapes}
          onMove={(uci) => take({ move: uci }).catch(toastError)}
        >
          {solved && celebrating && <Fireworks />}
        </Board>
      }
    >
      <section class={classes("card solver", tone)} aria-label={t("puzzles.puzzle")} data-busy={busy}>
        <div class="solver-feedback">
          <span class={classes("solver-emblem", puzzle.solver)}>
            {tone === "asking" ? (
              <PieceIcon {...king} />
            ) : (
              <Icon name={tone === "wrong" ? "undo" : tone === "hinting" ? "bulb" : "check"} />
            )}
          </span>
          <div role="status">
            <strong>
              {title}
              {solved && <Stars count={puzzle.stars} />}
            </strong>
            <p>{text}</p>
          </div>
        </div>
        {props.note && <div class="solver-note">{props.note}</div>}
        <div ref={buttons} class="row even">
          {solved ? (
            props.whenSolved
          ) : (
            <>
              <Button
                icon="bulb"
                aria-disabled={busy}
                onClick={() => take({ hint: hintStep }).catch(toastError)}
              >
                {t("puzzles.askHint", { step: hintStep })}
              </Button>
              {props.whileSolving}
            </>
          )}
        </div>
      </section>
      {props.children}
      <MoveInput fen={positionOf(puzzle)} onMove={(typed) => take({ move: typed })} />
    </GameLayout>
  );
}
