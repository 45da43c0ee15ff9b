import type { Key } from "@lichess-org/chessground/types";
import { useMemo, useRef } from "preact/hooks";
import type { ExerciseScene } from "../api/wire";
import { Board, type DrawShape } from "../board/Board";
import { squaresOf } from "../board/position";
import { arrow } from "../learn/shapes";
import { Icon } from "../ui/Icon";
import { t } from "../words/say";
import { Star } from "./pictures";
import type { Attempt } from "./useAttempt";

/** What the learner has been shown on top of the task: a hint's two steps, or how a man moves. */
export type Help = { kind: "piece" | "move" } | { kind: "refusal"; from: Key };

const sparks = 12;

const on = (square: string) => ({
  gridArea: `${9 - Number(square[1])} / ${"abcdefgh".indexOf(square.charAt(0)) + 1}`,
});

function shapesOf(scene: ExerciseScene, stage: Attempt["stage"], help?: Help): DrawShape[] {
  const { answer, guide = [], threats = [], offered = [], hint = "" } = scene;
  if (stage === "waiting") return [];
  if (stage !== "open")
    return (answer.attacks ?? []).map((uci) => arrow(uci, stage === "solved" ? "green" : "red"));
  switch (help?.kind) {
    case "piece":
      return [{ orig: squaresOf(hint)[0], brush: "blue" }];
    case "move":
      return [arrow(hint, "blue")];
    case "refusal":
      return offered
        .filter((uci) => uci.startsWith(help.from))
        .map((uci) => ({ orig: squaresOf(uci)[1], brush: "green" }));
    case undefined:
      return [...guide.map((uci) => arrow(uci, "green")), ...threats.map((uci) => arrow(uci, "red"))];
  }
}

/** The stars, the lone king's box and the squares that he cannot go to. */
function Marks({ scene, stage }: { scene: ExerciseScene; stage: Attempt["stage"] }) {
  const { stars = [], box = [], answer, board, moves } = scene;
  const landed = board.move ? squaresOf(board.move)[1] : "";
  const before = useRef(stars);
  const collected = useMemo(() => {
    const had = before.current;
    before.current = stars;
    return had.includes(landed) && !stars.includes(landed);
  }, [scene]);
  return (
    <div class="lesson-marks" aria-hidden="true">
      {stage === "open" && box.map((square) => <i key={square} class="boxed" style={on(square)} />)}
      {stars.map((square) => (
        <i key={`star ${square}`} class="starred" style={on(square)}>
          <Star />
        </i>
      ))}
      {stage !== "waiting" &&
        answer.barred?.map((square) => (
          <i key={`bar ${square}`} class="barred" style={on(square)}>
            <Icon name="close" />
          </i>
        ))}
      {(collected || stage === "solved") && (
        <i key={moves.length} class={stage === "solved" ? "burst wide" : "burst"} style={on(landed)}>
          {Array.from({ length: sparks }, (_, i) => (
            <span key={i} style={{ rotate: `${i / sparks}turn` }}>
              <Star />
            </span>
          ))}
        </i>
      )}
    </div>
  );
}

interface Props {
  attempt: Attempt;
  help?: Help;
  onMove(uci: string): unknown;
  onRefused(from: Key): void;
}

export function ExerciseBoard({ attempt, help, onMove, onRefused }: Props) {
  const { scene, frame, stage } = attempt;
  const shapes = useMemo(() => (scene ? shapesOf(scene, stage, help) : []), [scene, stage, help]);

  function noteOf(square: Key) {
    if (scene?.stars?.includes(square)) return t("lessons.star");
    return scene?.box?.includes(square) ? t("lessons.inBox") : undefined;
  }

  return (
    <Board
      fen={frame?.fen ?? "8/8/8/8/8/8/8/8"}
      legal={stage === "open" ? scene?.offered : undefined}
      lastMove={frame?.move}
      check={frame?.check}
      shapes={shapes}
      explain={false}
      choosePromotion
      noteOf={noteOf}
      onMove={onMove}
      onRefused={onRefused}
      onSelect={() => stage === "wrong" && attempt.takeBack()}
    >
      {scene && <Marks scene={scene} stage={stage} />}
    </Board>
  );
}
